"""Where a map's objects lie, in map pixels."""

import math
from collections.abc import Iterable
from functools import lru_cache

from engine.model.geometry import Flip, OrderedPair
from engine.model.limits import MAX_IMAGE_SIDE
from engine.model.maps import Layer, Map
from engine.model.objects import MapObject
from engine.model.project import Project
from engine.scene.draw import Blit, Rect
from engine.scene.placement import place_tile
from engine.scene.projection import Spot, in_pixels

_ELLIPSE_CORNERS = 24
_KEPT_AREAS = 1024
_Found = list[tuple[MapObject, Blit]]


def to_map(thing: MapObject, cell_size: OrderedPair, spots: Iterable[Spot]) -> list[Spot]:
    """From the object's own coordinates."""
    corner = in_pixels(cell_size, thing.position)
    left, top = corner.x + thing.shift.x, corner.y + thing.shift.y
    # Rounded, so that quarter turns land exactly on the grid.
    cos, sin = (round(ratio(math.radians(thing.rotation)), 12) for ratio in (math.cos, math.sin))
    return [(left + x * cos - y * sin, top + x * sin + y * cos) for x, y in spots]


def outline(thing: MapObject, cell_size: OrderedPair) -> list[Spot]:
    """Its corners. All but a polyline are closed."""
    width, height = thing.width, thing.height
    spots: list[Spot] = [(0, 0), (width, 0), (width, height), (0, height)]
    if thing.points:
        spots = [(point.x, point.y) for point in thing.points]
    elif thing.shape == "ellipse":
        angles = (math.tau * n / _ELLIPSE_CORNERS for n in range(_ELLIPSE_CORNERS))
        spots = [((1 + math.cos(angle)) * width / 2, (1 + math.sin(angle)) * height / 2) for angle in angles]
    return to_map(thing, cell_size, spots)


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


class Pictures:
    """Finds the objects' pictures that fall in an area. It remembers them while the map's objects stay."""

    def __init__(self) -> None:
        self._source: object = None
        self._by_layer: dict[str | None, _Found] = {}
        self._within = lru_cache(_KEPT_AREAS)(self._search)

    def within(self, project: Project, game_map: Map, layer: Layer, area: Rect) -> _Found:
        """Those of one layer, each with its still blit. The area is in map pixels."""
        source = game_map.objects, game_map.cell_size, project.tilesets
        if source != self._source:
            self._source, self._by_layer = source, {}
            self._within.cache_clear()
            for thing in game_map.objects:
                if blit := place_object(project, game_map, thing):
                    self._by_layer.setdefault(thing.layer, []).append((thing, blit))
        if layer.id not in self._by_layer:
            return []
        return self._within(layer.id, area.moved(-layer.offset.x, -layer.offset.y))

    def _search(self, layer_id: str, area: Rect) -> _Found:
        return [(thing, blit) for thing, blit in self._by_layer[layer_id] if blit.bounds.clipped(area)]
