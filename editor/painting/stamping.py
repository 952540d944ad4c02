"""Puts a stamp on a map: once, as a pattern, or scattered at random."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from editor.document.blocks import Cells, Mask, read_block, write_block
from editor.document.edits.copies import add_copies, ids_now_free, shifted, shifted_onto
from editor.document.edits.map_edits import (
    OVERHEAD,
    Thing,
    cells_of,
    new_layer,
    place_layer,
    unused_name,
    with_changes,
    write_layer,
)
from editor.document.edits.tileset_edits import usual_tile_size
from editor.painting import weighted_choice
from editor.painting.auto_layers import AutoLayer, LayerChoice, LayerChooser, require_open_layer, settle
from editor.painting.ground import overlay
from editor.painting.layer_roles import is_ground, is_objects, takes_paint
from editor.painting.regions import Region
from editor.painting.stamps import Plane, SourceLayer, Stamp
from editor.painting.surfaces import RefusedError, erase_tiles, open_layer, with_overrides
from editor.painting.tile_art import FULL_COVER
from editor.painting.value_planes import holds_values, layer_for_values, unflipped, value_set_of
from engine.model.cells import in_slot, unpack_tile
from engine.model.drawn_tiles import with_drawn_tiles
from engine.model.geometry import OrderedPair
from engine.model.ground import tile_in
from engine.model.limits import MAX_CELL_SIDE
from engine.model.maps import Depth, Layer, Map
from engine.model.objects import MapObject
from engine.model.project import Project
from engine.model.references import uses
from engine.scene.draw import Rect

Spread = Callable[[Cells], Cells]  # from one of a stamp's grids to the cells for a region's area
_FEW_CELLS = 256  # copying so many is quicker than making a view that needs no copy


def is_unpainted(game_map: Map) -> bool:
    """Such a map adopts the cell size of the first tileset that is painted on it."""
    return not game_map.objects and all(
        layer.cells.is_empty() and not layer.drawn for layer in game_map.tiles
    )


def with_slots_for(project: Project, game_map: Map, tilesets: Sequence[str]) -> Map:
    """Ready for tiles of these tilesets."""
    needed = [key for key in dict.fromkeys(tilesets) if key in project.tilesets]
    art = next((project.tilesets[key] for key in needed if not project.tilesets[key].holds_values), None)
    size = usual_tile_size(art) if art and game_map.id not in project.rule_maps else None
    is_other_size = size and size != game_map.cell_size and max(size) <= MAX_CELL_SIDE
    if is_other_size and is_unpainted(with_drawn_tiles(project, game_map)):
        game_map = game_map.evolve(cell_size=size)
    added = tuple(key for key in needed if key not in game_map.tilesets)
    return with_changes(game_map, tilesets=game_map.tilesets + added)


def repeat(area: Rect, origin: OrderedPair, cells: Cells) -> Cells:
    """As a pattern that starts at `origin`."""
    if cells.size == 1 and area.width * area.height <= _FEW_CELLS:
        return cells.repeat(area.height, 0).repeat(area.width, 1)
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
    ends = weighted_choice.shares([weights[cell] for cell in top[offered].tolist()])
    picks = offered[weighted_choice.choose(ends, weighted_choice.noise(area, seed))]
    return lambda cells: cells.take(picks)


def put_stamp(
    project: Project, game_map: Map, layer: LayerChoice, region: Region, stamp: Stamp, spread: Spread
) -> Map:
    """Its tiles and overrides. Raises RefusedError if a layer that it needs is locked or hidden."""
    ready = with_slots_for(project, game_map, stamp.used_tilesets)
    planes = stamp.for_slots(ready.tilesets).planes
    slotted = ready
    if any(holds_values(project, stamp)):
        ready, planes = _put_values(project, ready, layer, region, planes, spread)
    choice = settle(project, ready, layer, region) if planes else ""
    if isinstance(layer, AutoLayer) and isinstance(choice, str) and not _has_homes(ready, planes):
        choice = replace(layer, over_scenery=False)
    blocks: Iterable[_Block] = (_block_of(plane, region, spread) for plane in planes)
    painted = ready
    if isinstance(layer, AutoLayer) and (overhead := _overhead_tiles(project, ready, planes)):
        cells, mask, _ = _block_of(planes[0], region, spread)
        above = mask & np.isin(cells, overhead)
        painted = _put_overhead(ready, region.area, cells, above)
        blocks = [_Block(cells, mask & ~above, None)]
    if isinstance(choice, str):
        painted = _put_on_layers(painted, choice, region.area, blocks)
    else:
        painted = _put_seen(project, painted, choice, region.area, list(blocks))
    if stamp.ground is not None:
        block = overlay(read_block(painted.overrides, region.area), spread(stamp.ground))
        painted = with_overrides(painted, write_block(painted.overrides, region.area, block, region.mask))
    return game_map if painted is slotted else painted


class _Block(NamedTuple):
    """One plane of a stamp, spread over a region's area."""

    cells: Cells
    mask: Mask
    home: SourceLayer | None


def _block_of(plane: Plane, region: Region, spread: Spread) -> _Block:
    cells = spread(plane.cells)
    return _Block(cells, region.mask if plane.cells.all() else region.mask & (cells != 0), plane.home)


def _put_values(
    project: Project,
    game_map: Map,
    layer: LayerChoice,
    region: Region,
    planes: Sequence[Plane],
    spread: Spread,
) -> tuple[Map, tuple[Plane, ...]]:
    """Also returns the other planes, which hold tiles."""
    others = []
    for plane in planes:
        if key := value_set_of(project, game_map.tilesets, plane):
            wanted = (
                (plane.home.id, plane.home.name) if plane.home else (layer,) if isinstance(layer, str) else ()
            )
            game_map, home = layer_for_values(project, game_map, key, wanted)
            cells, mask, _ = _block_of(Plane(unflipped(plane.cells)), region, spread)
            game_map = write_layer(game_map, open_layer(game_map, home.id), region.area, cells, mask)
        else:
            others.append(plane)
    return game_map, tuple(others)


def _overhead_tiles(project: Project, game_map: Map, planes: Sequence[Plane]) -> list[int]:
    """Those of a stamp from the palette that belong above the actors."""
    if len(planes) != 1 or planes[0].home:
        return []
    tilesets = filter(None, map(project.tilesets.get, game_map.tilesets))
    if not any(tileset.has_overhead_tiles for tileset in tilesets):
        return []
    cells = np.unique(planes[0].cells).tolist()
    return [cell for cell in cells if cell and tile_in(project, game_map, cell)[0].overhead]


def _put_overhead(game_map: Map, area: Rect, cells: Cells, where: Mask) -> Map:
    """On the topmost layer above the actors, which a map that has none gets."""
    if not where.any():
        return game_map
    layer = next((each for each in reversed(game_map.tiles) if each.depth is Depth.ABOVE_ACTORS), None)
    if layer is None:
        layer = new_layer(unused_name(OVERHEAD, game_map.tiles), *game_map.size, Depth.ABOVE_ACTORS)
        game_map = place_layer(game_map, layer, len(game_map.tiles))
    return write_layer(game_map, open_layer(game_map, layer.id), area, cells, where)


def _has_homes(game_map: Map, planes: Sequence[Plane]) -> bool:
    layers = {(layer.name, layer.depth) for layer in game_map.tiles}
    return all(home is None or (home.name, home.depth) in layers for _, home in planes)


def _put_on_layers(game_map: Map, layer_id: str, area: Rect, blocks: Iterable[_Block]) -> Map:
    taken: list[str] = []
    for cells, mask, home in blocks:
        layer = game_map.layer(layer_id)
        if home:
            game_map, layer = _layer_for(game_map, home, taken)
        layer = open_layer(game_map, layer.id if layer else None)
        if layer.values:
            raise RefusedError(f"The layer “{layer.name}” holds values. Choose another one for tiles.")
        taken.append(layer.id)
        game_map = write_layer(game_map, layer, area, cells, mask)
    return game_map


def _put_seen(project: Project, game_map: Map, choice: AutoLayer, area: Rect, blocks: list[_Block]) -> Map:
    """Each tile goes on its own layer if it is seen there, and else where it would go from the palette."""
    require_open_layer(game_map)
    if blocks[0].home is None:
        chooser = LayerChooser(project, game_map, area, choice)
        chooser.lay(blocks[0].cells, blocks[0].mask)
        return chooser.map
    homes: list[Layer] = []
    for _, _, home in blocks:
        assert home
        used = {layer.id for layer in homes}
        unfit = [
            each.id for each in game_map.tiles_in_effect if each.id in used or not _can_stand_for(each, home)
        ]
        game_map, layer = _layer_for(game_map, home, unfit)
        homes.append(layer)
    before, taken = game_map, {layer.id for layer in homes}
    for block, layer in zip(blocks, homes, strict=True):  # what the stamp replaces hides nothing of it
        game_map = erase_tiles(game_map, [layer], Region(area, block.mask))
    for (cells, mask, _), layer in zip(blocks, homes, strict=True):
        chooser = LayerChooser(project, game_map, area, choice)
        # Shadows, notes and the like would be something else on another layer.
        hidden = mask & (takes_paint(layer) and chooser.hidden_on(layer))
        solid = hidden & is_ground(layer) & (chooser.stack.art.cover(cells) == FULL_COVER)
        chooser.write(layer, cells, mask & ~hidden)
        chooser.lay_ground(cells, solid, taken)
        chooser.lay_objects(cells, hidden & ~solid, taken)
        taken |= {each.id for each in chooser.map.tiles if each is not game_map.layer(each.id)}
        game_map = chooser.map
    return before if game_map == before else game_map


def _can_stand_for(layer: Layer, home: SourceLayer) -> bool:
    """Whether its tiles would show there as they did. Objects may also lie among the actors."""
    among = is_objects(layer) and layer.depth is Depth.AMONG_ACTORS
    alike = (layer.in_game, layer.opacity, layer.offset) == (home.in_game, home.opacity, home.offset)
    is_open = not layer.locked and (layer.visible or not layer.in_game)
    return is_open and (layer.id == home.id or (alike and (layer.depth is home.depth or among)))


def put_things(project: Project, game_map: Map, region: Region, stamp: Stamp, corner: OrderedPair) -> Map:
    """Those of the stamp's things that fall in the region, once. None that is needed may fall outside."""
    within_stamp = region.moved(-corner.x, -corner.y)

    def falls_inside(thing: Thing) -> bool:
        if not isinstance(thing, MapObject):
            return any(cell in within_stamp for cell in cells_of(thing))
        # After a turn, its corner may lie on the stamp's far edge.
        x, y = (min(max(0, at), side - 1) for at, side in zip(thing.position, stamp.size, strict=True))
        return OrderedPair(x, y) in within_stamp

    kept = list(filter(falls_inside, stamp.things))
    needed = {use.target for thing in kept for use in uses(thing)}
    for thing in stamp.things:
        if thing.id in needed and thing not in kept:
            raise RefusedError(f"“{thing.label}” would fall off the map or the selection. Move further in.")
    things = [
        shifted(thing, *corner) if isinstance(thing, MapObject) else shifted_onto(game_map, thing, *corner)
        for thing in kept
    ]
    if not things:
        return game_map
    kept_ids = ids_now_free(project.put(game_map), things) if stamp.was_cut else ()
    return add_copies(game_map, things, kept_ids, stamp.object_layers)


def _layer_for(game_map: Map, home: SourceLayer, taken: list[str]) -> tuple[Map, Layer]:
    """A map that lacks the layer gets it, above those of its depth. Ground stays under the objects."""
    free = [layer for layer in game_map.tiles if layer.id not in taken and not layer.values]
    named = [layer for layer in free if layer.name.casefold() == home.name.casefold()]
    if fitting := named or [layer for layer in free if layer.id == home.id]:
        return game_map, min(fitting, key=lambda layer: layer.id != home.id)
    layer, order = new_layer(home.name, game_map.width, game_map.height), list(Depth).index
    layer = layer.evolve(**home._replace(id=layer.id)._asdict())
    under = [
        number
        for number, other in enumerate(game_map.tiles, 1)
        if order(other.depth) <= order(home.depth) and not (is_ground(layer) and is_objects(other))
    ]
    return place_layer(game_map, layer, max(under, default=0)), layer
