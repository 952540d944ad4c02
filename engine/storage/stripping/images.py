"""Takes out of an image all but its pixels: texts, dates, places, thumbnails and a paint program's own data.

Nothing is decoded, so the pixels stay just as they are. No front end uses a colour profile or a later frame.
"""

import re
from collections.abc import Iterator

_PNG_START, _PNG_CHUNK_FRAME = 8, 12
_JPEG_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")
_JFIF, _ADOBE, _SCAN, _END = 0xE0, 0xEE, 0xDA, 0xD9  # from _JFIF on, markers are for metadata
_WEBP_PIXELS = (b"VP8 ", b"VP8L", b"VP8X", b"ALPH", b"ANIM", b"ANMF")
_WEBP_METADATA_FLAGS = 0b101100


def bare_image(content: bytes) -> bytes:
    """`content` must be an image by `declared_size`. A damaged one stays as damaged as it was."""
    if content.startswith(b"\x89PNG"):
        return b"".join(_png_parts(content))
    if content.startswith(b"\xff\xd8"):
        return b"".join(_jpeg_parts(content))
    if content.startswith(b"GIF8"):
        return b"".join(_gif_parts(content))
    if content.startswith(b"BM"):
        return content
    bare = bytearray(riff_with_only(content, _WEBP_PIXELS))
    if bare[12:16] == b"VP8X" and len(bare) > 20:
        bare[20] &= ~_WEBP_METADATA_FLAGS
    return bytes(bare)


def riff_with_only(content: bytes, names: tuple[bytes, ...]) -> bytes:
    """A WebP or WAV file with just those of its chunks."""
    kept, at = [content[8:12]], 12
    while at + 8 <= len(content):
        length = int.from_bytes(content[at + 4 : at + 8], "little")
        end = at + 8 + length + length % 2
        if content.startswith(names, at):
            kept.append(content[at:end])
        at = end
    return b"".join([b"RIFF", sum(map(len, kept)).to_bytes(4, "little"), *kept])


def _png_parts(content: bytes) -> Iterator[bytes]:
    """A chunk that a decoder needs has a capital first letter."""
    yield content[:_PNG_START]
    at, name = _PNG_START, b""
    while at < len(content) and name != b"IEND":
        name, end = content[at + 4 : at + 8], at + _PNG_CHUNK_FRAME + int.from_bytes(content[at : at + 4])
        if name[:1].isupper() or name == b"tRNS":
            yield content[at:end]
        at = end


def _jpeg_parts(content: bytes) -> Iterator[bytes]:
    yield content[:2]
    at = 2
    while found := _JPEG_MARKER.search(content, at):
        start, kind = found.start(), found[0][1]
        if kind == _END:
            yield found[0]
            return
        at = found.end() + int.from_bytes(content[found.end() : found.end() + 2])
        if kind == _SCAN:  # its pixels run on to the next marker
            following = _JPEG_MARKER.search(content, at)
            at = following.start() if following else len(content)
        if kind == _JFIF and content.startswith(b"JFIF\0", start + 4):
            yield b"\xff\xe0\0\x10" + content[start + 4 : start + 16] + b"\0\0"  # with no thumbnail
        elif kind == _ADOBE or kind < _JFIF:  # Adobe's says how the colours are encoded
            yield content[start:at]


def _gif_parts(content: bytes) -> Iterator[bytes]:
    at = 13 + _palette_size(content[10:11])
    yield content[:at]
    while content.startswith(b"!", at):
        end = _past_blocks(content, at + 2)
        if content.startswith(b"!\xf9", at):  # it says which colour is clear
            yield content[at:end]
        at = end
    yield content[at : _past_blocks(content, at + 11 + _palette_size(content[at + 9 : at + 10]))]
    yield b";"


def _palette_size(flags: bytes) -> int:
    bits = int.from_bytes(flags)
    return 3 << (bits & 7) + 1 if bits & 0x80 else 0


def _past_blocks(content: bytes, at: int) -> int:
    while at < len(content) and content[at]:
        at += 1 + content[at]
    return at + 1
