"""Reads the files that a designer adds, and tells by their content what they are."""

import struct
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PurePath
from typing import NamedTuple

from editor.media.assets import (
    IMAGE_SUFFIXES,
    KEPT_SOURCES,
    ImageFile,
    decode_picture,
    read_chosen_file,
    size_of,
)
from engine.model.containers import UNFIT_MOVIE, tracks_of
from engine.model.media_formats import font_index, font_suffix, sound_start, sound_suffix
from engine.storage.errors import FileError, LimitError, os_errors_about

SOUND_SUFFIXES = (".wav", ".ogg", ".oga", ".opus", ".mp3", ".flac", ".m4a", ".webm", ".mp4")
FONT_SUFFIXES = (".ttf", ".otf")
_LARGEST = 256 << 20
_LENGTH_UNKNOWN = 0x7FFF0000  # what writes a WAV file as a stream puts at least this for its length
_USUAL_BYTES_A_SECOND = 16_000


class SoundFile(NamedTuple):
    file: Path
    content: bytes
    suffix: str  # of its real format
    seconds: float  # a rough guess, for a compressed one


class FontFile(NamedTuple):
    file: Path
    content: bytes
    suffix: str


MediaFile = ImageFile | SoundFile | FontFile


def suffixes_like(path: str | PurePath) -> tuple[str, ...]:
    """Those of images, of sounds or of fonts, or none."""
    suffix = PurePath(path).suffix.lower()
    return next((family for family in _DECODERS if suffix in family), ())


def read_media(path: Path) -> MediaFile:
    """Raises FileError."""
    family = suffixes_like(path)
    with os_errors_about(path):
        if path.exists() and not path.is_file():
            raise FileError(path, "this is not a file")
        if not family:
            kinds = "PNG, JPEG, BMP, GIF, WebP, WAV, Ogg, MP3, FLAC, M4A, WebM, MP4, TTF or OTF"
            raise FileError(path, f"this kind of file cannot be added; use {kinds}")
        if (size := path.stat().st_size) > _LARGEST:
            raise LimitError(path, f"the file holds {size >> 20} MiB; the limit is {_LARGEST >> 20}")
        if not size:
            raise FileError(path, "the file is empty")
        return _DECODERS[family](path, read_chosen_file(path))


def is_whole(path: str, content: bytes) -> bool:
    """Whether an asset is what its name says. One that is not may be half written."""
    if path.startswith(KEPT_SOURCES) and path.endswith(".source"):
        return b"\n" in content
    family = suffixes_like(path)
    if family not in (SOUND_SUFFIXES, FONT_SUFFIXES):
        return size_of(content) is not None
    with suppress(FileError):
        return bool(_DECODERS[family](Path(path), content))
    return False


def decode_sound(path: Path, content: bytes) -> SoundFile:
    """Raises FileError unless it is a sound, whatever its name."""
    suffix = sound_suffix(content)
    if suffix is None and path.suffix.lower() in (".webm", ".mp4"):
        raise FileError(path, f"this is {UNFIT_MOVIE}")
    if suffix is None:
        raise FileError(path, "this is not a WAV, Ogg, MP3, FLAC or M4A sound, or it is damaged")
    if tracks := tracks_of(content):
        return SoundFile(path, content, suffix, tracks.seconds)
    if suffix == ".wav":
        return SoundFile(path, content, suffix, _wave_seconds(path, content))
    return SoundFile(path, content, suffix, (len(content) - sound_start(content)) / _USUAL_BYTES_A_SECOND)


def _wave_seconds(path: Path, content: bytes) -> float:
    at, bytes_a_second = 12, 0
    while at + 8 <= len(content):
        name, length = struct.unpack_from("<4sI", content, at)
        at += 8
        if name == b"fmt ":
            bytes_a_second = int.from_bytes(content[at + 8 : at + 12], "little")
        elif name == b"data" and bytes_a_second:
            if len(content) - at < length < _LENGTH_UNKNOWN:
                raise FileError(path, "the sound is cut short")
            return float(min(length, len(content) - at) / bytes_a_second)
        at += length + length % 2
    raise FileError(path, "the WAV file is damaged: it holds no sound")


def decode_font(path: Path, content: bytes) -> FontFile:
    """Raises FileError unless it is a font, whatever its name."""
    suffix, index = font_suffix(content), font_index(content)
    if suffix is None:
        raise FileError(path, "this is not a TrueType or OpenType font, or it is cut short")
    tables = [] if len(index) % 16 else list(struct.iter_unpack(">8xII", index))
    if not tables or any(start + length > len(content) for start, length in tables):
        raise FileError(path, "the font is cut short")
    return FontFile(path, content, suffix)


_DECODERS: dict[tuple[str, ...], Callable[[Path, bytes], MediaFile]] = {
    IMAGE_SUFFIXES: decode_picture,
    SOUND_SUFFIXES: decode_sound,
    FONT_SUFFIXES: decode_font,
}
