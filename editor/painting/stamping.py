"""Puts a stamp on a map: once, as a pattern, or scattered at random."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from editor.document.blocks import Cells, read_block, write_block
from editor.document.edits.copies import add_copies, ids_now_free, shifted_onto
from editor.document.edits.map_edits import new_layer, place_layer, with_cells
from editor.document.edits.tileset_edits import usual_tile_size
from editor.painting import chance
from editor.painting.ground import overlay
from editor.painting.regions import Region
from editor.painting.stamps import Home, Stamp
from editor.painting.surfaces import RefusedError, open_layer, with_overrides
from engine.model.cells import in_slot, unpack_tile
from engine.model.geometry import OrderedPair
from engine.model.limits import MAX_CELL_SIDE
from engine.model.maps import Depth, Layer, Map
from engine.model.project import Project
from engine.model.references import uses
from engine.scene.draw import Rect

Spread = Callable[[Cells], Cells]  # from one of a stamp's grids to the cells for a region's area


def is_unpainted(game_map: Map) -> bool:
    """Such a map adopts the cell size of the first tileset that is painted on it."""
    return all(layer.cells.is_empty() for layer in game_map.tiles)


def with_slots_for(project: Project, game_map: Map, tilesets: Sequence[str]) -> Map:
    """Ready for tiles of these tilesets."""
    needed = [key for key in dict.fromkeys(tilesets) if key in project.tilesets]
    size = usual_tile_size(project.tilesets[needed[0]]) if needed else None
    if size and size != game_map.cell_size and max(size) <= MAX_CELL_SIDE and is_unpainted(game_map):
        game_map = game_map.evolve(cell_size=size)
    added = tuple(key for key in needed if key not in game_map.tilesets)
    return game_map.evolve(tilesets=game_map.tilesets + added) if added else game_map


def repeat(area: Rect, origin: OrderedPair, cells: Cells) -> Cells:
    """As a pattern that starts at `origin`."""
    if cells.size == 1:
        return np.broadcast_to(cells, (area.height, area.width))
    rows = (np.arange(area.y, area.bottom) - origin.y) % len(cells)
    pattern: Cells = cells.take(rows, 0).take((np.arange(area.x, area.right) - origin.x) % cells.shape[1], 1)
    return pattern


def scatter(project: Project, stamp: Stamp, area: Rect, seed: int) -> Spread:
    """Each cell gets one of the stamp's, by the weight of its topmost tile."""
    top = np.zeros(stamp.size.x * stamp.size.y, np.uint32)
    for plane in stamp.planes:
        top = np.where(plane.cells.ravel() != 0, plane.cells.ravel(), top)
    offered = np.flatnonzero(np.any(stamp.grids() or [top], axis=0))
    if not len(offered):
        return partial(repeat, area, OrderedPair(0, 0))

    def weight(cell: int) -> float:
        slot, place, _ = unpack_tile(cell)
        tileset = project.tilesets.get(in_slot(stamp.tilesets, slot) or "")
        return tileset.stored(place).weight if tileset else 1

    weights = {cell: weight(cell) for cell in (0, *stamp.tiles)}
    ends = chance.shares([weights[cell] for cell in top[offered].tolist()])
    picks = offered[chance.choose(ends, chance.noise(area, seed))]
    return lambda cells: cells.take(picks)


def put_stamp(
    project: Project, game_map: Map, layer_id: str, region: Region, stamp: Stamp, spread: Spread
) -> Map:
    """Its tiles and overrides. Raises RefusedError if a layer that it needs is locked or hidden."""
    painted = ready = with_slots_for(project, game_map, stamp.used_tilesets)
    taken: list[str] = []
    for cells, home in stamp.for_slots(ready.tilesets).planes:
        painted, layer = _layer_for(painted, home, taken) if home else (painted, painted.layer(layer_id))
        layer, block = open_layer(layer), spread(cells)
        taken.append(layer.id)
        mask = region.mask if cells.all() else region.mask & (block != 0)
        painted = with_cells(painted, layer, write_block(layer.cells, region.area, block, mask))
    if stamp.ground is not None:
        block = overlay(read_block(painted.overrides, region.area), spread(stamp.ground))
        painted = with_overrides(painted, write_block(painted.overrides, region.area, block, region.mask))
    return game_map if painted is ready else painted


def put_things(project: Project, game_map: Map, region: Region, stamp: Stamp, corner: OrderedPair) -> Map:
    """Those of the stamp's things that fall in the region, once. None that is needed may fall outside."""
    inside = [(t.position.x + corner.x, t.position.y + corner.y) for t in stamp.things]
    kept = [thing for thing, cell in zip(stamp.things, inside, strict=True) if OrderedPair(*cell) in region]
    needed = {use.target for thing in kept for use in uses(thing)}
    for thing in stamp.things:
        if thing.id in needed and thing not in kept:
            raise RefusedError(f"“{thing.label}” would fall off the map or the selection. Move further in.")
    things = [shifted_onto(game_map, thing, *corner) for thing in kept]
    if not things:
        return game_map
    return add_copies(game_map, things, ids_now_free(project.put(game_map), things) if stamp.was_cut else ())


def _layer_for(game_map: Map, home: Home, taken: list[str]) -> tuple[Map, Layer]:
    """A map that lacks the layer gets it, above those of its depth."""
    free = [layer for layer in game_map.tiles if layer.id not in taken]
    named = (layer for layer in free if layer.name.casefold() == home.name.casefold())
    if found := min(named, key=lambda layer: layer.id != home.id, default=None) or next(
        (layer for layer in free if layer.id == home.id), None
    ):
        return game_map, found
    layer, order = new_layer(home.name, game_map.width, game_map.height, home.depth), list(Depth).index
    under = [n for n, other in enumerate(game_map.tiles, 1) if order(other.depth) <= order(home.depth)]
    return place_layer(game_map, layer, max(under, default=0)), layer
