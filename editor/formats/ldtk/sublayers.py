"""Spreads an LDtk layer's tiles over as many of our layers as it takes to keep its picture.

LDtk lets one layer stack tiles in a cell, set them off the grid and fade them singly. Here a layer has
one tile in a cell, one offset and one opacity.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.limits import MAX_LAYERS


class FreeTile(NamedTuple):
    """A tile with its top left corner at (x, y), in the level's pixels."""

    x: int
    y: int
    cell: int
    alpha: float


@dataclass
class Sublayer:
    """Tiles that can share one of our layers."""

    offset: OrderedPair
    alpha: float
    cells: dict[tuple[int, int], int] = field(default_factory=dict)


def spread(
    tiles: Sequence[FreeTile], tile_size: int, cell_size: int, size: OrderedPair, snap: bool
) -> list[Sublayer]:
    """Bottom first. With `snap`, tiles move to the nearest cell and are opaque, so that fewer are needed."""
    sublayers: list[Sublayer] = []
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
        last_x, last_y = x + tile_size - 1, y + tile_size - 1
        squares = {(a // tile_size, b // tile_size) for a in (x, last_x) for b in (y, last_y)}
        beneath = (n for s in squares for a, b, n in near.get(s, ()) if abs(a - x) < tile_size > abs(b - y))
        free = range(max(beneath, default=-1) + 1, len(sublayers))
        fitting = (n for n in free if (sublayers[n].offset, sublayers[n].alpha) == (offset, alpha))
        index = next(fitting, len(sublayers))
        if index == len(sublayers):
            if index > MAX_LAYERS:
                break  # already too many, whatever follows
            sublayers.append(Sublayer(offset, alpha))
        sublayers[index].cells[column, row] = cell
        for square in squares:
            near.setdefault(square, []).append((x, y, index))
    return sublayers
