"""A map's overrides, with all that the mapping lays on its cells under those that were painted.

They are kept for each map, and only the chunks that an edit has touched are worked out again.
"""

import operator
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, reduce

from engine.model.cells import (
    EDGES_BITS,
    EDGES_SHIFT,
    HAS_EDGES,
    HAS_PASSABILITY,
    PASSABILITY_BITS,
    in_slot,
    unpack_tile,
)
from engine.model.frozen import FrozenMap, same
from engine.model.grid import Grid
from engine.model.layer_tree import with_planes
from engine.model.limits import SOLID
from engine.model.maps import Map
from engine.model.meaning.marks import (
    EACH_CELL,
    FENCES_SHIFT,
    IS_GROUND,
    ChunkKey,
    as_chunk,
    as_number,
    flagged,
    laid_over,
)
from engine.model.meaning.objects import object_marks
from engine.model.meaning.things import definitions
from engine.model.meaning.tile_layers import CELLS, LayerMarks
from engine.model.project import Project
from engine.model.tiles import Tileset

_LEVELS = EACH_CELL * PASSABILITY_BITS
_SIDES = EACH_CELL * (0xFFFF << EDGES_SHIFT)  # edge marks and fences
_told_by = operator.attrgetter("id", "name", "category", "properties", "group", "offset")
_lock = threading.Lock()
_known: dict[str, "_MapMarks"] = {}


def mapped_overrides(project: Project, tilesets: FrozenMap[str, Tileset], game_map: Map) -> Grid:
    """`tilesets` are as the mapping makes them. It is the very same grid for as long as no cell differs."""
    if any(layer.drawn for layer in game_map.tiles):
        layers_and_planes = (each.swap(drawn=()) for each in with_planes(game_map.tiles))
        game_map = game_map.swap(tiles=tuple(layers_and_planes))
    own = [tilesets.get(key) for key in game_map.tilesets]
    layers = tuple((_told_by(layer), layer.depth, layer.underfoot) for layer in game_map.tiles)
    settings = game_map.size, game_map.cell_size, game_map.open_ground
    source = definitions(project), tuple(own), layers, tuple(map(_told_by, game_map.groups)), settings
    with _lock:
        # It is taken out meanwhile, so that one which an error has left half done is never used.
        known = _known.pop(game_map.id, None)
        if known is None or not same(known.source, source):
            known = _MapMarks(project, own, game_map)
        known.source = source
        overrides = known.follow(game_map, object_marks(project, game_map))
        _known[game_map.id] = known
    return overrides


def forget_other_overrides(project: Project) -> None:
    """Those of maps that the project does not have."""
    with _lock:
        for key in _known.keys() - project.maps.keys():
            del _known[key]


def _changed_chunks(old: Grid, new: Grid) -> Iterator[ChunkKey]:
    for row, (before, after) in enumerate(zip(old.bands, new.bands, strict=True) if old is not new else ()):
        if before is not after:
            pairs = enumerate(zip(before, after, strict=True))
            yield from ((column, row) for column, (one, other) in pairs if one != other)


class _MapMarks:
    """Follows the cells and objects of one map from version to version."""

    def __init__(self, project: Project, tilesets: list[Tileset | None], game_map: Map) -> None:
        self.source: object = None
        self._tilesets = tilesets
        self._layers = [LayerMarks(project, tilesets, game_map, layer) for layer in game_map.tiles_in_effect]
        self._result = self._painted = blank = Grid.empty(*game_map.size)
        self._cells = [blank] * len(self._layers)
        self._objects: dict[ChunkKey, int] = {}
        # By the chunk that they lie on, and then by the layer and the chunk that they come from.
        self._marks: dict[ChunkKey, dict[tuple[int, ChunkKey], int]] = defaultdict(dict)
        self._landed: dict[tuple[int, ChunkKey], dict[ChunkKey, int]] = {}
        self._going_by_tiles: set[ChunkKey] = set()
        self._stated: Callable[[tuple[int, ...]], tuple[int, int]] = cache(self._stated_by)

    def follow(self, game_map: Map, objects: dict[ChunkKey, int]) -> Grid:
        due = set(_changed_chunks(self._painted, game_map.overrides))
        if objects is not self._objects:
            due.update(
                key for key in {*objects, *self._objects} if objects.get(key) != self._objects.get(key)
            )
        self._painted, self._objects = game_map.overrides, objects
        for number, layer in enumerate(game_map.tiles):
            if self._going_by_tiles or not self._layers[number].is_idle:
                for key in _changed_chunks(self._cells[number], layer.cells):
                    due.update(self._repaint(number, key, layer.cells.bands[key[1]][key[0]]))
            self._cells[number] = layer.cells
        self._result = self._result.with_chunks({key: self._chunk(game_map, key) for key in due})
        return self._result

    def _repaint(self, number: int, key: ChunkKey, chunk: bytes) -> Iterator[ChunkKey]:
        """Yields the chunks that may differ for it."""
        if key in self._going_by_tiles:
            yield key
        origin = number, key
        old, new = self._landed.pop(origin, {}), self._layers[number].of_chunk(key, chunk)
        for target in old.keys() - new.keys():
            del self._marks[target][origin]
            yield target
        for target, marks in new.items():
            if old.get(target) != marks:
                self._marks[target][origin] = marks
                yield target
        if new:
            self._landed[origin] = new

    def _chunk(self, game_map: Map, key: ChunkKey) -> bytes:
        by_layers = (marks for _, marks in sorted(self._marks.get(key, {}).items()))
        marks = reduce(laid_over, (*by_layers, self._objects.get(key, 0)))
        painted_chunk = game_map.overrides.bands[key[1]][key[0]]
        self._going_by_tiles.discard(key)
        if not marks:
            return painted_chunk
        painted = as_number(painted_chunk)
        result = laid_over(marks & _LEVELS, painted)
        if marks & ~_LEVELS:
            self._going_by_tiles.add(key)
            chunks = [layer.cells.bands[key[1]][key[0]] for layer in game_map.layers_underfoot()]
            if bare := flagged(marks, IS_GROUND) & ~flagged(result, HAS_PASSABILITY):
                tiles = as_chunk(reduce(operator.or_, map(as_number, chunks), 0))
                result |= (bare & ~as_number(CELLS.pack(*map(bool, CELLS.unpack(tiles))))) * HAS_PASSABILITY
            if marks & _SIDES:
                return self._with_edges(result, marks, chunks, game_map.open_ground)
        return as_chunk(result)

    def _with_edges(self, overrides: int, marks: int, chunks: list[bytes], open_ground: bool) -> bytes:
        """An override's edges replace those of the tiles, so they have to take these in."""
        cells, layers = list(CELLS.unpack(as_chunk(overrides))), list(map(CELLS.unpack, chunks))
        for number, sides in enumerate(CELLS.unpack(as_chunk(marks & _SIDES))):
            if not sides or cells[number] & HAS_EDGES:
                continue
            cell, tiles = cells[number], tuple(layer[number] for layer in layers)
            level, edges = self._stated(tiles)
            if cell & HAS_PASSABILITY:
                level = cell & 0xFF
            elif not (open_ground or any(tiles)):
                continue
            if added := sides >> EDGES_SHIFT & 0xFF | (sides >> FENCES_SHIFT if level != SOLID else 0):
                cells[number] = cell & ~EDGES_BITS | HAS_EDGES | (edges | added) << EDGES_SHIFT
        return CELLS.pack(*cells)

    def _stated_by(self, cells: tuple[int, ...]) -> tuple[int, int]:
        """The passability and the edges of these tiles, bottom first."""
        level = edges = 0
        for slot, place, flip in map(unpack_tile, filter(None, cells)):
            if tileset := in_slot(self._tilesets, slot):
                tile = tileset.stored(place)
                level = level if tile.passability is None else tile.passability
                edges = (0 if tile.hides_edges else edges) | tile.edges.turned(flip).value
        return level, edges
