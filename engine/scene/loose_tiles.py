"""Batches of the tiles that rules have drawn off the grid, faded, or overlapping those of other cells.

Below or above the actors, a batch is a square of the picture, cut off at its sides, so that within it tiles
overlap in their exact order. Among the actors it is part of a row, as for any layer.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from engine.model.geometry import OrderedPair
from engine.model.grid import CHUNK
from engine.model.maps import Depth, Layer, Map
from engine.model.tile_planes import drawing_turn, unpack_shift
from engine.model.tiles import MapTile
from engine.scene.draw import Batch, Blit, Rect
from engine.scene.placement import frame_at
from engine.scene.projection import cells_touching

_SQUARE = 128  # pixels
_ROW_PART = 16  # cells
_KEPT_PARTS, _KEPT_FRAMES = 512, 8
_MOST_CELLS_BEYOND = 8


def is_loose(layer: Layer) -> bool:
    """Whether its drawn tiles need more than drawing plane after plane."""
    return bool(layer.drawn) and layer.drawn[0].shifts is not None


def loose_margin(layer: Layer, cell_size: OrderedPair) -> int:
    """How many cells from its own a drawn tile may lie. An offset brings in those from beyond the edge."""
    return 1 + min(_MOST_CELLS_BEYOND, -(-max(map(abs, layer.offset)) // min(cell_size)))


class _Part(NamedTuple):
    tiles: list[tuple[int, int, int, float]]  # in the order of drawing: the cell, its pixel and its opacity
    animated: list[MapTile]
    batches: dict[tuple[OrderedPair, ...], Batch | None]  # by the frames that those show


class LooseBatches:
    """For one set of tilesets and one cell size, whose `Strips` say how a cell is drawn and animated."""

    def __init__(
        self, blit: Callable[[int, int], Blit], animation: Callable[[int], MapTile | None], reach: Rect
    ) -> None:
        self._blit, self._animation, self._reach = blit, animation, reach
        self._parts: OrderedDict[Hashable, _Part] = OrderedDict()

    def visible(
        self, game_map: Map, layer: Layer, view: Rect, milliseconds: int
    ) -> Iterator[tuple[Batch, int]]:
        """Each batch in view, with its row. Their origin is the layer's, and its opacity is worked in."""
        for cells, window in self._pieces(game_map, layer, view):
            part = self._part(game_map, layer, cells, window)
            frames = tuple(frame_at(tile, milliseconds) for tile in part.animated)
            if frames not in part.batches:
                if len(part.batches) >= _KEPT_FRAMES:
                    del part.batches[next(iter(part.batches))]
                part.batches[frames] = self._batch(part, window, milliseconds)
            if batch := part.batches[frames]:
                yield batch, cells.y

    def _pieces(self, game_map: Map, layer: Layer, view: Rect) -> Iterator[tuple[Rect, Rect | None]]:
        """The cells for each batch, and the square of pixels to which it is cut."""
        reach = self._reach.widened(loose_margin(layer, game_map.cell_size) * max(game_map.cell_size))
        if layer.depth is Depth.AMONG_ACTORS:
            if seen := cells_touching(view, reach, game_map, layer.offset):
                for y in range(seen.y, seen.bottom):
                    for x in range(seen.x - seen.x % _ROW_PART, seen.right, _ROW_PART):
                        yield Rect(x, y, min(_ROW_PART, game_map.width - x), 1), None
            return
        left, top, width, height = view.moved(-layer.offset.x, -layer.offset.y)
        for y in range(top - top % _SQUARE, top + height, _SQUARE):
            for x in range(left - left % _SQUARE, left + width, _SQUARE):
                window = Rect(x, y, _SQUARE, _SQUARE)
                if cells := cells_touching(window, reach, game_map, OrderedPair(0, 0)):
                    yield cells, window

    def _part(self, game_map: Map, layer: Layer, cells: Rect, window: Rect | None) -> _Part:
        columns = slice(cells.x // CHUNK, (cells.right - 1) // CHUNK + 1)
        rows = slice(cells.y // CHUNK, (cells.bottom - 1) // CHUNK + 1)
        chunks = [band[columns] for plane in layer.drawn for grid in plane.grids for band in grid.bands[rows]]
        key = cells, window, layer.opacity, *chunks
        if part := self._parts.get(key):
            self._parts.move_to_end(key)
            return part
        tiles = _tiles_in(layer, cells, game_map.cell_size)
        animated = filter(None, map(self._animation, dict.fromkeys(tile[0] for tile in tiles)))
        part = self._parts[key] = _Part(tiles, list(animated), {})
        if len(self._parts) > _KEPT_PARTS:
            self._parts.popitem(last=False)
        return part

    def _batch(self, part: _Part, window: Rect | None, milliseconds: int) -> Batch | None:
        blits = []
        for cell, x, y, opacity in part.tiles:
            blit = self._blit(cell, milliseconds if self._animation(cell) else 0)
            target = blit.target.moved(x, y)
            if window is None or target.clipped(window):
                blits.append(Blit(blit.art_path, blit.source, target, blit.flip, 0, opacity))
        if not blits:
            return None
        batch = Batch.of(*blits)
        return Batch(batch.blits, batch.bounds.clipped(window) or window) if window else batch


def _tiles_in(layer: Layer, cells: Rect, cell_size: OrderedPair) -> list[tuple[int, int, int, float]]:
    found, places = [], cells.cells()
    for level, plane in enumerate(layer.drawn):
        for x, y in places:
            if cell := plane.cells.get(x, y):
                dx, dy, opacity = unpack_shift(plane.shifts.get(x, y) if plane.shifts else 0)
                turn = drawing_turn(plane.turns.get(x, y) if plane.turns else 0, x, y)
                tile = cell, x * cell_size.x + dx, y * cell_size.y + dy, opacity * layer.opacity
                found.append((turn, y, x, level, tile))
    return [entry[-1] for entry in sorted(found)]
