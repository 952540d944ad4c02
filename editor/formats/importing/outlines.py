"""From free shapes to cells and edges.

Movers go from the middle of one cell to the middle of the next. So a shape makes a cell solid if it covers
the cell's middle, and blocks a side if it crosses the way between two middles.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from editor.document.blocks import Mask, whole
from engine.model.free_shapes import FreeShape
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.objects import MapObject
from engine.scene.draw import Rect
from engine.scene.objects import as_placed, outline
from engine.scene.projection import Spot

_EPSILON = 1e-6


class Outline(NamedTuple):
    corners: Sequence[Spot]
    closed: bool


class Blocked(NamedTuple):
    """Masks over `area`: the solid cells, and the cells whose east or south side is crossed."""

    area: Rect
    solid: Mask
    east: Mask
    south: Mask


def outline_of(thing: FreeShape, cell_size: OrderedPair) -> Outline:
    return Outline(outline(thing, cell_size), thing.shape != "polyline")


def cells_under(thing: FreeShape, cell_size: OrderedPair) -> Rect:
    """The cells whose middles its bounding box covers, or else the one cell that it is in."""
    spans = []
    for along, side in zip(zip(*outline(thing, cell_size), strict=True), cell_size, strict=True):
        low, high = min(along) / side, max(along) / side
        first, past = math.ceil(low - 0.5), math.ceil(high - 0.5)
        spans.append((first, past - first) if past > first else (math.floor((low + high) / 2), 1))
    return Rect(spans[0][0], spans[1][0], spans[0][1], spans[1][1])


def area_on(game_map: Map, thing: MapObject) -> Rect | None:
    """Its cells, as far as they lie on the map."""
    return cells_under(as_placed(game_map, thing), game_map.cell_size).clipped(whole(game_map.overrides))


def cell_of(thing: FreeShape, cell_size: OrderedPair) -> OrderedPair:
    """Where something of this shape would stand: the middle of its bottom row."""
    cells = cells_under(thing, cell_size)
    return OrderedPair(cells.x + (cells.width - 1) // 2, cells.bottom - 1)


def blocked_by(shape: Outline, cell_size: OrderedPair, within: Rect) -> Blocked | None:
    """None if the shape lies outside. One too small to cover or cross anything makes its own cell solid."""
    corners = np.array(shape.corners, float) / cell_size - 0.5  # cells' middles are now whole numbers
    low, high = np.floor(corners.min(0) - _EPSILON).astype(int), np.ceil(corners.max(0)).astype(int)
    area = Rect(*low.tolist(), *(high - low + 1).tolist()).clipped(within)
    if area is None:
        return None
    corners -= area[:2]
    size = area.height, area.width
    solid, east = _scan(corners, shape.closed, size)
    touched, south = _scan(corners[:, ::-1], shape.closed, size[::-1])
    solid, south = solid | touched.T, south.T
    if shape.closed and not (solid.any() or east.any() or south.any()):
        x, y = np.floor(corners.mean(0) + 0.5).astype(int)
        if 0 <= x < area.width and 0 <= y < area.height:
            solid[y, x] = True
    return Blocked(area, solid, east, south)


def _scan(corners: NDArray[np.float64], closed: bool, size: tuple[int, ...]) -> tuple[Mask, Mask]:
    """Along each row: the middles that the shape covers or touches, and those after which it is crossed."""
    rows, columns = size
    flips = np.zeros((rows, columns + 1), np.bool_)
    touched, crossed = np.zeros((rows, columns), np.bool_), np.zeros((rows, columns), np.bool_)
    ends = np.roll(corners, -1, 0) if closed else corners[1:]
    for (x0, y0), (x1, y1) in zip(corners.tolist(), ends.tolist(), strict=False):
        if abs(y1 - y0) < _EPSILON:
            continue  # the scan along the columns sees it
        top, bottom = min(y0, y1), max(y0, y1)
        ys = np.arange(max(0, math.ceil(top - _EPSILON)), min(rows - 1, math.floor(bottom + _EPSILON)) + 1)
        xs = x0 + (ys - y0) * (x1 - x0) / (y1 - y0)
        before, on_middle = np.floor(xs + _EPSILON).astype(int), np.abs(xs - np.round(xs)) < _EPSILON
        inside = (before >= 0) & (before < columns)
        touched[ys[inside & on_middle], before[inside & on_middle]] = True
        crossed[ys[inside & ~on_middle], before[inside & ~on_middle]] = True
        counted = ys < bottom - _EPSILON  # a corner counts for one of its two sides only
        flips[ys[counted], (before[counted] + 1).clip(0, columns)] ^= True
    if closed:
        touched |= np.logical_xor.accumulate(flips, 1)[:, :-1]
    return touched, crossed
