"""Layers as batches, one for each row of a chunk.

Rows keep overlapping tiles in order and let actors be drawn between them. Their bytes are the cache key.
"""

import struct
from collections.abc import Iterator, Mapping
from functools import lru_cache

from engine.model.cells import in_slot, unpack_tile
from engine.model.geometry import OrderedPair
from engine.model.grid import CHUNK, EMPTY_STRIP
from engine.model.maps import Layer, Map
from engine.model.tiles import MapTile
from engine.scene.draw import Batch, Blit, Rect
from engine.scene.loose_tiles import LooseBatches
from engine.scene.placement import (
    Tilesets,
    bounded,
    directions,
    frame_at,
    is_large,
    looks_of,
    place_cell,
    reach,
)
from engine.scene.projection import cells_touching

_CELLS = struct.Struct(f"<{CHUNK}I")
_KEPT_STRIPS, _KEPT_TILES = 1024, 4096


class Strips:
    """Serves every map that has this cell size, and tilesets that look like these."""

    def __init__(self, tilesets: Tilesets, cell_size: OrderedPair, assets: Mapping[str, bytes]) -> None:
        self.tilesets, self.cell_size, self._assets = tilesets, cell_size, assets
        self._measured: set[str] = set()  # the art whose size has decided a blit
        self._looks = looks_of(tilesets)
        self._blit = lru_cache(_KEPT_TILES)(self._place)
        self._animation = lru_cache(_KEPT_TILES)(self._find_animation)
        self._reach = reach(tilesets, cell_size)
        self._animated = lru_cache(_KEPT_STRIPS)(self._find_animated)
        self._batches: dict[tuple[bytes, int, tuple[OrderedPair, ...]], Batch] = {}
        self.loose = LooseBatches(self._blit, self._animation, self._reach)

    def serving(self, tilesets: Tilesets, cell_size: OrderedPair, assets: Mapping[str, bytes]) -> "Strips":
        """Itself if it can be, so that an edit to a tile's passability has nothing drawn anew."""
        looks_differ = tilesets != self.tilesets and looks_of(tilesets) != self._looks
        art_differs = any(assets.get(path) is not self._assets.get(path) for path in self._measured)
        if cell_size != self.cell_size or looks_differ or art_differs:
            return Strips(tilesets, cell_size, assets)
        self.tilesets, self._assets = tilesets, assets
        return self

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

    def _place(self, cell: int, milliseconds: int) -> Blit:
        blit = place_cell(self.tilesets, cell, self.cell_size, milliseconds)
        if is_large(blit):
            self._measured.add(blit.art_path)
        return bounded(blit, self._assets, self.cell_size)

    def _batch(self, strip: bytes, across: int, milliseconds: int) -> Batch:
        animated = self._animated(strip)
        key = strip, across, tuple(frame_at(tile, milliseconds) for tile in animated) if animated else ()
        batch = self._batches.pop(key, None)
        if batch is None:
            blits = []
            for x, cell in enumerate(_CELLS.unpack(strip)):
                if cell:
                    moves = animated and self._animation(cell)
                    path, source, target, flip, _, _ = self._blit(cell, milliseconds if moves else 0)
                    blits.append(Blit(path, source, target.moved(x * self.cell_size.x, 0), flip))
            batch = Batch.of(*blits[::across])
            if len(self._batches) >= _KEPT_STRIPS:
                del self._batches[next(iter(self._batches))]
        self._batches[key] = batch
        return batch

    def _find_animated(self, strip: bytes) -> list[MapTile]:
        return list(filter(None, map(self._animation, dict.fromkeys(_CELLS.unpack(strip)))))

    def _find_animation(self, cell: int) -> MapTile | None:
        """Only if it is animated."""
        slot, place, _ = unpack_tile(cell)
        tileset = in_slot(self.tilesets, slot)
        return tile if tileset and (tile := tileset.tile(place)).animation else None
