"""What a sound file says of itself: its length and its loop points. Nothing is decoded."""

import re
import struct
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from engine.model.containers import tag_spans, tracks_of
from engine.model.media_formats import sound_start, sound_suffix

_OPUS_RATE = 48000  # whatever its header says of the recording
_HIGHEST_RATE = 768_000
_OGG_HEADER = 27
_MPEG_RATES = (44100, 48000, 32000)
_MPEG_1_KILOBITS = (0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320)
_MPEG_2_KILOBITS = (0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160)
_FLAC_COMMENTS = 4
_DAMAGED = (struct.error, ValueError, LookupError, ZeroDivisionError)


class SoundLength(NamedTuple):
    samples: int  # of each channel
    rate: int  # samples a second
    channels: int

    @property
    def seconds(self) -> float:
        return self.samples / self.rate


class LoopPoints(NamedTuple):
    start: int
    end: int | None  # the first sample that is not played; None is the end of the file


@lru_cache(32)
def sound_length(content: bytes) -> SoundLength | None:
    """None if it is no sound, or its header is damaged. An MP3's includes the silence that encoders add."""
    if tracks := tracks_of(content):
        has_sound = 0 < tracks.rate <= _HIGHEST_RATE
        return (
            SoundLength(round(tracks.seconds * tracks.rate), tracks.rate, tracks.channels)
            if has_sound
            else None
        )
    reader = {".wav": _wave_length, ".ogg": _ogg_length, ".flac": _flac_length, ".mp3": _mpeg_length}
    with suppress(*_DAMAGED):
        length = reader[sound_suffix(content) or ""](content[sound_start(content) :])
        if 0 < length.rate <= _HIGHEST_RATE and length.samples >= 0:
            return length
    return None


def loop_points(content: bytes) -> LoopPoints | None:
    """From LOOPSTART with LOOPLENGTH or LOOPEND in an Ogg, FLAC or M4A file, or a WAV file's first loop.

    None if it has none that lie within the sound. An end beyond the sound's is the sound's.
    """
    length, points = sound_length(content), None
    with suppress(*_DAMAGED):
        reader = {".wav": _wave_loop, ".m4a": _mp4_loop}.get(sound_suffix(content) or "")
        points = reader(content) if reader else _tagged_loop(content[sound_start(content) :])
    if not length or not points:
        return None
    end = points.end if points.end and points.end < length.samples else None
    return LoopPoints(points.start, end) if points.start < (end or length.samples) else None


def _wave_chunks(content: bytes) -> dict[bytes, memoryview]:
    chunks: dict[bytes, memoryview] = {}
    at = 12
    while at + 8 <= len(content):
        name, size = struct.unpack_from("<4sI", content, at)
        chunks.setdefault(name, memoryview(content)[at + 8 : at + 8 + size])
        at += 8 + size + size % 2
    return chunks


def _wave_length(content: bytes) -> SoundLength:
    chunks = _wave_chunks(content)
    channels, rate, bytes_a_second = struct.unpack_from("<HII", chunks[b"fmt "], 2)
    return SoundLength(len(chunks[b"data"]) * rate // bytes_a_second, rate, channels)


def _wave_loop(content: bytes) -> LoopPoints:
    start, last = struct.unpack_from("<II", _wave_chunks(content)[b"smpl"], 44)
    return LoopPoints(start, last + 1)


def _ogg_pages(content: bytes) -> Iterator[tuple[int, bytes, int]]:
    """Of the first stream: each one's position, the sizes of its segments, and where the first begins."""
    at = 0
    while content.startswith(b"OggS", at) and at + _OGG_HEADER <= len(content):
        sizes = content[at + _OGG_HEADER : at + _OGG_HEADER + content[at + _OGG_HEADER - 1]]
        start = at + _OGG_HEADER + len(sizes)
        if content[at + 14 : at + 18] == content[14:18]:
            yield struct.unpack_from("<q", content, at + 6)[0], sizes, start
        at = start + sum(sizes)


def _ogg_packet(content: bytes, number: int) -> bytes:
    segments = []
    for _, sizes, at in _ogg_pages(content):
        for size in sizes:
            if number == 0:
                segments.append(content[at : at + size])
            at += size
            number -= size < 255
            if number < 0:
                return b"".join(segments)
    raise ValueError("the file ends too soon")


def _ogg_length(content: bytes) -> SoundLength:
    first, samples = _ogg_packet(content, 0), max(page[0] for page in _ogg_pages(content))
    if first.startswith(b"OpusHead"):
        return SoundLength(samples - struct.unpack_from("<H", first, 10)[0], _OPUS_RATE, first[9])
    if first.startswith(b"\x7fFLAC"):
        return _flac_length(first[9:])._replace(samples=samples)
    return SoundLength(samples, struct.unpack_from("<I", first, 12)[0], first[11])


def _flac_length(content: bytes) -> SoundLength:
    (bits,) = struct.unpack_from(">Q", content, 18)
    return SoundLength(bits & (1 << 36) - 1, bits >> 44, (bits >> 41 & 7) + 1)


def _mpeg_length(content: bytes) -> SoundLength:
    """Frames may differ in size, so all are counted."""
    at = samples = rate = 0
    while (bits := int.from_bytes(content[at : at + 3])) & 0xFFE600 == 0xFFE200:
        version, kilobits = bits >> 11 & 3, bits >> 4 & 15
        if kilobits in (0, 15) or bits & 0x0C == 0x0C or version == 1:
            break
        rate = _MPEG_RATES[bits >> 2 & 3] // {3: 1, 2: 2, 0: 4}[version]
        in_frame, table = (1152, _MPEG_1_KILOBITS) if version == 3 else (576, _MPEG_2_KILOBITS)
        samples += in_frame
        at += in_frame * table[kilobits] * 125 // rate + (bits >> 1 & 1)
    return SoundLength(samples, rate, 1 if content[3] >> 6 == 3 else 2)


def _comment_block(content: bytes) -> bytes:
    if content.startswith(b"OggS"):
        packet = _ogg_packet(content, 1)
        name = next((name for name in (b"\x03vorbis", b"OpusTags") if packet.startswith(name)), b"FLAC")
        return packet[len(name) :]  # FLAC has no name there, but a header of that length
    at = 4
    while content.startswith(b"fLaC"):
        kind, size = content[at], int.from_bytes(content[at + 1 : at + 4])
        if kind & 0x7F == _FLAC_COMMENTS:
            return content[at + 4 : at + 4 + size]
        if kind & 0x80:
            break
        at += 4 + size
    raise ValueError("it has no comments")


def _tagged_loop(content: bytes) -> LoopPoints:
    """Tags are found in any case, and also as LOOP_START."""
    block, tags = _comment_block(content), {}
    at = 4 + struct.unpack_from("<I", block)[0]
    (count,) = struct.unpack_from("<I", block, at)
    at += 4
    for _ in range(count):
        (size,) = struct.unpack_from("<I", block, at)
        name, _, value = block[at + 4 : at + 4 + min(size, 64)].partition(b"=")
        if value.strip().isdigit():
            tags[name.strip().upper().replace(b"_", b"")] = int(value)
        at += 4 + size
    return _loop_in(tags)


def _mp4_loop(content: bytes) -> LoopPoints:
    """RPG Maker has them in a comment."""
    comments = b" ".join(content[span.start : span.stop] for span in tag_spans(content))
    return _loop_in(
        {name: int(value) for name, value in re.findall(rb"(LOOP[A-Z]{3,6})=([0-9]{1,12})", comments)}
    )


def _loop_in(tags: dict[bytes, int]) -> LoopPoints:
    if not tags.keys() & {b"LOOPSTART", b"LOOPLENGTH", b"LOOPEND"}:
        raise ValueError("it has no loop")
    start, length = tags.get(b"LOOPSTART", 0), tags.get(b"LOOPLENGTH")
    return LoopPoints(start, start + length if length else tags.get(b"LOOPEND"))
