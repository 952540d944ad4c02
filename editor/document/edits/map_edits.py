"""Edits to maps, their layers and the things that stand on them."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import TypeVar

from editor.document.blocks import Cells, Mask, write_block
from engine.model.actors import Marker, Placement
from engine.model.frozen import Record
from engine.model.geometry import ONE_CELL, OrderedPair
from engine.model.grid import Grid
from engine.model.ids import Named, new_id
from engine.model.layer_tree import LAYER_FIELDS, layer_fields
from engine.model.layers import AnyLayer, ArtLayer, ImageLayer, LayerGroup, ObjectLayer
from engine.model.maps import Depth, Layer, Map
from engine.model.objects import MapObject
from engine.model.scripts import CellEvent
from engine.scene.draw import Rect

R = TypeVar("R", bound=Record)
Thing = Placement | Marker | CellEvent | MapObject
Part = Thing | AnyLayer

PART_FIELDS: dict[type[Named], str] = {
    Layer: "tiles",
    ObjectLayer: "object_layers",
    ImageLayer: "image_layers",
    LayerGroup: "groups",
    Placement: "actors",
    Marker: "markers",
    CellEvent: "events",
    MapObject: "objects",
}

GROUND, OBJECTS, OVERHEAD = "Ground", "Objects", "Overhead"


def with_changes(record: R, **fields: object) -> R:
    """`evolve`, but the very same record if no field differs."""
    changes = {name: value for name, value in fields.items() if value != getattr(record, name)}
    return record.evolve(**changes) if changes else record


def unused_name(wanted: str, others: Iterable[Named]) -> str:
    """“Door”, then “Door 2”, “Door 3” and so on."""
    return name_not_among(wanted, {other.name for other in others})


def name_not_among(wanted: str, taken: set[str]) -> str:
    """As `unused_name`, for one who keeps the names."""
    stem, name, number = re.sub(r" \d+$", "", wanted)[:190], wanted, 1
    while name in taken:
        number += 1
        name = f"{stem} {number}"
    return name


def new_layer(name: str, width: int, height: int, depth: Depth = Depth.BELOW_ACTORS) -> Layer:
    return Layer(id=new_id(name), name=name, depth=depth, cells=Grid.empty(width, height))


def new_map(name: str, width: int, height: int) -> Map:
    """With three empty layers: the ground, the objects and what is overhead."""
    layers = (
        new_layer(GROUND, width, height),
        new_layer(OBJECTS, width, height),
        new_layer(OVERHEAD, width, height, Depth.ABOVE_ACTORS),
    )
    overrides = Grid.empty(width, height)
    return Map(id=new_id(name), name=name, width=width, height=height, tiles=layers, overrides=overrides)


def parts_like(game_map: Map, part: Part) -> tuple[Part, ...]:
    """The map's list that holds parts of this one's class."""
    parts: tuple[Part, ...] = getattr(game_map, PART_FIELDS[type(part)])
    return parts


def find_part(game_map: Map, part_id: str) -> Part | None:
    parts: Iterable[Part] = (part for field in PART_FIELDS.values() for part in getattr(game_map, field))
    return next((part for part in parts if part.id == part_id), None)


def put_part(game_map: Map, part: Part) -> Map:
    """In place of the part with the same id, or else last."""
    old = parts_like(game_map, part)
    if any(other is part for other in old):
        return game_map
    new = tuple(part if other.id == part.id else other for other in old)
    if all(other.id != part.id for other in old):
        new += (part,)
    return game_map.evolve(**{PART_FIELDS[type(part)]: new})


def remove_part(game_map: Map, part: Part) -> Map:
    """What is in a group goes with it, and so do a layer's objects."""
    if isinstance(part, AnyLayer):
        gone = {layer.id for layer in with_members(game_map, part)}
        game_map = with_changes(game_map, objects=tuple(o for o in game_map.objects if o.layer not in gone))
        return with_layers(game_map, [layer for layer in game_map.all_layers if layer.id not in gone])
    kept = tuple(other for other in parts_like(game_map, part) if other.id != part.id)
    return game_map.evolve(**{PART_FIELDS[type(part)]: kept})


def place_layer(game_map: Map, layer: Layer, index: int) -> Map:
    """Add or move a tile layer; 0 is the bottom of those. See `place_over`."""
    tiles = [other for other in game_map.tiles if other.id != layer.id][: max(0, index)]
    return place_over(game_map, layer, tiles[-1] if tiles else None)


def place_over(game_map: Map, layer: ArtLayer, under: AnyLayer | None) -> Map:
    """Add or move a layer to just over another, but in no group, whose settings would change it.

    With None it goes under all but the image layers at the bottom, which are a backdrop.
    """
    flat = [other for other in game_map.all_layers if other.id != layer.id]
    if under:
        at = [other.id for other in flat].index(under.id) + 1
    else:
        at = len(list(takewhile(lambda other: isinstance(other, ImageLayer), flat)))
    while at < len(flat) and game_map.in_effect[flat[at].id].group:
        at += 1
    flat.insert(at, with_changes(layer, group=None))
    return with_layers(game_map, flat)


def with_layers(game_map: Map, flat: Sequence[AnyLayer]) -> Map:
    """These in place of all its layers: bottom first, and each group just before its members."""
    return with_changes(game_map, **layer_fields(flat))


def with_members(game_map: Map, layer: AnyLayer) -> list[AnyLayer]:
    """The layer, and all that is in it at any depth, as they are stored."""
    inside = {layer.id}
    for other in game_map.in_effect.values():
        if other.group in inside:
            inside.add(other.id)
    return [other for other in game_map.all_layers if other.id in inside]


def with_cells(game_map: Map, layer: Layer, cells: Grid) -> Map:
    """`cells` has the map's size."""
    if cells is layer.cells:
        return game_map
    layers = (other.swap(cells=cells) if other.id == layer.id else other for other in game_map.tiles)
    return game_map.swap(tiles=tuple(layers))


def write_layer(game_map: Map, layer: Layer, area: Rect, cells: Cells, mask: Mask | bool = True) -> Map:
    """With the masked cells of an area replaced. The very same map if none differs."""
    return with_cells(game_map, layer, write_block(layer.cells, area, cells, mask))


def things_on(game_map: Map) -> tuple[Thing, ...]:
    """In drawing order."""
    return *game_map.objects, *game_map.events, *game_map.markers, *game_map.actors


def with_things(game_map: Map, things: Sequence[Thing]) -> Map:
    """These in place of all that it has. A list that comes out the same keeps its identity."""
    kinds = {kind: field for kind, field in PART_FIELDS.items() if kind not in LAYER_FIELDS}
    lists = {field: tuple(thing for thing in things if type(thing) is kind) for kind, field in kinds.items()}
    return with_changes(game_map, **lists)


def area_of(thing: Thing) -> Rect:
    """The cells that it stands on. Only an event has more than one."""
    return Rect(*thing.position, *(thing.size if isinstance(thing, CellEvent) else ONE_CELL))


def middle_of(thing: Thing) -> OrderedPair:
    """The cell that stands for it, where one must."""
    return area_of(thing).middle_cell


def cells_of(thing: Thing) -> list[OrderedPair]:
    """All that it stands on."""
    return area_of(thing).cells()
