"""Tells images, sounds and fonts by their content, whatever a file's name claims. Nothing is decoded."""

import struct
from contextlib import suppress

from engine.model.containers import tracks_of
from engine.model.geometry import OrderedPair
from engine.model.limits import MAX_IMAGE_SIDE

_OGG_CODECS = (b"\x01vorbis", b"OpusHead", b"\x7fFLAC")
_FONT_STARTS = {b"\0\1\0\0": ".ttf", b"true": ".ttf", b"OTTO": ".otf"}
_FONT_INDEX_START, _FONT_INDEX_ENTRY = 12, 16
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


def declared_size(content: bytes) -> OrderedPair | None:
    """By its header. None unless it is a PNG, JPEG, BMP, GIF or WebP image within the limit."""
    with suppress(struct.error):
        size = OrderedPair(*map(abs, _sides(content)))  # a BMP that is stored top down has a negative height
        if min(size) >= 1 and max(size) <= MAX_IMAGE_SIDE:
            return size
    return None


def _sides(content: bytes) -> tuple[int, ...]:
    if content.startswith(b"\x89PNG"):
        return struct.unpack_from(">II", content, 16)
    if content.startswith(b"GIF8"):
        return struct.unpack_from("<HH", content, 6)
    if content.startswith(b"BM"):
        return struct.unpack_from("<HH" if content[14:15] == b"\x0c" else "<ii", content, 18)
    if content.startswith(b"\xff\xd8"):
        at = 2
        while (segment := struct.unpack_from(">xBH", content, at))[0] not in _JPEG_FRAMES:
            at += 1 if segment[0] == 0xFF else 2 + segment[1]
        return struct.unpack_from(">HH", content, at + 5)[::-1]
    match content[8:16]:
        case b"WEBPVP8 ":
            return tuple(side & 0x3FFF for side in struct.unpack_from("<HH", content, 26))
        case b"WEBPVP8L":
            (bits,) = struct.unpack_from("<I", content, 21)
            return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
        case b"WEBPVP8X":
            return tuple(int.from_bytes(content[at : at + 3], "little") + 1 for at in (24, 27))
    return 0, 0


def sound_suffix(content: bytes) -> str | None:
    """That of its real format. None unless it is a WAV, Ogg, FLAC, MP3 or M4A sound, or a movie."""
    if content[4:8] == b"ftyp" or content[:1] == b"\x1a":
        tracks = tracks_of(content)
        return tracks.suffix if tracks else None
    if content[:4] == b"RIFF" and content[8:12] == b"WAVE":
        return ".wav"
    start = sound_start(content)
    head = content[start : start + 128]
    if head.startswith(b"OggS") and any(codec in head for codec in _OGG_CODECS):
        return ".ogg"
    if head.startswith(b"fLaC") and len(head) > 42:
        return ".flac"
    return ".mp3" if _is_mpeg_frame(head) else None


def sound_start(content: bytes) -> int:
    """Past any ID3 tags, which give their length in four bytes of seven bits, and the padding after them."""
    at = 0
    while content.startswith(b"ID3", at):
        header = content[at : at + 10].ljust(10, b"\0")
        has_footer = bool(header[5] & 0x10)
        at += 10 + 10 * has_footer + sum(byte << 7 * place for place, byte in enumerate(reversed(header[6:])))
    head = content[at : at + 4096]
    return at + len(head) - len(head.lstrip(b"\0"))


def _is_mpeg_frame(head: bytes) -> bool:
    """Eleven set bits, layer III, and a bit rate and sample rate that exist."""
    bits = int.from_bytes(head[:3])
    return len(head) > 24 and bits & 0xFFE600 == 0xFFE200 and bits & 0xF0 != 0xF0 and bits & 0x0C != 0x0C


def font_suffix(content: bytes) -> str | None:
    """None unless it is a TrueType or OpenType font. Other files begin alike, but list no character map."""
    index = font_index(content)
    has_characters = any(index.startswith(b"cmap", at) for at in range(0, len(index), _FONT_INDEX_ENTRY))
    return _FONT_STARTS.get(content[:4]) if has_characters else None


def font_index(content: bytes) -> bytes:
    """For each of its tables: a name, a checksum, a start and a length, in four bytes each."""
    return content[_FONT_INDEX_START : _FONT_INDEX_START + _FONT_INDEX_ENTRY * int.from_bytes(content[4:6])]
