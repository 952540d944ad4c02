"""Where the objects that the mapping calls doors lie, and where they lead."""

import math
from collections import defaultdict
from functools import partial
from operator import attrgetter
from pathlib import PurePosixPath
from typing import NamedTuple

from engine.model.custom_properties import referred_to
from engine.model.door_patterns import read_by
from engine.model.geometry import Compass, OrderedPair
from engine.model.limits import MAX_EVENT_CELLS
from engine.model.mapping import MappingRow, Meaning
from engine.model.maps import Map
from engine.model.meaning.footprints import CellBox, cells_under, corners_on, standing_cell
from engine.model.meaning.matching import (
    as_text,
    direction_in,
    door_text_in,
    number_in,
    reference_in,
    sides_in,
    value_named,
)
from engine.model.meaning.objects import MeantObject, meant_objects, objects_source
from engine.model.meaning.remembering import Remembered
from engine.model.objects import MapObject
from engine.model.project import Project
from engine.model.values import ReferenceValue

# Properties that tell how far an infinite map was moved, since doors count cells as its file does.
ORIGIN_PROPERTIES = ("first column", "first row")
MAP_ENDINGS = (".tmx", ".tmj", ".json", ".xml", ".ldtkl")
_NOT_IN_FILE_NAMES = str.maketrans("", "", '<>:"/\\|?*')


class DoorGoal(NamedTuple):
    map_id: str
    cell: OrderedPair
    facing: Compass | None = None


class ObjectDoor(NamedTuple):
    """It has a `goal` and `cells`, or else a `fault`."""

    map_id: str
    thing: MapObject
    row: MappingRow
    stated: dict[str, str]  # what it has for {map}, {x} and the rest
    cells: CellBox | None = None
    goal: DoorGoal | None = None
    fault: str = ""
    direction: Compass | None = None  # the way that the party must go to use it


_named_by = attrgetter("id", "name", "file_stem", "folder", "properties", "actors", "markers", "events")
_listed_as = attrgetter("id", "name", "file_stem", "folder", "properties", "size", "cell_size")
_listings = Remembered[list[object]]()
_on_maps = Remembered[list[ObjectDoor]]()
_doors = Remembered[dict[str, list[ObjectDoor]]]()


def first_cell(game_map: Map) -> OrderedPair:
    """Where the map's corner lay in Tiled's coordinates, which only for an infinite map is not 0, 0."""
    return OrderedPair(*(int(number_in(game_map.properties.get(name)) or 0) for name in ORIGIN_PROPERTIES))


def object_doors(project: Project) -> dict[str, list[ObjectDoor]]:
    """By map, for those that have any. It is the very same table while only cells are painted."""
    maps = _maps_of_the_game(project)
    source = [(_named_by(each), objects_source(project, each)) for each in maps]

    return _doors.get("", source, partial(_all_doors, project))


def _maps_of_the_game(project: Project) -> list[Map]:
    rule_maps = project.rule_maps
    return [game_map for key, game_map in project.maps.items() if key not in rule_maps]


def _all_doors(project: Project) -> dict[str, list[ObjectDoor]]:
    """A map's doors stay the same list unless they name objects, or it or the list of maps has changed."""
    maps = sorted(_maps_of_the_game(project), key=attrgetter("id"))
    listed: list[object] = [_listed_as(each) for each in maps]
    listed = _listings.get("", listed, lambda: listed)  # so that each map compares it by identity
    names, found = MapNames(project), {}

    def doors_on(home: Map, meant: list[MeantObject]) -> list[ObjectDoor]:
        return [_door(project, names, home, each, each.verdict.door) for each in meant if each.verdict.door]

    for game_map in maps:
        meant = meant_objects(project, game_map)
        goes_by_objects = any(_may_name_an_object(each.verdict.door) for each in meant if each.verdict.door)
        source = objects_source(project, game_map), listed, object() if goes_by_objects else None
        if doors := _on_maps.get(game_map.id, source, partial(doors_on, game_map, meant)):
            found[game_map.id] = doors
    _on_maps.keep_only(project.maps)
    return found


def _may_name_an_object(row: MappingRow) -> bool:
    return row.means is Meaning.DOOR_BY_REFERENCE or bool(row.object_in) or "{object}" in row.pattern.lower()


class MapNames:
    """Finds a map by what a door calls it: its file's name, its name, or its id."""

    def __init__(self, project: Project) -> None:
        self._named: dict[str, list[tuple[int, Map]]] = defaultdict(list)
        for game_map in sorted(_maps_of_the_game(project), key=attrgetter("id")):
            as_a_file = game_map.name.translate(_NOT_IN_FILE_NAMES).strip(" .")
            for rank, name in enumerate((game_map.id, as_a_file, game_map.name, game_map.file_stem)):
                self._named[name.strip().casefold()].append((rank, game_map))

    def find(self, text: str, home: Map | None = None) -> Map | None:
        """Of several with the name, the one in the folder to which the text points from `home`."""
        whole = text.strip().strip("\"'").replace("\\", "/").casefold()
        path = PurePosixPath(whole)
        names = (path.stem, path.name) if path.suffix in MAP_ENDINGS else (whole, path.name)
        folder = [part for part in (home.folder if home else "").casefold().split("/") if part]
        for part in path.parent.parts:
            folder = folder[:-1] if part == ".." else [*folder, part]

        def nearness(named: tuple[int, Map]) -> tuple[bool, bool, int]:
            own = named[1].folder.casefold()
            return own == "/".join(folder), own.rpartition("/")[2] == path.parent.name, named[0]

        found = next(filter(None, (self._named.get(name) for name in names if name)), None)
        return max(found, key=nearness)[1] if found else None


def place_properties(row: MappingRow) -> dict[str, str]:
    """For each of {map}, {x} and the rest, the property in which such a door has it."""
    names = row.map_in, row.x_in, row.y_in, row.object_in, row.facing_in
    fields = zip(("map", "x", "y", "object", "facing"), names, strict=True)
    return {field: name.strip() for field, name in fields if name.strip()}


def _stated(meant: MeantObject, row: MappingRow) -> dict[str, str]:
    properties = meant.description.properties
    if row.means is Meaning.DOOR_BY_TEXT:
        text = as_text(properties[door_text_in(row, properties) or ""])
        if (stated := read_by(row.pattern, text)) is None:
            raise ValueError(f"“{text[:80]}” does not fit the pattern “{row.pattern}”")
        return stated
    values = {field: value_named(name, properties) for field, name in place_properties(row).items()}
    stated = {field: as_text(value) for field, value in values.items() if value not in (None, "")}
    if "map" in values and "map" not in stated:
        raise ValueError(f"it names no map in “{row.map_in}”")
    return stated


def _door(project: Project, names: MapNames, home: Map, meant: MeantObject, row: MappingRow) -> ObjectDoor:
    door = ObjectDoor(home.id, meant.thing, row, {})
    try:
        if row.means is Meaning.DOOR_BY_REFERENCE:
            target, cell = _referred_place(project, row, meant)
        else:
            door = door._replace(stated=_stated(meant, row))
            target, cell = _place(names, home, row, door.stated)
        if not target.contains(cell):
            left, top = first_cell(target)
            raise ValueError(f"cell {cell.x + left}, {cell.y + top} is outside {target.label}")
        cells = _cells_of(home, meant.thing)
        if cells is None:
            raise ValueError("it lies outside its map")
        if (cells.right - cells.left) * (cells.bottom - cells.top) > MAX_EVENT_CELLS:
            raise ValueError(f"it covers more than {MAX_EVENT_CELLS:,} cells")
    except ValueError as error:
        return door._replace(fault=str(error))
    facing = next(iter(sides_in(door.stated.get("facing", ""))), None)
    _, direction = direction_in(row, meant.description.properties) or ("", None)
    return door._replace(cells=cells, goal=DoorGoal(target.id, cell, facing), direction=direction)


def _cells_of(home: Map, thing: MapObject) -> CellBox | None:
    """One that only its rotation takes off the map counts as not turned, as it does in many games."""
    for shape in (thing, thing.swap(rotation=0)):
        box = cells_under(corners_on(home, shape), home.cell_size)
        if cells := box.within(home.size):
            return cells
    # An exit that lies just past the edge is on the cells along it.
    if box.right == 0 or box.left == home.width:
        return box._replace(left=box.left - 1, right=box.right + 1).within(home.size)
    return box._replace(top=box.top - 1, bottom=box.bottom + 1).within(home.size)


def _referred_place(project: Project, row: MappingRow, meant: MeantObject) -> tuple[Map, OrderedPair]:
    name = reference_in(row, meant.description.properties)
    reference = meant.description.properties.get(name or "")
    found = referred_to(project, reference) if isinstance(reference, ReferenceValue) else None
    if found is None:
        raise ValueError(f"“{name or row.found_in or 'it'}” refers to no object")
    target, thing = found
    return target, standing_cell(target, thing) if isinstance(thing, MapObject) else thing.position


def _place(names: MapNames, home: Map, row: MappingRow, stated: dict[str, str]) -> tuple[Map, OrderedPair]:
    target = names.find(stated["map"], home) if "map" in stated else home
    if target is None:
        raise ValueError(f"there is no map “{stated['map'][:80]}”")
    x, y = number_in(stated.get("x")), number_in(stated.get("y"))
    if "object" in stated:
        wanted = stated["object"].strip("\"'").casefold()
        called = (
            each for each in target.objects if (each.name or each.category).strip().casefold() == wanted
        )
        if thing := next(called, None):
            return target, standing_cell(target, thing)
        if x is None or y is None:
            raise ValueError(f"{target.label} has no object called “{stated['object'][:80]}”")
    if x is None or y is None:
        where = f" in “{row.x_in}” and “{row.y_in}”" if row.means is Meaning.DOOR_BY_PROPERTIES else ""
        raise ValueError(f"it needs numbers for the cell{where}")
    (width, height), (left, top) = target.cell_size if row.in_pixels else (1, 1), first_cell(target)
    return target, OrderedPair(math.floor(x / width) - left, math.floor(y / height) - top)
