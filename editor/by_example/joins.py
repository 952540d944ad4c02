"""Learns from maps which stacks may lie side by side."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from editor.by_example.ground_rims import GroundRims, SeenPairs
from editor.by_example.planes import PlaneRole
from editor.by_example.stacks import StackParts
from editor.by_example.ties import endless_tiles, spreading_ground, ties_on
from editor.by_example.tile_sides import SIDES, TileSides, opposite
from editor.document.blocks import Cells, Indices, Mask


class Fit(IntEnum):
    SEEN = 0
    LIKELY = 1  # the sides that meet were seen to meet, though on other stacks
    CLASH = 2  # a seam would show
    BROKEN = 3  # a house or a tree would be cut


class Joins(NamedTuple):
    """Stacks go by their numbers."""

    fits: NDArray[np.uint8]  # by axis, the stack to the west or north, and the other one
    tied: Mask  # by side and stack
    open_ends: Mask  # likewise: scenery goes on there, if not always
    colours: NDArray[np.float32]
    ground: Mask  # by stack and plane: the tiles that would stay if the scenery were taken off
    looks: Indices  # by side and stack: equal where the ground looks alike there


def learn_joins(
    stacks: Cells, roles: Sequence[PlaneRole], sides: dict[int, TileSides], samples: Sequence[Indices]
) -> Joins:
    """`samples` are pieces of maps, with the numbers of stacks for cells."""
    count, parts = len(stacks), StackParts(stacks, roles, sides)
    rims, seen = GroundRims(parts), [_seen_pairs(samples, axis, count) for axis in (0, 1)]
    spreading = spreading_ground(parts, samples, seen)
    fits, tied = np.zeros((2, count, count), np.uint8), np.zeros((len(SIDES), count), bool)
    open_ends, things = np.zeros_like(tied), set[int]()
    for axis, (first, second, times) in enumerate(seen):
        joining, slips = rims.joining(axis, seen[axis])
        endless = endless_tiles(stacks, [sample.T if axis else sample for sample in samples])
        for side, own, other in ((axis, first, second), (axis + 2, second, first)):
            table, is_open_end = fits[axis] if side == axis else fits[axis].T, open_ends[side]
            ties = ties_on(parts, side, SeenPairs(own, other, times), spreading, endless)
            for tile, (partners, is_firm, is_endless) in ties.items():
                holders = parts.holders[tile]
                misfit = np.full(count, Fit.BROKEN if is_firm else Fit.CLASH, np.uint8)
                misfit[[number for partner in partners for number in parts.holders[partner]]] = Fit.SEEN
                table[holders] = np.maximum(table[holders], misfit)
                if is_firm:
                    things.add(tile)
                    tied[side, holders] = True
                if not is_endless:
                    is_open_end[holders] |= [tile in parts.touching[side][each] for each in holders]
            # Half a tree that a map shows is a slip too, and no way to join.
            slips |= (
                is_open_end[own] & ~parts.is_covered[opposite(side), other] & (table[own, other] != Fit.SEEN)
            )
        np.maximum(fits[axis], np.where(joining, np.uint8(Fit.LIKELY), np.uint8(Fit.CLASH)), out=fits[axis])
        fits[axis, first[~slips], second[~slips]] = Fit.SEEN
    return Joins(fits, tied, open_ends, parts.colours(), _ground(stacks, roles, parts, things), rims.looks)


def _seen_pairs(samples: Sequence[Indices], axis: int, count: int) -> SeenPairs:
    rows = [sample.T if axis else sample for sample in samples]
    keys = np.concatenate([(each[:, :-1] * count + each[:, 1:]).ravel() for each in rows])
    keys, times = np.unique(keys, return_counts=True)
    return SeenPairs(keys // count, keys % count, times)


def _ground(stacks: Cells, roles: Sequence[PlaneRole], parts: StackParts, things: set[int]) -> Mask:
    kept = [
        [
            role is PlaneRole.VALUES or (role is PlaneRole.DRAWN and not (tile in scenery or tile in things))
            for tile, role in zip(row, roles, strict=True)
        ]
        for row, scenery in zip(stacks.tolist(), parts.scenery, strict=True)
    ]
    return np.array(kept, bool)
