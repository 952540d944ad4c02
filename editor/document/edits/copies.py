"""Moves and copies things so that what they refer to among themselves goes with them."""

import re
from collections.abc import Callable, Container, Sequence
from typing import TypeVar

from editor.document.edits.map_edits import (
    Thing,
    area_of,
    parts_like,
    things_on,
    unused_name,
    with_layers,
    with_things,
)
from editor.document.edits.repointing import with_ids, with_own_iid, with_points_moved, with_references_on
from engine.model.actors import EntityPage, Intelligence, Marker, route_field
from engine.model.frozen import Record, rebuilt
from engine.model.geometry import Flip, OrderedPair
from engine.model.ids import Named, fixed_id, new_id
from engine.model.layers import ObjectLayer
from engine.model.maps import Map
from engine.model.objects import MapObject
from engine.model.project import Project
from engine.model.scripts import CellEvent
from engine.scene.draw import Rect

T = TypeVar("T", bound=Thing)
SHAPES = "Object layer"
_FROM_A_FILE = re.compile(r"(?:layer|object)-(?:at-)?\d+-\w{6}")


def id_for_copy(original: Named) -> str:
    """It begins with `id_in_file`, by which the copy gets all that Tiled's file says of the original."""
    return new_id(id_in_file(original.id) or original.name)


def id_in_file(key: str) -> str | None:
    """Of the layer or object of Tiled's that this one is, or is a copy of. None if it was made here."""
    found = _FROM_A_FILE.match(key)
    return found[0] if found else None


def relocated(thing: T, place: Callable[[OrderedPair], OrderedPair], flip: Flip = Flip.NONE) -> T:
    """Its routes and points go along, and it faces as `flip` turns it. An area follows its corners."""

    def moved(record: Record) -> Record:
        if isinstance(record, Intelligence) and (field := route_field(record)):
            return record.evolve(**{field: tuple(map(place, getattr(record, field)))})
        if isinstance(record, EntityPage | Marker) and record.facing and flip:
            return record.evolve(facing=flip.turn(record.facing))
        if isinstance(record, CellEvent) and record.direction and flip:
            return record.evolve(direction=flip.turn(record.direction))
        return record

    position = place(thing.position)
    changes = {"position": position}
    if isinstance(thing, CellEvent):
        last = place(thing.last_cell)
        changes["position"] = OrderedPair(min(position.x, last.x), min(position.y, last.y))
        changes["size"] = OrderedPair(abs(last.x - position.x) + 1, abs(last.y - position.y) + 1)
    return rebuilt(with_points_moved(thing, place), moved).evolve(**changes)  # type: ignore[return-value]


def is_split_by(place: Callable[[OrderedPair], OrderedPair], thing: Thing) -> bool:
    """Whether a shift that wraps round would put parts of an event on opposite sides of the map."""
    if not isinstance(thing, CellEvent):
        return False
    first, last = place(thing.position), place(thing.last_cell)
    return (last.x - first.x + 1, last.y - first.y + 1) != thing.size


def without_overhang(thing: T, game_map: Map) -> T:
    """What hangs over the map's edge would come alive if the event moved or the map grew."""
    inside = area_of(thing).clipped(Rect(0, 0, *game_map.size))
    if inside is None or inside == area_of(thing):
        return thing
    return thing.evolve(position=inside[:2], size=inside[2:])  # type: ignore[return-value]


def shifted(thing: T, dx: int, dy: int) -> T:
    return relocated(thing, lambda cell: OrderedPair(cell.x + dx, cell.y + dy))


def shifted_onto(game_map: Map, thing: T, dx: int, dy: int) -> T:
    """A stop of its route that would lie off the map goes to the nearest cell."""
    return relocated(thing, lambda cell: game_map.nearest_cell(OrderedPair(cell.x + dx, cell.y + dy)))


def add_copies(
    game_map: Map, things: Sequence[Thing], kept_ids: Container[str] = (), layers: Sequence[ObjectLayer] = ()
) -> Map:
    """Each gets an id and a name of its own, unless its id is among `kept_ids`. They come last.

    An object keeps its name. If the map lacks its layer, it goes on one like that among `layers`.
    """
    new_ids = {thing.id: id_for_copy(thing) for thing in things if thing.id not in kept_ids}
    together = {new_ids.get(thing.id, thing.id) for thing in things}
    added: list[Thing] = []
    homes: dict[str | None, str] = {layer.id: layer.id for layer in game_map.object_layers}
    for thing in things:
        copy = with_references_on(with_ids(new_ids, thing), game_map.id, together)
        copy = with_own_iid(copy) if thing.id in new_ids else copy
        if isinstance(copy, MapObject):
            if copy.layer not in homes:
                game_map, homes[copy.layer] = _home_for(game_map, copy.layer, layers)
            copy = copy.swap(layer=homes[copy.layer])
        elif thing.id in new_ids:
            copy = copy.evolve(name=unused_name(thing.name, (*parts_like(game_map, thing), *added)))
        added.append(copy)
    return with_things(game_map, (*things_on(game_map), *added))


def _home_for(game_map: Map, layer_id: str | None, known: Sequence[ObjectLayer]) -> tuple[Map, str]:
    """A layer of the same name, which is added if the map has none."""
    source = next((layer for layer in known if layer.id == layer_id), None)
    if source is None:
        game_map, layer = with_open_object_layer(game_map)
        return game_map, layer.id
    if named := next((layer for layer in game_map.object_layers if layer.name == source.name), None):
        return game_map, named.id
    added = source.evolve(id=id_for_copy(source), group=None)
    return with_layers(game_map, [*game_map.all_layers, added]), added.id


def with_open_object_layer(game_map: Map) -> tuple[Map, ObjectLayer]:
    """The topmost object layer that is shown and not locked. One is added on top if there is none."""
    for layer in reversed(game_map.in_effect.values()):
        if isinstance(layer, ObjectLayer) and layer.visible and not layer.locked:
            return game_map, layer
    added = ObjectLayer(id=new_id(SHAPES), name=unused_name(SHAPES, game_map.all_layers))
    return with_layers(game_map, [*game_map.all_layers, added]), added


def ids_now_free(project: Project, things: Sequence[Thing]) -> set[str]:
    """What was cut keeps its id when it is pasted, so that doors to a marker still lead to it."""
    wanted = {thing.id for thing in things}
    return wanted - {thing.id for game_map in project.maps.values() for thing in things_on(game_map)}


def object_id_in_copy(key: str, map_id: str) -> str:
    """It can be worked out again, so that a copy's objects are found in the file of the original."""
    return fixed_id(key.rpartition("-")[0], f"{map_id} {key}")


def with_own_ids(game_map: Map) -> Map:
    """A copy in which doors, followers and texts that meant the map's own things mean the copy's."""
    new_ids = {record.id: new_id(record.name) for record in (game_map, *things_on(game_map))}
    new_ids |= {thing.id: object_id_in_copy(thing.id, new_ids[game_map.id]) for thing in game_map.objects}
    things = [with_own_iid(thing.evolve(id=new_ids[thing.id])) for thing in things_on(game_map)]
    return with_ids(new_ids, with_things(with_own_iid(game_map), things))


def duplicate_map(project: Project, game_map: Map) -> Map:
    """A copy with ids and a name of its own, which lies in no world."""
    name = unused_name(game_map.name, project.maps.values())
    return with_own_ids(game_map).evolve(name=name, world=None, file_stem="")
