"""Lists of tiles that lie anywhere and in any order, and how layers can hold them without moving one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from editor.document.blocks import read_blocks, whole
from engine.model.geometry import OrderedPair
from engine.model.grid import Grid
from engine.model.tile_planes import (
    MAX_PLANES,
    MAX_RANK,
    MAX_SHIFT,
    TilePlane,
    drawing_turn,
    fade_of,
    pack_shift,
    pack_turn,
    unpack_shift,
)


class FreeTile(NamedTuple):
    """It stands as it would in a cell whose top left corner were at the pixel (x, y)."""

    x: int
    y: int
    cell: int
    opacity: float


@dataclass
class Sublayer:
    """Tiles that can share a plain layer."""

    offset: OrderedPair
    opacity: float
    cells: dict[tuple[int, int], int] = field(default_factory=dict)


def earlier_overlaps(tiles: Sequence[FreeTile], side: OrderedPair) -> Iterator[list[int]]:
    """For each tile of that size, the indices of the last before it at each place that it overlaps."""
    squares: dict[tuple[int, int], dict[tuple[int, int], int]] = defaultdict(dict)
    for number, (x, y, _, _) in enumerate(tiles):
        columns, rows = {x // side.x, (x + side.x - 1) // side.x}, {y // side.y, (y + side.y - 1) // side.y}
        touched = [squares[column, row] for column in columns for row in rows]
        yield [
            other
            for square in touched
            for (left, top), other in square.items()
            if abs(left - x) < side.x and abs(top - y) < side.y
        ]
        for square in touched:
            square[x, y] = number


def depths_of(tiles: Sequence[FreeTile], side: OrderedPair) -> list[int]:
    """For each, how many deep the tiles under it lie. Drawing by these gives the same picture."""
    depths: list[int] = []
    for under in earlier_overlaps(tiles, side):
        depths.append(max((depths[other] + 1 for other in under), default=0))
    return depths


def spread(
    tiles: Sequence[FreeTile],
    side: OrderedPair,
    cell_size: OrderedPair,
    size: OrderedPair,
    most: int,
    in_rows: bool = True,
) -> list[Sublayer] | None:
    """Plain layers with the same picture, bottom first. None if it would take more than `most`.

    `in_rows` says that a layer is drawn from left to right and downwards, so its own tiles may overlap.
    """
    sublayers: list[Sublayer] = []
    homes: list[int] = []
    for (x, y, cell, opacity), under in zip(tiles, earlier_overlaps(tiles, side), strict=True):
        column, row = min(max(0, x // cell_size.x), size.x - 1), min(max(0, y // cell_size.y), size.y - 1)
        offset = OrderedPair(x - column * cell_size.x, y - row * cell_size.y)
        lowest = (homes[other] + (not in_rows or tiles[other][1::-1] >= (y, x)) for other in under)
        free = range(max(lowest, default=0), len(sublayers))
        fitting = (n for n in free if (sublayers[n].offset, sublayers[n].opacity) == (offset, opacity))
        homes.append(next(fitting, len(sublayers)))
        if homes[-1] >= most:
            return None
        if homes[-1] == len(sublayers):
            sublayers.append(Sublayer(offset, opacity))
        sublayers[homes[-1]].cells[column, row] = cell
    return sublayers


def planes_holding(
    tiles: Sequence[FreeTile], side: OrderedPair, cell_size: OrderedPair, size: OrderedPair
) -> tuple[TilePlane, ...]:
    """With the same picture. Those far off the map are left out. Raises ValueError past a limit."""
    planes: list[tuple[dict[tuple[int, int], int], ...]] = []
    filled: dict[tuple[int, int], int] = defaultdict(int)
    for depth, (x, y, cell, opacity) in sorted(zip(depths_of(tiles, side), tiles, strict=True)):
        column, row = (
            min(max(0, (at + length // 2) // length), count - 1)
            for at, length, count in zip((x, y), cell_size, size, strict=True)
        )
        dx, dy = x - column * cell_size.x, y - row * cell_size.y
        if max(abs(dx), abs(dy)) > MAX_SHIFT:
            continue
        level = filled[column, row]
        if level >= MAX_PLANES or depth > MAX_RANK:
            raise ValueError(f"the cell {column}, {row} has more tiles than the limit of {MAX_PLANES}")
        if level == len(planes):
            planes.append(({}, {}, {}))
        filled[column, row] += 1
        numbers = cell, pack_shift(dx, dy, fade_of(opacity)), pack_turn(depth, 0, 0, 0)
        for grid, number in zip(planes[level], numbers, strict=True):
            grid[column, row] = number
    grids = ([Grid.empty(*size).with_cells(each) for each in plane] for plane in planes)
    return tuple(TilePlane(cells=cells, shifts=shifts, turns=turns) for cells, shifts, turns in grids)


def tiles_of_planes(planes: Sequence[TilePlane], cell_size: OrderedPair) -> list[FreeTile]:
    """In the order of drawing."""
    if not planes:
        return []
    blank = Grid.empty(planes[0].cells.width, planes[0].cells.height)
    grids = [grid or blank for plane in planes for grid in (plane.cells, plane.shifts, plane.turns)]
    read = read_blocks(grids, whole(blank))
    found = levels, rows, columns = np.nonzero(read[::3])
    cells, shifts, turns = (read[start::3][found].astype(np.int64) for start in range(3))
    dx, dy, opacities = unpack_shift(shifts)
    order = np.lexsort((levels, columns, rows, drawing_turn(turns, columns, rows)))
    parts = columns * cell_size.x + dx, rows * cell_size.y + dy, cells, opacities
    return list(map(FreeTile, *(part[order].tolist() for part in parts)))
