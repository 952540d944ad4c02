"""Tells from the outermost pixels of the ground, and from what maps show, whether a seam would show."""

from typing import NamedTuple

import numpy as np

from editor.by_example.stacks import StackParts, blended
from editor.by_example.tile_sides import RIM_PARTS, SIDES
from editor.document.blocks import Indices, Mask

_ALIKE = 14  # two rims look alike if no colour differs by more, out of 255
_CONTRAST = 45  # and past this, an edge shows between them
_SLIP = 4  # an edge may be a slip if each of its rims is so many times more often seen with others


class SeenPairs(NamedTuple):
    """Stacks that lie side by side along one axis, and how often."""

    first: Indices
    second: Indices
    times: Indices


class GroundRims:
    """Those under the scenery. `looks` goes by side and stack, and is equal for rims that look alike."""

    def __init__(self, parts: StackParts) -> None:
        self._parts = parts
        grounds: dict[tuple[tuple[int, ...], tuple[int, ...]], int] = {}
        numbers = [
            grounds.setdefault((tuple(tile for tile in row if tile not in scenery), values), len(grounds))
            for row, scenery, values in zip(parts.tiles, parts.scenery, parts.values, strict=True)
        ]
        shape = len(SIDES), RIM_PARTS, 4
        rims = np.array([blended((parts.sides[tile].rims for tile in tiles), shape) for tiles, _ in grounds])
        kinds = {values: number for number, values in enumerate(dict.fromkeys(parts.values))}
        apart = np.array([kinds[values] * 2 * _ALIKE for _, values in grounds])
        looks = np.empty((len(SIDES), len(grounds)), np.intp)
        self._colours = rims.round().astype(int)[numbers]
        for axis in (0, 1):
            both = np.concatenate([rims[:, axis], rims[:, axis + 2]]).reshape(2 * len(grounds), -1)
            marks = np.column_stack([both.round().astype(int), np.tile(apart, 2)])
            looks[[axis, axis + 2]] = _clusters(marks).reshape(2, -1)
        self.looks = looks[:, numbers]

    def joining(self, axis: int, seen: SeenPairs) -> tuple[Mask, Mask]:
        """For each two stacks, whether their ground joins; and which of the seen pairs are slips.

        An edge that was seen only under a fence or a bridge is not taken for a way to join. Nor is a
        bare one between two grounds that mostly have tiles for their edges.
        """
        front, back = self.looks[axis], self.looks[axis + 2]
        kinds, one, other = max(front.max(), back.max()) + 1, front[seen.first], back[seen.second]
        difference = abs(self._colours[seen.first, axis] - self._colours[seen.second, axis + 2])
        shows = difference.max(2).mean(1) > _CONTRAST
        hidden = self._parts.is_covered[axis, seen.first] | self._parts.is_covered[axis + 2, seen.second]
        _, pairs = np.unique(one * kinds + other, return_inverse=True)
        in_the_open = np.bincount(pairs, seen.times * ~hidden)[pairs]
        usual = np.minimum(np.bincount(one, seen.times)[one], np.bincount(other, seen.times)[other])
        # How often each rim is left, and come to, by a tile that has an edge in it.
        exits = np.bincount(other, seen.times * (front[seen.second] != other), kinds)
        entries = np.bincount(one, seen.times * (back[seen.first] != one), kinds)
        has_edges = np.minimum(exits[one], entries[other]) > in_the_open
        doubtful = shows & ((in_the_open == 0) | (has_edges & (_SLIP * in_the_open < usual)))
        table = np.eye(kinds, dtype=bool)
        table[one[~doubtful], other[~doubtful]] = True
        joins = table.take(front, 0).take(back, 1)
        joins |= self._parts.is_hidden[axis, :, None] & self._parts.is_hidden[axis + 2]
        return joins, doubtful & ~hidden


def _clusters(marks: Indices) -> Indices:
    numbers, left = np.empty(len(marks), np.intp), np.arange(len(marks))
    for number in range(len(marks)):
        if not len(left):
            break
        alike = abs(marks[left] - marks[left[0]]).max(1) <= _ALIKE
        numbers[left[alike]], left = number, left[~alike]
    return numbers
