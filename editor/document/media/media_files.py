"""Reads the files that a designer adds, and tells by their content what they are."""

import struct
from pathlib import Path, PurePath
from typing import NamedTuple

from editor.document.media.assets import IMAGE_SUFFIXES, Picture, read_picture, size_of
from engine.storage.errors import FileError, LimitError

SOUND_SUFFIXES = (".wav", ".ogg", ".oga", ".opus", ".mp3", ".flac")
FONT_SUFFIXES = (".ttf", ".otf")
_LARGEST = 256 << 20
_FONT_STARTS = {b"\0\1\0\0": ".ttf", b"true": ".ttf", b"OTTO": ".otf"}
_OGG_CODECS = (b"\x01vorbis", b"OpusHead", b"\x7fFLAC")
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


MediaFile = Picture | SoundFile | FontFile


def suffixes_like(path: str | PurePath) -> tuple[str, ...]:
    """Those of images, of sounds or of fonts, or none."""
    suffix = PurePath(path).suffix.lower()
    return next((each for each in (IMAGE_SUFFIXES, SOUND_SUFFIXES, FONT_SUFFIXES) if suffix in each), ())


def read_media(path: Path) -> MediaFile:
    """Raises FileError."""
    family = suffixes_like(path)
    try:
        if path.exists() and not path.is_file():
            raise FileError(path, "this is not a file")
        if not family:
            kinds = "PNG, JPEG, BMP, GIF, WebP, WAV, Ogg, MP3, FLAC, TTF or OTF"
            raise FileError(path, f"this kind of file cannot be added; use {kinds}")
        if (size := path.stat().st_size) > _LARGEST:
            raise LimitError(path, f"the file holds {size >> 20} MiB; the limit is {_LARGEST >> 20}")
        if not size:
            raise FileError(path, "the file is empty")
        if family is IMAGE_SUFFIXES:
            return read_picture(path)
        return (decode_sound if family is SOUND_SUFFIXES else decode_font)(path, path.read_bytes())
    except OSError as error:
        raise FileError.from_os(path, error) from None


def is_whole(path: str, content: bytes) -> bool:
    """Whether an asset is what its name says. One that is not may be half written."""
    family = suffixes_like(path)
    if family not in (SOUND_SUFFIXES, FONT_SUFFIXES):
        return size_of(content) is not None
    try:
        (decode_sound if family is SOUND_SUFFIXES else decode_font)(Path(path), content)
    except FileError:
        return False
    return True


def decode_sound(path: Path, content: bytes) -> SoundFile:
    if content[:4] == b"RIFF" and content[8:12] == b"WAVE":
        return SoundFile(path, content, ".wav", _wave_seconds(path, content))
    start = _past_tag(content)
    head = content[start : start + 4096].lstrip(b"\0")
    if head.startswith(b"OggS") and any(codec in head[:128] for codec in _OGG_CODECS):
        suffix = ".ogg"
    elif head.startswith(b"fLaC") and len(head) > 42:
        suffix = ".flac"
    elif _is_mpeg_frame(head):
        suffix = ".mp3"
    else:
        raise FileError(path, "this is not a WAV, Ogg, MP3 or FLAC sound, or it is damaged")
    return SoundFile(path, content, suffix, (len(content) - start) / _USUAL_BYTES_A_SECOND)


def _past_tag(content: bytes) -> int:
    """An ID3 tag gives its length in four bytes of seven bits."""
    if not content.startswith(b"ID3"):
        return 0
    return 10 + sum(byte << 7 * place for place, byte in enumerate(reversed(content[6:10])))


def _is_mpeg_frame(head: bytes) -> bool:
    """Eleven set bits, layer III, and a bit rate and sample rate that exist."""
    bits = int.from_bytes(head[:3])
    return len(head) > 24 and bits & 0xFFE600 == 0xFFE200 and bits & 0xF0 != 0xF0 and bits & 0x0C != 0x0C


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
    if content[:4] not in _FONT_STARTS:
        raise FileError(path, "this is not a TrueType or OpenType font")
    tables = content[12 : 12 + 16 * int.from_bytes(content[4:6])]
    if len(tables) % 16 or not tables:
        raise FileError(path, "the font is cut short")
    if any(start + length > len(content) for start, length in struct.iter_unpack(">8xII", tables)):
        raise FileError(path, "the font is cut short")
    return FontFile(path, content, _FONT_STARTS[content[:4]])
