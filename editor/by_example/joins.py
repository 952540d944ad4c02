"""Learns from maps which stacks may lie side by side.

Nobody marks what a house is. A tile is *tied* on a side if the maps show that it goes on there: into its
neighbour on the sheet, or always into some other piece of scenery. A tied side needs such a partner.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from editor.by_example.ground_rims import GroundRims, SeenPairs
from editor.by_example.planes import PlaneRole
from editor.by_example.stacks import StackParts
from editor.by_example.tile_sides import SIDES, TileSides, opposite
from editor.document.blocks import Cells, Indices, Mask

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


def learn_joins(
    stacks: Cells, roles: Sequence[PlaneRole], sides: dict[int, TileSides], samples: Sequence[Indices]
) -> Joins:
    """`samples` are pieces of maps, with the numbers of stacks for cells."""
    count, parts = len(stacks), StackParts(stacks, roles, sides)
    rims, common = GroundRims(parts), _common_ground(parts, samples)
    fits, tied = np.empty((2, count, count), np.uint8), np.zeros((len(SIDES), count), bool)
    is_open_end, things = np.zeros_like(tied), set[int]()
    for axis in (0, 1):
        rows = [sample.T if axis else sample for sample in samples]
        keys = np.concatenate([(each[:, :-1] * count + each[:, 1:]).ravel() for each in rows])
        keys, times = np.unique(keys, return_counts=True)
        first, second = np.divmod(keys, count)
        joining, slips = rims.joining(axis, SeenPairs(first, second, times))
        fits[axis] = np.where(joining, np.uint8(Fit.LIKELY), np.uint8(Fit.CLASH))
        endless = _endless(stacks, rows)
        for side, own, other in ((axis, first, second), (axis + 2, second, first)):
            table = fits[axis] if side == axis else fits[axis].T
            for tile, partners in _ties(parts, side, SeenPairs(own, other, times), common).items():
                misfit = np.full(count, Fit.CLASH if tile in endless else Fit.BROKEN, np.uint8)
                misfit[[number for partner in partners for number in parts.holders[partner]]] = Fit.SEEN
                holders = parts.holders[tile]
                table[holders] = np.maximum(table[holders], misfit)
                if tile not in endless:
                    things.add(tile)
                    tied[side, holders] = True
                    is_open_end[side, holders] |= [tile in parts.touching[side][each] for each in holders]
            # Half a tree that a map shows is a slip too, and no way to join.
            is_half = is_open_end[side, own] & ~parts.is_covered[opposite(side), other]
            slips |= is_half & (table[own, other] == Fit.BROKEN)
        fits[axis, first[~slips], second[~slips]] = Fit.SEEN
    return Joins(fits, tied, parts.colours(), _ground(stacks, roles, parts, things), rims.looks)


def _common_ground(parts: StackParts, samples: Sequence[Indices]) -> set[int]:
    uses = np.bincount(np.concatenate([sample.ravel() for sample in samples]), minlength=len(parts.tiles))
    lowest = Counter[int]()
    for row, times in zip(parts.tiles, uses.tolist(), strict=True):
        lowest[row[0] if row else 0] += times
    return {tile for tile, times in lowest.items() if times >= _COMMON * uses.sum()}


def _ties(parts: StackParts, side: int, seen: SeenPairs, common: set[int]) -> dict[int, set[int]]:
    """For each tile that is tied on this side, its partners."""
    met, continued, loose = Counter[int](), Counter[int](), set[int]()
    partners: dict[int, set[int]] = defaultdict(set)
    for own, other, times in np.transpose(seen).tolist():
        facing = parts.touching[opposite(side)][other]
        for tile in parts.tiles[own]:
            met[tile] += times
            if (next_on_sheet := parts.sides[tile].on_sheet[side]) in parts.tiles[other]:
                continued[tile] += times
                partners[tile].add(next_on_sheet)
            elif tile in parts.tiles[other] and facing:
                partners[tile].add(tile)
            elif facing:
                partners[tile].add(_continuation(parts, tile, side, facing))
            else:
                loose.add(tile)
    ties = {tile: partners[tile] for tile in set().union(*parts.touching[side]) - loose}
    for tile, times in continued.items():
        own_sides = parts.sides[tile]
        if tile not in common and own_sides.on_sheet[side] not in common and 3 * times > 2 * met[tile]:
            ties.setdefault(tile, partners[tile])
    return ties


def _continuation(parts: StackParts, tile: int, side: int, facing: set[int]) -> int:
    """Of the tiles that face it, the one whose rim is most like its own."""
    if len(facing) == 1:
        return min(facing)
    rim = parts.sides[tile].rims[side]
    return min(
        sorted(facing), key=lambda other: int(abs(parts.sides[other].rims[opposite(side)] - rim).sum())
    )


def _endless(stacks: Cells, samples: Sequence[Indices]) -> set[int]:
    """The tiles that mostly repeat along the rows, and somewhere for long."""
    long, balance = set[int](), Counter[int]()
    for sample in samples:
        cells = stacks[sample]
        repeats = (cells[:, 1:] == cells[:, :-1]) & (cells[:, 1:] != 0)
        for tiles, weight in ((cells[:, 1:][repeats], 2), (cells[cells != 0], -1)):
            kinds, times = np.unique(tiles, return_counts=True)
            balance.update(dict(zip(kinds.tolist(), (weight * times).tolist(), strict=True)))
        starts = max(0, sample.shape[1] - _ENDLESS + 1)
        runs = np.logical_and.reduce([repeats[:, step : step + starts] for step in range(_ENDLESS - 1)])
        long.update(np.unique(cells[:, :starts][runs]).tolist())
    return {tile for tile in long if balance[tile] > 0}


def _ground(stacks: Cells, roles: Sequence[PlaneRole], parts: StackParts, things: set[int]) -> Mask:
    kept = [
        [
            role is PlaneRole.VALUES or (role is PlaneRole.DRAWN and not (tile in scenery or tile in things))
            for tile, role in zip(row, roles, strict=True)
        ]
        for row, scenery in zip(stacks.tolist(), parts.scenery, strict=True)
    ]
    return np.array(kept, bool)
