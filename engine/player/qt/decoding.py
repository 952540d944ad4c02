"""Decodes sounds in the background, and keeps the latest."""

from typing import Any

from PyQt6.QtCore import QBuffer, QByteArray, QObject
from PyQt6.QtMultimedia import QAudioDecoder, QAudioFormat

from engine.model.sound_headers import SoundLength
from engine.player.qt.signals import Signal
from engine.player.samples import DecodedSound, on_both_sides

_KEPT_BYTES = 128 << 20  # twelve minutes of CD quality
_LONGEST_BYTES = 512 << 20


def stereo_format(rate: int) -> QAudioFormat:
    """That of a `DecodedSound`."""
    wanted = QAudioFormat()
    wanted.setSampleRate(rate)
    wanted.setChannelConfig(QAudioFormat.ChannelConfig.ChannelConfigStereo)
    wanted.setSampleFormat(QAudioFormat.SampleFormat.Int16)
    return wanted


class SoundDecoder(QObject):
    """QMediaPlayer can neither loop a part of a file nor pan it, so sounds are played from their samples."""

    failed = Signal(str)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._kept: dict[bytes, DecodedSound] = {}  # the one that was used last comes last

    def decoded(self, name: str, content: bytes, length: SoundLength) -> DecodedSound:
        """It may still be empty. It has the file's own rate, so that every sample stays where it is."""
        sound = self._kept.pop(content, None)
        if sound is None:
            sound = DecodedSound(length.rate)
            self._decode(name, content, sound, length.channels == 1)
        while sum(len(each.frames) for each in self._kept.values()) > _KEPT_BYTES:
            del self._kept[next(iter(self._kept))]
        self._kept[content] = sound
        return sound

    def _decode(self, name: str, content: bytes, sound: DecodedSound, is_mono: bool) -> None:
        decoder: Any = QAudioDecoder(self)  # its stubs lack the signal `error`
        source = QBuffer(decoder)
        source.setData(QByteArray(content))
        source.open(QBuffer.OpenModeFlag.ReadOnly)

        def finish(cause: str = "") -> None:
            if not sound.is_whole:
                sound.is_whole = True
                decoder.deleteLater()
                if cause:
                    self.failed.emit(f"{name} cannot be played: {cause}")

        def take() -> None:
            if not sound.is_whole and (buffer := decoder.read()).byteCount():
                samples = buffer.constData().asstring(buffer.byteCount())
                sound.frames += on_both_sides(samples) if is_mono else samples
                if len(sound.frames) > _LONGEST_BYTES:
                    finish(f"only its first {len(sound) // sound.rate // 60} minutes fit in memory.")

        decoder.bufferReady.connect(take)
        decoder.finished.connect(finish)
        decoder.error.connect(lambda _: finish(decoder.errorString() or "it is damaged."))
        wanted = stereo_format(sound.rate)
        if is_mono:  # FFmpeg would make it quieter than a browser has it
            wanted.setChannelConfig(QAudioFormat.ChannelConfig.ChannelConfigMono)
        decoder.setAudioFormat(wanted)
        decoder.setSourceDevice(source)
        decoder.start()
