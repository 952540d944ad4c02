"""The cells that a drag covers. They may lie off the map."""

import math
from functools import reduce
from itertools import pairwise

import numpy as np

from editor.document.blocks import Mask, window
from editor.painting.regions import Region
from engine.model.geometry import OrderedPair
from engine.scene.draw import Rect


def span(one: OrderedPair, other: OrderedPair) -> Rect:
    return Rect(min(one.x, other.x), min(one.y, other.y), abs(one.x - other.x) + 1, abs(one.y - other.y) + 1)


def cells_between(start: OrderedPair, end: OrderedPair) -> list[OrderedPair]:
    """A straight line, with both its ends."""
    dx, dy = end.x - start.x, end.y - start.y
    steps = max(abs(dx), abs(dy), 1)
    xs = (start.x + (2 * dx * n + steps) // (2 * steps) for n in range(steps + 1))
    ys = (start.y + (2 * dy * n + steps) // (2 * steps) for n in range(steps + 1))
    return list(map(OrderedPair, xs, ys))


def without_diagonals(cells: list[OrderedPair]) -> list[OrderedPair]:
    """With a cell added at each diagonal step, so that a road or a river holds together."""
    return [*cells, *(OrderedPair(after.x, before.y) for before, after in pairwise(cells))]


def covering(rects: list[Rect], bounds: Rect) -> Region | None:
    """The cells of all the rectangles, as far as they lie in the bounds."""
    inside = list(filter(None, map(bounds.clipped, dict.fromkeys(rects))))
    if not inside:
        return None
    area = reduce(Rect.united, inside)
    mask = np.zeros((area.height, area.width), np.bool_)
    for rect in inside:
        mask[window(rect, area)] = True
    return Region(area, mask)


def rectangle(box: Rect, bounds: Rect, rim: int | None = None) -> Region | None:
    """Only so many cells along its sides, if `rim` is given."""
    if rim is None or 2 * rim >= min(box.width, box.height):
        return covering([box], bounds)
    sides = box._replace(width=rim), box._replace(height=rim)
    return covering([*sides, sides[0].moved(box.width - rim, 0), sides[1].moved(0, box.height - rim)], bounds)


def ellipse(box: Rect, bounds: Rect, rim: int | None = None) -> Region | None:
    """A rim has no diagonal step, so nothing leaks through it."""
    area = box.clipped(bounds)
    if area is None:
        return None
    across = abs(np.arange(area.x, area.right) + 0.5 - box.x - box.width / 2)
    down = abs(np.arange(area.y, area.bottom) + 0.5 - box.y - box.height / 2)

    def inside(inset: int) -> Mask:
        # Measured to a point a little inside each cell's far side, which keeps small circles round.
        x, y = (
            (np.where(along + inset > 0.5, along + inset, 0) / (side / 2 - 0.2)) ** 2
            for along, side in ((across, box.width), (down, box.height))
        )
        return x <= 1 - y[:, None]

    return Region.around(area, inside(0) if rim is None else inside(0) & ~inside(rim))


def squared(origin: OrderedPair, corner: OrderedPair) -> OrderedPair:
    """The corner, moved outwards so that it spans a square."""
    dx, dy = corner.x - origin.x, corner.y - origin.y
    side = max(abs(dx), abs(dy))
    return OrderedPair(origin.x + int(math.copysign(side, dx)), origin.y + int(math.copysign(side, dy)))


def straightened(origin: OrderedPair, end: OrderedPair) -> OrderedPair:
    """Level, upright or diagonal, whichever is nearest."""
    dx, dy = abs(end.x - origin.x), abs(end.y - origin.y)
    if dx > 2 * dy:
        return OrderedPair(end.x, origin.y)
    return OrderedPair(origin.x, end.y) if dy > 2 * dx else squared(origin, end)
