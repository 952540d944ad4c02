"""Terrain blocks: a 3x3 patch, and to its right the four inner corners around a 2x2 hole.

Every tile is coloured from the same measure of depth into the terrain, so any two that may meet do so
without a seam.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from resources.scripts.art.palette import CLEAR
from resources.scripts.art.picture import TILE, Picture
from resources.scripts.art.pieces import Cell

PARTS: dict[Cell, str] = {
    (0, 0): "north-west corner",
    (1, 0): "north edge",
    (2, 0): "north-east corner",
    (0, 1): "west edge",
    (1, 1): "",
    (2, 1): "east edge",
    (0, 2): "south-west corner",
    (1, 2): "south edge",
    (2, 2): "south-east corner",
    (3, 0): "inner corner to the south-east",
    (4, 0): "inner corner to the south-west",
    (3, 1): "inner corner to the north-east",
    (4, 1): "inner corner to the north-west",
}
_RIPPLE = (0, 0.3, 0.5, 0.7, 0.8, 0.7, 0.5, 0.3, 0, -0.3, -0.5, -0.7, -0.8, -0.7, -0.5, -0.3)


class Spot(NamedTuple):
    """A pixel of a terrain tile."""

    x: int
    y: int
    depth: float  # pixels from the terrain's outer boundary
    north: float  # 1 where the nearest boundary lies due north, -1 where it lies due south
    west: float
    inner_corner: bool

    @property
    def rough_depth(self) -> float:
        return self.depth + _RIPPLE[self.x] * abs(self.north) + _RIPPLE[self.y] * abs(self.west)


def _spot(x: int, y: int, rounded: bool) -> Spot:
    inner = x >= 3 * TILE
    if inner:
        dx, dy = x + 0.5 - 4 * TILE, y + 0.5 - TILE
    else:
        dx, dy = (min(max(along + 0.5, TILE), 2 * TILE) - along - 0.5 for along in (x, y))
    reach = math.sqrt(dx * dx + dy * dy) if rounded else max(abs(dx), abs(dy))
    north, west = (dy / reach, dx / reach) if reach else (0, 0)
    return Spot(x % TILE, y % TILE, min(reach, TILE) if inner else TILE - reach, north, west, inner)


def terrain(colour_of: Callable[[Spot], str], rounded: bool = True) -> Picture:
    def colour_at(x: int, y: int) -> str:
        return colour_of(_spot(x, y, rounded)) if (x // TILE, y // TILE) in PARTS else CLEAR

    return Picture.of(5 * TILE, 3 * TILE, colour_at)


def part_for(inside: Callable[[int, int], bool]) -> Cell:
    """The tile for a cell, given which offsets from it hold the same terrain. Patches are two cells wide."""
    column = 0 if not inside(-1, 0) else 2 if not inside(1, 0) else 1
    row = 0 if not inside(0, -1) else 2 if not inside(0, 1) else 1
    if (column, row) == (1, 1):
        for corner, offset in (((3, 0), (1, 1)), ((4, 0), (-1, 1)), ((3, 1), (1, -1)), ((4, 1), (-1, -1))):
            if not inside(*offset):
                return corner
    return column, row
