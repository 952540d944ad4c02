"""Edits to maps, their layers and the things that stand on them."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from editor.document.blocks import Cells, Mask, write_block
from engine.model.actors import Marker, Placement
from engine.model.frozen import Record
from engine.model.geometry import ONE_CELL, OrderedPair
from engine.model.grid import Grid
from engine.model.ids import Named, new_id
from engine.model.maps import Depth, Layer, Map
from engine.model.objects import MapObject
from engine.model.scripts import CellEvent
from engine.scene.draw import Rect

R = TypeVar("R", bound=Record)
Thing = Placement | Marker | CellEvent | MapObject
Part = Thing | Layer

PART_FIELDS: dict[type[Named], str] = {
    Layer: "tiles",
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
    """A layer's pictures go with it."""
    kept = tuple(other for other in parts_like(game_map, part) if other.id != part.id)
    if isinstance(part, Layer):
        game_map = game_map.evolve(objects=[thing for thing in game_map.objects if thing.layer != part.id])
    return game_map.evolve(**{PART_FIELDS[type(part)]: kept})


def place_layer(game_map: Map, layer: Layer, index: int) -> Map:
    """Add or move a layer; 0 is the bottom."""
    layers = [other for other in game_map.tiles if other.id != layer.id]
    layers.insert(max(0, index), layer)
    return game_map.evolve(tiles=tuple(layers))


def with_cells(game_map: Map, layer: Layer, cells: Grid) -> Map:
    """`cells` has the map's size."""
    if cells is layer.cells:
        return game_map
    layers = (layer.swap(cells=cells) if other.id == layer.id else other for other in game_map.tiles)
    return game_map.swap(tiles=tuple(layers))


def write_layer(game_map: Map, layer: Layer, area: Rect, cells: Cells, mask: Mask | bool = True) -> Map:
    """With the masked cells of an area replaced. The very same map if none differs."""
    return with_cells(game_map, layer, write_block(layer.cells, area, cells, mask))


def things_on(game_map: Map) -> tuple[Thing, ...]:
    """In drawing order."""
    return *game_map.objects, *game_map.events, *game_map.markers, *game_map.actors


def with_things(game_map: Map, things: Sequence[Thing]) -> Map:
    """These in place of all that it has. A list that comes out the same keeps its identity."""
    kinds = {kind: field for kind, field in PART_FIELDS.items() if kind is not Layer}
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
