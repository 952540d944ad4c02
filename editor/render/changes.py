"""Which part of a map's picture an edit changed, found by comparing identity."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import zip_longest
from operator import attrgetter

import numpy as np

from editor.render.rules_in_sight import drawn_in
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


def _changed_cells(pairs: Iterable[tuple[Grid, Grid]]) -> list[Rect]:
    """Where any of the grids differs from the one that it is paired with."""
    changed: dict[tuple[int, int], list[tuple[bytes, bytes]]] = defaultdict(list)
    for old, new in pairs:
        for row, (before, after) in enumerate(zip(old.bands, new.bands, strict=True)):
            if before is not after:
                for column, (one, other) in enumerate(zip(before, after, strict=True)):
                    if one is not other:
                        changed[column, row].append((one, other))
    if len(changed) > _MOST_CHUNKS_COMPARED:
        columns, rows = zip(*changed, strict=True)
        span = min(columns), min(rows), max(columns) - min(columns) + 1, max(rows) - min(rows) + 1
        return [Rect(*(number * CHUNK for number in span))]
    rects = []
    for (column, row), chunks in changed.items():
        was, now = (np.frombuffer(b"".join(each), "<u4") for each in zip(*chunks, strict=True))
        differ = (was != now).reshape(len(chunks), -1).any(0) if len(chunks) > 1 else was != now
        if cells := differ.nonzero()[0].tolist():
            across, top, bottom = [cell % CHUNK for cell in cells], cells[0] // CHUNK, cells[-1] // CHUNK
            x, y = column * CHUNK + min(across), row * CHUNK + top
            rects.append(Rect(x, y, max(across) - min(across) + 1, bottom - top + 1))
    return rects


def _areas(game_map: Map, old: Grid, new: Grid, offset: OrderedPair, tile_reach: Rect) -> list[Rect]:
    return [] if old is new else _art_areas(game_map, _changed_cells([(old, new)]), offset, tile_reach)


def _art_areas(game_map: Map, changed: list[Rect], offset: OrderedPair, tile_reach: Rect) -> list[Rect]:
    areas = []
    is_within_cells = offset == ORIGIN and tile_reach == (0, 0, *game_map.cell_size)
    for cells in changed:
        area = cell_rect(game_map, cells)
        if not is_within_cells:
            area = area.united(art_over(game_map, cells, tile_reach).moved(*offset))
        areas.append(area)
    return areas


def _drawn_areas(game_map: Map, old: Layer, new: Layer, tile_reach: Rect) -> list[Rect]:
    if is_loose(old) or is_loose(new):
        tile_reach = tile_reach.widened(loose_margin(new, game_map.cell_size) * max(game_map.cell_size))
    blank = Grid.empty(*game_map.size)
    grids = (
        [grid or blank for plane in layer.drawn for grid in (plane.cells, plane.shifts, plane.turns)]
        for layer in (old, new)
    )
    pairs = ((was, now) for was, now in zip_longest(*grids, fillvalue=blank) if was is not now)
    return _art_areas(game_map, _changed_cells(pairs), new.offset, tile_reach)


def _joined(areas: list[Rect]) -> list[Rect]:
    """Those that overlap become one, since each area is painted through all planes."""
    joined: list[Rect] = []
    for area in areas:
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
                areas = _joined(areas + _drawn_areas(game_map, before, after, tile_reach))
        elif isinstance(after, Layer) or before != after:
            return None
    return areas


def changed_areas(
    old: tuple[Project, Map], new: tuple[Project, Map], tile_reach: Rect, seen: Rect | None = None
) -> list[Rect] | None:
    """In map pixels; None if anything may look different. What rules draw outside `seen` may be left out."""
    if _project_marks(old[0]) != _project_marks(new[0]):
        return None
    project = new[0]
    old_map, game_map = (
        with_drawn_tiles(*each) if seen is None else drawn_in(*each, seen, tile_reach) for each in (old, new)
    )
    if art_source(old[0], old_map) != art_source(project, game_map):
        return None
    if _map_marks(old_map) != _map_marks(game_map):
        return None
    areas = changed_in_layers(game_map, old_map.art_layers(), game_map.art_layers(), tile_reach)
    if areas is None:
        return None
    if project.settings.mapping:  # a tile's shape, or a layer's offset, may bar cells beside its art
        areas = [area.widened(max(game_map.cell_size)) for area in areas]
    return _areas(game_map, old_map.overrides, game_map.overrides, ORIGIN, tile_reach) + areas
