"""A game's tilesets. Each of their sheets that is used becomes a tileset of ours."""

from typing import NamedTuple

import numpy as np

from editor.formats.rpgmaker.art import GameArt
from editor.formats.rpgmaker.art.naming import record_name
from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.maps.documents import (
    MapFileData,
    Numbers,
    TilesetData,
    asks_for_tile_ids,
    numbers_of,
)
from editor.formats.rpgmaker.maps.flags import STAR, passability_of
from editor.formats.rpgmaker.maps.sheets import TileSheet, flagged_tile
from editor.formats.rpgmaker.maps.tile_ids import ID_COUNT, SHEETS, SheetKind, locate
from editor.media.assets import encode_pixels
from engine.commands.base import EventCommand
from engine.commands.skins import ChangeTileset
from engine.model.geometry import OrderedPair
from engine.model.tiles import Sheet, TileChoice, Tileset

_LARGEST_SIDE, _USUAL_SIDE = 128, 48
_IN_A_ROW = 16


class MakerTileset(NamedTuple):
    data: TilesetData
    flags: Numbers  # by tile id, and one more for all ids that are out of range


class ImportedTilesets:
    def __init__(self, conversion: Conversion) -> None:
        self._conversion = conversion
        self._rows = conversion.game.rows(Table.TILESETS, TilesetData)
        self._read: dict[int, MakerTileset] = {}
        self._sheets: dict[object, TileSheet] = {}
        self._by_number: dict[tuple[int, SheetKind], TileSheet] = {}
        self._invisible: dict[int, OrderedPair] = {}  # by their flags
        self._of_map: dict[int, int] = {}
        self._painted: dict[int, set[SheetKind]] = {}  # by map
        self._reported: set[tuple[str, str]] = set()
        shared = (conversion.game.raw_rows(table) for table in (Table.COMMON_EVENTS, Table.TROOPS))
        self._numbered = self._asks_anywhere = any(map(asks_for_tile_ids, shared))
        self.side = conversion.shared(GameArt).screen.tile
        if self.side % 2 or self.side > _LARGEST_SIDE:
            said = f"Tiles cannot be {self.side} pixels wide, so they are cut at {_USUAL_SIDE}."
            conversion.report.note(conversion.game.data_file("System.json"), said)
            self.side = _USUAL_SIDE

    def read(self, number: int) -> MakerTileset:
        """One that does not exist has no art, and lets everyone pass."""
        if number not in self._read:
            data = self._rows.get(number) or TilesetData()
            self._read[number] = MakerTileset(data, np.append(numbers_of(data.flags, ID_COUNT), 0))
        return self._read[number]

    def exists(self, number: int) -> bool:
        return number in self._rows

    def sheet(self, number: int, kind: SheetKind) -> TileSheet:
        """It becomes a record at the next `add_records`."""
        if (number, kind) not in self._by_number:
            (data, flags), at = self.read(number), SHEETS.index(kind)
            image = (data.tileset_names[at] or "") if at < len(data.tileset_names) else ""
            is_overworld = data.mode == 0 and kind.layout in ("A1", "A2")
            key = kind, image, flags[kind.ids.start : kind.ids.stop].tobytes(), is_overworld, data.note
            if key not in self._sheets:
                owner = self._conversion.ids.name(Table.TILESETS, number)[:40]
                name = record_name(image) or f"{owner} {kind.letter}"
                if any(each.name == name for each in self._sheets.values()):
                    name = f"{name} ({owner})"
                made = self._conversion.ids.made("tileset", number, at, name=name)
                self._sheets[key] = TileSheet(made, name, kind, image, flags, is_overworld, data.note)
            self._by_number[number, kind] = self._sheets[key]
        return self._by_number[number, kind]

    def painted_tile(self, map_number: int, tile_id: int) -> TileChoice | None:
        """For a cell of the map. None for an id that draws nothing."""
        if (found := locate(tile_id)) is None:
            return None
        sheet = self.sheet(self._of_map.get(map_number, 0), found.sheet)
        self._painted.setdefault(map_number, set()).add(found.sheet)
        if found.block and found.block not in sheet.painted:
            sheet.painted.add(found.block)
            self._conversion.records.pop((Tileset, sheet.id), None)
        return TileChoice(tileset=sheet.id, place=found.place)

    def invisible_tile(self, flags: int) -> TileChoice:
        """One that only says what these flags do."""
        place = OrderedPair(*divmod(len(self._invisible), _IN_A_ROW)[::-1])
        return TileChoice(tileset=self._invisible_id, place=self._invisible.setdefault(flags, place))

    def open_map(self, map_number: int, data: MapFileData) -> MakerTileset:
        """Its tileset, which is remembered for its events."""
        self._of_map[map_number] = data.tileset_id
        return self.read(data.tileset_id)

    def tile(self, map_number: int, tile_id: int) -> TileChoice | None:
        """For an event's look. None for an id that draws nothing."""
        choice = self.painted_tile(map_number, tile_id)
        self.add_records()
        return choice

    def passability(self, map_number: int, tile_id: int) -> int | None:
        """What an event that looks like this tile makes of its cell; None if it leaves it alone."""
        flags = self.read(self._of_map.get(map_number, 0)).flags
        return passability_of(int(flags[tile_id])) if 0 < tile_id < ID_COUNT else None

    def change(self, map_number: int | None, number: int) -> tuple[EventCommand, ...]:
        """Change Tileset, for that map or, with None, for whichever the party is on."""
        maps = self._painted if map_number is None else {map_number: self._painted.get(map_number, set())}
        olds = {(self._of_map.get(each, 0), kind) for each, kinds in maps.items() for kind in kinds}
        commands = {}
        for old_number, kind in sorted(olds, key=lambda pair: (pair[0], pair[1].letter)):
            old, new = self.sheet(old_number, kind), self.sheet(number, kind)
            if new is old:
                commands[old.id] = ChangeTileset(tileset=old.id)
                continue
            if not new.painted >= old.painted:
                new.painted |= old.painted
                self._conversion.records.pop((Tileset, new.id), None)
            changed = (old.flags ^ new.flags)[kind.ids.start : kind.ids.stop]
            commands[old.id] = ChangeTileset(
                tileset=old.id, to=new.id, changes_passability=bool(changed.any())
            )
            if (changed & STAR).any() and (old.id, new.id) not in self._reported:
                self._reported.add((old.id, new.id))
                said = f"“{new.name}” has other stars than “{old.name}”. "
                said += "When Change Tileset swaps them, tiles stay on their layers."
                self._conversion.report.note(self._conversion.game.data_file("Tilesets.json"), said)
        self.add_records()
        return tuple(commands.values())

    def tile_id_formula(self, cell: str, layer: int) -> str:
        """For the id of the tile on one of a cell's layers, from 0. A star's is on the layer overhead."""
        return f"{cell}.tile_on({layer + 1}) + {cell}.tile_on({layer + 5})"

    def keeps_layers(self, data: MapFileData) -> bool:
        """Whether a script may ask for the ids of the map's tiles, so that each layer must keep its place."""
        asks = self._asks_anywhere or asks_for_tile_ids(data.events)
        self._numbered |= asks
        return asks

    def add_records(self) -> None:
        """For each sheet that has been asked for since the last time."""
        conversion = self._conversion
        due = [each for each in self._sheets.values() if (Tileset, each.id) not in conversion.records]
        for done, sheet in enumerate(due):
            conversion.progress(sheet.name, done, len(due))
            with conversion.attempt(conversion.game.data_file("Tilesets.json"), sheet.name):
                conversion.add(sheet.tileset(conversion, self.side, self._numbered))
        if self._invisible and (Tileset, self._invisible_id) not in conversion.records:
            conversion.add(self._invisible_tileset())

    @property
    def _invisible_id(self) -> str:
        return self._conversion.ids.made("invisible tiles")

    def _invisible_tileset(self) -> Tileset:
        conversion, name = self._conversion, "Invisible tiles"
        rows = -(-len(self._invisible) // _IN_A_ROW)
        art = encode_pixels(np.zeros((rows * self.side, _IN_A_ROW * self.side, 4), np.uint8))
        path = conversion.add_file(name, art, "tilesets")
        sheet = Sheet(art_path=path, art_resolution=OrderedPair(self.side, self.side))
        tiles = (
            flagged_tile(conversion, at, flags, description="invisible", number=0 if self._numbered else None)
            for flags, at in self._invisible.items()
        )
        return Tileset(id=self._invisible_id, name=name, sheet=sheet, tiles=tuple(tiles))
