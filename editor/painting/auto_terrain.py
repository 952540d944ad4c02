"""Paints a terrain across layers: it reads the tiles that are seen, whichever layer each lies on."""

import numpy as np

from editor.document.blocks import read_block, write_block
from editor.painting.auto_layers import AutoLayer, LayerChooser, require_open_layer
from editor.painting.layer_stack import NO_LAYER, any_layer
from editor.painting.regions import Region
from editor.painting.stamping import with_slots_for
from editor.painting.surroundings import Surroundings
from editor.painting.terrain import REACH, is_of_set, paint_terrain
from editor.painting.terrain_sets import Terrain
from engine.model.grid import Grid
from engine.model.maps import Layer, Map
from engine.model.project import Project


def paint_seen_terrain(
    project: Project, game_map: Map, choice: AutoLayer, region: Region, terrain: Terrain, erase: bool
) -> Map:
    """As `paint_terrain` does on one layer. A tile that is fitted again stays on its layer."""
    require_open_layer(game_map)
    ready = with_slots_for(project, game_map, [terrain.tileset_id])
    area = Surroundings(game_map, region.area, REACH).bounds
    chooser = LayerChooser(project, ready, area, choice)
    painted = region.over(area)
    stack, sources = chooser.stack, chooser.sources()
    if choice.see_through:
        own = stack.top(any_layer, lambda cells: is_of_set(project, ready, terrain, cells))
        sources = np.where((own != NO_LAYER) & (own >= chooser.floor), own, sources)
    old = stack.tiles_at(sources)
    flat = Layer(id="flat", name="", cells=write_block(Grid.empty(*game_map.size), area, old))
    flat_map = paint_terrain(project, ready.swap(tiles=(flat,)), flat.id, region, terrain, erase)
    new = read_block(flat_map.tiles[0].cells, area)
    if erase and not choice.see_through:
        # All of it, or the next move of the stroke would erase what this one has laid bare.
        chooser.erase_ground(painted)
    elif not choice.see_through:
        chooser.clear_details(painted)
    for layer, cells in stack.by_layer(sources, new != old):
        if layer and stack.takes_paint(layer):
            chooser.write(layer, new, cells)
        elif choice.see_through:
            chooser.lay_objects(new, cells & (new != 0))
        else:
            chooser.lay_ground(new, cells & (new != 0))
    return game_map if chooser.map is ready else chooser.map
