"""Writes each layer as a table, and beside them the tables of the database."""

import json
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from editor.document.blocks import read_block, whole
from editor.document.edits.baking import with_plain_layers
from editor.formats.numbering import GlobalIds, TileIds
from editor.formats.report import Report
from editor.formats.tables.columns import TABULAR, table_name
from editor.formats.tables.write import table_csv
from editor.painting.ground import GroundReader
from engine.model.cells import unpack_region
from engine.model.ids import slug
from engine.model.project import Project


def csv_files(project: Project, report: Report) -> Iterator[tuple[str, bytes]]:
    tile_ids = {key: TileIds(project, tileset) for key, tileset in project.tilesets.items()}
    for game_map in project.maps.values():
        area = whole(game_map.overrides)
        overrides = read_block(game_map.overrides, area).astype(np.int64)
        if (regions := unpack_region(overrides)).any():
            yield f"{game_map.id}.regions.csv", _table(regions)
        ground = GroundReader().read(project, game_map, area).astype(np.int64)
        yield f"{game_map.id}.passability.csv", _table(np.where(ground != 0, ground & 0xFF, -1))
        game_map = with_plain_layers(project, game_map, lambda made, _: made)
        ids, layers = GlobalIds(game_map, tile_ids, report), []
        for number, layer in enumerate(game_map.tiles, 1):
            name = f"{game_map.id}.{number}-{slug(layer.name) or 'layer'}.csv"
            yield name, _table(ids.of_layer(layer).astype(np.int64) - 1)
            layers.append(
                {
                    "file": name,
                    **layer.model_dump(
                        mode="json", exclude={"id", "cells", "values", "rules", "drawn", "drawn_from"}
                    ),
                }
            )
        tilesets = [_describe(first - 1, each) for first, each in zip(ids.firsts, ids.tilesets, strict=True)]
        about = {"name": game_map.name, "cell_size": game_map.cell_size}
        index = json.dumps({**about, "layers": layers, "tilesets": tilesets}, indent=2)
        yield f"{game_map.id}.json", index.encode()
        if game_map.actors or game_map.events or game_map.markers or game_map.objects:
            report.note(game_map.name, "Entities, events, markers and objects have no place in CSV.")
    for kind in TABULAR:
        if project.all_of(kind):
            yield f"tables/{table_name(kind)}.csv", table_csv(project, kind)
    for tileset in project.tilesets.values():
        paths = {part.art_path for part in (*tileset.tiles, tileset.sheet) if part}
        yield from ((path, content) for path, content in project.assets.items() if path in paths)


def _describe(first: int, ids: TileIds) -> dict[str, object]:
    tileset = ids.tileset
    about = {"name": tileset.name, "first": first, "count": ids.count}
    if tileset.sheet:
        return {**about, "columns": ids.columns, **tileset.sheet.model_dump(mode="json")}
    art = {"art_path", "art_resolution", "art_origin"}
    return {**about, "images": [tile.model_dump(mode="json", include=art) for tile in tileset.tiles]}


def _table(numbers: NDArray[np.int64]) -> bytes:
    return "".join(",".join(map(str, row.tolist())) + "\n" for row in numbers).encode()
