"""Tells the pieces of houses and trees, which nobody has marked, by how maps use them.

A tile is *tied* on a side if it goes on there: into its neighbour on the sheet, or always into some other
piece of scenery. A tied side needs such a partner.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from editor.by_example.ground_rims import SeenPairs
from editor.by_example.stacks import StackParts
from editor.by_example.tile_sides import opposite
from editor.document.blocks import Cells, Indices

_ENDLESS = 9  # a tile that repeats so often in a row is of a fence or the like, which may end anywhere
_SELDOM = 6  # one time in so many
_MOSTLY_FILLED = 170  # the mean alpha of a rim
_SPREADING = 6  # times that a tile lies beside itself
_COMMON = 0.04  # a lowest tile with such a share of the cells is ground, even if it is laid in blocks


class Tie(NamedTuple):
    partners: set[int]
    is_firm: bool  # else a missing partner is only a seam
    is_endless: bool = False


def ties_on(
    parts: StackParts, side: int, seen: SeenPairs, spreading: set[int], endless: set[int]
) -> dict[int, Tie]:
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
            is_endless = tile in endless and not sides.is_wall
            is_firm = not (alone[tile] or is_endless or sides.is_shadow(side))
            ties[tile] = Tie(partners[tile], is_firm, is_endless)
    for tile, times in continued.items():
        is_ground = tile in spreading or parts.sides[tile].on_sheet[side] in spreading
        if not is_ground and 3 * times > 2 * met[tile]:
            ties[tile] = Tie(partners[tile], True)
    return ties


def _continuation(parts: StackParts, tile: int, side: int, facing: set[int]) -> int:
    """Of the tiles that face it, the one whose rim is most like its own."""
    if len(facing) == 1:
        return min(facing)
    rim = parts.sides[tile].rims[side]
    return min(
        sorted(facing), key=lambda other: int(abs(parts.sides[other].rims[opposite(side)] - rim).sum())
    )


def endless_tiles(stacks: Cells, samples: Sequence[Indices]) -> set[int]:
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


def spreading_ground(parts: StackParts, samples: Sequence[Indices], seen: Sequence[SeenPairs]) -> set[int]:
    """Ground tiles that repeat far more than a house's wall would, such as the middle and sides of a road."""
    found = set[int]()
    for pairs in seen:
        repeats = Counter[int]()
        for own, other, times in np.transpose(pairs).tolist():
            if (tile := parts.tiles[own][:1]) and tile == parts.tiles[other][:1]:
                repeats[tile[0]] += times
        found.update(tile for tile, times in repeats.items() if times >= _SPREADING)
    return (found & parts.floors) | _common_ground(parts, samples)


def _common_ground(parts: StackParts, samples: Sequence[Indices]) -> set[int]:
    uses = np.bincount(np.concatenate([sample.ravel() for sample in samples]), minlength=len(parts.tiles))
    lowest = Counter[int]()
    for row, times in zip(parts.tiles, uses.tolist(), strict=True):
        lowest[row[0] if row else 0] += times
    return {tile for tile, times in lowest.items() if times >= _COMMON * uses.sum()}
