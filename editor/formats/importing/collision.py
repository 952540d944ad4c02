"""Turns collision layers, objects and tile shapes into passability and blocked edges."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress

import numpy as np

from editor.document.blocks import Cells, Mask, read_whole, whole, window, write_whole
from editor.formats.importing.outlines import Blocked, Outline, blocked_by, outline_of
from editor.formats.importing.staged import DraftTileset
from editor.media.assets import art_of_tiles
from editor.painting.cell_table import CellTable
from editor.painting.ground import GroundReader, overlay
from engine.model.cells import EDGES_BITS, EDGES_SHIFT, HAS_PASSABILITY, pack_override, unpack_tile
from engine.model.free_shapes import PIXEL, FreeShape
from engine.model.geometry import STRAIGHT, Compass, Edges, Flip, OrderedPair
from engine.model.ground import tile_in
from engine.model.limits import SOLID
from engine.model.maps import Depth, Layer, Map
from engine.model.project import Project
from engine.model.tiles import MapTile
from engine.scene.draw import Rect
from engine.scene.objects import as_placed, to_map
from engine.scene.placement import place_cell, tilesets_of
from engine.scene.projection import Spot, cell_holding

_SOLID = pack_override(SOLID)
_ANYWHERE = Rect(-512, -512, 1024, 1024)


def tile_with_shapes(tile: MapTile, size: OrderedPair, shapes: Sequence[FreeShape]) -> MapTile:
    """What the shapes do to a cell that the tile fills exactly. A passability that it has, it keeps."""
    obstacles = Obstacles(3, 3)
    for shape in shapes:
        corners, closed = outline_of(shape, PIXEL)
        obstacles.add(Outline([(x + size.x, y + size.y) for x, y in corners], closed), size)
    if obstacles.solid[1, 1]:
        return tile if tile.passability is not None else tile.evolve(passability=SOLID)
    crossed = obstacles.south[0, 1], obstacles.east[1, 1], obstacles.south[1, 1], obstacles.east[1, 0]
    return tile.evolve(edges=tile.edges | Edges(sum(map(Edges.fence, compress(STRAIGHT, crossed)))))


class Obstacles:
    """Gathers what shapes block on one map."""

    def __init__(self, width: int, height: int) -> None:
        self._area = Rect(0, 0, width, height)
        self.solid, self.east, self.south = (np.zeros((height, width), np.bool_) for _ in range(3))

    def add(self, shape: Outline, cell_size: OrderedPair) -> None:
        if blocked := blocked_by(shape, cell_size, self._area):
            for mine, new in zip((self.solid, self.east, self.south), blocked[1:], strict=True):
                mine[window(blocked.area, self._area)] |= new

    def repeat(self, blocked: Blocked, at: Mask) -> None:
        """`blocked` is relative to a cell; it is added at each cell of the mask."""
        rows, columns = np.nonzero(at)
        for mine, new in zip((self.solid, self.east, self.south), blocked[1:], strict=True):
            for dy, dx in np.argwhere(new).tolist():
                ys, xs = rows + dy + blocked.area.y, columns + dx + blocked.area.x
                inside = (ys >= 0) & (ys < self._area.height) & (xs >= 0) & (xs < self._area.width)
                mine[ys[inside], xs[inside]] = True

    def onto(self, project: Project, game_map: Map) -> Map:
        """A side is marked only between two cells that can be stood on, and on both, so that it shows."""
        if not (self.solid.any() or self.east.any() or self.south.any()):
            return game_map
        game_map = overlaid(game_map, self.solid * np.uint32(_SOLID))
        ground = GroundReader().read(project, game_map, self._area)
        is_open = (ground != 0) & (ground & 0xFF != SOLID)
        marks = np.zeros(ground.shape, np.uint32)
        for crossed, side, near, far in (
            (self.east, Compass.EAST, np.s_[:, :-1], np.s_[:, 1:]),
            (self.south, Compass.SOUTH, np.s_[:-1], np.s_[1:]),
        ):
            fenced = crossed[near] & is_open[near] & is_open[far]
            marks[near] |= fenced * np.uint32(Edges.fence(side) << EDGES_SHIFT)
            marks[far] |= fenced * np.uint32(Edges.fence(side.opposite) << EDGES_SHIFT)
        return overlaid(game_map, (marks != 0) * (marks | ground & np.uint32(EDGES_BITS)))


def overlaid(game_map: Map, stated: Cells) -> Map:
    """With what these override cells state in place of what the map's do."""
    grid = game_map.overrides
    return game_map.evolve(overrides=write_whole(grid, overlay(read_whole(grid), stated)))


def layer_as_overrides(project: Project, game_map: Map, layer: Layer) -> Cells:
    """Any tile blocks, unless it states something else itself.

    Some games mark open ground with a clear tile, so one counts as open if the layer also has visible tiles.
    """
    cells = read_whole(layer.cells)
    tiles = {cell: tile_in(project, game_map, cell) for cell in np.unique(cells[cells != 0]).tolist()}
    drawn = art_of_tiles(project, (tile for tile, _ in tiles.values() if tile.art_resolution))
    clear_tiles = {id(tile) for tile, pixels in drawn if not pixels[..., 3].any()}
    clear = {cell for cell, (tile, _) in tiles.items() if id(tile) in clear_tiles}

    def override(cell: int) -> int:
        if not cell:
            return 0
        tile, flip = tiles[cell]
        if tile.passability is not None or tile.edges:
            return pack_override(tile.passability, tile.edges.turned(flip) or None)
        return 0 if cell in clear and len(clear) < len(tiles) else _SOLID

    area, stated = whole(layer.cells), np.zeros_like(cells)
    shifted = area.moved(*offset_in_cells(game_map, layer))
    if inside := shifted.clipped(area):
        stated[window(inside, area)] = CellTable(override)(cells)[window(inside, shifted)]
    return stated


def offset_in_cells(game_map: Map, layer: Layer) -> OrderedPair:
    """To the nearest cell."""
    width, height = game_map.cell_size
    x, y = game_map.in_effect[layer.id].offset
    return cell_holding(game_map.cell_size, x + width // 2, y + height // 2)


def _turned(shapes: Iterable[FreeShape], natural: OrderedPair, flip: Flip, size: Spot) -> Iterator[Outline]:
    """A tile's shapes, flipped and stretched as its art is, in a box of `size`."""
    for shape in shapes:
        corners, closed = outline_of(shape, PIXEL)
        shares = np.array(corners, float) / natural
        if flip & Flip.DIAGONAL:
            shares = shares[:, ::-1]
        mirrored = bool(flip & Flip.HORIZONTAL), bool(flip & Flip.VERTICAL)
        yield Outline((np.where(mirrored, 1 - shares, shares) * size).tolist(), closed)


def add_tile_shapes(
    obstacles: Obstacles, project: Project, game_map: Map, sources: Mapping[str, DraftTileset]
) -> None:
    """The shapes that a tile's own passability cannot stand for: those of large tiles and of tile objects."""
    tilesets, cell = tilesets_of(project, game_map), Rect(0, 0, *game_map.cell_size)
    has_shapes = any(sources[key].shapes for key in game_map.tilesets)
    for layer in game_map.layers_underfoot() if has_shapes else ():
        cells = read_whole(layer.cells)
        for value in np.unique(cells[cells != 0]).tolist():
            slot, place, flip = unpack_tile(value)
            shapes = sources[game_map.tilesets[slot - 1]].shapes.get(place)
            blit = place_cell(tilesets, value, game_map.cell_size)
            if shapes and blit.target != cell:
                left, top, width, height = blit.target.moved(*game_map.in_effect[layer.id].offset)
                for corners, closed in _turned(shapes, OrderedPair(*blit.source[2:]), flip, (width, height)):
                    shape = Outline([(x + left, y + top) for x, y in corners], closed)
                    if blocked := blocked_by(shape, game_map.cell_size, _ANYWHERE):
                        obstacles.repeat(blocked, cells == value)
    underfoot = {layer.id for layer in game_map.object_layers if layer.depth is not Depth.ABOVE_ACTORS}
    for thing in game_map.objects:
        if thing.tile and thing.layer in underfoot:
            source = sources[thing.tile.tileset]
            natural = source.tileset.tile(thing.tile.place).art_resolution or game_map.cell_size
            shapes, placed = source.shapes.get(thing.tile.place, []), as_placed(game_map, thing)
            for corners, closed in _turned(shapes, natural, Flip(thing.flip), (thing.width, thing.height)):
                obstacles.add(
                    Outline(to_map(placed, game_map.cell_size, corners), closed), game_map.cell_size
                )


def open_up(project: Project, game_map: Map, where: Mask | bool) -> Map:
    """Make cells that have no tile walkable."""
    absent = GroundReader().read(project, game_map, whole(game_map.overrides)) == 0
    return overlaid(game_map, (absent & where) * np.uint32(HAS_PASSABILITY))
