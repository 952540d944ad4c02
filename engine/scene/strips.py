"""Layers as batches, one for each row of a chunk.

Rows keep overlapping tiles in order and let actors be drawn between them. Their bytes are the cache key.
"""

import struct
from collections.abc import Iterator
from functools import lru_cache

from engine.model.cells import in_slot, unpack_tile
from engine.model.geometry import OrderedPair
from engine.model.grid import CHUNK, EMPTY_STRIP
from engine.model.maps import Layer, Map
from engine.model.tiles import MapTile
from engine.scene.draw import Batch, Rect
from engine.scene.placement import Tilesets, cells_touching, directions, frame_at, place_cell, reach

_CELLS = struct.Struct(f"<{CHUNK}I")
_KEPT_STRIPS = 1024


class Strips:
    """Serves every map that has these tilesets and this cell size."""

    def __init__(self, tilesets: Tilesets, cell_size: OrderedPair) -> None:
        self.tilesets = tilesets
        self.cell_size = cell_size
        self._reach = reach(tilesets, cell_size)
        self._animated = lru_cache(_KEPT_STRIPS)(self._find_animated)
        self._batches: dict[tuple[bytes, int, tuple[OrderedPair, ...]], Batch] = {}

    def visible(
        self, game_map: Map, layer: Layer, view: Rect, milliseconds: int
    ) -> Iterator[tuple[Batch, int, int]]:
        """Each batch in view, in drawing order, with the cell that it starts at."""
        cells = cells_touching(view, self._reach, game_map, layer.offset)
        if cells is None:
            return
        across, down = directions(game_map)
        for y in range(cells.y, cells.bottom)[::down]:
            for column in range(cells.x // CHUNK, (cells.right - 1) // CHUNK + 1)[::across]:
                if (strip := layer.cells.strip(column, y)) != EMPTY_STRIP:
                    yield self._batch(strip, across, milliseconds), column * CHUNK, y

    def _batch(self, strip: bytes, across: int, milliseconds: int) -> Batch:
        key = strip, across, tuple(frame_at(tile, milliseconds) for tile in self._animated(strip))
        batch = self._batches.pop(key, None)
        if batch is None:
            blits = []
            for x, cell in enumerate(_CELLS.unpack(strip)):
                if cell:
                    blit = place_cell(self.tilesets, cell, self.cell_size, milliseconds)
                    blits.append(blit._replace(target=blit.target.moved(x * self.cell_size.x, 0)))
            batch = Batch.of(*blits[::across])
            if len(self._batches) >= _KEPT_STRIPS:
                del self._batches[next(iter(self._batches))]
        self._batches[key] = batch
        return batch

    def _find_animated(self, strip: bytes) -> list[MapTile]:
        tiles = []
        for slot, place, _ in map(unpack_tile, dict.fromkeys(_CELLS.unpack(strip))):
            if tileset := in_slot(self.tilesets, slot):
                tiles.append(tileset.tile(place))
        return [tile for tile in tiles if tile.animation]
