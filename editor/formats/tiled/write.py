"""A whole project as files for Tiled."""

import json
from collections.abc import Iterator

from editor.formats.numbering import GlobalIds, TileIds
from editor.formats.report import Report
from editor.formats.tiled.documents import WORLD_NAME
from editor.formats.tiled.write_map import MapWriter
from editor.formats.tiled.write_tileset import tileset_files
from editor.media.assets import IMAGE_SUFFIXES
from engine.model.project import Project
from engine.scene.projection import map_rect
from engine.storage.spelling import file_name


def tiled_files(project: Project, report: Report) -> Iterator[tuple[str, bytes]]:
    """Each file once, by its relative path. What cannot travel is noted in the report."""
    seen = set()
    for name, content in _files(project, report):
        if name not in seen and content is None:
            noun = "image" if name.endswith(IMAGE_SUFFIXES) else "file"
            report.note(name, f"The {noun} is missing from the project, and so from the export.")
        elif name not in seen and content is not None:
            yield name, content
        seen.add(name)


def _files(project: Project, report: Report) -> Iterator[tuple[str, bytes | None]]:
    """Art may come more than once, and has no content if it is missing."""
    tile_ids = {key: TileIds(project, tileset) for key, tileset in project.tilesets.items()}
    worlds: dict[str, list[dict[str, object]]] = {}
    for ids in tile_ids.values():
        yield from tileset_files(project, ids)
    for game_map in project.maps.values():
        yield from MapWriter(project, game_map, GlobalIds(game_map, tile_ids, report)).files()
        if game_map.world:
            place = map_rect(game_map).moved(*game_map.world.position)
            entry = {"fileName": f"{game_map.id}.tmx", **place._asdict()}
            worlds.setdefault(game_map.world.world, []).append(entry)
    if project.prefabs:
        report.note("Prefabs", f"{len(project.prefabs)} left out: Tiled's files have no prefabs.")
    for test in (*project.playtests.values(), *project.starting_states.values()):
        report.note("Playtests and starting states", f"“{test.label}” was left out.")
    if not (project.settings.start and project.settings.start.map in project.maps):
        lost = "They were left out" if project.maps else "They and the database were left out"
        report.note("Game settings", f"{lost}: they travel with the start, and the game has none.")
    taken = set()
    for name, maps in worlds.items():
        stem = file_name(name) or "world"
        while stem.casefold() in taken:
            stem += "+"
        taken.add(stem.casefold())
        named = {} if stem == name else {WORLD_NAME: name}
        yield f"{stem}.world", json.dumps({"maps": maps, "type": "world", **named}, indent=2).encode()
