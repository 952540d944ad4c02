"""Brings in every map, without its events."""

from typing import Any, Literal

from editor.formats.rpgmaker.art import Sounds
from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.documents import AudioData, Table
from editor.formats.rpgmaker.maps.battle_backgrounds import background_fields
from editor.formats.rpgmaker.maps.documents import MapFileData
from editor.formats.rpgmaker.maps.encounters import encounter_zones
from editor.formats.rpgmaker.maps.layers import MapCells
from editor.formats.rpgmaker.maps.scenery import parallaxes
from editor.formats.rpgmaker.maps.tilesets import ImportedTilesets
from editor.formats.rpgmaker.maps.tree import TreePlace, tree_places
from editor.formats.rpgmaker.notes import properties_of
from editor.formats.rpgmaker.texts import text
from engine.model.atmosphere import Atmosphere
from engine.model.geometry import OrderedPair
from engine.model.limits import check_map_size
from engine.model.maps import Map

_WRAPS: dict[int, Literal["down", "across", "both_ways"]] = {1: "down", 2: "across", 3: "both_ways"}
_MOST_LAYERS = 10


def convert(conversion: Conversion) -> None:
    """Fills `conversion.maps`. A map whose file is missing or damaged is reported and left out."""
    game = conversion.game
    numbers = {number for number, row in enumerate(game.raw_rows(Table.MAP_INFOS)) if number and row}
    for done, (number, place) in enumerate(tree_places(conversion, numbers).items()):
        conversion.progress(conversion.ids.name(Table.MAP_INFOS, number), done, len(numbers))
        if data := game.document(name := f"Map{number:03}.json", MapFileData):
            with conversion.attempt(game.data_file(name)):
                conversion.maps[number] = _map(conversion, number, data, place)
    conversion.shared(ImportedTilesets).add_records()
    conversion.settings["walls_hold"] = True


def _map(conversion: Conversion, number: int, data: MapFileData, place: TreePlace) -> Map:
    check_map_size(data.width, data.height, _MOST_LAYERS)
    tilesets = conversion.shared(ImportedTilesets)
    if not tilesets.exists(data.tileset_id):
        conversion.report.note(
            conversion.game.data_file(f"Map{number:03}.json"),
            f"Its tileset, number {data.tileset_id}, does not exist. As in RPG Maker, its tiles are not seen "
            "and block nobody.",
        )
    cells = MapCells(conversion, number, data)
    is_overworld = tilesets.read(data.tileset_id).data.mode == 0
    return Map(
        id=conversion.ids.of(Table.MAP_INFOS, number),
        name=conversion.ids.name(Table.MAP_INFOS, number),
        width=data.width,
        height=data.height,
        cell_size=OrderedPair(tilesets.side, tilesets.side),
        atmosphere=_atmosphere(conversion, number, data),
        wraps=_WRAPS.get(data.scroll_type, "never"),
        allows_running=not data.disable_dashing,
        encounters=encounter_zones(conversion, number, data, cells.regions),
        folder=place.folder,
        order=place.order,
        properties=properties_of(data.note),
        **_sound_fields(conversion, "music", data.autoplay_bgm, data.bgm),
        **_sound_fields(conversion, "ambience", data.autoplay_bgs, data.bgs),
        **background_fields(conversion, data, is_overworld, cells.ids),
        **cells.fields(),
    )


def _atmosphere(conversion: Conversion, number: int, data: MapFileData) -> Atmosphere:
    loops, speeds = (data.parallax_loop_x, data.parallax_loop_y), (data.parallax_sx, data.parallax_sy)
    shown = text(conversion, data.display_name)
    return Atmosphere(
        shows_name=bool(shown.strip()),
        shown_name="" if shown == conversion.ids.name(Table.MAP_INFOS, number) else shown,
        parallaxes=parallaxes(conversion, data.parallax_name, *loops, *speeds),
    )


def _sound_fields(
    conversion: Conversion, role: Literal["music", "ambience"], plays: bool, audio: AudioData | None
) -> dict[str, Any]:
    """Maps that differ only in volume have one record, so that it plays on from one to the next."""
    sounds = conversion.shared(Sounds)
    if not plays:
        return {f"keeps_{role}": True}
    if audio and (audio.pitch, audio.pan) != (100, 0):
        return {role: sounds.sound(role, audio)}
    mixed = sounds.mixed(role, audio)
    return {role: mixed[0], f"{role}_volume": mixed[1].volume} if mixed else {}
