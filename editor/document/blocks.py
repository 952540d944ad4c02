"""Rectangles of a grid as NumPy arrays, indexed [y, x]."""

import numpy as np
from numpy.typing import NDArray

from engine.model.cells import SLOT_BITS, SLOT_SHIFT
from engine.model.grid import CHUNK, Grid, chunks_across
from engine.scene.draw import Rect

Cells = NDArray[np.uint32]
Mask = NDArray[np.bool_]


def whole(grid: Grid) -> Rect:
    return Rect(0, 0, grid.width, grid.height)


def window(area: Rect, within: Rect) -> tuple[slice, slice]:
    """Where `area` lies in an array that covers `within`."""
    return slice(area.y - within.y, area.bottom - within.y), slice(area.x - within.x, area.right - within.x)


def _chunk_span(area: Rect) -> Rect:
    left, top = area.x // CHUNK, area.y // CHUNK
    return Rect(left, top, chunks_across(area.right) - left, chunks_across(area.bottom) - top)


def chunks_under(grid: Grid, area: Rect) -> list[bytes]:
    """`area` must lie inside the grid."""
    span, columns = _chunk_span(area), grid.columns
    chunks: list[bytes] = []
    for row in range(span.y, span.bottom):
        chunks += grid.chunks[row * columns + span.x : row * columns + span.right]
    return chunks


def _read_chunks(grid: Grid, area: Rect) -> tuple[Cells, Rect]:
    span = _chunk_span(area)
    stacked = np.frombuffer(b"".join(chunks_under(grid, area)), "<u4").reshape(
        span.height, span.width, CHUNK, CHUNK
    )
    covered = Rect(*(number * CHUNK for number in span))
    return stacked.swapaxes(1, 2).reshape(covered.height, covered.width), covered


def read_block(grid: Grid, area: Rect) -> Cells:
    """`area` must lie inside the grid. The result may be read-only."""
    cells, covered = _read_chunks(grid, area)
    return cells[window(area, covered)]


def write_block(grid: Grid, area: Rect, cells: Cells, mask: Mask | bool = True) -> Grid:
    """`area` must lie inside the grid. Chunks that come out alike are kept once."""
    block, covered = _read_chunks(grid, area)
    block = block.copy()
    np.copyto(block[window(area, covered)], cells, where=mask)
    span = _chunk_span(area)
    stacked = block.reshape(span.height, CHUNK, span.width, CHUNK).swapaxes(1, 2)
    alike: dict[bytes, bytes] = {}
    chunks = {}
    for row in range(span.height):
        for column, chunk in enumerate(stacked[row], (span.y + row) * grid.columns + span.x):
            content = chunk.tobytes()
            chunks[column] = alike.setdefault(content, content)
    return grid.with_chunks(chunks)


def grid_of(cells: Cells) -> Grid:
    grid = Grid.empty(cells.shape[1], cells.shape[0])
    for top in range(0, grid.height, CHUNK):  # a band at a time, which saves two copies of the whole
        band = cells[top : top + CHUNK]
        if band.any():
            grid = write_block(grid, Rect(0, top, grid.width, len(band)), band)
    return grid


def highest_slot(grid: Grid) -> int:
    distinct = {id(chunk): chunk for chunk in grid.chunks}
    return int((np.frombuffer(b"".join(distinct.values()), "<u4") & SLOT_BITS).max()) >> SLOT_SHIFT
