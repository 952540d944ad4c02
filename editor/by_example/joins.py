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
_SELDOM, _MOSTLY_FILLED = 6, 170  # one time in so many; an alpha
_SPREADING = 6  # times that a tile lies beside itself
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
    rims, seen = GroundRims(parts), [_seen_pairs(samples, axis, count) for axis in (0, 1)]
    spreading = _common_ground(parts, samples) | _spreading_ground(parts, seen)
    fits, tied = np.zeros((2, count, count), np.uint8), np.zeros((len(SIDES), count), bool)
    things = set[int]()
    for axis, (first, second, times) in enumerate(seen):
        joining, slips = rims.joining(axis, seen[axis])
        endless = _endless(stacks, [sample.T if axis else sample for sample in samples])
        endless = {tile for tile in endless if not (tile in sides and sides[tile].is_wall)}
        for side, own, other in ((axis, first, second), (axis + 2, second, first)):
            table, is_open_end = fits[axis] if side == axis else fits[axis].T, np.zeros(count, bool)
            ties = _ties(parts, side, SeenPairs(own, other, times), spreading)
            for tile, (partners, is_firm) in ties.items():
                is_firm, holders = is_firm and tile not in endless, parts.holders[tile]
                misfit = np.full(count, Fit.BROKEN if is_firm else Fit.CLASH, np.uint8)
                misfit[[number for partner in partners for number in parts.holders[partner]]] = Fit.SEEN
                table[holders] = np.maximum(table[holders], misfit)
                if is_firm:
                    things.add(tile)
                    tied[side, holders] = True
                if tile not in endless:
                    is_open_end[holders] |= [tile in parts.touching[side][each] for each in holders]
            # Half a tree that a map shows is a slip too, and no way to join.
            slips |= (
                is_open_end[own] & ~parts.is_covered[opposite(side), other] & (table[own, other] != Fit.SEEN)
            )
        np.maximum(fits[axis], np.where(joining, np.uint8(Fit.LIKELY), np.uint8(Fit.CLASH)), out=fits[axis])
        fits[axis, first[~slips], second[~slips]] = Fit.SEEN
    return Joins(fits, tied, parts.colours(), _ground(stacks, roles, parts, things), rims.looks)


def _seen_pairs(samples: Sequence[Indices], axis: int, count: int) -> SeenPairs:
    rows = [sample.T if axis else sample for sample in samples]
    keys = np.concatenate([(each[:, :-1] * count + each[:, 1:]).ravel() for each in rows])
    keys, times = np.unique(keys, return_counts=True)
    return SeenPairs(keys // count, keys % count, times)


def _spreading_ground(parts: StackParts, seen: Sequence[SeenPairs]) -> set[int]:
    """Ground tiles that repeat far more than a house's wall would, such as the middle and sides of a road."""
    found = set[int]()
    for pairs in seen:
        repeats = Counter[int]()
        for own, other, times in np.transpose(pairs).tolist():
            if (tile := parts.tiles[own][:1]) and tile == parts.tiles[other][:1]:
                repeats[tile[0]] += times
        found.update(tile for tile, times in repeats.items() if times >= _SPREADING)
    return found & parts.floors


def _common_ground(parts: StackParts, samples: Sequence[Indices]) -> set[int]:
    uses = np.bincount(np.concatenate([sample.ravel() for sample in samples]), minlength=len(parts.tiles))
    lowest = Counter[int]()
    for row, times in zip(parts.tiles, uses.tolist(), strict=True):
        lowest[row[0] if row else 0] += times
    return {tile for tile, times in lowest.items() if times >= _COMMON * uses.sum()}


class _Tie(NamedTuple):
    partners: set[int]
    is_firm: bool


def _ties(parts: StackParts, side: int, seen: SeenPairs, spreading: set[int]) -> dict[int, _Tie]:
    """By tile, for those that are tied on this side."""
    met, continued, alone = Counter[int](), Counter[int](), Counter[int]()
    partners: dict[int, set[int]] = defaultdict(set)
    for own, other, times in np.transpose(seen).tolist():
        facing, beside = parts.touching[opposite(side)][other], parts.tiles[other]
        for tile in parts.tiles[own]:
            met[tile] += times
            if (next_on_sheet := parts.sides[tile].on_sheet[side]) in beside:
                continued[tile] += times
                partners[tile].add(next_on_sheet)
            elif facing:
                partners[tile].add(tile if tile in beside else _continuation(parts, tile, side, facing))
            elif parts.sides[tile].is_shadow(side) and beside and beside[-1] not in parts.tiles[own]:
                partners[tile].add(beside[-1])
            else:
                alone[tile] += times
    ties = {}
    for tile in set[int]().union(*parts.touching[side]):
        sides = parts.sides[tile]
        # Art that stops dead at the side is no edge, though a map has it alone here and there.
        is_cut = sides.rims[side, :, 3].mean() >= _MOSTLY_FILLED or sides.is_shadow(side)
        if not alone[tile] or (is_cut and _SELDOM * alone[tile] < met[tile]):
            ties[tile] = _Tie(partners[tile], not (alone[tile] or sides.is_shadow(side)))
    for tile, times in continued.items():
        is_ground = tile in spreading or parts.sides[tile].on_sheet[side] in spreading
        if not is_ground and 3 * times > 2 * met[tile]:
            ties[tile] = _Tie(partners[tile], True)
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
