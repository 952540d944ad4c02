"""Moves, turns, flips, stretches, aligns and orders objects. Spots are in the pixels of an object's layer."""

import math
from collections.abc import Callable, Collection, Sequence
from itertools import accumulate

from editor.document.edits.map_edits import put_part
from engine.model.free_shapes import Point
from engine.model.geometry import Flip, OrderedPair
from engine.model.layers import ObjectLayer
from engine.model.maps import Map
from engine.model.objects import MapObject
from engine.scene.objects import anchored, corner_of, offset_of, outline, standing_row, to_map, turned
from engine.scene.projection import Spot

Bounds = tuple[float, float, float, float]  # left, top, right, bottom


def with_objects(game_map: Map, changed: Sequence[MapObject]) -> Map:
    """Each in place of the one with its id, or else last. The very same map if none differs."""
    waiting = {thing.id: thing for thing in changed}
    objects = (*(waiting.pop(thing.id, thing) for thing in game_map.objects), *waiting.values())
    return game_map if objects == game_map.objects else game_map.swap(objects=objects)


def without_objects(game_map: Map, ids: Collection[str]) -> Map:
    return game_map.swap(objects=tuple(thing for thing in game_map.objects if thing.id not in ids))


def bounds_of(spots: Sequence[Spot]) -> Bounds:
    xs, ys = zip(*spots, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def map_bounds(game_map: Map, things: Sequence[MapObject]) -> Bounds:
    """Around them all, in map pixels."""
    spots = []
    for thing in things:
        dx, dy = offset_of(game_map, thing)
        spots += [(x + dx, y + dy) for x, y in outline(thing, game_map.cell_size)]
    return bounds_of(spots)


def placed_at(thing: MapObject, cell_size: OrderedPair, spot: Spot) -> MapObject:
    """With its corner there."""
    return thing if spot == corner_of(thing, cell_size) else thing.swap(**anchored(*spot, cell_size))


def moved_by(thing: MapObject, cell_size: OrderedPair, dx: float, dy: float) -> MapObject:
    x, y = corner_of(thing, cell_size)
    return placed_at(thing, cell_size, (x + dx, y + dy))


def with_points(thing: MapObject, spots: Sequence[Spot]) -> MapObject:
    """They are in its own coordinates."""
    return thing.swap(points=tuple(Point(x=round(x, 6), y=round(y, 6)) for x, y in spots))


def to_own(thing: MapObject, cell_size: OrderedPair, spot: Spot) -> Spot:
    """The reverse of `to_map`."""
    x, y = corner_of(thing, cell_size)
    return turned([(spot[0] - x, spot[1] - y)], -thing.rotation)[0]


def rotated(thing: MapObject, cell_size: OrderedPair, middle: Spot, degrees: float) -> MapObject:
    """Clockwise about a spot."""
    x, y = corner_of(thing, cell_size)
    ((dx, dy),) = turned([(x - middle[0], y - middle[1])], degrees)
    thing = placed_at(thing, cell_size, (middle[0] + dx, middle[1] + dy))
    if thing.shape == "point":
        return thing
    return thing.swap(rotation=round(180 - (180 - thing.rotation - degrees) % 360, 6))


def flipped(thing: MapObject, cell_size: OrderedPair, middle: Spot, across: bool) -> MapObject:
    """As in a mirror through a spot. A text stays readable."""
    sx, sy = (-1, 1) if across else (1, -1)
    far_corner = (thing.width, 0.0) if across else (0.0, thing.height)
    ((x, y),) = to_map(thing, cell_size, [(0, 0) if thing.points else far_corner])
    thing = placed_at(thing, cell_size, (middle[0] + (x - middle[0]) * sx, middle[1] + (y - middle[1]) * sy))
    thing = with_points(thing, [(point.x * sx, point.y * sy) for point in thing.points])
    if thing.tile or thing.image:
        thing = thing.swap(flip=thing.flip ^ int(Flip.HORIZONTAL if across else Flip.VERTICAL))
    return thing.swap(rotation=-thing.rotation or 0)


def with_flip(thing: MapObject, cell_size: OrderedPair, flip: Flip, cells: OrderedPair) -> MapObject:
    """As part of a block that is flipped like one tile, and is then so many cells large."""
    if flip & Flip.DIAGONAL:
        thing = rotated(flipped(thing, cell_size, (0, 0), across=True), cell_size, (0, 0), -90)
    middle = cells.x * cell_size.x / 2, cells.y * cell_size.y / 2
    for side, across in ((Flip.HORIZONTAL, True), (Flip.VERTICAL, False)):
        if flip & side:
            thing = flipped(thing, cell_size, middle, across)
    return thing


def stretched(thing: MapObject, cell_size: OrderedPair, send: Callable[[Spot], Spot]) -> MapObject:
    """`send` says where any spot goes. Points follow it exactly, and a box keeps its right angles."""
    corner, right, down = map(send, to_map(thing, cell_size, [(0, 0), (thing.width, 0), (0, thing.height)]))
    new = placed_at(thing, cell_size, corner)
    if thing.points:
        return with_points(new, [to_own(new, cell_size, send(spot)) for spot in outline(thing, cell_size)])
    return new.swap(width=round(math.dist(corner, right), 6), height=round(math.dist(corner, down), 6))


def _moved_along(game_map: Map, thing: MapObject, axis: int, distance: float) -> MapObject:
    return moved_by(thing, game_map.cell_size, distance * (1 - axis), distance * axis)


def aligned(game_map: Map, things: Sequence[MapObject], axis: int, share: float) -> list[MapObject]:
    """Along x (0) or y (1): a share of 0 means their first sides, 0.5 their middles, and 1 their last."""

    def line(some: Sequence[MapObject]) -> float:
        bounds = map_bounds(game_map, some)
        return bounds[axis] * (1 - share) + bounds[axis + 2] * share

    wanted = line(things)
    return [_moved_along(game_map, thing, axis, wanted - line([thing])) for thing in things]


def distributed(game_map: Map, things: Sequence[MapObject], axis: int) -> list[MapObject]:
    """With equal gaps between them. The first and the last stay."""
    spans = {thing.id: map_bounds(game_map, [thing])[axis::2] for thing in things}
    ordered = sorted(things, key=lambda thing: sum(spans[thing.id]))
    sizes = [spans[thing.id][1] - spans[thing.id][0] for thing in ordered]
    first, last = spans[ordered[0].id][0], spans[ordered[-1].id][1]
    gap = (last - first - sum(sizes)) / (len(ordered) - 1)
    starts = accumulate((size + gap for size in sizes), initial=first)
    pairs = zip(ordered, starts, strict=False)
    return [_moved_along(game_map, thing, axis, start - spans[thing.id][0]) for thing, start in pairs]


def restacked(game_map: Map, ids: Collection[str], upwards: bool, fully: bool) -> Map:
    """In the lists of their layers: past one other object each, or `fully` past all."""
    objects = list(game_map.objects)
    for layer in {thing.layer for thing in objects if thing.id in ids}:
        slots = [at for at, thing in enumerate(objects) if thing.layer == layer][:: -1 if upwards else 1]
        things = [objects[at] for at in slots]
        if fully:
            things.sort(key=lambda thing: thing.id not in ids)
        for at in range(1, len(things)):
            if things[at].id in ids and things[at - 1].id not in ids:
                things[at - 1], things[at] = things[at], things[at - 1]
        for at, thing in zip(slots, things, strict=True):
            objects[at] = thing
    return game_map if tuple(objects) == game_map.objects else game_map.swap(objects=tuple(objects))


def listed_as_drawn(game_map: Map, layer: ObjectLayer) -> Map:
    """For a layer that draws top down: it draws as listed, and looks as it did."""
    own = (thing for thing in game_map.objects if thing.layer == layer.id)
    ordered = iter(sorted(own, key=lambda thing: standing_row(thing, game_map.cell_size)))
    objects = tuple(next(ordered) if thing.layer == layer.id else thing for thing in game_map.objects)
    return put_part(game_map.swap(objects=objects), layer.evolve(draw_order="as_listed"))


def onto_layer(game_map: Map, thing: MapObject, layer: ObjectLayer) -> MapObject:
    """It keeps its place on the map, whatever the two layers' offsets."""
    old, new = offset_of(game_map, thing), game_map.in_effect[layer.id].offset
    return moved_by(thing, game_map.cell_size, old.x - new.x, old.y - new.y).swap(layer=layer.id)
