"""Tiles that may be stacked, faded and off the grid, as rules draw them.

Each is kept in the cell that it is nearest to, on the lowest plane that is free there. Two more grids may
say how it lies:

- `shifts`: 8 bits of fading, in steps of 1/200, and then 12 of pixels down and 12 across, both signed.
- `turns`, by which tiles of different cells overlap: 14 bits of its rule's rank from the bottom, 8 of rows
  and 8 of columns to the cell where that rule fitted, both signed, and 2 for the way it was mirrored.
"""

from collections.abc import Callable
from typing import Any, Self, TypeVar

from engine.model.frozen import Record
from engine.model.grid import Grid

Numbers = TypeVar("Numbers", bound=Any)  # one, or an array of them with 64 bits each

MAX_PLANES = 64
MAX_SHIFT = 2047
MAX_RANK = (1 << 14) - 1
FADE_STEPS = 200


class TilePlane(Record):
    cells: Grid
    shifts: Grid | None = None
    turns: Grid | None = None

    @property
    def grids(self) -> list[Grid]:
        """Those that it has."""
        return [grid for grid in (self.cells, self.shifts, self.turns) if grid]

    def with_grids(self, tiles: Callable[[Grid], Grid], others: Callable[[Grid], Grid] | None = None) -> Self:
        """With its cells changed, and by `others` the grids that say how they lie."""
        if others is None:
            return self.swap(cells=tiles(self.cells))
        shifts, turns = (grid and others(grid) for grid in (self.shifts, self.turns))
        return self.swap(cells=tiles(self.cells), shifts=shifts, turns=turns)


def fade_of(opacity: float) -> int:
    """As `shifts` holds it."""
    return round((1 - opacity) * FADE_STEPS)


def pack_shift(dx: Numbers, dy: Numbers, fade: Numbers) -> Numbers:
    packed: Numbers = fade << 24 | (dy & 0xFFF) << 12 | dx & 0xFFF
    return packed


def unpack_shift(shift: Numbers) -> tuple[Numbers, Numbers, Any]:
    """Pixels across and down, and the opacity."""
    fade = shift >> 24
    opacity = (FADE_STEPS - fade) * (fade < FADE_STEPS) / FADE_STEPS
    return (shift & 0xFFF ^ 0x800) - 0x800, (shift >> 12 & 0xFFF ^ 0x800) - 0x800, opacity


def pack_turn(rank: Numbers, dx: Numbers, dy: Numbers, mirror: Numbers) -> Numbers:
    packed: Numbers = rank << 18 | (dy & 0xFF) << 10 | (dx & 0xFF) << 2 | mirror
    return packed


def drawing_turn(turn: Numbers, x: Numbers, y: Numbers) -> Numbers:
    """Of the tile in that cell. Lower ones are drawn first, and equal ones by row, column and plane."""
    dx, dy = (turn >> 2 & 0xFF ^ 0x80), (turn >> 10 & 0xFF ^ 0x80)
    key: Numbers = turn >> 18 << 30 | y + dy << 16 | x + dx << 2 | turn & 3
    return key
