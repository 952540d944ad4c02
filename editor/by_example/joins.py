"""Learns from maps which stacks may lie side by side. A stack is all that one cell has, on every layer.

Nobody marks what a house is. A tile is *tied* on a side if the maps show that it goes on there: into its
neighbour on the sheet, or always into some other piece of scenery. A tied side needs such a partner.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from editor.by_example.planes import PlaneRole
from editor.by_example.tile_sides import RIM_PARTS, SIDES, TileSides, opposite
from editor.document.blocks import Cells, Indices, Mask

_ALIKE = 14  # two rims look alike if no colour differs by more, out of 255
_ENDLESS = 9  # a tile that repeats so often in a row is of a road or a fence, which may end anywhere
_COMMON = 0.04  # a lowest tile with such a share of the cells is ground, even if it is laid in blocks


class Fit(IntEnum):
    SEEN = 0
    LIKELY = 1  # the sides that meet were seen to meet, though on other stacks
    CLASH = 2  # a seam would show
    BROKEN = 3  # a house or a tree would be cut


class Joins(NamedTuple):
    """Stacks go by their numbers."""

    fits: NDArray[np.uint8]  # by axis, the stack to the west or north, and the other one
    tied: Mask  # by side and stack
    colours: NDArray[np.float32]
    ground: Mask  # by stack and plane: the tiles that would stay if the scenery were taken off
    looks: Indices  # by side and stack: equal where the ground looks alike there


def number_stacks(cells: Cells) -> tuple[Cells, Indices]:
    """From planes of any shape: the distinct stacks as rows, and for each cell the number of its own."""
    rows = np.ascontiguousarray(cells.reshape(len(cells), -1).T, ">u4")
    _, first, numbers = np.unique(rows.view(f"V{4 * len(cells)}").ravel(), True, True)
    return rows[first].astype(np.uint32), numbers.reshape(cells.shape[1:])


class _Parts:
    """The tiles of each stack that are drawn, and those of them that are scenery."""

    def __init__(self, stacks: Cells, roles: Sequence[PlaneRole], sides: dict[int, TileSides]) -> None:
        drawn = stacks[:, [role is PlaneRole.DRAWN for role in roles]].tolist()
        self.sides = sides
        self.tiles = [[tile for tile in row if tile] for row in drawn]
        self.scenery = [
            {tile for n, tile in enumerate(row) if sides[tile].is_wall or (n and not sides[tile].is_terrain)}
            for row in self.tiles
        ]
        self.touching = [
            [{tile for tile in scenery if sides[tile].touches[side]} for scenery in self.scenery]
            for side in range(len(SIDES))
        ]
        self.holders: dict[int, list[int]] = defaultdict(list)
        for number, row in enumerate(self.tiles):
            for tile in row:
                self.holders[tile].append(number)


def learn_joins(
    stacks: Cells, roles: Sequence[PlaneRole], sides: dict[int, TileSides], samples: Sequence[Indices]
) -> Joins:
    """`samples` are pieces of maps, with the numbers of stacks for cells."""
    count, parts = len(stacks), _Parts(stacks, roles, sides)
    uses = sum(np.bincount(sample.ravel(), minlength=count) for sample in samples)
    lowest = Counter[int]()
    for row, times in zip(parts.tiles, np.asarray(uses).tolist(), strict=True):
        lowest[row[0] if row else 0] += times
    common = {tile for tile, times in lowest.items() if times >= _COMMON * lowest.total()}
    looks = _looks(stacks, roles, parts)
    fits, tied = np.empty((2, count, count), np.uint8), np.zeros((len(SIDES), count), bool)
    things: set[int] = set()
    is_open_end = np.zeros_like(tied)
    for axis in (0, 1):
        rows = [sample.T if axis else sample for sample in samples]
        keys = np.concatenate([(each[:, :-1] * count + each[:, 1:]).ravel() for each in rows])
        keys, times = np.unique(keys, return_counts=True)
        first, second = np.divmod(keys, count)
        fits[axis] = _ground_fits(looks[axis], looks[axis + 2], first, second)
        endless = _endless(stacks, rows)
        for side, own, other, table in ((axis, first, second, fits[axis]), (axis + 2, second, first, fits[axis].T)):
            seen = list(zip(own.tolist(), other.tolist(), times.tolist(), strict=True))
            for tile, partners in _ties(parts, side, seen, common).items():
                misfit = np.full(count, Fit.CLASH if tile in endless else Fit.BROKEN, np.uint8)
                misfit[[number for partner in partners for number in parts.holders[partner]]] = Fit.SEEN
                holders = parts.holders[tile]
                table[holders] = np.maximum(table[holders], misfit)
                if tile not in endless:
                    tied[side, holders] = True
                    things.add(tile)
                    for number in holders:
                        is_open_end[side, number] |= tile in parts.touching[side][number]
        # Half a tree that the map shows once is a slip, and no way to join.
        is_bare = ~np.array([list(map(bool, each)) for each in parts.touching])
        slips = is_open_end[axis, first] & is_bare[axis + 2, second]
        slips |= is_open_end[axis + 2, second] & is_bare[axis, first]
        meant = ~slips | (fits[axis, first, second] != Fit.BROKEN)
        fits[axis, first[meant], second[meant]] = Fit.SEEN
    return Joins(fits, tied, _colours(parts), _ground(stacks, roles, parts, things), looks)


def _ties(parts: _Parts, side: int, seen: list[tuple[int, int, int]], common: set[int]) -> dict[int, set[int]]:
    """For each tile that is tied on this side, its partners."""
    met, continued, loose = Counter[int](), Counter[int](), set[int]()
    partners: dict[int, set[int]] = defaultdict(set)
    for own, other, times in seen:
        facing = parts.touching[opposite(side)][other]
        for tile in parts.tiles[own]:
            met[tile] += times
            if (next_on_sheet := parts.sides[tile].on_sheet[side]) in parts.tiles[other]:
                continued[tile] += times
                partners[tile].add(next_on_sheet)
            elif tile in parts.tiles[other] and facing:
                partners[tile].add(tile)
            elif facing:
                partners[tile] |= facing
            else:
                loose.add(tile)
    ties = {tile: partners[tile] for tile in set().union(*parts.touching[side]) - loose}
    for tile, times in continued.items():
        own_sides = parts.sides[tile]
        if tile not in common and own_sides.on_sheet[side] not in common and 3 * times > 2 * met[tile]:
            ties.setdefault(tile, partners[tile])
    return ties


def _endless(stacks: Cells, samples: Sequence[Indices]) -> set[int]:
    """The tiles that repeat for long along the rows."""
    found: set[int] = set()
    for sample in samples:
        cells = stacks[sample]
        starts = max(0, sample.shape[1] - _ENDLESS + 1)
        repeats = cells[:, :starts] != 0
        for step in range(1, _ENDLESS):
            repeats &= cells[:, :starts] == cells[:, step : step + starts]
        found.update(np.unique(cells[:, :starts][repeats]).tolist())
    return found


def _looks(stacks: Cells, roles: Sequence[PlaneRole], parts: _Parts) -> Indices:
    """Numbers the rims of the ground under the scenery, so that those which look alike are equal."""
    values = stacks[:, [role is PlaneRole.VALUES for role in roles]].tolist()
    grounds: dict[tuple[tuple[int, ...], tuple[int, ...]], int] = {}
    numbers = [
        grounds.setdefault((tuple(tile for tile in row if tile not in scenery), tuple(own)), len(grounds))
        for row, scenery, own in zip(parts.tiles, parts.scenery, values, strict=True)
    ]
    rims = np.zeros((len(grounds), len(SIDES), RIM_PARTS, 4), np.float32)
    for rim, (tiles, _) in zip(rims, grounds, strict=True):
        for tile in tiles:
            over = parts.sides[tile].rims
            rim[:] = rim * (1 - over[..., 3:] / 255) + over
    kinds = {own: number for number, own in enumerate(dict.fromkeys(own for _, own in grounds))}
    apart = np.array([kinds[own] * 2 * _ALIKE for _, own in grounds])
    looks = np.empty((len(SIDES), len(grounds)), np.intp)
    for axis in (0, 1):
        both = np.concatenate([rims[:, axis], rims[:, axis + 2]]).reshape(2 * len(grounds), -1)
        marks = np.column_stack([both.round().astype(int), np.tile(apart, 2)])
        looks[[axis, axis + 2]] = _clusters(marks).reshape(2, -1)
    return looks[:, numbers]


def _clusters(marks: Indices) -> Indices:
    numbers, left = np.empty(len(marks), np.intp), np.arange(len(marks))
    for number in range(len(marks)):
        if not len(left):
            break
        alike = abs(marks[left] - marks[left[0]]).max(1) <= _ALIKE
        numbers[left[alike]], left = number, left[~alike]
    return numbers


def _ground_fits(front: Indices, back: Indices, first: Indices, second: Indices) -> NDArray[np.uint8]:
    """Rims fit if they look alike, or were seen to meet."""
    kinds = max(front.max(), back.max()) + 1
    table = np.full((kinds, kinds), Fit.CLASH, np.uint8)
    np.fill_diagonal(table, Fit.LIKELY)
    table[front[first], back[second]] = Fit.LIKELY
    return table.take(front, 0).take(back, 1)


def _colours(parts: _Parts) -> NDArray[np.float32]:
    colours = np.zeros((len(parts.tiles), 4), np.float32)
    for colour, tiles in zip(colours, parts.tiles, strict=True):
        for tile in tiles:
            over = parts.sides[tile].colour
            colour[:] = colour * (1 - over[3] / 255) + over
    return colours


def _ground(stacks: Cells, roles: Sequence[PlaneRole], parts: _Parts, things: set[int]) -> Mask:
    kept = [
        [
            role is PlaneRole.VALUES or (role is PlaneRole.DRAWN and not (tile in scenery or tile in things))
            for tile, role in zip(row, roles, strict=True)
        ]
        for row, scenery in zip(stacks.tolist(), parts.scenery, strict=True)
    ]
    return np.array(kept, bool)
