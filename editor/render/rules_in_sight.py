"""Has rules draw what a picture shows and no more, so that a large map never holds up the window."""

import time

from engine.model.chunk_sets import NO_CELLS
from engine.model.drawn_tiles import has_rule_layers, undrawn_part, with_drawn_tiles
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.draw import Rect
from engine.scene.loose_tiles import loose_margin
from engine.scene.projection import cells_under

_SECONDS_A_STEP = 0.03


def cells_showing_in(game_map: Map, area: Rect, tile_reach: Rect) -> Rect:
    """All whose drawn tiles may show in an area of map pixels. Some may lie off the map."""
    side = max(game_map.cell_size)
    layers = (layer for layer in game_map.tiles_in_effect if layer.rules)
    moved = (max(map(abs, each.offset)) + loose_margin(each, game_map.cell_size) * side for each in layers)
    overhang = max(-tile_reach.x, -tile_reach.y, tile_reach.right, tile_reach.bottom)
    return cells_under(game_map, area.widened(max(moved, default=0) + overhang))


def drawn_in(project: Project, game_map: Map, area: Rect, tile_reach: Rect) -> Map:
    """The map `with_drawn_tiles`, right at least in an area of map pixels."""
    if not has_rule_layers(project, game_map):
        return game_map
    return with_drawn_tiles(project, game_map, cells_showing_in(game_map, area, tile_reach))


def drawn_so_far(project: Project, game_map: Map) -> Map:
    """The map `with_drawn_tiles`, as far as they have been asked for."""
    return with_drawn_tiles(project, game_map, NO_CELLS)


def draw_on(project: Project, game_map: Map, area: Rect, tile_reach: Rect) -> bool:
    """Draws for a moment what is missing in an area of map pixels. False if nothing was."""
    if not has_rule_layers(project, game_map):
        return False
    cells, deadline = cells_showing_in(game_map, area, tile_reach), time.monotonic() + _SECONDS_A_STEP
    has_drawn = False
    while part := undrawn_part(project, game_map, cells):
        with_drawn_tiles(project, game_map, part)
        has_drawn = True
        if time.monotonic() > deadline:
            break
    return has_drawn
