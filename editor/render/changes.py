"""Which part of a map's picture an edit changed, found by comparing identity."""

from collections.abc import Sequence
from functools import reduce
from itertools import zip_longest
from operator import attrgetter

import numpy as np

from engine.model.drawn_tiles import with_drawn_tiles
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.grid import CHUNK, Grid
from engine.model.layers import ArtLayer, ObjectLayer
from engine.model.maps import Layer, Map
from engine.model.project import Project
from engine.scene.draw import Rect
from engine.scene.loose_tiles import is_loose, loose_margin
from engine.scene.projection import art_over, cell_rect

_MOST_CHUNKS_COMPARED = 8
_project_art = attrgetter("tilesets", "assets")
_project_marks = attrgetter("settings", "sprites", "characters", "pictures", "custom_classes", "rule_sets")
_map_art = attrgetter("id", "width", "height", "cell_size", "draw_order", "tilesets")
_map_marks = attrgetter("background", "atmosphere", "open_ground", "actors", "markers", "events", "objects")
_layer_looks = attrgetter("id", "depth", "visible", "opacity", "tint", "offset")


def art_source(project: Project, game_map: Map, layers: Sequence[ArtLayer] = ()) -> object:
    """All that a picture of some layers depends on, apart from those layers."""
    has_objects = any(isinstance(layer, ObjectLayer) for layer in layers)
    return _project_art(project), _map_art(game_map), game_map.objects if has_objects else ()


def _changed_cells(old: Grid, new: Grid) -> list[Rect]:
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
        if cells := differ.nonzero()[0].tolist():
            columns, top, bottom = [cell % CHUNK for cell in cells], cells[0] // CHUNK, cells[-1] // CHUNK
            x, y = column * CHUNK + min(columns), row * CHUNK + top
            rects.append(Rect(x, y, max(columns) - min(columns) + 1, bottom - top + 1))
    return rects


def _areas(game_map: Map, old: Grid, new: Grid, offset: OrderedPair, tile_reach: Rect) -> list[Rect]:
    if old is new:
        return []
    areas = []
    is_within_cells = offset == ORIGIN and tile_reach == (0, 0, *game_map.cell_size)
    for cells in _changed_cells(old, new):
        area = cell_rect(game_map, cells)
        if not is_within_cells:
            area = area.united(art_over(game_map, cells, tile_reach).moved(*offset))
        areas.append(area)
    return areas


def _drawn_areas(game_map: Map, old: Layer, new: Layer, tile_reach: Rect) -> list[Rect]:
    """Those of the planes that overlap are joined, since each area is painted through all planes."""
    if is_loose(old) or is_loose(new):
        tile_reach = tile_reach.widened(loose_margin(new, game_map.cell_size) * max(game_map.cell_size))
    blank = Grid.empty(*game_map.size)
    grids = (
        [grid for plane in layer.drawn for grid in (plane.cells, plane.shifts, plane.turns)]
        for layer in (old, new)
    )
    joined: list[Rect] = []
    for before, after in zip_longest(*grids):
        for area in _areas(game_map, before or blank, after or blank, new.offset, tile_reach):
            touched = [other for other in joined if other.clipped(area)]
            joined = [other for other in joined if other not in touched]
            joined.append(reduce(Rect.united, touched, area))
    return joined


def changed_in_layers(
    game_map: Map, old: Sequence[ArtLayer], new: Sequence[ArtLayer], tile_reach: Rect
) -> list[Rect] | None:
    """As `changed_areas`, for layers whose `art_source` is the same."""
    if len(old) != len(new):
        return None
    areas = []
    for before, after in zip(old, new, strict=True):
        if before is after:
            continue
        if (
            isinstance(before, Layer)
            and isinstance(after, Layer)
            and _layer_looks(before) == _layer_looks(after)
        ):
            areas += _areas(game_map, before.cells, after.cells, after.offset, tile_reach)
            if before.drawn is not after.drawn:
                areas += _drawn_areas(game_map, before, after, tile_reach)
        elif isinstance(after, Layer) or before != after:
            return None
    return areas


def changed_areas(old: tuple[Project, Map], new: tuple[Project, Map], tile_reach: Rect) -> list[Rect] | None:
    """In map pixels; None if anything may look different."""
    old, new = (old[0], with_drawn_tiles(*old)), (new[0], with_drawn_tiles(*new))
    (old_project, old_map), (project, game_map) = old, new
    if art_source(*old) != art_source(*new) or _map_marks(old_map) != _map_marks(game_map):
        return None
    if _project_marks(old_project) != _project_marks(project):
        return None
    areas = changed_in_layers(game_map, old_map.art_layers(), game_map.art_layers(), tile_reach)
    if areas is None:
        return None
    if project.settings.mapping:  # a tile's shape, or a layer's offset, may bar cells beside its art
        areas = [area.widened(max(game_map.cell_size)) for area in areas]
    return _areas(game_map, old_map.overrides, game_map.overrides, ORIGIN, tile_reach) + areas
