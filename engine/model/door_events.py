"""Gives each object that is a door its event, and a marker where it leads."""

import hashlib
from collections import defaultdict
from functools import partial

from engine.model.actors import Marker
from engine.model.frozen import FrozenMap
from engine.model.geometry import ONE_CELL, STRAIGHT, Edges, OrderedPair
from engine.model.grid import CHUNK, chunks_across
from engine.model.ground import ground_at, with_mapped_ground, with_mapped_tiles
from engine.model.ids import slug
from engine.model.limits import SOLID
from engine.model.mapping import FROM_OBJECT
from engine.model.maps import Map
from engine.model.meaning.doors import ObjectDoor, object_doors
from engine.model.meaning.objects import forget_other_objects
from engine.model.meaning.overrides import forget_other_overrides
from engine.model.meaning.remembering import Remembered
from engine.model.meaning.things import definitions
from engine.model.project import Project
from engine.model.scripts import CellEvent, Page, Trigger
from engine.model.settings import Settings
from engine.model.values import PropertyValue

_NO_WAY_IN = Edges(sum(map(Edges.no_enter, STRAIGHT)))
_settings = Remembered[Settings]()
_markers = Remembered[dict[str, tuple[Marker, ...]]]()
_aimed_at = Remembered[list[tuple[str, Marker]]]()
_events = Remembered[tuple[CellEvent, ...]]()
_maps = Remembered[Map]()


def with_meanings(project: Project) -> Project:
    """See `played`. Whatever an edit leaves alone keeps its identity."""
    doors = object_doors(project)
    names = [project.maps[key].name for key in doors]
    markers = _markers.get("", (doors, names), partial(_arrivals, project, doors))
    settings = _settings.get("", project.settings, lambda: project.settings.swap(mapping=()))
    maps, context = {}, (with_mapped_tiles(project).tilesets, definitions(project))
    for key, game_map in project.maps.items():
        own, arrivals = doors.get(key, []), markers.get(key, ())
        make = partial(_played_map, project, game_map, own, arrivals)
        maps[key] = _maps.get(key, (game_map, own, arrivals, context), make)
    _forget_other_maps(project)
    return project.swap(settings=settings, tilesets=context[0], maps=FrozenMap(maps))


def _forget_other_maps(project: Project) -> None:
    _maps.keep_only(project.maps)
    _events.keep_only(project.maps)
    forget_other_objects(project)
    forget_other_overrides(project)


def _id_of(door: ObjectDoor, part: str) -> str:
    """The same for as long as the object lasts, since saved games and playtests name it."""
    digest = hashlib.sha256(f"{door.map_id}/{door.thing.id}".encode()).hexdigest()[:10]
    return f"{slug(door.thing.id)}-{digest}-{part}"


def _name_of(door: ObjectDoor) -> str:
    return door.thing.name.strip() or door.thing.category or "Door"


def _arrivals(project: Project, doors: dict[str, list[ObjectDoor]]) -> dict[str, tuple[Marker, ...]]:
    """By the map that they are on."""
    markers = defaultdict(list)
    for key, own in doors.items():
        home = project.maps[key].label
        for map_id, marker in _aimed_at.get(key, (own, home), partial(_markers_of, own, home)):
            markers[map_id].append(marker)
    _aimed_at.keep_only(doors)
    return {key: tuple(own) for key, own in markers.items()}


def _markers_of(doors: list[ObjectDoor], home: str) -> list[tuple[str, Marker]]:
    found = []
    for door in doors:
        if goal := door.goal:
            name = f"Arrival of {home[:80]} › {_name_of(door)[:80]}"
            marker = Marker(id=_id_of(door, "arrival"), name=name, position=goal.cell, facing=goal.facing)
            found.append((goal.map_id, marker))
    return found


def _played_map(project: Project, game_map: Map, doors: list[ObjectDoor], markers: tuple[Marker, ...]) -> Map:
    grounded_project, grounded = with_mapped_tiles(project), with_mapped_ground(project, game_map)
    doors = [door for door in doors if door.goal]
    if not (doors or markers):
        return grounded

    def events() -> tuple[CellEvent, ...]:
        made = (event for door in doors for event in _events_of(grounded_project, grounded, door))
        return *game_map.events, *made

    source = (
        doors,
        game_map.events,
        game_map.tilesets,
        grounded_project.tilesets,
        _chunks_under(grounded, doors),
    )
    return grounded.swap(
        events=_events.get(game_map.id, source, events), markers=(*game_map.markers, *markers)
    )


def _chunks_under(game_map: Map, doors: list[ObjectDoor]) -> list[tuple[bytes, ...]]:
    grids = game_map.overrides, *(layer.cells for layer in game_map.layers_underfoot())
    return [
        band[cells.left // CHUNK : chunks_across(cells.right)]
        for cells in filter(None, (door.cells for door in doors))
        for grid in grids
        for band in grid.bands[cells.top // CHUNK : chunks_across(cells.bottom)]
    ]


def _events_of(project: Project, game_map: Map, door: ObjectDoor) -> list[CellEvent]:
    """Walls are bumped and floors are stepped on, so a door that lies on both has an event for each cell."""

    def trigger_at(cell: OrderedPair) -> Trigger:
        if door.row.by_action_key:
            return Trigger.ACTION
        ground = ground_at(project, game_map, cell)
        is_a_wall = ground is None or ground.passability == SOLID or _NO_WAY_IN in ground.edges
        return Trigger.BUMP if is_a_wall else Trigger.ENTER

    def event(part: str, cell: OrderedPair, size: OrderedPair) -> CellEvent:
        transfer = {"kind": "transfer", "marker": _id_of(door, "arrival")}
        page = Page.model_validate({"trigger": triggers[cell], "script": [transfer]})
        origin = FrozenMap[str, PropertyValue]({FROM_OBJECT: door.thing.id})
        return CellEvent(
            id=_id_of(door, part),
            name=name,
            position=cell,
            size=size,
            direction=door.direction,
            pages=(page,),
            properties=origin,
        )

    assert door.cells
    (left, top, right, bottom), name = door.cells, _name_of(door)
    cells = [OrderedPair(x, y) for y in range(top, bottom) for x in range(left, right)]
    triggers = {cell: trigger_at(cell) for cell in cells}
    if len(set(triggers.values())) == 1:
        return [event("door", cells[0], OrderedPair(right - left, bottom - top))]
    return [event(f"door-{number}", cell, ONE_CELL) for number, cell in enumerate(cells)]
