"""Numbers tiles as a tileset's file does, and across a map's tilesets as the map's file does."""

from collections.abc import Callable, Mapping
from functools import cache, partial

from editor.document.blocks import Cells, read_whole
from editor.formats.importing.origins import TileNumbers
from editor.formats.numbering import TileIds
from editor.painting.cell_table import CellTable
from engine.model.cells import FLIP_SHIFT, in_slot, unpack_tile
from engine.model.geometry import OrderedPair
from engine.model.layers import Layer
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.tiles import Tileset

IdOf = Callable[[OrderedPair], int | None]


def id_finder(numbers: TileNumbers) -> IdOf:
    """It gives a tile's id within its tileset, or None if the file has none for that place."""
    if numbers.columns:
        return partial(_id_in_sheet, numbers.columns)
    return {OrderedPair(x, y): number for x, y, number in numbers.listed}.get


def _id_in_sheet(columns: int, place: OrderedPair) -> int | None:
    return place.y * columns + place.x if place.x < columns else None


def numbers_of(project: Project, tileset: Tileset, earlier: TileNumbers | None = None) -> TileNumbers:
    """As the tileset now is. A collection's tiles keep the ids that they had `earlier`."""
    was = earlier or TileNumbers()
    if tileset.sheet:
        ids = TileIds(project, tileset)
        if ids.image_size is None and was.columns:
            return was
        return TileNumbers(ids.columns, ids.count, (), was.alignment)
    known, count, listed = id_finder(was), was.count_of_ids, []
    for tile in tileset.tiles:
        if (number := known(tile.place)) is None:
            number, count = count, count + 1
        listed.append((*tile.place, number))
    return TileNumbers(0, count, tuple(listed), was.alignment)


class GidTable:
    """Global ids, with the flips in the three highest bits."""

    def __init__(self, game_map: Map, firsts: Mapping[str, int], numbers: Mapping[str, TileNumbers]) -> None:
        """Both tables are by tileset."""
        self._slots, self._firsts = game_map.tilesets, firsts
        self._finder = cache(lambda key: id_finder(numbers[key]))
        self._table = CellTable(self._of_cell)

    def of(self, tileset_id: str, place: OrderedPair, flip: int) -> int:
        """0 for a tile that has none."""
        if tileset_id not in self._firsts or (number := self._finder(tileset_id)(place)) is None:
            return 0
        return int(flip << FLIP_SHIFT | self._firsts[tileset_id] + number)

    def of_layer(self, layer: Layer) -> Cells:
        return self._table(read_whole(layer.cells))

    def _of_cell(self, cell: int) -> int:
        slot, place, flip = unpack_tile(cell)
        return self.of(in_slot(self._slots, slot) or "", place, int(flip)) if cell else 0
