"""Where a map's objects lie, in map pixels."""

import math
from collections.abc import Iterable
from typing import Any

from engine.model.free_shapes import Point
from engine.model.geometry import ORIGIN, Flip, OrderedPair
from engine.model.limits import MAX_IMAGE_SIDE
from engine.model.maps import Map
from engine.model.objects import MapObject
from engine.model.outlines import corner_of as corner_of
from engine.model.outlines import outline as outline
from engine.model.outlines import own_outline as own_outline
from engine.model.outlines import to_map as to_map
from engine.model.outlines import turned as turned
from engine.model.project import Project
from engine.scene.draw import Blit, Rect
from engine.scene.placement import place_tile
from engine.scene.projection import Spot, cell_holding, in_pixels


def anchored(x: float, y: float, cell_size: OrderedPair) -> dict[str, Any]:
    """An object's `position` and `shift` for a corner at these map pixels."""
    x, y = round(x, 6), round(y, 6)
    cell = cell_holding(cell_size, x, y)
    left, top = in_pixels(cell_size, cell)
    return {"position": cell, "shift": Point(x=round(x - left, 6), y=round(y - top, 6))}


def offset_of(game_map: Map, thing: MapObject) -> OrderedPair:
    """By how much its layer and the groups around that move it."""
    layer = game_map.in_effect.get(thing.layer or "")
    return layer.offset if layer else ORIGIN


def as_placed(game_map: Map, thing: MapObject) -> MapObject:
    """With its layer's offset worked in, to ask which cells it covers. It is not for storing."""
    dx, dy = offset_of(game_map, thing)
    if not (dx or dy):
        return thing
    x, y = corner_of(thing, game_map.cell_size)
    return thing.swap(**anchored(x + dx, y + dy, game_map.cell_size))


def standing_row(thing: MapObject, cell_size: OrderedPair) -> float:
    """What a layer that draws top down sorts it by: a tile's foot, and anything else's corner."""
    return to_map(thing, cell_size, [(0, thing.height if thing.tile else 0)])[0][1]


def place_object(project: Project, game_map: Map, thing: MapObject, milliseconds: int = 0) -> Blit | None:
    """None if it shows no picture."""
    width, height = round(thing.width), round(thing.height)
    has_a_picture = thing.visible and (thing.tile or thing.image)
    if not has_a_picture or min(width, height) < 1 or max(width, height) > MAX_IMAGE_SIDE:
        return None
    ((x, y),) = to_map(thing, game_map.cell_size, [(width / 2, height / 2)])
    target = Rect(math.floor(x - width / 2 + 0.5), math.floor(y - height / 2 + 0.5), width, height)
    art_path, source = "", target
    if thing.image:
        art_path, source = thing.image.art_path, Rect(*thing.image.origin, *thing.image.size)
    elif thing.tile and (tileset := project.tilesets.get(thing.tile.tileset)):
        blit = place_tile(tileset, thing.tile.place, Flip.NONE, game_map.cell_size, milliseconds)
        art_path, source = blit.art_path, blit.source
    return Blit(art_path, source, target, Flip(thing.flip), thing.rotation)


def box_around(spots: Iterable[Spot]) -> Rect:
    """The least rectangle of whole pixels that covers them."""
    xs, ys = zip(*spots, strict=True)
    left, top = math.floor(min(xs)), math.floor(min(ys))
    return Rect(left, top, math.ceil(max(xs)) - left, math.ceil(max(ys)) - top)
