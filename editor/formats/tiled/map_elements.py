"""A map's layers and objects as Tiled's XML."""

import itertools
from collections.abc import Hashable, Iterable, Mapping
from typing import Protocol
from xml.etree.ElementTree import Element

from editor.formats.tiled.overrides import keep_only_overrides
from editor.formats.tiled.property_values import NumberOf
from editor.formats.tiled.to_xml import add_properties, element, text_of
from engine.model.cells import FLIP_SHIFT
from engine.model.fields import PropertyValue
from engine.model.free_shapes import FreeShape
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.layers import AnyLayer, ImageLayer, Layer, LayerGroup, ObjectLayer
from engine.model.maps import Map
from engine.model.objects import ImagePart, MapObject, ObjectText
from engine.model.project import Project
from engine.model.values import ReferenceValue
from engine.scene.objects import to_map
from engine.scene.projection import Spot

_TAGS = {Layer: "layer", ObjectLayer: "objectgroup", ImageLayer: "imagelayer", LayerGroup: "group"}
_TEXT_NAMES = {
    "font": "fontfamily",
    "size": "pixelsize",
    "colour": "color",
    "across": "halign",
    "down": "valign",
}


class ElementNumbers:
    """Tiled's ids for layers, or for objects. What has none yet gets the next."""

    def __init__(self, known: Mapping[str, int] | None = None, first_free: int = 1) -> None:
        self.known = dict(known or {})
        self._free = itertools.count(max(first_free, max(self.known.values(), default=0) + 1))

    def of(self, key: str) -> int:
        if key not in self.known:
            self.known[key] = next(self._free)
        return self.known[key]


class MapLinks(Protocol):
    """What a map's file says in terms that the map does not know."""

    layer_numbers: ElementNumbers
    object_numbers: ElementNumbers
    is_infinite: bool
    corner: OrderedPair  # where the map's top left corner lies in the file, in pixels

    def gid_of(self, tileset_id: str, place: OrderedPair, flip: int) -> int:
        """0 for a tile that the file cannot name."""

    def alignment_of(self, tileset_id: str) -> str: ...

    def image_source(self, image: ImagePart) -> str:
        """The path of a file that holds just that part."""

    def colour_key(self, image: ImagePart) -> str | None:
        """The colour that stands for clear in that file."""

    def template_source(self, template_id: str) -> str | None:
        """The path of its file. With None, its objects are written with all their values."""

    def own_properties(self, part: AnyLayer | MapObject) -> dict[str, PropertyValue]:
        """Those that carry what Tiled has no word for."""


def anchor_share(alignment: str, start: str, end: str) -> float:
    """How far along one axis of a tile object its anchor lies, from 0 to 1."""
    if start in alignment:
        return 0
    return 1 if end in alignment else 0.5


class MapElements:
    def __init__(self, project: Project, game_map: Map, links: MapLinks, first_picture: int) -> None:
        """Pictures that are not tiles go out as a collection, whose ids begin at `first_picture`."""
        self._project, self._map, self._links, self._first_picture = project, game_map, links, first_picture
        self._pictures: dict[str, OrderedPair] = {}
        self._objects: dict[str | None, list[MapObject]] = {}
        homes = {layer.id for layer in game_map.object_layers}
        for thing in game_map.objects:
            self._objects.setdefault(thing.layer if thing.layer in homes else None, []).append(thing)
        self.keys: dict[Element, Hashable] = {}  # the id of each layer and object

    def root(self, version: str = "1.8") -> Element:
        """With nothing in it yet."""
        game_map = self._map
        has_parallax = any(game_map.parallax_origin) or any(
            layer.has_parallax for layer in game_map.all_layers
        )
        left, top = self._links.corner if has_parallax else ORIGIN
        return element(
            None,
            "map",
            version=version,
            **{"class": game_map.category or None},
            orientation="orthogonal",
            renderorder=game_map.draw_order,
            **self._size(),
            tilewidth=game_map.cell_size.x,
            tileheight=game_map.cell_size.y,
            infinite=self._links.is_infinite,
            parallaxoriginx=game_map.parallax_origin.x + left or None,
            parallaxoriginy=game_map.parallax_origin.y + top or None,
            backgroundcolor=game_map.background,
        )

    def _size(self) -> dict[str, int]:
        return {} if self._links.is_infinite else {"width": self._map.width, "height": self._map.height}

    def add_layers(self, root: Element, layers: Iterable[AnyLayer]) -> None:
        """Each group must come before its members. A tile layer's `data` is left empty."""
        groups: dict[str | None, Element] = {}
        for layer in layers:
            made = self._add_layer(groups.get(layer.group, root), layer)
            if isinstance(layer, LayerGroup):
                groups[layer.id] = made
        if loose := self._objects.get(None):
            group = self.add_object_layer(root, "Objects")
            for thing in loose:
                self.add_object(group, thing)

    def add_object_layer(self, root: Element, name: str) -> Element:
        """One that the map does not have as a layer."""
        made = element(
            root, "objectgroup", id=self._links.layer_numbers.of(name), name=name, draworder="index"
        )
        self.keys[made] = name
        return made

    def picture_tileset(self) -> Element | None:
        """For the objects that have been added."""
        if not self._pictures:
            return None
        width, height = map(max, zip(*self._pictures.values(), strict=True))
        cut = {"tilewidth": width, "tileheight": height, "tilecount": len(self._pictures), "columns": 0}
        tileset = element(None, "tileset", firstgid=self._first_picture, name="Pictures", **cut)
        for number, (name, size) in enumerate(self._pictures.items()):
            element(element(tileset, "tile", id=number), "image", source=name, width=size.x, height=size.y)
        self.keys[tileset] = "Pictures"
        return tileset

    def _add_layer(self, parent: Element, layer: AnyLayer) -> Element:
        x, y = layer.offset
        if isinstance(layer, ImageLayer):
            x, y = x + self._links.corner.x, y + self._links.corner.y
        made = element(
            parent,
            _TAGS[type(layer)],
            color=layer.colour if isinstance(layer, ObjectLayer) else None,
            draworder="index" if isinstance(layer, ObjectLayer) and layer.draw_order == "as_listed" else None,
            id=self._links.layer_numbers.of(layer.id),
            name=layer.name,
            **{"class": layer.category or None},
            **(self._size() if isinstance(layer, Layer) else {}),
            visible=None if layer.visible else False,
            locked=layer.locked or None,
            opacity=None if layer.opacity == 1 else layer.opacity,
            tintcolor=layer.tint,
            offsetx=x or None,
            offsety=y or None,
            parallaxx=None if layer.parallax.x == 1 else layer.parallax.x,
            parallaxy=None if layer.parallax.y == 1 else layer.parallax.y,
            repeatx=(isinstance(layer, ImageLayer) and layer.repeat_across) or None,
            repeaty=(isinstance(layer, ImageLayer) and layer.repeat_down) or None,
        )
        self.keys[made] = layer.id
        add_properties(made, {**layer.properties, **self._links.own_properties(layer)}, self.number_of)
        if isinstance(layer, Layer):
            element(made, "data")
        elif isinstance(layer, ImageLayer) and (image := layer.image):
            source, key = self._links.image_source(image), self._links.colour_key(image)
            element(made, "image", source=source, trans=key, width=image.size.x, height=image.size.y)
        for thing in self._objects.get(layer.id, ()):
            self.add_object(made, thing)
        return made

    def number_of(self, reference: ReferenceValue) -> int | None:
        """None unless it names an object that this map has, or had."""
        numbers, thing = self._links.object_numbers, self._map.things_by_id.get(reference.thing)
        is_object = isinstance(thing, MapObject) or (thing is None and reference.thing in numbers.known)
        return numbers.of(reference.thing) if is_object and reference.map == self._map.id else None

    def add_object(self, group: Element, thing: MapObject) -> Element:
        template = self._links.template_source(thing.template) if thing.template else None
        gid, anchor = 0, (0.0, 0.0)
        if thing.tile and (tileset := self._project.tilesets.get(thing.tile.tileset)):
            if not template or {"tile", "flip"}.intersection(thing.overridden):
                gid = self._links.gid_of(tileset.id, thing.tile.place, thing.flip)
            natural = tileset.tile(thing.tile.place).art_resolution or self._map.cell_size
            alignment = self._links.alignment_of(tileset.id)
            across = anchor_share(alignment, "left", "right") - tileset.offset.x / natural.x
            down = anchor_share(alignment, "top", "bottom") - tileset.offset.y / natural.y
            anchor = thing.width * across, thing.height * down
        elif thing.image:
            name = self._links.image_source(thing.image)
            self._pictures[name] = thing.image.size
            gid = thing.flip << FLIP_SHIFT | self._first_picture + list(self._pictures).index(name)
            anchor = 0, thing.height
        ((x, y),) = to_map(thing, self._map.cell_size, [anchor])
        place = x + self._links.corner.x, y + self._links.corner.y
        opacity = None if thing.opacity == 1 else thing.opacity
        if own := self._links.own_properties(thing):
            thing = thing.swap(properties=thing.properties.merged(own))
        made = add_shape(
            group, thing, self._links.object_numbers.of(thing.id), place, gid, opacity, self.number_of
        )
        self.keys[made] = thing.id
        if thing.shape == "text":
            element(made, "text", **_text_settings(thing.text)).text = text_of(thing.text.words)
        if template:
            keep_only_overrides(made, thing, template)
        return made


def add_shape(
    group: Element,
    shape: FreeShape,
    number: int,
    place: Spot = ORIGIN,
    gid: int = 0,
    opacity: float | None = None,
    number_of: NumberOf | None = None,
) -> Element:
    """An object's element, but for its text."""
    made = element(
        group,
        "object",
        id=number,
        name=shape.name or None,
        type=shape.category or None,
        gid=gid or None,
        x=round(place[0], 6),
        y=round(place[1], 6),
        width=None if shape.points else shape.width or None,
        height=None if shape.points else shape.height or None,
        rotation=shape.rotation or None,
        opacity=opacity,
        visible=None if shape.visible else False,
    )
    add_properties(made, shape.properties, number_of)
    if shape.points:
        points = " ".join(f"{text_of(point.x)},{text_of(point.y)}" for point in shape.points)
        element(made, shape.shape, points=points)
    elif shape.shape not in ("rectangle", "text"):
        element(made, shape.shape)
    return made


def _text_settings(text: ObjectText) -> dict[str, object]:
    """Those that are not as Tiled assumes."""
    stated = text.model_dump(exclude_defaults=True, exclude={"words"})
    return {
        _TEXT_NAMES.get(name, name): "center" if value == "centre" else value
        for name, value in stated.items()
    }
