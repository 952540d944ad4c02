"""`tile-off-sheet`, and `broken-reference` for cells: painted tiles that have no art."""

from collections.abc import Iterator
from functools import cache, partial

from editor.analysis.checks.problem import Problem
from editor.analysis.checks.survey import Survey
from editor.analysis.finding.places import Place
from editor.document.blocks import changed_part, highest_slot, reaches_past
from editor.document.edits.subjects import OnMap
from editor.media.assets import size_of
from engine.model.cells import MAX_SHEET_SIDE
from engine.model.grid import Grid
from engine.model.maps import Layer, Map
from engine.model.project import Project

# For each layer of each map, the last cells that were found sound, and the sheets' extents then.
_sound: dict[tuple[str, str], tuple[Grid, list[tuple[int, int]]]] = {}


def _extent(project: Project, tileset_id: str) -> tuple[int, int]:
    sheet = project.tilesets[tileset_id].sheet if tileset_id in project.tilesets else None
    size = size_of(project.assets.get(sheet.art_path)) if sheet else None
    return sheet.extent(size) if sheet and size else (MAX_SHEET_SIDE, MAX_SHEET_SIDE)


def check(survey: Survey) -> Iterator[Problem]:
    """After a stroke, only what it changed is read."""
    project = survey.project
    extent_of, known = cache(partial(_extent, project)), _sound.copy()
    _sound.clear()
    for game_map in project.maps.values():
        extents = list(map(extent_of, game_map.tilesets))
        for layer in game_map.tiles:
            cells: Grid | None = layer.cells
            old, old_extents = known.get((game_map.id, layer.id), (None, None))
            if old and old_extents == extents:
                cells = None if old is layer.cells else changed_part(layer.cells, old)
            if cells and highest_slot(cells) > len(extents):
                cause = "it has tiles of a tileset that the map does not list"
                yield Problem("broken-reference", "error", cause, _place_of(game_map, layer))
            elif cells and reaches_past(cells, extents):
                cause = "it has tiles from beyond the edge of their sheet; was the image made smaller?"
                about = f"{game_map.id}/{layer.id}"
                yield Problem("tile-off-sheet", "warning", cause, _place_of(game_map, layer), about)
            else:
                _sound[game_map.id, layer.id] = layer.cells, extents


def _place_of(game_map: Map, layer: Layer) -> Place:
    return Place(f"{game_map.label} › {layer.label}", game_map.id, None, OnMap(game_map.id, layer.id))
