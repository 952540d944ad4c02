"""Numbers a project's tiles as Tiled and most engines do: row by row, one tileset after another."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

import numpy as np

from editor.document.blocks import Cells, read_whole
from editor.formats.report import Report
from editor.media.assets import size_of
from editor.painting.cell_table import CellTable
from engine.model.cells import FLIP_SHIFT, in_slot, unpack_tile
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.maps import Layer, Map
from engine.model.project import Project
from engine.model.tiles import TileChoice, Tileset


class TileIds:
    """The ids within one tileset, from 0."""

    def __init__(self, project: Project, tileset: Tileset) -> None:
        self.tileset = tileset
        self._listed = {tile.place: number for number, tile in enumerate(tileset.tiles)}
        self.image_size: OrderedPair | None = None
        self.columns, self.rows, self.count = 0, 0, len(self._listed)
        if tileset.sheet:
            self.image_size = size_of(project.assets.get(tileset.sheet.art_path))
            if self.image_size:
                self.columns, self.rows = tileset.sheet.extent(self.image_size)
            else:
                places = [ORIGIN, *self._listed, *_painted_places(project, tileset)]
                self.columns, self.rows = (max(axis) + 1 for axis in zip(*places, strict=True))
            self.count = self.columns * self.rows

    def of(self, place: OrderedPair) -> int | None:
        """None for a tile that the image does not have."""
        if self.tileset.sheet is None:
            return self._listed.get(place)
        return place.y * self.columns + place.x if place.x < self.columns and place.y < self.rows else None


def _object_tiles(game_map: Map) -> list[TileChoice]:
    return [thing.tile for thing in game_map.objects if thing.tile]


def _painted_places(project: Project, tileset: Tileset) -> Iterable[OrderedPair]:
    """With no image to measure, a sheet is taken to be as large as its use."""
    for game_map in project.maps.values():
        yield from (tile.place for tile in _object_tiles(game_map) if tile.tileset == tileset.id)
        for layer in game_map.tiles if tileset.id in game_map.tilesets else ():
            for slot, place, _ in map(unpack_tile, np.unique(read_whole(layer.cells)).tolist()):
                if in_slot(game_map.tilesets, slot) == tileset.id:
                    yield place


class GlobalIds:
    """The ids across one map's tilesets, from 1, with the flips in the three highest bits."""

    def __init__(self, game_map: Map, tile_ids: dict[str, TileIds], report: Report) -> None:
        self._map = game_map
        self._report = report
        keys = dict.fromkeys((*game_map.tilesets, *(tile.tileset for tile in _object_tiles(game_map))))
        self.tilesets: Sequence[TileIds] = [tile_ids[key] for key in keys if key in tile_ids]
        self.firsts = list(accumulate((max(1, ids.count) for ids in self.tilesets), initial=1))[:-1]
        self._table = CellTable(self._of_cell)

    def of(self, tileset_id: str, place: OrderedPair, flip: int) -> int:
        """0, with a note in the report, for a tile that its tileset does not have."""
        for first, ids in zip(self.firsts, self.tilesets, strict=True):
            if ids.tileset.id == tileset_id and (number := ids.of(place)) is not None:
                return flip << FLIP_SHIFT | first + number
        self._report.note(self._map.name, "A tile that is not in its tileset was left out.")
        return 0

    def of_layer(self, layer: Layer) -> Cells:
        return self._table(read_whole(layer.cells))

    def _of_cell(self, cell: int) -> int:
        slot, place, flip = unpack_tile(cell)
        return self.of(in_slot(self._map.tilesets, slot) or "", place, int(flip)) if cell else 0
