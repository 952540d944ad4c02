"""A map's six planes of numbers, as layers and overrides."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from editor.document.blocks import Cells, Mask, grid_of
from editor.document.edits import shadows
from editor.document.edits.map_edits import GROUND, OBJECTS, OVERHEAD
from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.maps.documents import MapFileData, Numbers, numbers_of
from editor.formats.rpgmaker.maps.flags import CLOSED, COUNTER, EFFECTS, STAR
from editor.formats.rpgmaker.maps.tile_ids import GROUNDS, ID_COUNT, SHAPES, WALL_IDS, locate
from editor.formats.rpgmaker.maps.tilesets import ImportedTilesets
from editor.media.autotile_art import legs_place
from engine.model.cells import pack_override, pack_region, pack_tile
from engine.model.ids import slug
from engine.model.limits import MAX_REGION, SOLID
from engine.model.maps import Depth, Layer
from engine.model.project import Project
from engine.model.tiles import TileChoice

_LEGS = "Table legs"


def _shadow_tileset(conversion: Conversion) -> None:
    """Adds it, unless the project has it."""
    if shadows.TILESET_ID not in conversion.base.tilesets:
        holder = shadows.with_shadow_tileset(Project.empty())
        tileset = holder.tilesets[shadows.TILESET_ID]
        assert tileset.sheet
        path = conversion.add_file(shadows.SHADOWS, holder.assets[tileset.sheet.art_path])
        conversion.add(tileset.evolve(sheet=tileset.sheet.evolve(art_path=path)))


def _sunk(planes: Cells) -> Cells:
    """In each cell, the tiles in the same order with no empty plane under any."""
    return np.take_along_axis(planes, np.argsort(planes == 0, 0, kind="stable"), 0)


def _layers(name: str, planes: Cells, least: int = 1, **fields: Any) -> Iterator[Layer]:
    """The first so many, and each other that has tiles."""
    for number, cells in enumerate(planes, 1):
        if number <= least or cells.any():
            title = name if number == 1 else f"{name} {number}"
            yield Layer(id=slug(title), name=title, cells=grid_of(cells), **fields)


class MapCells:
    def __init__(self, conversion: Conversion, number: int, data: MapFileData) -> None:
        self._conversion, self._number, self._data = conversion, number, data
        self._tilesets = conversion.shared(ImportedTilesets)
        self._slots: dict[str, int] = {}
        planes = numbers_of(data.data, 6 * data.height * data.width).reshape(6, data.height, data.width)
        self.ids = np.where((planes[:4] < 0) | (planes[:4] > ID_COUNT), ID_COUNT, planes[:4])
        self._flags = self._tilesets.open_map(number, data).flags[self.ids]
        self._walls = (self.ids[0] >= WALL_IDS.start) & (self.ids[0] < WALL_IDS.stop)
        self._shadows, self.regions = planes[4] & 0x0F, planes[5]
        if (beyond := (self.regions < 0) | (self.regions > MAX_REGION)).any():
            said = f"Regions go from 1 to {MAX_REGION}, so cells with another number have none."
            conversion.report.note(conversion.game.data_file(f"Map{number:03}.json"), said)
            self.regions = np.where(beyond, 0, self.regions)

    def fields(self) -> dict[str, Any]:
        """The map's `tiles`, `tilesets` and `overrides`."""
        drawn = self._packed(self.ids, partial(self._tilesets.painted_tile, self._number))
        is_star = self._flags & STAR != 0
        under = np.where(is_star, np.uint32(0), drawn)
        under |= self._invisible(is_star, under)
        objects, overhead = under[2:], np.where(is_star, drawn, np.uint32(0))
        least = 4 if self._tilesets.keeps_layers(self._data) else 1
        if least == 1:
            objects, overhead = _sunk(objects), _sunk(overhead)
        layers = list(_layers(GROUND, under[:2], least))
        if self._shadows.any() or self._walls.any():  # walls that are painted later shade that layer
            self._conversion.shared(_shadow_tileset)
            cells = self._packed(self._shadows, self._shadow)[None]
            layers += _layers(shadows.SHADOWS, cells, opacity=0.5, tint="#000000", underfoot=False)
        if (legs := self._legs()).any():
            layers += _layers(_LEGS, legs[None], underfoot=False)
        layers += _layers(OBJECTS, objects, least)
        layers += _layers(OVERHEAD, overhead, least, depth=Depth.ABOVE_ACTORS)
        # With only stars a cell is closed, though a tile that gives no passability would make it ground.
        closed = is_star.all(0) & under.any(0)
        overrides = (pack_region(self.regions) | closed * pack_override(SOLID)).astype(np.uint32)
        return {"tiles": tuple(layers), "tilesets": tuple(self._slots), "overrides": grid_of(overrides)}

    def _packed(self, numbers: Numbers, tile_for: Callable[[int], TileChoice | None]) -> Cells:
        distinct, places = np.unique(numbers, return_inverse=True)
        cells = []
        for tile in map(tile_for, distinct.tolist()):
            slot = self._slots.setdefault(tile.tileset, len(self._slots) + 1) if tile else 0
            cells.append(pack_tile(slot, tile.place) if tile else 0)
        return np.array(cells, np.uint32)[places].reshape(numbers.shape)

    def _invisible(self, is_star: Mask, under: Cells) -> Cells:
        """For what counts but is not drawn there: a ladder overhead, or an empty cell with no star."""
        # An airship also asks what lies under a tile that is closed on only some of its sides.
        settles = ~is_star & np.isin(self._flags & CLOSED, (0, CLOSED))
        is_covered = np.cumsum(settles[::-1], 0)[::-1] > settles
        decides = ~is_star & ~(is_covered & (self.ids == 0))
        is_due = (under == 0) & (decides | (self._flags & EFFECTS != 0))
        wanted = np.where(is_star, self._flags & (EFFECTS | STAR), self._flags & 0xFFFF)
        tile_for = self._tilesets.invisible_tile
        return self._packed(
            np.where(is_due, wanted, -1), lambda flags: None if flags < 0 else tile_for(flags)
        )

    def _shadow(self, quarters: int) -> TileChoice | None:
        if not quarters:
            return None
        return TileChoice(tileset=shadows.TILESET_ID, place=shadows.shadow_place(quarters))

    def _legs(self) -> Cells:
        """Those of a table on the second layer reach into the cell below, unless that is table or wall."""
        second = self.ids[1]
        is_table = (
            (second >= GROUNDS.ids.start) & (second < GROUNDS.ids.stop) & (self._flags[1] & COUNTER != 0)
        )
        above = np.roll(np.where(is_table, second, 0), 1, 0)
        if self._data.scroll_type not in (1, 3):
            above[0] = 0
        return self._packed(np.where(is_table | self._walls, 0, above), self._legs_under)

    def _legs_under(self, tile_id: int) -> TileChoice | None:
        if (found := locate(tile_id)) is None:
            return None
        place = legs_place((tile_id - GROUNDS.ids.start) // SHAPES, found.shape_index)
        return TileChoice(tileset=self._tilesets.sheet(self._data.tileset_id, GROUNDS).id, place=place)
