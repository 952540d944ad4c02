"""Turns warp objects into transfers and markers."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path, PurePosixPath

from editor.document.edits.thing_edits import is_solid, marker_at, new_door
from editor.formats.importing.outlines import area_on
from editor.formats.importing.properties import first_cell, property_named, whole_number
from editor.formats.report import Report
from engine.model.geometry import ONE_CELL, OrderedPair
from engine.model.limits import MAX_EVENT_CELLS
from engine.model.maps import Map
from engine.model.objects import MapObject
from engine.model.project import Project

# Marks a warp whose map is not in the project yet. The import that brings that map finishes the door.
WAITING = "waiting for its map"
_DESTINATION = ("dest_map", "dest_x", "dest_y")
_MAP_ENDINGS = (".tmx", ".tmj", ".json", ".xml", ".ldtkl")


def link_warps(
    project: Project, warps: Sequence[tuple[str, MapObject]], files: Mapping[str, Path], report: Report
) -> Project:
    """`warps` are by the id of their map, and `files` tells where each newly imported map came from."""
    for map_id, warp in warps:
        note = partial(report.note, files.get(map_id, project.maps[map_id].name))
        try:
            destination = _destination(project, map_id, warp, files)
            if destination:
                project = _with_door(project, map_id, warp, *destination)
        except ValueError as error:
            note(f"The warp “{warp.name}” stays an object: {error}.")
            continue
        if map_id not in files and destination:
            note(f"The warp “{warp.name}” was waiting for {destination[0].name}, and is now a door.")
        elif map_id in files and not destination:
            name = property_named(warp.properties, "dest_map")
            note(f"A warp to “{name}” stays an object until that map is imported.")
            waiting = warp.evolve(properties=warp.properties.set(WAITING, True))
            project = _with_objects(project, map_id, warp, waiting)
    return project


def _with_objects(project: Project, map_id: str, old: MapObject, *new: MapObject) -> Project:
    objects = project.maps[map_id].objects
    index = next(n for n, thing in enumerate(objects) if thing.id == old.id)
    return project.put(project.maps[map_id].evolve(objects=(*objects[:index], *new, *objects[index + 1 :])))


def _folder_key(folder: Path) -> str:
    return str(folder.resolve()).casefold()


def _destination(
    project: Project, map_id: str, warp: MapObject, files: Mapping[str, Path]
) -> tuple[Map, OrderedPair] | None:
    name, *stated = (property_named(warp.properties, key) for key in _DESTINATION)
    x, y = map(whole_number, stated)
    if name in (None, "") or x is None or y is None:
        raise ValueError("it needs dest_map, and whole numbers in dest_x and dest_y")
    path = PurePosixPath(str(name).strip().replace("\\", "/").casefold())

    def nearness(game_map: Map) -> tuple[bool, ...]:
        """Of several maps with the name: one from this import, from the folder that the warp points to."""
        file, own = files.get(game_map.id), files.get(map_id)
        beside = file and own and _folder_key(file.parent) == _folder_key(own.parent / path.parent)
        return game_map.name.casefold() == path.name, file is not None, bool(beside)

    names = (path.name, path.stem) if path.suffix in _MAP_ENDINGS else (path.name,)
    named = [m for _, m in sorted(project.maps.items()) if m.name.casefold() in names]
    if not named:
        return None
    target = max(named, key=nearness)
    left, top = first_cell(target)
    if not target.contains(cell := OrderedPair(x - left, y - top)):
        raise ValueError(f"cell {x}, {y} is outside {target.name}")
    return target, cell


def _with_door(project: Project, map_id: str, warp: MapObject, target: Map, arrival: OrderedPair) -> Project:
    area = area_on(project.maps[map_id], warp)
    if area is None:
        raise ValueError("it lies outside its map")
    if area.width * area.height > MAX_EVENT_CELLS:
        raise ValueError(f"it covers more than {MAX_EVENT_CELLS:,} cells")
    project, marker_id = marker_at(project, target, arrival, f"From {project.maps[map_id].name}")
    game_map = project.maps[map_id]
    parts = [(OrderedPair(area.x, area.y), OrderedPair(area.width, area.height))]
    if len({is_solid(project, game_map, cell) for cell in area.cells()}) > 1:
        # Walls are bumped and floors are stepped on, which no one page does.
        parts = [(cell, ONE_CELL) for cell in area.cells()]
    doors = [
        new_door(project, game_map, cell, marker_id, size=size).evolve(name=warp.name) for cell, size in parts
    ]
    project = project.put(game_map.evolve(events=(*game_map.events, *doors)))
    # The object stays if it has more to it than the door does.
    used = (*_DESTINATION, WAITING)
    others = {key: value for key, value in warp.properties.items() if key.casefold() not in used}
    rest = [warp.evolve(category="", properties=others)] if others or warp.has_art else []
    return _with_objects(project, map_id, warp, *rest)
