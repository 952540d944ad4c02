"""Plays music and sounds through QtMultimedia. Where it cannot, it says so once and stays silent."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from PyQt6.QtCore import QBuffer, QByteArray, QLoggingCategory, QObject, QUrl

from engine.model.media import Sound
from engine.model.media_formats import sound_suffix
from engine.model.project import Project
from engine.player.mixer import Mixer, loudness
from engine.player.qt.signals import Signal
from engine.player.system import how_to_get, missing_for_sound
from engine.scene.sounds import Soundtrack

if TYPE_CHECKING:
    from PyQt6.QtMultimedia import QMediaPlayer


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
        self._players: dict[int, QMediaPlayer] = {}  # the music's is 0

    def follow(self, project: Project, heard: Soundtrack, tick: int) -> None:
        """Call it after every tick."""
        for voice, sound in self._mixer.news(project, heard, tick):
            self._start(voice, sound, project.assets)

    def play(self, sound: Sound | None, assets: Mapping[str, bytes]) -> None:
        """Once, over whatever else is playing."""
        self._start(self._mixer.next_voice(), sound, assets)

    def is_playing(self, sound: Sound) -> bool:
        players = self._players.values()
        return any(player.isPlaying() and player.objectName() == sound.path for player in players)

    def hush(self) -> None:
        """Stops every sound. The music starts again at the next `follow`."""
        self._mixer.forget_music()
        for player in self._players.values():
            player.stop()

    def _start(self, voice: int, sound: Sound | None, assets: Mapping[str, bytes]) -> None:
        if voice in self._players:
            self._players[voice].stop()
        if sound is None or sound.path not in assets or not self.can_play():
            return
        suffix = sound_suffix(assets[sound.path])
        if suffix is None:  # FFmpeg would also take a playlist, which can name other files and sites
            self._tell(f"{sound.path} cannot be played: it is not a WAV, Ogg, MP3 or FLAC sound.")
            return
        player: Any = self._player(voice)  # some releases' stubs want a parent of the child's own class
        buffer = QBuffer(player)
        old = player.sourceDevice()
        buffer.setData(QByteArray(assets[sound.path]))
        buffer.open(QBuffer.OpenModeFlag.ReadOnly)
        player.setObjectName(sound.path)
        player.setSourceDevice(buffer, QUrl(f"sound{suffix}"))
        if old:
            old.deleteLater()
        if output := player.audioOutput():
            output.setVolume(loudness(sound))
        player.setLoops(1 if voice else -1)
        player.play()

    def _player(self, voice: int) -> "QMediaPlayer":
        from PyQt6.QtMultimedia import QAudioOutput, QMediaPlayer

        if voice not in self._players:
            player = self._players[voice] = QMediaPlayer(self)
            player.setAudioOutput(QAudioOutput(player))
            player.errorOccurred.connect(
                lambda _, cause: self._tell(f"{player.objectName()} cannot be played: {cause}")
            )
        return self._players[voice]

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
