"""The frame around selected objects, its handles, and what dragging each of them does."""

import math
from collections.abc import Collection, Sequence
from enum import StrEnum
from itertools import pairwise, product
from typing import Literal, NamedTuple

from editor.document.edits import object_edits
from editor.document.edits.object_edits import Bounds, bounds_of, map_bounds, to_own, with_points
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.objects import MapObject
from engine.scene.objects import corner_of, offset_of, outline, own_outline, turned
from engine.scene.projection import Spot

# In pixels of the screen.
REACH = 6
_KNOB_DISTANCE, _CLEAR_OF_VERTICES, _ROOM_FOR_A_HANDLE = 22, 14, 28
_FINE_STEPS = 4
_ANGLE_STEP = 15


class Snap(StrEnum):
    CELL = "Snap to cells"
    FINE = "Snap to quarter cells"
    PIXEL = "Snap to pixels"
    NONE = "Do not snap"

    def nearest(self, spot: Spot, cell_size: OrderedPair) -> Spot:
        """Even with no snapping it is rounded, to a hundredth of a pixel."""
        width, height = cell_size
        steps = {Snap.CELL: (width, height), Snap.FINE: (width / _FINE_STEPS, height / _FINE_STEPS)}
        across, down = steps.get(self, (1, 1) if self is Snap.PIXEL else (0.01, 0.01))
        return round(round(spot[0] / across) * across, 6), round(round(spot[1] / down) * down, 6)


class SelectionFrame(NamedTuple):
    """A box, in coordinates that start at a spot of the map and may be turned."""

    origin: Spot
    rotation: float
    box: Bounds

    def on_map(self, spot: Spot) -> Spot:
        ((x, y),) = turned([spot], self.rotation)
        return self.origin[0] + x, self.origin[1] + y

    def from_map(self, spot: Spot) -> Spot:
        return turned([(spot[0] - self.origin[0], spot[1] - self.origin[1])], -self.rotation)[0]

    def at(self, across: float, down: float, margin: float = 0) -> Spot:
        """The map's spot for shares of the box's width and height, with a margin around the box."""
        left, top, right, bottom = self.box
        x = left - margin + (right - left + 2 * margin) * across
        return self.on_map((x, top - margin + (bottom - top + 2 * margin) * down))


class Handle(NamedTuple):
    kind: Literal["resize", "rotate", "vertex", "new vertex"]
    spot: Spot  # in map pixels
    shares: Spot = (0, 0)  # of the frame's width and height, for one that resizes
    vertex: int = 0  # its index, or that which a new one gets


def frame_of(game_map: Map, things: Sequence[MapObject]) -> SelectionFrame:
    """One object's turns with it."""
    if len(things) > 1:
        return SelectionFrame((0, 0), 0, map_bounds(game_map, things))
    (thing,) = things
    (x, y), (dx, dy) = corner_of(thing, game_map.cell_size), offset_of(game_map, thing)
    return SelectionFrame((x + dx, y + dy), thing.rotation, bounds_of(own_outline(thing)))


def frame_margin(things: Sequence[MapObject], zoom: float) -> float:
    """It keeps the frame's handles clear of a polygon's own."""
    return _CLEAR_OF_VERTICES / zoom if len(things) == 1 and things[0].points else 0


def handles_of(
    game_map: Map, things: Sequence[MapObject], frame: SelectionFrame, zoom: float
) -> list[Handle]:
    """Those that a click reaches first come first. A frame that is small on screen has fewer."""
    if len(things) == 1 and things[0].shape == "point":
        return []
    handles = _vertex_handles(game_map, things[0], zoom) if len(things) == 1 and things[0].points else []
    margin, (left, top, right, bottom) = frame_margin(things, zoom), frame.box
    middle = (left + right) / 2, top - margin - _KNOB_DISTANCE / zoom
    handles.append(Handle("rotate", frame.on_map(middle)))
    sides = [(side + 2 * margin) * zoom for side in (right - left, bottom - top)]
    if max(sides) < _ROOM_FOR_A_HANDLE / 2:
        away = REACH / zoom  # or it would cover all of the object
        return [*handles, Handle("resize", frame.at(1, 1, away), (1, 1))]
    columns, rows = ((1, 0, 0.5) if side >= _ROOM_FOR_A_HANDLE else (1, 0) for side in sides)
    shares = (each for each in product(columns, rows) if each != (0.5, 0.5))
    return handles + [Handle("resize", frame.at(*each, margin), each) for each in shares]


def _vertex_handles(game_map: Map, thing: MapObject, zoom: float) -> list[Handle]:
    dx, dy = offset_of(game_map, thing)
    spots = [(x + dx, y + dy) for x, y in outline(thing, game_map.cell_size)]
    handles = [Handle("vertex", spot, vertex=index) for index, spot in enumerate(spots)]
    for index, (start, end) in enumerate(pairwise(spots + spots[: thing.shape == "polygon"]), 1):
        if math.dist(start, end) * zoom >= _ROOM_FOR_A_HANDLE:
            handles.append(
                Handle("new vertex", ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2), vertex=index)
            )
    return handles


def on_layer(game_map: Map, thing: MapObject, spot: Spot) -> Spot:
    """A spot of the map, in the pixels of the object's layer."""
    dx, dy = offset_of(game_map, thing)
    return spot[0] - dx, spot[1] - dy


def resized(
    game_map: Map,
    things: Sequence[MapObject],
    frame: SelectionFrame,
    shares: Spot,
    to: Spot,
    in_proportion: bool,
) -> list[MapObject]:
    """With the handle at these shares of the frame brought to a spot of the map. The far side stays."""
    target, anchors, sizes, factors = frame.from_map(to), [], [], []
    for axis, share in enumerate(shares):
        low, high = frame.box[axis], frame.box[axis + 2]
        anchors.append(high - (high - low) * share)
        wanted = (target[axis] - anchors[axis]) * (1 if share else -1)
        sizes.append(high - low if share == 0.5 else max(1.0, wanted))
        factors.append(sizes[axis] / (high - low) if high > low else 1.0)
    if len(things) == 1 and not things[0].points and not (things[0].width and things[0].height):
        corner = frame.on_map(
            (anchors[0] - sizes[0] * (1 - shares[0]), anchors[1] - sizes[1] * (1 - shares[1]))
        )
        thing = object_edits.placed_at(things[0], game_map.cell_size, on_layer(game_map, things[0], corner))
        return [thing.swap(width=sizes[0], height=sizes[1])]  # no factor makes anything of nothing
    if in_proportion:
        factors = [max(factor for factor, share in zip(factors, shares, strict=True) if share != 0.5)] * 2

    def stretch(thing: MapObject) -> MapObject:
        dx, dy = offset_of(game_map, thing)

        def send(spot: Spot) -> Spot:
            x, y = frame.from_map((spot[0] + dx, spot[1] + dy))
            scaled = anchors[0] + (x - anchors[0]) * factors[0], anchors[1] + (y - anchors[1]) * factors[1]
            return on_layer(game_map, thing, frame.on_map(scaled))

        return object_edits.stretched(thing, game_map.cell_size, send)

    return list(map(stretch, things))


def turned_about(game_map: Map, things: Sequence[MapObject], middle: Spot, degrees: float) -> list[MapObject]:
    """Clockwise about a spot of the map."""
    size = game_map.cell_size
    return [object_edits.rotated(thing, size, on_layer(game_map, thing, middle), degrees) for thing in things]


def angle_dragged(frame: SelectionFrame, start: Spot, end: Spot, in_steps: bool) -> float:
    """It brings the frame to whole degrees, or to steps of 15."""
    x, y = frame.at(0.5, 0.5)
    angle = math.degrees(math.atan2(end[1] - y, end[0] - x) - math.atan2(start[1] - y, start[0] - x))
    step = _ANGLE_STEP if in_steps else 1
    return round((frame.rotation + angle) / step) * step - frame.rotation


def with_vertices_moved(
    game_map: Map, thing: MapObject, indices: Collection[int], held: int, to: Spot
) -> MapObject:
    """The `held` vertex goes to a spot of the map, and the others of `indices` go along."""
    spots = own_outline(thing)
    x, y = to_own(thing, game_map.cell_size, on_layer(game_map, thing, to))
    dx, dy = x - spots[held][0], y - spots[held][1]
    return with_points(
        thing, [(x + dx, y + dy) if at in indices else (x, y) for at, (x, y) in enumerate(spots)]
    )


def with_vertex_added(game_map: Map, thing: MapObject, handle: Handle) -> MapObject:
    spots = own_outline(thing)
    spots.insert(handle.vertex, to_own(thing, game_map.cell_size, on_layer(game_map, thing, handle.spot)))
    return with_points(thing, spots)


def without_vertices(thing: MapObject, indices: Collection[int]) -> MapObject | None:
    """A polygon with two left is a line. None if not even that is left."""
    points = tuple(point for at, point in enumerate(thing.points) if at not in indices)
    if len(points) < 2:
        return None
    return thing.swap(points=points, shape=thing.shape if len(points) > 2 else "polyline")
