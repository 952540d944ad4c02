"""Tells a front end which sounds to start."""

from collections.abc import Iterator

from engine.model.media import Sound
from engine.model.project import Project
from engine.scene.sounds import Soundtrack

MUSIC = 0  # the voice that loops
_VOICES = 6
_FRESH_TICKS = 10  # an older cue is of a game that was loaded, and is not played


def loudness(sound: Sound) -> float:
    """As the ear has it."""
    return (sound.volume / 100) ** 2


class Mixer:
    def __init__(self) -> None:
        self._music: tuple[Sound, bytes | None] | None = None
        self._last_cue: object = None
        self._turn = 0

    def news(self, project: Project, heard: Soundtrack, tick: int) -> Iterator[tuple[int, Sound | None]]:
        """Each voice that is to stop, and what it then plays. Ask after every tick."""
        wanted = (heard.music, project.assets.get(heard.music.path)) if heard.music else None
        if wanted != self._music:
            self._music = wanted
            yield MUSIC, heard.music
        if heard.cues and heard.cues[-1] != self._last_cue:
            after = next((n + 1 for n, cue in enumerate(heard.cues) if cue == self._last_cue), 0)
            self._last_cue = heard.cues[-1]
            for cue in heard.cues[after:]:
                if 0 <= tick - cue.tick <= _FRESH_TICKS:
                    yield self.next_voice(), project.sounds.get(cue.sound)

    def next_voice(self) -> int:
        """Effects take the voices in turn, so the oldest is cut off."""
        self._turn = self._turn % _VOICES + 1
        return self._turn

    def forget_music(self) -> None:
        """It starts again at the next `news`."""
        self._music = None
