"""What a seat should hear."""

from typing import NamedTuple

from engine.model.media import Mix, Sound
from engine.model.project import Project
from engine.model.sound_headers import sound_length
from engine.state.entities import TICKS_PER_SECOND
from engine.state.game import GameState
from engine.state.options import DEFAULT_OPTIONS, Options
from engine.state.sound import FULL_LEVEL, Track
from engine.state.stage import Cue

_TIME_TO_RING_OUT = TICKS_PER_SECOND  # a front end starts a fanfare a little late


class Sounding(NamedTuple):
    """One sound, just as it is to be played."""

    sound: Sound
    gain: float = 1  # what its samples are multiplied by
    speed: float = 1
    pan: float = 0  # from -1 to 1; the far side is that much quieter
    position: float = 0  # seconds into its file, counting on through every loop
    loops: bool = False


class Soundtrack(NamedTuple):
    # What lasts, by what tells it from the rest for as long as it does.
    tracks: dict[tuple[str, str | int], Sounding]
    cues: tuple[Cue, ...]  # the latest few, oldest first
    effects_volume: int = 100  # the player's


def sounding(sound: Sound, mix: Mix, players_volume: int = 100) -> Sounding:
    """Once, from its start. Volumes are squared, as the ear has them."""
    gain = (sound.volume * mix.volume * players_volume / 100**3) ** 2
    pan = max(-100, min(100, sound.pan + mix.pan))
    return Sounding(sound, gain, sound.pitch_with(mix) / 100, pan / 100)


def _heard(sound: Sound, track: Track, tick: int, players_volume: int, loops: bool) -> Sounding:
    full = sounding(sound, Mix(100, pan=track.choice.mix.pan), players_volume)
    gain = full.gain * max(0, min(1, track.level.at(tick)[0] / FULL_LEVEL))
    position = track.position(tick) / 100 / TICKS_PER_SECOND
    return Sounding(sound, gain, track.pitch / 100, full.pan, position, loops)


def soundtrack(
    project: Project, state: GameState, seat: int = 0, options: Options = DEFAULT_OPTIONS
) -> Soundtrack:
    """During the tick that led to this state. `options` are the listener's, who may watch another's seat."""
    sound, tick = state.seats[seat].sound, state.tick - 1
    tracks: dict[tuple[str, str | int], Sounding] = {}
    for name, channel, volume in (
        ("music", sound.music, options.music_volume),
        ("ambience", sound.ambience, options.ambience_volume),
    ):
        for track in (channel.fading, channel.track):
            is_over = track is None or (track is channel.fading and track.has_faded(tick))
            if track and not is_over and track.since <= tick and track.choice.sound in project.sounds:
                record = project.sounds[track.choice.sound]
                tracks[name, record.path] = _heard(record, track, tick, volume, loops=True)
    fanfare = sound.fanfare if tick < sound.fanfare_ends + _TIME_TO_RING_OUT else None
    if fanfare and fanfare.choice.sound in project.sounds:
        record = project.sounds[fanfare.choice.sound]
        tracks["fanfare", fanfare.since] = _heard(record, fanfare, tick, options.fanfare_volume, loops=False)
    prompt = state.seats[seat].prompt
    movie = prompt.movie if prompt else None
    film = project.sounds.get(movie.sound) if movie else None
    if movie and film and sound_length(project.assets.get(film.path, b"")):
        heard = sounding(film, Mix(), options.music_volume)
        tracks["movie", tick - movie.shown] = heard._replace(speed=1, position=movie.shown / TICKS_PER_SECOND)
    return Soundtrack(tracks, state.seats[seat].stage.cues, options.sound_volume)
