"""Plays one decoded sound on the audio device."""

from typing import Any

from PyQt6.QtCore import QObject
from PyQt6.QtMultimedia import QAudioSink, QMediaDevices

from engine.player.qt.decoding import stereo_format
from engine.player.samples import FRAME_BYTES, DecodedSound, Resampler, SampleReader, panned
from engine.scene.sounds import Sounding

_AHEAD = 0.5  # seconds that are handed over early, and for which the program may stall unheard
_TAIL = 0.3  # of silence after the end, since a device holds some sound beyond what it admits to


class SoundOutput:
    """Each has a stream of its own, so the system mixes them, and changes the pitch by its sample rate."""

    def __init__(self, parent: QObject, decoded: DecodedSound, sounding: Sounding) -> None:
        self.sounding, self._parent = sounding, parent
        sound = sounding.sound
        loop = (sound.loop_start, sound.loop_end or None) if sounding.loops else None
        self._reader = SampleReader(decoded, round(sounding.position * decoded.rate), loop)
        self._source: SampleReader | Resampler = self._reader
        self._device, self._rate = QMediaDevices.defaultAudioOutput(), round(decoded.rate * sounding.speed)
        if not self._device.isFormatSupported(stereo_format(self._rate)):
            usual = self._device.preferredFormat().sampleRate() or decoded.rate
            self._source, self._rate = Resampler(self._reader, self._rate / usual), usual
        self._sink: Any = None
        self._stream: Any = None
        self._waiting = b""
        self._silence_left = round((_AHEAD + _TAIL) * self._rate)

    @property
    def has_begun(self) -> bool:
        """Until then it waits for the decoder."""
        return self._sink is not None

    @property
    def is_over(self) -> bool:
        """Whether the device has nothing left of it but silence."""
        return self._silence_left <= round(_TAIL * self._rate)

    def adjust(self, sounding: Sounding) -> None:
        """Its gain changes at once, and its pan after what has been handed over."""
        self.sounding = sounding
        if self._sink:
            self._sink.setVolume(sounding.gain)

    def feed(self) -> bool:
        """Call it many times a second. Returns False once it has been heard to its end."""
        room = self._stream and self._sink.bytesFree() // FRAME_BYTES
        if not self._waiting:
            self._waiting = self._next(round(_AHEAD * self._rate) if room is None else room)
        if self._waiting and self._sink is None:
            self._open()
        if self._sink and (self._stream is None or self._sink.state().name == "StoppedState"):
            return False  # the device is gone
        if self._waiting:
            self._waiting = self._waiting[max(0, self._stream.write(self._waiting)) :]
        return self._silence_left > 0 and not (self._sink is None and self._reader.has_ended)

    def _next(self, count: int) -> bytes:
        frames = panned(self._source.read(count), self.sounding.pan)
        if self._reader.has_ended and not frames and self._sink:
            self._silence_left -= count
            return bytes(count * FRAME_BYTES)
        return frames

    def _open(self) -> None:
        self._sink = QAudioSink(self._device, stereo_format(self._rate), self._parent)
        self._sink.setBufferSize(round(_AHEAD * self._rate) * FRAME_BYTES)
        self._sink.setVolume(self.sounding.gain)
        self._stream = self._sink.start()

    def stop(self) -> None:
        """At once."""
        if self._sink:
            self._sink.reset()  # `stop` would first play what has been handed over
            self._sink.deleteLater()
            self._sink = self._stream = None
