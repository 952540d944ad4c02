"""Which part of a map's picture an edit changed, found by comparing identity."""

import numpy as np

from editor.render.figures import cell_rect
from engine.model.frozen import Record
from engine.model.geometry import ORIGIN
from engine.model.grid import CHUNK, Grid
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.draw import Rect

_MOST_CHUNKS_COMPARED = 16


def _same_but(one: Record, other: Record, *fields: str) -> bool:
    return one is other or all(
        getattr(one, name) is getattr(other, name) for name in type(one).model_fields if name not in fields
    )


def _changed_cells(old: Grid, new: Grid) -> list[Rect] | None:
    if old is new:
        return []
    changed = [n for n, (a, b) in enumerate(zip(old.chunks, new.chunks, strict=True)) if a is not b]
    if len(changed) > _MOST_CHUNKS_COMPARED:
        return None
    rects = []
    for index in changed:
        before, after = (
            np.frombuffer(grid.chunks[index], "<u4").reshape(CHUNK, CHUNK) for grid in (old, new)
        )
        rows, columns = (axis.tolist() for axis in np.nonzero(before != after))
        if rows:
            cells = Rect(min(columns), rows[0], max(columns) - min(columns) + 1, rows[-1] - rows[0] + 1)
            rects.append(cells.moved(index % new.columns * CHUNK, index // new.columns * CHUNK))
    return rects


def changed_areas(old: tuple[Project, Map], new: tuple[Project, Map], tile_reach: Rect) -> list[Rect] | None:
    """In map pixels. None if more than a few cells changed, so that anything may look different."""
    (old_project, old_map), (project, game_map) = old, new
    if not (_same_but(old_project, project, "maps") and _same_but(old_map, game_map, "tiles", "overrides")):
        return None
    if len(old_map.tiles) != len(game_map.tiles):
        return None
    grids = [(old_map.overrides, game_map.overrides, ORIGIN)]
    for before, after in zip(old_map.tiles, game_map.tiles, strict=True):
        if not _same_but(before, after, "cells"):
            return None
        grids.append((before.cells, after.cells, after.offset))
    areas = []
    for before_cells, after_cells, offset in grids:
        rects = _changed_cells(before_cells, after_cells)
        if rects is None:
            return None
        for area in (cell_rect(game_map, cells) for cells in rects):
            last = area.right - game_map.cell_size.x, area.bottom - game_map.cell_size.y
            art = tile_reach.moved(area.x, area.y).united(tile_reach.moved(*last))
            areas.append(area.united(art.moved(*offset)))
    return areas
