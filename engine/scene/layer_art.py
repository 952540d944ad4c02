"""What object layers and image layers show in an area, and how far parallax moves a layer."""

import math
from operator import attrgetter
from typing import NamedTuple

from engine.model.geometry import OrderedPair
from engine.model.layers import BaseLayer, ImageLayer, ObjectLayer
from engine.model.maps import Map
from engine.model.objects import MapObject
from engine.model.project import Project
from engine.scene.draw import Blit, Rect
from engine.scene.objects import box_around, outline, place_object, standing_row
from engine.scene.picture_fit import fitted_blits
from engine.scene.projection import Spot

_MOST_REPEATS = 128  # along one side of what is drawn at once


def parallax_shift(game_map: Map, layer: BaseLayer, middle: Spot) -> Spot:
    """In map pixels, while this one is in the middle of the view."""
    origin, factor = game_map.parallax_origin, layer.parallax
    return (1 - factor.x) * (middle[0] - origin.x), (1 - factor.y) * (middle[1] - origin.y)


def image_blit(layer: ImageLayer) -> Blit | None:
    """Its one image, before the layer's offset."""
    if (image := layer.image) is None:
        return None
    return Blit(image.art_path, Rect(*image.origin, *image.size), Rect(0, 0, *(layer.size or image.size)))


def image_corners(layer: ImageLayer, size: OrderedPair, area: Rect) -> list[OrderedPair]:
    """Of each copy of something of this size that falls in an area of map pixels. The offset is worked in."""

    def along(offset: int, side: int, start: int, end: int, repeats: bool) -> range:
        if repeats:
            return range(start - (start - offset) % side, end, side)
        return range(offset, offset + (start - side < offset < end))

    columns = along(layer.offset.x, size.x, area.x, area.right, layer.repeat_across)
    rows = along(layer.offset.y, size.y, area.y, area.bottom, layer.repeat_down)
    return [OrderedPair(x, y) for y in rows[:_MOST_REPEATS] for x in columns[:_MOST_REPEATS]]


def repeated_blits(layer: ImageLayer, least: int) -> list[Blit]:
    """Its image, repeated until that is `least` pixels a side, so that a small one is drawn in few goes."""
    if (blit := image_blit(layer)) is None:
        return []
    width, height = blit.target[2:]
    columns = math.ceil(least / width) if layer.repeat_across else 1
    rows = math.ceil(least / height) if layer.repeat_down else 1
    targets = (blit.target.moved(x * width, y * height) for y in range(rows) for x in range(columns))
    return [blit._replace(target=target) for target in targets]


class ObjectArt(NamedTuple):
    """An object that is drawn, with the sides of its bounds on its layer. A text has no blit."""

    left: int
    top: int
    right: int
    bottom: int
    row: float
    thing: MapObject
    blit: Blit | None


class Pictures:
    """Finds the objects whose art falls in an area. After an edit, it places only those that changed."""

    def __init__(self) -> None:
        self._objects: tuple[MapObject, ...] = ()
        self._source: object = None
        self._known: dict[int, ObjectArt] = {}  # by the identity of the object, which each keeps alive
        self._by_layer: dict[str | None, list[ObjectArt]] = {}

    def within(self, project: Project, game_map: Map, layer: ObjectLayer, area: Rect) -> list[ObjectArt]:
        """Those of one layer, in drawing order. The area is in map pixels."""
        left, top = area.x - layer.offset.x, area.y - layer.offset.y
        right, bottom = left + area.width, top + area.height
        found = [
            art
            for art in self.on(project, game_map, layer)
            if art[0] < right and art[2] > left and art[1] < bottom and art[3] > top
        ]
        return sorted(found, key=attrgetter("row")) if layer.draw_order == "top_down" else found

    def on(self, project: Project, game_map: Map, layer: ObjectLayer) -> list[ObjectArt]:
        """All of one layer, as they are listed."""
        source = game_map.cell_size, project.tilesets
        if source != self._source:
            self._objects, self._source, self._known, self._by_layer = (), source, {}, {}
        if game_map.objects is not self._objects:
            old, self._objects, self._known, self._by_layer = self._known, game_map.objects, {}, {}
            for thing in game_map.objects:
                if art := old.get(id(thing)) or _art_of(project, game_map, thing):
                    self._known[id(thing)] = art
                    self._by_layer.setdefault(thing.layer, []).append(art)
        return self._by_layer.get(layer.id, [])


def _art_of(project: Project, game_map: Map, thing: MapObject) -> ObjectArt | None:
    if not (thing.has_art and thing.visible):
        return None
    blit = place_object(project, game_map, thing)
    if blit is None and thing.shape != "text":
        return None
    if blit and thing.fit.mode == "own_size":
        box = fitted_blits(blit, thing.fit)[0].bounds  # which may stick out of the box
    else:
        box = blit.bounds if blit else box_around(outline(thing, game_map.cell_size))
    return ObjectArt(
        box.x, box.y, box.right, box.bottom, standing_row(thing, game_map.cell_size), thing, blit
    )
