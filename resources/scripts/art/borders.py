"""Draws a terrain in all its shapes.

Every tile is coloured from the same measure of depth into the terrain, so any two that may meet do so
without a seam.
"""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from resources.scripts.art.picture import TILE, Picture
from resources.scripts.art.shapes import CORNERS, SHAPES, SIDES, N, Shape, inner_corners

_RIPPLE = (0, 0.3, 0.5, 0.7, 0.8, 0.7, 0.5, 0.3, 0, -0.3, -0.5, -0.7, -0.8, -0.7, -0.5, -0.3)


class Spot(NamedTuple):
    """A pixel of a terrain tile, measured from one stretch of the terrain's boundary."""

    x: int
    y: int
    depth: float  # pixels from the boundary
    north: float  # 1 where the boundary lies due north, -1 where it lies due south
    west: float
    inner_corner: bool = False

    @property
    def rough_depth(self) -> float:
        return self.depth + _RIPPLE[self.x] * abs(self.north) + _RIPPLE[self.y] * abs(self.west)


def _gap(along: int, step: int) -> float:
    """From a pixel's centre to the tile's side."""
    return along + 0.5 if step < 0 else TILE - along - 0.5


def spots(shape: Shape, x: int, y: int, rounded: bool = True) -> list[Spot]:
    """The pixel as measured from each edge and corner of the shape."""
    edges = [side for side in SIDES if side not in shape]
    radius = TILE if len(edges) == 2 else TILE // 2  # two corners of one tile have to share it
    found = []
    for dx, dy in CORNERS:
        across, down = radius - _gap(x, dx), radius - _gap(y, dy)
        if rounded and shape.isdisjoint({(dx, 0), (0, dy)}) and across > 0 and down > 0:
            reach = math.sqrt(across * across + down * down)
            found.append(Spot(x, y, radius - reach, -dy * down / reach, -dx * across / reach))
            if radius == TILE:
                edges = []
    found += [Spot(x, y, _gap(x, dx) if dx else _gap(y, dy), -dy, -dx) for dx, dy in edges]
    for dx, dy in inner_corners(shape):
        across, down = _gap(x, dx), _gap(y, dy)
        reach = math.sqrt(across * across + down * down) if rounded else max(across, down)
        found.append(Spot(x, y, min(reach, TILE), -dy * down / reach, -dx * across / reach, True))
    return found or [Spot(x, y, TILE, 0, 0)]


def breadth(shape: Shape, x: int, y: int) -> float:
    """1 where four cells of the terrain meet, and 0 all over a strip. Neighbouring tiles agree on it."""
    met = (corner for corner in CORNERS if corner in shape)
    return sum((TILE - _gap(x, dx)) * (TILE - _gap(y, dy)) for dx, dy in met) / TILE**2


@cache
def _nearest(shape: Shape, rounded: bool) -> list[tuple[Spot, float]]:
    """Each pixel from its nearest boundary, and how narrow the terrain is there, from 0 to 1."""
    found = []
    for x, y in Picture().points():
        spot = min(spots(shape, x, y, rounded), key=lambda spot: spot.depth)
        narrow = 1 - 1.25 * TILE * breadth(shape, x, y) / spot.depth if spot.depth > 0 else 0
        found.append((spot, max(0, narrow)))
    return found


def every_shape(tile_of: Callable[[Shape], Picture]) -> Picture:
    columns, rows = (1 + max(along) for along in zip(*SHAPES, strict=True))
    picture = Picture(columns * TILE, rows * TILE)
    for (column, row), shape in SHAPES.items():
        for y, pixels in enumerate(tile_of(shape).rows, row * TILE):
            picture.rows[y][column * TILE : (column + 1) * TILE] = pixels
    return picture


def terrain(colour_of: Callable[[Spot], str], rounded: bool = True, squeeze: float = 0) -> Picture:
    """The border loses `squeeze` pixels in narrow places, where two of full width would crowd the middle."""

    def tile_of(shape: Shape) -> Picture:
        measured = _nearest(shape, rounded)

        def colour_at(x: int, y: int) -> str:
            spot, narrow = measured[y * TILE + x]
            gain = narrow * min(squeeze, spot.depth)
            return colour_of(spot._replace(depth=spot.depth + gain) if gain else spot)

        return Picture.of(TILE, TILE, colour_at)

    return every_shape(tile_of)


def sunken(colour_of: Callable[[Spot, float], str], rim: int) -> Picture:
    """A square-cornered terrain below its surroundings, whose wall faces the viewer along the north.

    `colour_of` is also given the pixels down from that wall's top. It runs on under the rim's corners.
    """

    def tile_of(shape: Shape) -> Picture:
        def colour_at(x: int, y: int) -> str:
            measures = spots(shape, x, y, rounded=False)
            walled = N not in shape or any(dy < 0 and _gap(x, dx) < rim for dx, dy in inner_corners(shape))
            return colour_of(min(measures, key=lambda spot: spot.depth), y + 0.5 if walled else math.inf)

        return Picture.of(TILE, TILE, colour_at)

    return every_shape(tile_of)
