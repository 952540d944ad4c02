"""Spreads an LDtk layer's tiles over as many of our layers as it takes to keep its picture.

LDtk lets one layer stack tiles in a cell, set them off the grid and fade them singly. Here a layer has
one tile in a cell, one offset and one opacity.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.limits import MAX_LAYERS


class Loose(NamedTuple):
    """A tile with its top left corner at (x, y), in the level's pixels."""

    x: int
    y: int
    cell: int
    alpha: float


@dataclass
class Sheaf:
    """Tiles that can share one of our layers."""

    offset: OrderedPair
    alpha: float
    cells: dict[tuple[int, int], int] = field(default_factory=dict)


def spread(
    tiles: Sequence[Loose], tile_size: int, cell_size: int, size: OrderedPair, snap: bool
) -> list[Sheaf]:
    """Bottom first. With `snap`, tiles move to the nearest cell and are opaque, so that fewer are needed."""
    sheaves: list[Sheaf] = []
    # The tiles so far, with their sheaf's index, by the squares of a coarse grid that they touch.
    near: dict[tuple[int, int], list[tuple[int, int, int]]] = {}
    for x, y, cell, alpha in tiles:
        # Our tiles stand on their cell's bottom left corner.
        top = y + tile_size - cell_size
        rounding = cell_size // 2 if snap else 0
        column = min(max(0, (x + rounding) // cell_size), size.x - 1)
        row = min(max(0, (top + rounding) // cell_size), size.y - 1)
        offset = OrderedPair(x - column * cell_size, top - row * cell_size)
        if snap:
            x, y, offset, alpha = x - offset.x, y - offset.y, ORIGIN, 1
        squares = {
            (a // tile_size, b // tile_size) for a in (x, x + tile_size - 1) for b in (y, y + tile_size - 1)
        }
        beneath = (n for s in squares for a, b, n in near.get(s, ()) if abs(a - x) < tile_size > abs(b - y))
        lowest = max(beneath, default=-1) + 1
        fitting = (
            n for n in range(lowest, len(sheaves)) if (sheaves[n].offset, sheaves[n].alpha) == (offset, alpha)
        )
        index = next(fitting, len(sheaves))
        if index == len(sheaves):
            if index > MAX_LAYERS:
                break  # already too many, whatever follows
            sheaves.append(Sheaf(offset, alpha))
        sheaves[index].cells[column, row] = cell
        for square in squares:
            near.setdefault(square, []).append((x, y, index))
    return sheaves
