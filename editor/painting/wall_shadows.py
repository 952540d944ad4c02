"""Walls and roofs of A3 and A4 sheets shade the ground to their right, as they are painted."""

import numpy as np

from editor.document.blocks import Mask
from editor.document.edits.map_edits import with_cells
from editor.document.edits.shadows import LEFT_HALF, SHADOWS, TILESET_ID
from editor.painting.regions import Region
from editor.painting.stamping import with_slots_for
from editor.painting.surroundings import Surroundings
from engine.model.cells import MAX_SLOTS, SLOT_SHIFT, pack_tile
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.placement import tilesets_of

_REACH = 2


def _walls(project: Project, game_map: Map, around: Surroundings) -> Mask:
    is_wall = np.zeros(MAX_SLOTS + 1, bool)
    for slot, tileset in enumerate(tilesets_of(project, game_map), 1):
        is_wall[slot] = bool(tileset and tileset.autotiles and tileset.autotiles.layout in ("A3", "A4"))
    walls = np.zeros((around.area.height, around.area.width), bool)
    for layer in game_map.layers_underfoot():
        walls |= is_wall[around.read(layer.cells) >> SLOT_SHIFT & MAX_SLOTS]
    return walls


def _shaded(walls: Mask) -> Mask:
    """The open cells that have wall on their left and above that."""
    shaded = np.zeros_like(walls)
    shaded[1:, 1:] = walls[1:, :-1] & walls[:-1, :-1] & ~walls[1:, 1:]
    return shaded


def with_wall_shadows(project: Project, before: Map, after: Map, region: Region) -> Map:
    """`after`, with the shadows that painting the region has made or undone. All others stay as they are.

    It takes a layer of shadows that is neither locked nor hidden.
    """
    layer = next((each for each in after.tiles_in_effect if each.name == SHADOWS), None)
    if (
        after is before
        or layer is None
        or layer.locked
        or not layer.visible
        or TILESET_ID not in project.tilesets
    ):
        return after
    around = Surroundings(after, region.area, _REACH)
    old, new = _walls(project, before, around), _walls(project, after, around)
    is_due, was_due = _shaded(new), _shaded(old)
    gained, lost = is_due & ~was_due, (was_due & ~is_due) | (new & ~old)
    if not (gained.any() or lost.any()):
        return after
    after = with_slots_for(project, after, [TILESET_ID])
    shadow = np.uint32(pack_tile(after.tilesets.index(TILESET_ID) + 1, LEFT_HALF))
    cells = around.read(layer.cells)
    cells = np.where(lost & (cells == shadow), np.uint32(0), np.where(gained & (cells == 0), shadow, cells))
    return with_cells(after, layer, around.write(layer.cells, cells))
