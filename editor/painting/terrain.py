"""Paints terrain and fits the edges around it.

Nothing is stored but tiles. The terrain is read back from them, and new tiles follow from that alone.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from editor.document.blocks import Cells, Mask, read_block, write_block
from editor.document.caches import by_equality
from editor.document.edits.map_edits import with_cells
from editor.painting.auto_layers import AutoLayer, LayerChooser, require_open_layer
from editor.painting.cell_table import CellTable
from editor.painting.layer_stack import NO_LAYER, any_layer
from editor.painting.plain_ground import PlainGround
from editor.painting.regions import Region, grown
from editor.painting.stamping import with_slots_for
from editor.painting.surfaces import RefusedError, open_layer
from editor.painting.surroundings import Surroundings
from editor.painting.terrain_sets import Terrain, TileFitter, fittings_of
from editor.painting.tile_art import art_of
from engine.model.cells import SLOT_SHIFT, unpack_tile
from engine.model.geometry import Compass
from engine.model.grid import Grid
from engine.model.maps import Layer, Map
from engine.model.project import Project
from engine.model.tiles import AROUND
from engine.scene.draw import Rect
from engine.scene.placement import Tilesets, tilesets_of

_MOST_RINGS = 3  # of terrains that are put between two that never meet
REACH = 3 + _MOST_RINGS  # cells around a stroke that painting it may read or change
_GROUP_BITS = 16
_GROUP = (1 << _GROUP_BITS) - 1


class _SetOnMap(NamedTuple):
    """A terrain set as one map has it."""

    slot: int
    set_index: int
    fitter: TileFitter

    def tiles(self, groups: Cells, area: Rect) -> Cells:
        tiles = self.fitter.tiles(groups, area) | np.uint32(self.slot << SLOT_SHIFT)
        return np.where(groups != 0, tiles, groups)


class _Reader:
    """Tells of a map's cells which terrain they are."""

    def __init__(self, tilesets: Tilesets) -> None:
        self.sets = [
            _SetOnMap(slot, index, fitter)
            for slot, tileset in enumerate(tilesets, 1)
            if tileset
            for index, fitter in enumerate(fittings_of(tileset))
        ]
        # Owners are numbered from 1 through all sets.
        self.owners = [(each, n) for each in self.sets for n, _ in enumerate(each.fitter.set.kinds, 1)]
        self.read = CellTable(self._owner_and_group)
        self._corners: dict[_SetOnMap, CellTable] = {}

    def _owner_and_group(self, cell: int) -> int:
        slot, place, flip = unpack_tile(cell)
        for each in self.sets:
            group = each.slot == slot and each.fitter.group_at.get(place)
            if group and (kind := each.fitter.kind_of(group)):
                return self.owners.index((each, kind)) + 1 << _GROUP_BITS | (0 if flip else group)
        return 0

    def corners(self, each: _SetOnMap) -> CellTable:
        """A byte for each corner, clockwise from the top right; 0 for the background and other tiles."""

        def packed(cell: int) -> int:
            slot, place, flip = unpack_tile(cell)
            group = each.fitter.group_at.get(place, 0) if slot == each.slot else 0
            kinds, turned = each.fitter.marks[group].around, [0] * 8
            for side in filter(lambda side: side.diagonal, Compass):
                turned[AROUND.index(flip.turn(side).offset)] = kinds[AROUND.index(side.offset)]
            return int.from_bytes(bytes(k * (k != each.fitter.background) for k in turned[1::2]), "little")

        if each not in self._corners:
            self._corners[each] = CellTable(packed)
        return self._corners[each]


_reader_for = by_equality(_Reader)


def _reader(project: Project, game_map: Map) -> _Reader:
    return _reader_for(tilesets_of(project, game_map))


def terrain_of(project: Project, game_map: Map, cell: int) -> Terrain | None:
    """The terrain that a cell's tile belongs to, if any."""
    reader = _reader(project, game_map)
    owner = int(reader.read(np.array([cell], np.uint32))[0]) >> _GROUP_BITS
    if not owner:
        return None
    each, kind = reader.owners[owner - 1]
    return Terrain(game_map.tilesets[each.slot - 1], each.set_index, kind)


def as_terrains(project: Project, game_map: Map, cells: Cells) -> Cells:
    """Values in which all tiles of one terrain are equal, edges and variants included."""
    owners = _reader(project, game_map).read(cells) >> _GROUP_BITS
    return np.where(owners != 0, owners, cells)


def is_of_set(project: Project, game_map: Map, terrain: Terrain, cells: Cells) -> Mask:
    """Which cells hold a tile of this terrain, or of another in its set. The map has its tileset."""
    reader = _reader(project, game_map)
    key = game_map.tilesets.index(terrain.tileset_id) + 1, terrain.set_index
    in_set = [False, *((each.slot, each.set_index) == key for each, _ in reader.owners)]
    return np.array(in_set).take(reader.read(cells) >> _GROUP_BITS)


def paint_terrain(
    project: Project, game_map: Map, layer_id: str, region: Region, terrain: Terrain, erase: bool = False
) -> Map:
    """With `erase`, the cells are emptied and the terrain around them gets its edges.

    A cell that loses its edge gets the plain ground back, which is no tile for a see-through terrain.
    """
    layer = open_layer(game_map, layer_id)
    ready = with_slots_for(project, game_map, [terrain.tileset_id])
    reader, slot = _reader(project, ready), ready.tilesets.index(terrain.tileset_id) + 1
    own = next(each for each in reader.sets if (each.slot, each.set_index) == (slot, terrain.set_index))
    if not (erase or own.fitter.has_tile_for(terrain.kind)):
        raise RefusedError("No tile is marked as this terrain yet. Use Tileset › Mark up terrains.")
    around_it = Surroundings(game_map, region.area, REACH)
    area, old, painted = around_it.area, around_it.read(layer.cells), around_it.mask(region)
    if own.fitter.by_corners and not (erase and own.fitter.background):
        around = old[~painted]
        plain = PlainGround(art_of(project, ready), own.fitter, slot, around, reader.read(around) == 0)
        cells = _paint_corners(reader, own, area, old, painted, 0 if erase else terrain.kind, plain)
        cells = _fit_edges(reader, area, old, cells, cells != old, None)
    else:
        owner = 0 if erase else reader.owners.index((own, terrain.kind)) + 1
        cells = _fit_edges(reader, area, old, np.where(painted, np.uint32(0), old), painted, owner)
    grid = around_it.write(layer.cells, cells)
    return game_map if grid is layer.cells else with_cells(ready, layer, grid)


def paint_seen_terrain(
    project: Project, game_map: Map, choice: AutoLayer, region: Region, terrain: Terrain, erase: bool
) -> Map:
    """`paint_terrain` on the tiles that are seen, on any layer. One that is refitted stays on its layer."""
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


def with_fitted_edges(
    project: Project, game_map: Map, area: Rect, old: Cells, cells: Cells, where: Mask
) -> Cells:
    """`cells` have replaced `old`. Terrains on and beside the cells of `where` get the edges that fit."""
    reader = _reader(project, game_map)
    return _fit_edges(reader, area, np.where(where, old, cells), cells, where, None)


def _fit_edges(
    reader: _Reader, area: Rect, old: Cells, cells: Cells, painted: Mask, owner: int | None
) -> Cells:
    """Gives the painted cells to `owner`, and to them and their neighbours the tiles that fit."""
    read = reader.read(old)
    owners_before = (read >> _GROUP_BITS).astype(np.uint16)
    owners = owners_before.copy()
    owners[painted] = reader.read(cells[painted]) >> _GROUP_BITS if owner is None else owner
    near = grown(painted)
    for number in (np.flatnonzero(np.bincount(owners[near])[1:]) + 1).tolist():
        each, _ = reader.owners[number - 1]
        if each.fitter.by_corners:
            continue
        mine = near & (owners == number)
        groups = _fitting_groups(reader, number, owners, mine)
        # A neighbour that fits already stays, so that a variant placed by hand is kept.
        due = mine & (painted | (groups != read & _GROUP))
        if number != owner:  # so does any tile of another terrain, unless the stroke changes what fits there
            due &= groups != _fitting_groups(reader, number, owners_before, mine)
        cells = np.where(due, each.tiles(groups, area), cells)
    return cells


def _fitting_groups(reader: _Reader, number: int, owners: NDArray[np.uint16], where: Mask) -> Cells:
    """The group of the owner with this number that fits each of these cells; 0 for the other cells."""
    each, kind = reader.owners[number - 1]
    height, width = owners.shape
    # Off the map a terrain goes on as it is at the edge.
    beyond = owners.take(np.arange(-1, height + 1), 0, mode="clip")
    beyond = beyond.take(np.arange(-1, width + 1), 1, mode="clip")
    joining = (kind, *each.fitter.set.kinds[kind - 1].joins)
    kinds = [0, *(found if other is each else 0 for other, found in reader.owners)]
    alike = np.array([found in joining for found in kinds], np.uint8).take(beyond)
    others = np.array([found * (found not in joining) for found in kinds], np.uint8).take(beyond)
    shapes, outside = np.zeros(owners.shape, np.uint8), np.zeros(owners.shape, np.uint8)
    for bit, (dx, dy) in enumerate(AROUND):
        beside = slice(1 + dy, 1 + dy + height), slice(1 + dx, 1 + dx + width)
        shapes |= alike[beside] << bit
        np.maximum(outside, others[beside], out=outside)
    groups = np.zeros(owners.shape, np.uint32)
    keys = outside[where].astype(np.uint32) << 8 | shapes[where] | kind << 16
    groups[where] = each.fitter.groups(keys.astype(np.uint32, copy=False))
    return groups


def _paint_corners(
    reader: _Reader, own: _SetOnMap, area: Rect, cells: Cells, painted: Mask, kind: int, plain: PlainGround
) -> Cells:
    """Kind 0 erases. Around the stroke, only the set's own tiles and plain ground get other tiles."""
    fitter, claimed = own.fitter, reader.corners(own)(cells)
    wanted, near = _wanted_corners(fitter, claimed, painted, kind)
    groups = np.zeros(cells.shape, np.uint32)
    groups[near] = fitter.groups(wanted[near])
    read, around = reader.read(cells), near & ~painted
    ours = np.array([False, *(each is own for each, _ in reader.owners)]).take(read >> _GROUP_BITS)
    corners = wanted.view(np.uint8)
    to_claim = (corners * (corners != fitter.background)).view(np.uint32)
    refitted = around & ours & (groups != read & _GROUP) & (claimed != to_claim)
    edged = around & (read == 0) & (to_claim != 0) & (groups != 0)
    edged[edged] = plain.includes(cells[edged])
    fitted = np.where(painted | refitted | edged, own.tiles(groups, area), cells)
    if (bare := refitted & (groups == 0)).any():
        ground = plain.cell(erasing=kind == 0)
        fitted[bare] = cells[bare] if ground is None else ground
    return fitted


def _wanted_corners(fitter: TileFitter, claimed: Cells, painted: Mask, kind: int) -> tuple[Cells, Mask]:
    """A byte for each corner of each cell after the stroke, and the cells at the points that it sets."""
    height, width = claimed.shape
    at_corner = [(slice(y, y + height), slice(x, x + width)) for x, y in ((1, 0), (1, 1), (0, 1), (0, 0))]
    points, held = np.zeros((height + 1, width + 1), np.uint8), np.zeros((height + 1, width + 1), np.bool_)
    for number, corner in enumerate(at_corner):
        np.maximum(points[corner], (claimed >> 8 * number).astype(np.uint8), out=points[corner])
        held[corner] |= painted
    points[points == 0] = fitter.background
    before, ring = points.copy(), held
    points[held] = kind
    for steps in _steps_between(fitter, kind):
        ring = grown(ring)
        points[ring] = steps.take(points[ring])
    changed = held | (points != before)
    wanted, near = np.zeros(claimed.shape, np.uint32), np.zeros(claimed.shape, np.bool_)
    for number, corner in enumerate(at_corner):
        wanted |= points[corner].astype(np.uint32) << 8 * number
        near |= changed[corner]
    return wanted, near


def _steps_between(fitter: TileFitter, kind: int) -> list[NDArray[np.uint8]]:
    """For each ring around a stroke, what each kind must become there so that only kinds that meet touch."""
    routes, frontier = {kind: [kind]}, [kind]
    for reached in frontier:
        for other in sorted(fitter.meetings.get(reached, set()) - routes.keys()):
            routes[other] = [*routes[reached], other]
            frontier.append(other)
    rings = []
    for ring in range(1, min(_MOST_RINGS + 1, max(map(len, routes.values())) - 1)):
        rings.append(np.arange(256, dtype=np.uint8))
        for other, route in routes.items():
            rings[-1][other] = route[min(ring, len(route) - 1)]
    return rings
