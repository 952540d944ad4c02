"""Plays music and sounds through QtMultimedia. Where it cannot, it says so once and stays silent."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from PyQt6.QtCore import QBasicTimer, QLoggingCategory, QObject, QTimerEvent

from engine.model.project import Project
from engine.model.sound_headers import sound_length
from engine.player.mixer import Mixer
from engine.player.qt.signals import Signal
from engine.player.system import how_to_get, missing_for_sound
from engine.scene.sounds import Sounding, Soundtrack

if TYPE_CHECKING:
    from engine.player.qt.decoding import SoundDecoder
    from engine.player.qt.output import SoundOutput

_FEED_MS, _LOOK_SOON_MS = 40, 4


def why_silent() -> str | None:
    """Loads QtMultimedia, which takes a while, so ask only when there is something to play."""
    if missing := missing_for_sound():
        return f"this system lacks {how_to_get(missing)}"
    QLoggingCategory.setFilterRules("qt.multimedia*=false")
    try:
        from PyQt6.QtMultimedia import QMediaDevices
    except ImportError as error:
        return f"QtMultimedia cannot be loaded ({error})."
    return None if QMediaDevices.audioOutputs() else "no audio device was found."


class Speaker(QObject):
    noticed = Signal(str)  # each message at most once

    def __init__(self, parent: Any = None) -> None:
        super().__init__(parent)
        self._works: bool | None = None
        self._told: set[str] = set()
        self._mixer = Mixer()
        self._outputs: dict[int, SoundOutput] = {}  # by voice
        self._decoder: SoundDecoder | None = None
        self._timer = QBasicTimer()

    def follow(self, project: Project, heard: Soundtrack, tick: int) -> None:
        """Call it after every tick."""
        for voice, sounding, starts in self._mixer.news(project, heard, tick):
            if sounding is None or starts:
                self._start(voice, sounding, project.assets)
            elif voice in self._outputs:
                self._outputs[voice].adjust(sounding)

    def play(self, sounding: Sounding, assets: Mapping[str, bytes]) -> None:
        """Over whatever else is playing."""
        self._start(self._mixer.next_voice(), sounding, assets)

    def playing(self) -> list[Sounding]:
        """What has been started, and has yet to end."""
        return [output.sounding for output in self._outputs.values() if not output.is_over]

    def hush(self) -> None:
        """Stops every sound. Music and ambience start again at the next `follow`."""
        self._mixer.forget_tracks()
        while self._outputs:
            self._outputs.popitem()[1].stop()

    def _start(self, voice: int, sounding: Sounding | None, assets: Mapping[str, bytes]) -> None:
        if voice in self._outputs:
            self._outputs.pop(voice).stop()
        if sounding is None or (path := sounding.sound.path) not in assets or not self.can_play():
            return
        length = sound_length(assets[path])
        if length is None:  # FFmpeg would also take a playlist, which can name other files and sites
            self._tell(f"{path} cannot be played: it is not a WAV, Ogg, MP3, FLAC or M4A sound.")
            return
        from PyQt6.QtMultimedia import QMediaDevices

        from engine.player.qt.decoding import SoundDecoder
        from engine.player.qt.output import SoundOutput

        if self._decoder is None:
            self._decoder = SoundDecoder(self)
            self._decoder.failed.connect(self._tell)
            # As when headphones are plugged in: the music goes on through whatever is now the default.
            QMediaDevices(self).audioOutputsChanged.connect(self.hush)
        decoded = self._decoder.decoded(path, assets[path], length)
        self._outputs[voice] = SoundOutput(self, decoded, sounding)
        self._feed()

    def timerEvent(self, event: QTimerEvent | None) -> None:
        self._feed()

    def _feed(self) -> None:
        for voice, output in list(self._outputs.items()):
            if not output.feed():
                self._outputs.pop(voice).stop()
        if self._outputs:
            is_waiting = not all(output.has_begun for output in self._outputs.values())
            self._timer.start(_LOOK_SOON_MS if is_waiting else _FEED_MS, self)
        else:
            self._timer.stop()

    def can_play(self) -> bool:
        """If it cannot, the first call tells why."""
        if self._works is None:
            cause = why_silent()
            self._works = cause is None
            if cause:
                self._tell(f"There is no sound: {cause}")
        return self._works

    def _tell(self, message: str) -> None:
        if message not in self._told:
            self._told.add(message)
            self.noticed.emit(message)
