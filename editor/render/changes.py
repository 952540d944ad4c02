"""Which part of a map's picture an edit changed, found by comparing identity."""

import numpy as np

from engine.model.frozen import Record
from engine.model.geometry import ORIGIN
from engine.model.grid import CHUNK, Grid
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.draw import Rect
from engine.scene.projection import art_over, cell_rect

_MOST_CHUNKS_COMPARED = 8
_MAP_LOOKS = ("id", "width", "height", "cell_size", "draw_order", "objects", "tilesets")
_LAYER_LOOKS = ("id", "depth", "visible", "opacity", "tint", "offset")


def _alike(one: Record, other: Record, fields: tuple[str, ...]) -> bool:
    return one is other or [one.__dict__[n] for n in fields] == [other.__dict__[n] for n in fields]


def _changed_cells(old: Grid, new: Grid) -> list[Rect]:
    if old is new:
        return []
    changed = [
        (column, row)
        for row, (before, after) in enumerate(zip(old.bands, new.bands, strict=True))
        if before is not after
        for column, (one, other) in enumerate(zip(before, after, strict=True))
        if one is not other
    ]
    if len(changed) > _MOST_CHUNKS_COMPARED:
        columns, top, bottom = [column for column, _ in changed], changed[0][1], changed[-1][1]
        span = min(columns), top, max(columns) - min(columns) + 1, bottom - top + 1
        return [Rect(*(number * CHUNK for number in span))]
    rects = []
    for column, row in changed:
        differ = np.frombuffer(old.bands[row][column], "<u4") != np.frombuffer(new.bands[row][column], "<u4")
        rows, columns = (axis.tolist() for axis in differ.reshape(CHUNK, CHUNK).nonzero())
        if rows:
            x, y = column * CHUNK + min(columns), row * CHUNK + rows[0]
            rects.append(Rect(x, y, max(columns) - min(columns) + 1, rows[-1] - rows[0] + 1))
    return rects


def changed_areas(
    old: tuple[Project, Map], new: tuple[Project, Map], tile_reach: Rect, art_only: bool = False
) -> list[Rect] | None:
    """In map pixels; None if anything may look different. With `art_only`, only the layers count."""
    (old_project, old_map), (project, game_map) = old, new
    of_project: tuple[str, ...] = ("tilesets", "assets")
    of_map: tuple[str, ...] = _MAP_LOOKS
    if not art_only:
        of_project += ("settings", "sprites", "characters")
        of_map += ("background", "actors", "markers", "events")
    is_alike = _alike(old_project, project, of_project) and _alike(old_map, game_map, of_map)
    if not is_alike or len(old_map.tiles) != len(game_map.tiles):
        return None
    grids = [] if art_only else [(old_map.overrides, game_map.overrides, ORIGIN)]
    for before, after in zip(old_map.tiles, game_map.tiles, strict=True):
        if not _alike(before, after, _LAYER_LOOKS):
            return None
        grids.append((before.cells, after.cells, after.offset))
    areas = []
    for before_cells, after_cells, offset in grids:
        for cells in _changed_cells(before_cells, after_cells):
            art = art_over(game_map, cells, tile_reach).moved(*offset)
            areas.append(cell_rect(game_map, cells).united(art))
    return areas
