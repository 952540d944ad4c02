"""Fades, tints, pictures, weather and the map's looks."""

from collections.abc import Iterator
from typing import Any

from editor.formats.rpgmaker.art import GameArt
from editor.formats.rpgmaker.art.naming import within
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.maps.scenery import parallaxes
from editor.formats.rpgmaker.maps.tilesets import ImportedTilesets
from editor.formats.rpgmaker.markers import DIRECTIONS
from editor.formats.rpgmaker.scripts.lines import ListLine
from editor.formats.rpgmaker.scripts.source import Handler, ListSource
from engine.commands import atmosphere, stage
from engine.commands.pictures import MAX_PICTURE_NUMBER, ChangePicture, HidePicture, ShowPicture
from engine.commands.skins import ChangeWindows
from engine.model.atmosphere import Tone
from engine.model.geometry import OrderedPair
from engine.model.scripts import Command

_FADE_SECONDS = 0.4
_BLENDS = {1: "add", 2: "multiply", 3: "screen"}
_EASINGS = {1: "slow_start", 2: "slow_end", 3: "slow_start_and_end"}
_WEATHERS = ("rain", "storm", "snow")
_LAYOUT_HEIGHT = 240  # a shake is measured in its pixels


def _percent(of_255: float) -> int:
    return within(of_255 / 2.55, 0, 100)


def _tone(line: ListLine, place: int) -> Tone:
    red, green, blue, grey = (within(each, -255, 255) for each in line.channels(place))
    return Tone(red=red, green=green, blue=blue, grey=_percent(grey))


def _scroll(source: ListSource, line: ListLine) -> Iterator[Command]:
    """One scroll waits for the last to end."""
    source.require_the_map()
    cells, step = within(line.fraction(1), 0, 4096), DIRECTIONS[line.number(0)].offset
    seconds = min(600, round(cells * 256 / 2 ** within(line.fraction(2), 0, 16) / 60, 2))
    by, queued = OrderedPair(step.x * cells, step.y * cells), source.camera_may_be_moving
    source.camera_may_be_moving = queued or not line.flag(3)
    yield stage.Pan(relative=True, by=by, seconds=seconds, wait=line.flag(3), queued=queued)


def _tint(source: ListSource, line: ListLine) -> Iterator[Command]:
    yield stage.Tint(colour="#ffffff", tone=_tone(line, 0), seconds=line.seconds(1), wait=line.flag(2))


def _flash(source: ListSource, line: ListLine) -> Iterator[Command]:
    *colour, strength = (within(each, 0, 255) for each in line.channels(0))
    yield stage.Flash(
        colour=f"#{bytes(colour).hex()}",
        strength=_percent(strength),
        seconds=line.seconds(1),
        wait=line.flag(2),
    )


def _shake(source: ListSource, line: ListLine) -> Iterator[Command]:
    """Theirs goes twice its power to each side, and to and fro in 80 frames divided by its speed."""
    pixels = 2 * line.fraction(0) * _LAYOUT_HEIGHT / source.conversion.shared(GameArt).screen.size.y
    yield stage.Shake(
        strength=within(pixels, 1, 24),
        speed=within(line.fraction(1) * 60 / 80, 1, 20),
        seconds=line.seconds(2),
        wait=line.flag(3),
        dies_down=False,
    )


def _number(line: ListLine) -> int:
    return within(line.number(0), 1, MAX_PICTURE_NUMBER)


def _placing(source: ListSource, line: ListLine) -> dict[str, Any]:
    """What Show Picture and Move Picture both say."""
    return {
        "number": _number(line),
        "anchor": "a_position",
        "origin": "centre" if line.number(2) else "top_left",
        "x": source.operand(line, 4, line.number(3) != 0),
        "y": source.operand(line, 5, line.number(3) != 0),
        "size": OrderedPair(*(within(line.fraction(place, 100), -2000, 2000) for place in (6, 7))),
        "opacity": _percent(line.fraction(8, 255)),
        "blend": _BLENDS.get(line.number(9), "normal"),
    }


def _show_picture(source: ListSource, line: ListLine) -> Iterator[Command]:
    if picture := source.conversion.shared(GameArt).picture(line.text(1)):
        yield ShowPicture(picture=picture, **_placing(source, line), seconds=0, under_fades=True)
    else:
        yield HidePicture(number=_number(line), seconds=0)


def _move_picture(source: ListSource, line: ListLine) -> Iterator[Command]:
    fields: dict[str, Any] = _placing(source, line) | {"easing": _EASINGS.get(line.number(12), "steady")}
    yield ChangePicture(**fields, seconds=line.seconds(10), wait=line.flag(11))


def _rotate_picture(source: ListSource, line: ListLine) -> Iterator[Command]:
    """Theirs turns by half its speed in each frame."""
    yield ChangePicture(number=_number(line), spin=within(30 * line.fraction(1), -3600, 3600), seconds=0)


def _tint_picture(source: ListSource, line: ListLine) -> Iterator[Command]:
    yield ChangePicture(number=_number(line), tone=_tone(line, 1), seconds=line.seconds(2), wait=line.flag(3))


def _weather(source: ListSource, line: ListLine) -> Iterator[Command]:
    source.require_the_map()
    fields: dict[str, Any] = {"weather": "none"}
    if line.text(0) in _WEATHERS and line.fraction(1) > 0:
        fields = {"weather": line.text(0), "strength": within(line.fraction(1) * 100 / 9, 0, 100)}
    yield atmosphere.ChangeWeather(**fields, seconds=line.seconds(2), wait=line.flag(3))


def _map_names(source: ListSource, line: ListLine) -> Iterator[Command]:
    yield atmosphere.ShowBanner(change="stop_naming_maps" if line.number(0) else "name_maps_again")


def _tileset(source: ListSource, line: ListLine) -> Iterator[Command]:
    map_number = None if source.may_have_transferred else source.place.map or None
    if not source.has(Table.TILESETS, line.number(0)):
        raise LookupError(line.number(0))
    yield from source.conversion.shared(ImportedTilesets).change(map_number, line.number(0))


def _battle_background(source: ListSource, line: ListLine) -> Iterator[Command]:
    picture = source.conversion.shared(GameArt).battle_background(line.text(0), line.text(1))
    yield atmosphere.ChangeBattleBackground(picture=picture)


def _parallax(source: ListSource, line: ListLine) -> Iterator[Command]:
    layers = parallaxes(
        source.conversion, line.text(0), line.flag(1), line.flag(2), line.fraction(3), line.fraction(4)
    )
    yield atmosphere.ChangeParallaxes(parallaxes=layers)


HANDLERS: dict[int, Handler] = {
    138: lambda source, line: [ChangeWindows(tone=_tone(line, 0).swap(grey=0))],
    204: _scroll,
    221: lambda source, line: [stage.Fade(way="out", seconds=_FADE_SECONDS)],
    222: lambda source, line: [stage.Fade(way="in", seconds=_FADE_SECONDS)],
    223: _tint,
    224: _flash,
    225: _shake,
    231: _show_picture,
    232: _move_picture,
    233: _rotate_picture,
    234: _tint_picture,
    235: lambda source, line: [HidePicture(number=_number(line), seconds=0)],
    236: _weather,
    281: _map_names,
    282: _tileset,
    283: _battle_background,
    284: _parallax,
}
