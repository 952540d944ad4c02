"""What a row of the mapping can ask of a tile, a shape, an object or a layer."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.model.custom_properties import effective_class, effective_properties
from engine.model.free_shapes import FreeShape
from engine.model.frozen import Record
from engine.model.geometry import OrderedPair
from engine.model.layers import AnyLayer
from engine.model.maps import Map
from engine.model.objects import MapObject
from engine.model.project import Project
from engine.model.tiles import MapTile
from engine.model.values import (
    ClassValue,
    ListValue,
    PropertyValue,
    ReferenceValue,
    TypedValue,
    plain_properties,
)


class Description(NamedTuple):
    """With all that the thing has from its class, its template and its tile."""

    category: str
    properties: Mapping[str, object]
    layer_names: tuple[str, ...] = ()
    tile: tuple[str, OrderedPair] | None = None  # its tileset's id, and its place


def definitions(project: Project) -> object:
    """All but the tilesets that a description, and what the mapping makes of it, may depend on."""
    return project.settings.mapping, project.custom_classes, project.custom_enums


def layer_names(game_map: Map, layer_id: str | None) -> tuple[str, ...]:
    """The layer's name, and then its class and the names and classes of the groups around it."""
    names: list[str] = []
    while layer := game_map.in_effect.get(layer_id or ""):
        names += (layer.name, layer.category)
        layer_id = layer.group
    return (*names[:1], *filter(None, names[1:])) or ("",)


def _properties(project: Project, holder: Record) -> Mapping[str, object]:
    """A field of a nested class is `name.field`. References stay as they are."""
    properties = effective_properties(project, holder)
    if not any(isinstance(value, TypedValue) for value in properties.values()):
        return properties
    flat: dict[str, object] = {}
    for name, value in properties.items():
        if isinstance(value, ListValue):
            flat[name] = ", ".join(map(str, value.items))
        else:
            flat |= _flattened(name, value)
    return flat


def _flattened(name: str, value: PropertyValue) -> Mapping[str, object]:
    if isinstance(value, ClassValue):
        fields = value.properties.items()
        return {
            key: each for own, inner in fields for key, each in _flattened(f"{name}.{own}", inner).items()
        }
    return {name: value} if isinstance(value, ReferenceValue) else plain_properties({name: value})


def describe_tile(project: Project, tileset_id: str, tile: MapTile) -> Description:
    return Description(tile.category, _properties(project, tile), tile=(tileset_id, tile.place))


def describe_shape(project: Project, shape: FreeShape) -> Description:
    return Description(shape.category, _properties(project, shape))


def describe_layer(project: Project, game_map: Map, layer: AnyLayer) -> Description:
    return Description(layer.category, _properties(project, layer), layer_names(game_map, layer.id))


def describe_painted(layer: Description, tile: Description) -> Description:
    """Of a tile on a layer. It has the layer's class and properties, unless it has its own."""
    properties = {**layer.properties, **tile.properties}
    return Description(tile.category or layer.category, properties, layer.layer_names, tile.tile)


def describe_object(project: Project, thing: MapObject, on_layer: tuple[str, ...]) -> Description:
    """`on_layer` are the `layer_names` of its layer."""
    tile = (thing.tile.tileset, thing.tile.place) if thing.tile else None
    return Description(effective_class(project, thing), _properties(project, thing), on_layer, tile)


def described_objects(project: Project, game_map: Map) -> list[tuple[MapObject, Description]]:
    names = {key: layer_names(game_map, key) for key in {thing.layer for thing in game_map.objects}}
    return [(thing, describe_object(project, thing, names[thing.layer])) for thing in game_map.objects]


def outlined_shapes(tile: MapTile) -> list[FreeShape]:
    """A point on a tile marks a spot, and blocks nothing."""
    return [shape for shape in tile.shapes if shape.points or shape.width or shape.height]
