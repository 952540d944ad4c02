"""What an MP4 or WebM file says of its tracks, and where its tags lie. Nothing is decoded."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from engine.model.geometry import OrderedPair
from engine.model.limits import MAX_IMAGE_SIDE

UNFIT_MOVIE = "damaged, or not a movie in WebM (VP8 or VP9, with Vorbis or Opus) or MP4 (H.264, with AAC)"
# Those that both the desktop and the usual browsers decode.
_PICTURE_CODECS = (b"avc1", b"V_VP8", b"V_VP9")
_SOUND_CODECS = (b"mp4a", b"A_VORBIS", b"A_OPUS")
_LONGEST = 4 * 60 * 60  # seconds
_WEBM_START = b"\x1a\x45\xdf\xa3"
# WebM's elements, by their numbers.
_SEGMENT, _INFO, _TRACKS, _TRACK, _VIDEO, _AUDIO = 0x18538067, 0x1549A966, 0x1654AE6B, 0xAE, 0xE0, 0xE1
_TIME_SCALE, _DURATION, _CODEC, _WIDTH, _HEIGHT, _RATE, _CHANNELS = (
    0x2AD7B1,
    0x4489,
    0x86,
    0xB0,
    0xBA,
    0xB5,
    0x9F,
)
_WEBM_TAGS = (
    0x1254C367,
    0x1941A469,
    0x1043A770,
    0x7BA9,
    0x4461,
    0x536E,
)  # also attachments, chapters, titles
_MP4_TAGS = (b"udta", b"meta", b"uuid", b"free", b"skip")


class Tracks(NamedTuple):
    suffix: str
    seconds: float
    size: OrderedPair | None = None  # of its picture
    rate: int = 0  # of its sound, if it has one
    channels: int = 0


class _Part(NamedTuple):
    """A box of MP4, or an element of WebM."""

    name: bytes | int
    start: int
    inside: int
    end: int


@lru_cache(32)
def tracks_of(content: bytes) -> Tracks | None:
    """None unless it is a whole MP4 or WebM file of a stated length, all of whose codecs can be played."""
    with suppress(struct.error, ValueError, LookupError, ArithmeticError):
        if content[4:8] == b"ftyp" or content.startswith(_WEBM_START):
            found = _mp4_tracks(content) if content[4:8] == b"ftyp" else _webm_tracks(content)
            fits = found.size is None or 0 < min(found.size) <= max(found.size) <= MAX_IMAGE_SIDE
            if fits and (found.size or found.rate) and 0 < found.seconds <= _LONGEST:
                return found
    return None


def movie_in(content: bytes | None) -> Tracks | None:
    """As `tracks_of`, but None also for a file with no picture."""
    tracks = tracks_of(content) if content else None
    return tracks if tracks and tracks.size else None


def tag_spans(content: bytes) -> list[range]:
    """Where its titles, comments and cover art lie, each with its header. `tracks_of` must accept it."""
    is_mp4 = content[4:8] == b"ftyp"
    split, tags = (_boxes, _MP4_TAGS) if is_mp4 else (_elements, _WEBM_TAGS)
    holders = (b"moov", b"trak") if is_mp4 else (_SEGMENT, _INFO, _TRACKS, _TRACK)
    spans, waiting = [], [(0, len(content))]
    for start, end in waiting:
        with suppress(struct.error, ValueError, LookupError):
            for part in split(content, start, end):
                if part.name in tags:
                    spans.append(range(part.start, part.end))
                elif part.name in holders:
                    waiting.append((part.inside, part.end))
    return spans


def _boxes(content: bytes, at: int, end: int) -> Iterator[_Part]:
    while at + 8 <= end:
        (size, name), inside = struct.unpack_from(">I4s", content, at), at + 8
        if size == 1:
            size, inside = struct.unpack_from(">Q", content, inside)[0], at + 16
        size = size or end - at
        if not inside <= at + size <= end:
            raise ValueError("it is cut short")
        yield _Part(name, at, inside, at + size)
        at += size


def _box_at(content: bytes, box: _Part, *names: bytes) -> _Part:
    for name in names:
        box = {part.name: part for part in _boxes(content, box.inside, box.end)}[name]
    return box


def _mp4_tracks(content: bytes) -> Tracks:
    movie = _box_at(content, _Part(b"", 0, 0, len(content)), b"moov")
    at = _box_at(content, movie, b"mvhd").inside
    scale, duration = struct.unpack_from(">20xIQ" if content[at] else ">12xII", content, at)
    found = Tracks(".m4a", duration / scale)
    for track in (box for box in _boxes(content, movie.inside, movie.end) if box.name == b"trak"):
        (kind,) = struct.unpack_from("8x4s", content, _box_at(content, track, b"mdia", b"hdlr").inside)
        entry = _box_at(content, track, b"mdia", b"minf", b"stbl", b"stsd").inside + 8
        codec, channels, first, second = struct.unpack_from(">4x4s16xH6xHH", content, entry)
        if kind == b"vide" and codec in _PICTURE_CODECS:
            found = found._replace(suffix=".mp4", size=OrderedPair(first, second))
        elif kind == b"soun" and codec in _SOUND_CODECS:
            found = found._replace(rate=first or 48000, channels=channels)  # a high rate does not fit there
        elif kind in (b"vide", b"soun"):
            raise ValueError("its codec cannot be played everywhere")
    return found


def _elements(content: bytes, at: int, end: int) -> Iterator[_Part]:
    while at < end:
        # The leading zeros of a number say how many more bytes it has.
        size_at = at + 9 - content[at].bit_length()
        width = 9 - content[size_at].bit_length()
        inside, all_set = size_at + width, (1 << 7 * width) - 1
        size = int.from_bytes(content[size_at:inside]) & all_set
        after = end if size == all_set else inside + size
        if not inside <= after <= end:
            raise ValueError("it is cut short")
        yield _Part(int.from_bytes(content[at:size_at]), at, inside, after)
        at = after


def _fields(content: bytes) -> dict[bytes | int, bytes]:
    return {part.name: content[part.inside : part.end] for part in _elements(content, 0, len(content))}


def _fraction(content: bytes) -> float:
    return float(struct.unpack(">f" if len(content) == 4 else ">d", content)[0])


def _webm_tracks(content: bytes) -> Tracks:
    segment = {part.name: part for part in _elements(content, 0, len(content))}[_SEGMENT]
    parts = _elements(content, segment.inside, segment.end)
    heads = {part.name: content[part.inside : part.end] for part in parts if part.name in (_INFO, _TRACKS)}
    info, listed = _fields(heads[_INFO]), heads[_TRACKS]
    nanoseconds = int.from_bytes(info.get(_TIME_SCALE, b"")) or 1_000_000
    found = Tracks(".webm", _fraction(info[_DURATION]) * nanoseconds / 1e9)
    for part in (part for part in _elements(listed, 0, len(listed)) if part.name == _TRACK):
        track = _fields(listed[part.inside : part.end])
        if _VIDEO in track and track[_CODEC] in _PICTURE_CODECS:
            video = _fields(track[_VIDEO])
            found = found._replace(size=OrderedPair(*(int.from_bytes(video[n]) for n in (_WIDTH, _HEIGHT))))
        elif _AUDIO in track and track[_CODEC] in _SOUND_CODECS:
            audio = _fields(track[_AUDIO])
            channels = int.from_bytes(audio.get(_CHANNELS, b"\1"))
            found = found._replace(rate=int(_fraction(audio[_RATE])), channels=channels)
        elif _VIDEO in track or _AUDIO in track:
            raise ValueError("its codec cannot be played everywhere")
    return found
