"""A rectangle of a map with a rim of its surroundings, so that the moves from it can be found alone."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from editor.analysis.walking import has_plain_rules, landing_bits, landing_cells, tag_bits, tagged_cells
from editor.document.blocks import Cells, Mask, read_blocks
from editor.painting.cell_table import CellTable
from editor.painting.ground import GroundReader
from engine.model.actors import Vehicle
from engine.model.geometry import OrderedPair
from engine.model.grid import CHUNK, chunks_across
from engine.model.ground import tile_in
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.tiles import MapTile
from engine.scene.draw import Rect

RIM = 2  # the action key reaches so far, across a counter
_CHUNKS_AT_ONCE = 64
INNER = np.s_[RIM:-RIM, RIM:-RIM]


def shifted(values: NDArray[Any], by: OrderedPair) -> NDArray[Any]:
    """For each cell of a patch, the value of the one so far away. Where that is past the rim, anything."""
    flat, distance = values.ravel(), by.y * values.shape[1] + by.x
    return np.concatenate((flat[distance:], flat[:distance])).reshape(values.shape)


def _runs(start: int, stop: int, size: int, wraps: bool) -> Iterator[tuple[int, int, int]]:
    """Along one axis: each unbroken run's place in the patch, its place on the map and its length."""
    at, end = (start - RIM, stop + RIM) if wraps else (max(0, start - RIM), min(size, stop + RIM))
    while at < end:
        length = min(end - at, size - at % size)
        yield at - start + RIM, at % size, length
        at += length


def _role_table(project: Project, game_map: Map) -> CellTable:
    """Numbers cells alike if their tiles state the same. One that states nothing is 0, as an empty one is."""
    roles: dict[object, int] = {}

    def role_of(cell: int) -> int:
        if not cell:
            return 0
        tile, flip = tile_in(project, game_map, cell)
        marks = (
            tile.edges.turned(flip),
            tile.hides_edges,
            tile.no_landing,
            tile.specials,
            tile.counter,
            tile.tags,
        )
        if tile.passability is None and not any(marks):
            return 0
        return roles.setdefault((tile.passability, marks), len(roles) + 1)

    return CellTable(role_of)


def _cells(chunks: list[bytes] | tuple[bytes, ...]) -> Cells:
    return np.frombuffer(b"".join(chunks), "<u4")


@dataclass(eq=False)
class Chunks:
    """Those under a part of a map. Two are equal if movers cannot tell them apart, given the same tiles."""

    overrides: list[bytes]
    layers: list[list[bytes]]  # those underfoot, bottom first
    roles: CellTable | None  # None where a game's own rules may look at anything
    open_ground: bool

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Chunks) or len(self.layers) != len(other.layers):
            return False
        return (self.overrides, self.open_ground) == (other.overrides, other.open_ground) and all(
            own == others or self._only_looks_differ(number, others)
            for number, (own, others) in enumerate(zip(self.layers, other.layers, strict=True))
        )

    def _only_looks_differ(self, number: int, others: list[bytes]) -> bool:
        own = self.layers[number]
        if self.roles is None or len(own) != len(others):
            return False
        changed = [each for each in zip(own, others, self.layers[0], strict=True) if each[0] != each[1]]
        for start in range(0, len(changed), _CHUNKS_AT_ONCE):
            now, before, bottom = zip(*changed[start : start + _CHUNKS_AT_ONCE], strict=True)
            new, old = zip(*set(zip(now, before, strict=True)), strict=True)
            if not np.array_equal(self.roles(_cells(new)), self.roles(_cells(old))):
                return False
            # Even a tile that states nothing makes its cell exist, unless the bottom layer does that.
            bare = _cells(bottom) == 0 if number else np.True_
            if bare.any() and (bare & ((_cells(now) == 0) != (_cells(before) == 0))).any():
                return False
        return True


class TileFacts:
    """What has been asked of the tiles of one list of tilesets."""

    def __init__(self) -> None:
        self.ground = GroundReader()
        self.tables: dict[object, CellTable] = {}
        self.roles: CellTable | None = None


class MapPatch:
    """Its arrays include the rim, which goes round the edge where the map wraps and is empty elsewhere."""

    def __init__(self, project: Project, game_map: Map, area: Rect, facts: TileFacts) -> None:
        self.project, self.map, self.area, self._facts = project, game_map, area, facts
        self.shape = area.height + 2 * RIM, area.width + 2 * RIM
        self._grids = [game_map.overrides, *(layer.cells for layer in game_map.layers_underfoot())]
        self._rows = list(_runs(area.y, area.bottom, game_map.height, game_map.wraps_down))
        self._columns = list(_runs(area.x, area.right, game_map.width, game_map.wraps_across))

    def chunks(self) -> Chunks:
        """While these stay equal, so do the moves."""
        overrides, *layers = (
            [
                chunk
                for _, y, height in self._rows
                for band in grid.bands[y // CHUNK : chunks_across(y + height)]
                for _, x, width in self._columns
                for chunk in band[x // CHUNK : chunks_across(x + width)]
            ]
            for grid in self._grids
        )
        if self._facts.roles is None:
            self._facts.roles = _role_table(self.project, self.map)
        roles = self._facts.roles if has_plain_rules(self.project) else None
        return Chunks(overrides, layers, roles, self.map.open_ground)

    def _pieces(self) -> Iterator[tuple[slice, slice, Rect]]:
        for top, y, height in self._rows:
            for left, x, width in self._columns:
                yield slice(top, top + height), slice(left, left + width), Rect(x, y, width, height)

    @cached_property
    def cells(self) -> Cells:
        """The overrides, then each layer underfoot."""
        cells = np.zeros((len(self._grids), *self.shape), np.uint32)
        for rows, columns, part in self._pieces():
            cells[:, rows, columns] = read_blocks(self._grids, part)
        return cells

    def cut_from(self, whole_map: NDArray[Any]) -> NDArray[Any]:
        """The patch's part of an array that covers the map."""
        values = np.zeros(self.shape, whole_map.dtype)
        for rows, columns, part in self._pieces():
            values[rows, columns] = whole_map[part.y : part.bottom, part.x : part.right]
        return values

    def places_of(self, cell: OrderedPair) -> list[tuple[int, int]]:
        """Rows and columns. A small map that wraps shows a cell more than once."""
        rows = [top + cell.y - y for top, y, height in self._rows if y <= cell.y < y + height]
        return [
            (row, left + cell.x - x) for row in rows for left, x, n in self._columns if x <= cell.x < x + n
        ]

    def outermost_cells(self) -> Mask:
        """Those along the edges of a map that does not wrap."""
        rows = np.arange(self.shape[0])[:, None] + self.area.y - RIM
        columns = np.arange(self.shape[1]) + self.area.x - RIM
        is_outermost = np.isin(rows, (0, self.map.height - 1)) | np.isin(columns, (0, self.map.width - 1))
        return np.asarray(is_outermost & self.on_the_map())

    def marked(self, *cells: OrderedPair) -> Mask:
        mask = np.zeros(self.shape, bool)
        for cell in cells:
            for place in self.places_of(cell):
                mask[place] = True
        return mask

    def ground(self) -> Cells:
        ground = self._facts.ground.sample(self.project, self.map, lambda _: self.cells)
        return ground * self.on_the_map() if self.map.open_ground else ground

    def _by_layer(self, question: object, answer: Callable[[MapTile], int]) -> Cells:
        tables, project, game_map = self._facts.tables, self.project, self.map
        if question not in tables:
            tables[question] = CellTable(lambda c: answer(tile_in(project, game_map, c)[0]) if c else 0)
        return tables[question](self.cells[1:])

    def tagged_for(self, vehicle: Vehicle | None) -> Mask | None:
        if not (vehicle and vehicle.tags):
            return None
        return tagged_cells(self._by_layer(vehicle.tags, partial(tag_bits, vehicle)))

    def landing_places(self) -> Mask:
        """Where the tiles let a vehicle that flies come down."""
        return landing_cells(self._by_layer(landing_bits, landing_bits))

    def on_the_map(self) -> Mask:
        """All but the part of the rim that lies past the map's edge."""
        mask = np.zeros(self.shape, bool)
        for rows, columns, _ in self._pieces():
            mask[rows, columns] = True
        return mask

    def naming(self, event_id: str) -> Mask:
        """The cells with a tile that names that shared event."""
        return np.asarray(self._by_layer(event_id, lambda tile: event_id in tile.specials).any(0))

    @cached_property
    def counters(self) -> Mask:
        return np.asarray(self._by_layer(None, lambda tile: tile.counter).any(0))
