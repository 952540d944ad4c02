"""Rectangles of a grid as NumPy arrays, indexed [y, x]."""

from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

import numpy as np
from numpy.typing import NDArray

from engine.model.cells import MAX_SHEET_SIDE, ROW_SHIFT, SLOT_BITS, SLOT_SHIFT
from engine.model.grid import CHUNK, EMPTY_CHUNK, Grid, chunks_across
from engine.model.rule_sets import RuleSet
from engine.scene.draw import Rect

Cells = NDArray[np.uint32]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]

RuleSet.evaluator = "editor.document.autotiling.evaluator"


def whole(grid: Grid) -> Rect:
    return Rect(0, 0, grid.width, grid.height)


def window(area: Rect, within: Rect) -> tuple[slice, slice]:
    """Where `area` lies in an array that covers `within`."""
    return slice(area.y - within.y, area.bottom - within.y), slice(area.x - within.x, area.right - within.x)


def read_blocks(grids: Sequence[Grid], area: Rect) -> Cells:
    """The same area of several grids, which it must lie inside. The result may be read-only."""
    x, y, width, height = area
    left, right, rows = x // CHUNK, chunks_across(x + width), slice(y // CHUNK, chunks_across(y + height))
    chunks = [chunk for grid in grids for band in grid.bands[rows] for chunk in band[left:right]]
    cells = np.frombuffer(b"".join(chunks), "<u4")
    if right - left > 1:
        cells = cells.reshape(-1, right - left, CHUNK, CHUNK).swapaxes(1, 2)
    x, y = x % CHUNK, y % CHUNK
    return cells.reshape(len(grids), -1, (right - left) * CHUNK)[:, y : y + height, x : x + width]


def read_block(grid: Grid, area: Rect) -> Cells:
    block: Cells = read_blocks((grid,), area)[0]
    return block


def read_whole(grid: Grid) -> Cells:
    return read_block(grid, whole(grid))


def read_samples(grids: Sequence[Grid], columns: Indices, rows: Indices) -> Cells:
    """Of each grid, the cells where these columns and rows cross. Both ascend, and lie inside the grids."""
    left, right = int(columns[0]) // CHUNK, int(columns[-1]) // CHUNK + 1
    in_row = columns - left * CHUNK
    samples = np.zeros((len(grids), len(rows), len(columns)), np.uint32)
    in_chunk, last = rows % CHUNK, 0
    for band, run in groupby((rows // CHUNK).tolist()):
        first, last = last, last + len(list(run))
        for grid, sampled in zip(grids, samples, strict=True):
            chunks = grid.bands[band][left:right]
            if chunks.count(EMPTY_CHUNK) < len(chunks):
                cells = np.frombuffer(b"".join(chunks), "<u4").reshape(-1, CHUNK, CHUNK)
                lines = cells.swapaxes(0, 1)[in_chunk[first:last]].reshape(last - first, -1)
                lines.take(in_row, 1, sampled[first:last], "clip")
    return samples


def write_block(grid: Grid, area: Rect, cells: Cells, mask: Mask | bool = True) -> Grid:
    """`area` must lie inside the grid. Chunks in a row that come out alike are kept once."""
    (left, x), (top, y) = divmod(area.x, CHUNK), divmod(area.y, CHUNK)
    if x + area.width <= CHUNK and y + area.height <= CHUNK:  # as most moves of a brush
        block = np.frombuffer(grid.bands[top][left], "<u4").reshape(CHUNK, CHUNK).copy()
        np.copyto(block[y : y + area.height, x : x + area.width], cells, where=mask)
        return grid.with_chunks({(left, top): block.tobytes()})
    across = chunks_across(area.right) - left
    chunks, last = {}, EMPTY_CHUNK
    # A band at a time, which stays in the processor's cache.
    for row in range(top, chunks_across(area.bottom)):
        band = Rect(left * CHUNK, row * CHUNK, across * CHUNK, CHUNK)
        part = area.clipped(band)
        assert part
        block, given = read_block(grid, band).copy(), window(part, area)
        where = mask if isinstance(mask, bool) else mask[given]
        np.copyto(block[window(part, band)], cells[given], where=where)
        content = block.reshape(CHUNK, across, CHUNK).swapaxes(0, 1).tobytes()
        for column, start in enumerate(range(0, len(content), len(EMPTY_CHUNK)), left):
            chunk = content[start : start + len(EMPTY_CHUNK)]
            if chunk != last:
                last = chunk
            chunks[column, row] = last
    return grid.with_chunks(chunks)


def write_whole(grid: Grid, cells: Cells, mask: Mask | bool = True) -> Grid:
    """Chunks that come out the same keep their identity."""
    return write_block(grid, whole(grid), cells, mask)


def grid_of(cells: Cells) -> Grid:
    """Chunks in a row that are alike are kept once."""
    height, width = cells.shape
    grid = Grid.empty(width, height)
    band = np.zeros((CHUNK, grid.columns * CHUNK), "<u4")
    chunks, last = {}, EMPTY_CHUNK
    for row, top in enumerate(range(0, height, CHUNK)):
        band[: height - top, :width] = cells[top : top + CHUNK]
        band[height - top :] = 0
        for column, block in enumerate(band.reshape(CHUNK, -1, CHUNK).swapaxes(0, 1).copy()):
            if (chunk := block.tobytes()) != last:
                last = chunk
            chunks[column, row] = last
    return grid.with_chunks(chunks)


def _distinct_cells(grid: Grid) -> Iterator[Cells]:
    """A band at a time, without the chunks that are the very same as an earlier one."""
    seen = {id(EMPTY_CHUNK)}
    for band in grid.bands:
        fresh = {id(chunk): chunk for chunk in band if id(chunk) not in seen}
        seen.update(fresh)
        if fresh:
            yield np.frombuffer(b"".join(fresh.values()), "<u4")


def changed_part(grid: Grid, old: Grid) -> Grid:
    """Empty in every band that is the very same as in the old one."""
    nothing = (EMPTY_CHUNK,) * grid.columns
    bands = zip_longest(grid.bands, old.bands[: len(grid.bands)])
    return Grid(grid.width, grid.height, tuple(nothing if band is before else band for band, before in bands))


def highest_slot(grid: Grid) -> int:
    """The highest tileset slot that any cell names; 0 for an empty grid."""
    return max((int((cells & SLOT_BITS).max()) >> SLOT_SHIFT for cells in _distinct_cells(grid)), default=0)


def reaches_past(grid: Grid, extents: Sequence[tuple[int, int]]) -> bool:
    """Whether a tile lies beyond the columns and rows that are given for its slot, from slot 1."""
    columns, rows = np.array([(MAX_SHEET_SIDE,) * 2, *extents, (MAX_SHEET_SIDE,) * 2], np.uint32).T
    fewest = int(columns.min()), int(rows.min())
    for cells in _distinct_cells(grid):
        x, y = cells & MAX_SHEET_SIDE - 1, cells >> ROW_SHIFT & MAX_SHEET_SIDE - 1
        if x.max() >= fewest[0] or y.max() >= fewest[1]:
            slots = (cells & SLOT_BITS) >> SLOT_SHIFT
            if ((x >= columns.take(slots, mode="clip")) | (y >= rows.take(slots, mode="clip"))).any():
                return True
    return False
