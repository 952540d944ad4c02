"""Finds stacks for a few cells so that all neighbours fit: a search with constraint propagation.

A set of stacks is an integer with a bit for each. Lower numbers are preferred.
"""

import numpy as np

from editor.by_example.tile_sides import SIDES
from editor.document.blocks import Mask

_FEW_CELLS = 25  # among more, the search must begin where there is least choice
_MOST_TRACED = 60  # a cell with more stacks left is taken to allow anything beside it


def as_bits(mask: Mask) -> int:
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


class Solver:
    """`work` counts its steps. Budgets go by that and not by the clock, so results are the same anywhere."""

    def __init__(self, allowed: Mask) -> None:
        """`allowed` goes by axis, the stack to the west or north, and the other one."""
        self._tables = (allowed[0], allowed[1], allowed[0].T, allowed[1].T)
        self._rows: list[dict[int, int]] = [{} for _ in SIDES]
        self._supports: dict[int, tuple[int, ...]] = {}
        self.work = 0

    def beside(self, stack: int, side: int) -> int:
        """The stacks that may lie on that side of it."""
        rows = self._rows[side]
        if stack not in rows:
            rows[stack] = as_bits(self._tables[side][stack])
        return rows[stack]

    def _support(self, stacks: int) -> tuple[int, ...]:
        """By side, those that may lie beside any of them."""
        east = south = west = north = 0
        left = stacks
        while left:
            lowest = left & -left
            left ^= lowest
            if (each := self._supports.get(lowest)) is None:
                number = lowest.bit_length() - 1
                each = self._supports[lowest] = tuple(self.beside(number, side) for side in range(len(SIDES)))
            east, south, west, north = east | each[0], south | each[1], west | each[2], north | each[3]
        self.work += stacks.bit_count() // 4
        self._supports[stacks] = east, south, west, north
        return east, south, west, north

    def _narrow(self, options: list[int], links: list[list[tuple[int, int]]], due: list[int]) -> bool:
        """Takes out what no neighbour allows. Returns whether every cell has something left."""
        waiting = set(due)
        for cell in due:
            waiting.discard(cell)
            stacks = options[cell]
            if stacks.bit_count() > _MOST_TRACED:
                continue
            self.work += 1
            support = self._supports.get(stacks) or self._support(stacks)
            for side, other in links[cell]:
                left = options[other] & support[side]
                if left != options[other]:
                    if not left:
                        return False
                    options[other] = left
                    if other not in waiting:
                        waiting.add(other)
                        due.append(other)
        return True

    def solve(
        self, options: list[int], links: list[list[tuple[int, int]]], wanted: list[int], budget: int
    ) -> list[int] | None:
        """A stack for each cell, which is the wanted one where that can be. None if none is found in time.

        `links` has for each cell its sides and the cells that lie there.
        """
        limit, cells = self.work + budget, range(len(options))
        trials = [(options, list(cells))] if all(options) else []
        while trials and self.work < limit:
            options, due = trials.pop()
            if not self._narrow(options, links, due):
                continue
            self.work += 1 + len(options) // 12
            counts = list(map(int.bit_count, options))
            fewest = min(filter((1).__lt__, counts), default=0)
            if not fewest:
                return [stacks.bit_length() - 1 for stacks in options]
            # Cells that can stay as they are come first, so that a repair does not spread.
            staying = (cell for cell in cells if counts[cell] > 1 and options[cell] >> wanted[cell] & 1)
            cell = counts.index(fewest)
            if len(options) <= _FEW_CELLS or (fewest > 2 and not options[cell] >> wanted[cell] & 1):
                cell = next(staying, cell)
            stacks = options[cell]
            choice = stacks & 1 << wanted[cell] or stacks & -stacks
            without = options.copy()
            without[cell], options[cell] = stacks ^ choice, choice
            trials += [(without, [cell]), (options, [cell])]
        return None
