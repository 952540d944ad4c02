"""The corners of free shapes, in pixels."""

import math
from collections.abc import Iterable

from engine.model.free_shapes import FreeShape
from engine.model.geometry import OrderedPair

_Spot = tuple[float, float]
_ROUND_CORNERS = 24


def corner_of(thing: FreeShape, cell_size: OrderedPair) -> _Spot:
    """Where its box, its points and its rotation start."""
    return thing.position[0] * cell_size[0] + thing.shift.x, thing.position[1] * cell_size[1] + thing.shift.y


def turned(spots: Iterable[_Spot], degrees: float) -> list[_Spot]:
    """Clockwise about (0, 0)."""
    # Rounded, so that quarter turns land exactly on the grid.
    cos, sin = (round(ratio(math.radians(degrees)), 12) for ratio in (math.cos, math.sin))
    return [(x * cos - y * sin, x * sin + y * cos) for x, y in spots]


def to_map(thing: FreeShape, cell_size: OrderedPair, spots: Iterable[_Spot]) -> list[_Spot]:
    """From the object's own coordinates to its layer's."""
    left, top = corner_of(thing, cell_size)
    return [(left + x, top + y) for x, y in (turned(spots, thing.rotation) if thing.rotation else spots)]


def own_outline(thing: FreeShape) -> list[_Spot]:
    """Its corners, in its own coordinates. All but a polyline are closed."""
    width, height = thing.width, thing.height
    if thing.points:
        return [(point.x, point.y) for point in thing.points]
    if thing.shape == "ellipse":
        angles = (math.tau * n / _ROUND_CORNERS for n in range(_ROUND_CORNERS))
        return [((1 + math.cos(angle)) * width / 2, (1 + math.sin(angle)) * height / 2) for angle in angles]
    if thing.shape == "capsule":
        radius, steps = min(width, height) / 2, _ROUND_CORNERS // 4
        right, bottom = width - radius, height - radius
        return [
            (x + radius * math.cos(angle), y + radius * math.sin(angle))
            for quarter, (x, y) in enumerate(
                [(right, bottom), (radius, bottom), (radius, radius), (right, radius)]
            )
            for angle in (math.tau * (quarter + step / steps) / 4 for step in range(steps + 1))
        ]
    return [(0, 0), (width, 0), (width, height), (0, height)]


def outline(thing: FreeShape, cell_size: OrderedPair) -> list[_Spot]:
    """Its corners, on its layer."""
    return to_map(thing, cell_size, own_outline(thing))
