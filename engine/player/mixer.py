"""Tells a front end which sounds to start, change and stop."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from engine.model.project import Project
from engine.scene.sounds import Sounding, Soundtrack, sounding
from engine.state.entities import TICKS_PER_SECOND
from engine.state.stage import Cue

_EFFECT_VOICES = 8
_FRESH_TICKS = 10  # an older cue is of a game that was loaded, and is not played
_LEEWAY = 0.5  # seconds by which a track may be off after a jump in time, and still play on


class VoiceChange(NamedTuple):
    voice: int
    sounding: Sounding | None  # None stops it
    starts: bool = False  # in place of whatever it played; otherwise only its gain and pan change


class _Playing(NamedTuple):
    voice: int
    sounding: Sounding
    content: bytes | None
    tick: int


def _plays_on(was: _Playing, now: Sounding, content: bytes | None, tick: int) -> bool:
    """It does not after a change of its file, loop or speed, or if a load or a rewind has moved it."""
    old, new = was.sounding.sound, now.sound
    same_loop = old is new or (old.loop_start, old.loop_end) == (new.loop_start, new.loop_end)
    if not same_loop or was.sounding.speed != now.speed or was.content != content:
        return False
    expected = was.sounding.position + now.speed / TICKS_PER_SECOND
    return tick == was.tick + 1 or abs(now.position - expected) < _LEEWAY


class Mixer:
    def __init__(self) -> None:
        self._playing: dict[object, _Playing] = {}
        self._track_voices = count(_EFFECT_VOICES)
        self._last_cue: Cue | None = None
        self._turn = 0

    def news(self, project: Project, heard: Soundtrack, tick: int) -> Iterator[VoiceChange]:
        """Ask after every tick."""
        before, self._playing = self._playing, {}
        for key, was in before.items():
            if key not in heard.tracks:
                yield VoiceChange(was.voice, None)
        for key, now in heard.tracks.items():
            known, content = before.get(key), project.assets.get(now.sound.path)
            voice = known.voice if known else next(self._track_voices)
            self._playing[key] = _Playing(voice, now, content, tick)
            if not (known and _plays_on(known, now, content, tick)):
                yield VoiceChange(voice, now, starts=True)
            elif (known.sounding.gain, known.sounding.pan) != (now.gain, now.pan):
                yield VoiceChange(voice, now)
        if heard.cues and heard.cues[-1] != self._last_cue:
            after = next((n + 1 for n, cue in enumerate(heard.cues) if cue == self._last_cue), 0)
            self._last_cue = heard.cues[-1]
            for cue in heard.cues[after:]:
                if 0 <= tick - cue.tick <= _FRESH_TICKS:
                    yield from self._cued(project, cue, heard.effects_volume)

    def _cued(self, project: Project, cue: Cue, volume: int) -> Iterator[VoiceChange]:
        sound = project.sounds.get(cue.sound)
        if not cue.sound:
            yield from (VoiceChange(voice, None) for voice in range(_EFFECT_VOICES))
        elif sound and sound.role != "fanfare":  # which is one of the tracks
            yield VoiceChange(self.next_voice(), sounding(sound, cue.mix, volume), starts=True)

    def next_voice(self) -> int:
        """Effects take the voices in turn, so the oldest is cut off."""
        self._turn = (self._turn + 1) % _EFFECT_VOICES
        return self._turn

    def forget_tracks(self) -> None:
        """They start again at the next `news`."""
        self._playing = {}
