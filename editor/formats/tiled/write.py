"""A whole project as files for Tiled."""

import json
from collections.abc import Iterator

from editor.formats.numbering import GlobalIds, TileIds
from editor.formats.report import Report
from editor.formats.tiled.write_map import MapWriter
from editor.formats.tiled.write_tileset import tileset_files
from engine.model.project import Project
from engine.storage.layout import file_name


def tiled_files(project: Project, report: Report) -> Iterator[tuple[str, bytes]]:
    tile_ids = {key: TileIds(project, tileset) for key, tileset in project.tilesets.items()}
    files: dict[str, bytes | None] = {}
    worlds: dict[str, list[dict[str, object]]] = {}
    for ids in tile_ids.values():
        files.update(tileset_files(project, ids))
    for game_map in project.maps.values():
        files.update(MapWriter(project, game_map, GlobalIds(game_map, tile_ids, report)).files())
        if game_map.world:
            (x, y), (width, height) = game_map.world.position, game_map.cell_size
            size = {"width": game_map.width * width, "height": game_map.height * height}
            worlds.setdefault(game_map.world.world, []).append(
                {"fileName": f"{game_map.id}.tmx", "x": x, "y": y, **size}
            )
    for prefab in project.prefabs.values():
        report.note("Prefabs", f"“{prefab.label}” was left out: Tiled's files have no prefabs.")
    for name, maps in worlds.items():
        stem = file_name(name) or "world"
        while f"{stem}.world".casefold() in map(str.casefold, files):
            stem += "+"
        files[f"{stem}.world"] = json.dumps({"maps": maps, "type": "world"}, indent=2).encode()
    for name, content in files.items():
        if content is None:
            report.note(name, "The image is missing from the project, and so from the export.")
        else:
            yield name, content
