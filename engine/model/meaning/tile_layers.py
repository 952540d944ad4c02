"""What the mapping makes of a tile layer: of all that is painted on it, and of large tiles' shapes."""

import struct
from collections.abc import Callable
from functools import cache

from engine.model.cells import in_slot, unpack_tile
from engine.model.geometry import Flip, OrderedPair
from engine.model.grid import CHUNK, EMPTY_CHUNK
from engine.model.layers import Depth, Layer
from engine.model.mapping import Meaning, RowSubject
from engine.model.maps import Map
from engine.model.meaning.footprints import CellBox, ShapeCells, as_drawn, footprint_of
from engine.model.meaning.marks import ChunkKey, MarkSheet, as_number, marks_of
from engine.model.meaning.matching import NO_MEANING, Verdict, name_fits, rows_about, verdict_on
from engine.model.meaning.things import (
    describe_layer,
    describe_painted,
    describe_shape,
    describe_tile,
    outlined_shapes,
)
from engine.model.meaning.tilesets import fills_a_cell
from engine.model.project import Project
from engine.model.tiles import MapTile, Tileset

CELLS = struct.Struct(f"<{CHUNK * CHUNK}I")
_ANYWHERE = CellBox(-64, -64, 64, 64)  # as far as a tile's shapes reach from its cell
_Stamp = list[tuple[ShapeCells, Verdict]]


class LayerMarks:
    """It holds for as long as the mapping, the tilesets and the layer's settings stay the same."""

    def __init__(self, project: Project, tilesets: list[Tileset | None], game_map: Map, layer: Layer) -> None:
        """`tilesets` are the map's, as the mapping makes them. The layer is as it is in effect."""
        self._project, self._tilesets, self._offset = project, tilesets, layer.offset
        self._size, self._cell_size = game_map.size, game_map.cell_size
        self._described = told = describe_layer(project, game_map, layer)
        rows = rows_about(project.settings.mapping, RowSubject.TILE_LAYERS)
        self._rows = [row for row in rows if any(name_fits(row.layer, name) for name in told.layer_names)]
        if all(row.means is Meaning.NOTHING for row in self._rows):
            self._rows = []
        counts = layer.underfoot and layer.depth is not Depth.ABOVE_ACTORS
        has_shapes = counts and any(map(_has_shapes, filter(None, tilesets)))
        self._shape_rows = rows_about(project.settings.mapping, RowSubject.TILE_SHAPES) if has_shapes else ()
        self._marks: Callable[[int], int] = cache(self._marks_of)
        self._stamp: Callable[[int], _Stamp] = cache(self._stamp_of)

    @property
    def is_idle(self) -> bool:
        """Whether nothing that could be painted on it would leave a mark."""
        return not (self._rows or self._shape_rows)

    def of_chunk(self, key: ChunkKey, chunk: bytes) -> dict[ChunkKey, int]:
        """By the chunk on which they land, which for a large tile or a moved layer may be another."""
        if self.is_idle or chunk == EMPTY_CHUNK:
            return {}
        cells, (width, height) = CELLS.unpack(chunk), self._cell_size
        dx, dy = (self._offset.x + width // 2) // width, (self._offset.y + height // 2) // height
        painted = set(cells) - {0}
        stamped = set(filter(self._stamp, painted)) if self._shape_rows else set()
        marked = set(filter(self._marks, painted)) if self._rows else set()
        if not (stamped or marked):
            return {}
        if not (stamped or dx or dy):
            return {key: as_number(CELLS.pack(*map(self._marks, cells)))}
        sheet = MarkSheet(self._size)
        for number, cell in enumerate(cells):
            x, y = key[0] * CHUNK + number % CHUNK, key[1] * CHUNK + number // CHUNK
            if cell in marked:
                sheet.lay(y + dy, x + dx, x + dx + 1, self._marks(cell))
            if cell in stamped:
                for footprint, verdict in self._stamp(cell):
                    sheet.add(footprint, verdict, x, y)
        return sheet.chunks()

    def _tile(self, cell: int) -> tuple[Tileset | None, MapTile, Flip]:
        slot, place, flip = unpack_tile(cell)
        tileset = in_slot(self._tilesets, slot)
        return tileset, tileset.tile(place) if tileset else MapTile(place=place), flip

    def _marks_of(self, cell: int) -> int:
        """A tile that states a passability or edges itself does so on this layer too."""
        if not cell:
            return 0
        tileset, tile, flip = self._tile(cell)
        own = describe_tile(self._project, tileset.id if tileset else "", tile)
        verdict = verdict_on(self._rows, describe_painted(self._described, own))
        if verdict is not NO_MEANING and (tile.passability is not None or tile.edges):
            verdict = Verdict(tile.passability, tile.edges.turned(flip), verdict.is_ground)
        return marks_of(verdict)

    def _stamp_of(self, cell: int) -> _Stamp:
        """What its shapes take, counted from its own cell."""
        tileset, tile, flip = self._tile(cell)
        if not (tileset and tile.shapes) or fills_a_cell(tileset, tile, self._cell_size):
            return []
        natural: OrderedPair = tile.art_resolution or self._cell_size
        width, height = natural[::-1] if flip & Flip.DIAGONAL else natural
        if tileset.fit_to_cell:
            width, height = self._cell_size
        left = tileset.offset.x + self._offset.x
        top = tileset.offset.y + self._offset.y + self._cell_size.y - height
        stamp = []
        for shape in outlined_shapes(tile):
            verdict = verdict_on(self._shape_rows, describe_shape(self._project, shape))
            if verdict.bears_on_walking:
                corners = [(x + left, y + top) for x, y in as_drawn(shape, natural, flip, (width, height))]
                stamp.append(
                    (footprint_of(corners, shape.shape != "polyline", self._cell_size, _ANYWHERE), verdict)
                )
        return stamp


def _has_shapes(tileset: Tileset) -> bool:
    return any(tile.shapes for tile in tileset.tiles)
