"""Music, sounds and movies."""

from collections.abc import Iterator
from typing import Any

from editor.formats.rpgmaker.art import Sounds
from editor.formats.rpgmaker.art.sounds import SoundRole
from editor.formats.rpgmaker.documents import AudioData
from editor.formats.rpgmaker.scripts.lines import ListLine
from editor.formats.rpgmaker.scripts.source import Handler, ListSource
from editor.formats.rpgmaker.scripts.vehicles import vehicle_id
from engine.commands.movies import PlayMovie
from engine.commands.sound import PlayAmbience, PlayMusic, PlaySound, ReplaceMusic, StopSounds
from engine.model.scripts import Command

_OCCASIONS: dict[int, tuple[str, SoundRole]] = {
    132: ("battle", "music"),
    133: ("victory", "fanfare"),
    139: ("defeat", "fanfare"),
    140: ("vehicle", "music"),
}


def _played(source: ListSource, role: SoundRole, audio: object, field: str) -> dict[str, Any]:
    """The fields for the sound and its mix, or none for silence."""
    if not isinstance(audio, dict):
        raise ValueError("it names no sound")
    data = AudioData.model_validate({key: value for key, value in audio.items() if value is not None})
    if (mixed := source.conversion.shared(Sounds).mixed(role, data)) is None:
        return {}
    return {field: mixed[0], "volume": mixed[1].volume, "pitch": mixed[1].pitch, "pan": mixed[1].pan}


def _music(source: ListSource, line: ListLine) -> Iterator[Command]:
    fields = _played(source, "music", line.raw(0), "music")
    yield PlayMusic(**fields) if fields else PlayMusic(change="silence")


def _ambience(source: ListSource, line: ListLine) -> Iterator[Command]:
    fields = _played(source, "ambience", line.raw(0), "ambience")
    yield PlayAmbience(**fields) if fields else PlayAmbience(change="silence")


def _fade_out(source: ListSource, line: ListLine) -> Iterator[Command]:
    command = PlayMusic if line.code == 242 else PlayAmbience
    yield command(change="silence", seconds=max(0, min(600, line.fraction(0))))


def _sound(source: ListSource, line: ListLine) -> Iterator[Command]:
    """A fanfare with no name cuts off the one that is playing."""
    if fields := _played(source, "fanfare" if line.code == 249 else "effect", line.raw(0), "sound"):
        yield PlaySound(**fields)
    elif line.code == 249:
        yield StopSounds()


def _replace(source: ListSource, line: ListLine) -> Iterator[Command]:
    occasion, role = _OCCASIONS[line.code]
    fields = _played(source, role, line.raw(int(occasion == "vehicle")), "sound") or {"change": "none"}
    if occasion == "vehicle":
        fields["vehicle"] = vehicle_id(source, line.number(0))
    yield ReplaceMusic.model_validate({"occasion": occasion, **fields})


def _movie(source: ListSource, line: ListLine) -> Iterator[Command]:
    if movie := source.conversion.shared(Sounds).movie(line.text(0)):
        yield PlayMovie(movie=movie)


HANDLERS: dict[int, Handler] = {
    **dict.fromkeys(_OCCASIONS, _replace),
    241: _music,
    242: _fade_out,
    243: lambda source, line: [PlayMusic(change="remember")],
    244: lambda source, line: [PlayMusic(change="resume")],
    245: _ambience,
    246: _fade_out,
    249: _sound,
    250: _sound,
    251: lambda source, line: [StopSounds()],
    261: _movie,
}
