"""Takes the tags out of a sound or a movie: names, comments, cover art and a studio program's own data.

Nothing is decoded, so the sound stays just as it is.
"""

import zlib
from collections.abc import Iterator

from engine.model.containers import tag_spans, tracks_of
from engine.model.media_formats import sound_start, sound_suffix
from engine.storage.stripping.images import riff_with_only

_ID3V1_SIZE, _APE_FOOTER = 128, 32
_FLAC_LAST, _FLAC_PADDING, _FLAC_FRAME = 0x80, 1, 0xFF
_OGG_HEADER, _OGG_FULL_SEGMENT = 27, 255
_WEBM_PADDING, _WEBM_LONG_HEADER = 0xEC, 9
_MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def bare_sound(content: bytes) -> bytes:
    """`content` must be a sound by `sound_suffix`."""
    suffix = sound_suffix(content)
    if suffix == ".wav":
        return riff_with_only(content, (b"fmt ", b"fact", b"data"))
    if tracks_of(content):
        return _bare_container(content, suffix == ".webm")
    content = _without_closing_tags(content[sound_start(content) :])
    if suffix == ".flac":
        return _bare_flac(content)
    return _bare_ogg(content) if suffix == ".ogg" else content


def _bare_container(content: bytes, is_webm: bool) -> bytes:
    """Each tag becomes padding of its own size, since the file counts on where its parts lie."""
    bare = bytearray(content)
    for span in tag_spans(content):
        size = len(span)
        if not is_webm:
            header = size.to_bytes(4) + b"free"
        elif size < _WEBM_LONG_HEADER:
            header = bytes([_WEBM_PADDING, 0x80 | size - 2])
        else:
            header = bytes([_WEBM_PADDING, 1]) + (size - _WEBM_LONG_HEADER).to_bytes(7)
        bare[span.start : span.stop] = header.ljust(size, b"\0")
    return bytes(bare)


def _without_closing_tags(content: bytes) -> bytes:
    if content[-_ID3V1_SIZE:].startswith(b"TAG"):
        content = content[:-_ID3V1_SIZE]
    if (footer := content[-_APE_FOOTER:]).startswith(b"APETAGEX"):
        content = content[: -int.from_bytes(footer[12:16], "little") or None]
        if content[-_APE_FOOTER:].startswith(b"APETAGEX"):  # its header, which that size leaves out
            content = content[:-_APE_FOOTER]
    return content


def _bare_flac(content: bytes) -> bytes:
    """Of the blocks before the sound, only the first is needed: it describes the stream."""
    ends, is_last = [4], False
    while ends[-1] < len(content) and not is_last:
        at = ends[-1]
        is_last = bool(content[at] & _FLAC_LAST)
        ends.append(at + 4 + int.from_bytes(content[at + 1 : at + 4]))
    first_end = ends[min(1, len(ends) - 1)]
    return b"fLaC" + bytes([_FLAC_LAST]) + content[5:first_end] + content[ends[-1] :]


def _bare_ogg(content: bytes) -> bytes:
    """Its tags are overwritten where they lie, so that no page has to move."""
    bare, changed = bytearray(content), set()
    codecs: dict[bytes, bytes] = {}
    for stream, number, segments in _ogg_packets(content):
        packet = b"".join(content[segment] for _, segment in segments)
        if number == 0:
            codecs[stream] = packet
        elif blank := _blank_header(codecs[stream], number, packet):
            at = 0
            for page, segment in segments:
                size = len(content[segment])
                bare[segment] = blank[at : at + size]
                at += size
                changed.add(page)
    for start, end in changed:
        bare[start + 22 : start + 26] = bytes(4)
        bare[start + 22 : start + 26] = _ogg_checksum(bytes(bare[start:end]))
    return bytes(bare)


def _blank_header(first: bytes, number: int, packet: bytes) -> bytes | None:
    """What takes the place of a packet of tags. None for any other packet."""
    if first.startswith(b"\x7fFLAC") and packet and packet[0] != _FLAC_FRAME:
        if number == 1:
            return packet[:4] + _no_tags(len(packet) - 4)
        return bytes([packet[0] & _FLAC_LAST | _FLAC_PADDING]) + packet[1:4] + bytes(len(packet[4:]))
    if number == 1 and packet.startswith(b"\x03vorbis"):
        return packet[:7] + _no_tags(len(packet) - 8) + b"\x01"
    if number == 1 and packet.startswith(b"OpusTags"):
        return packet[:8] + _no_tags(len(packet) - 8)
    return None


def _no_tags(size: int) -> bytes:
    """An encoder's name of zeros that takes up the room, and then a count of no tags."""
    name = max(0, size - 8)
    return name.to_bytes(4, "little") + bytes(name + 4)


def _ogg_packets(content: bytes) -> Iterator[tuple[bytes, int, list[tuple[tuple[int, int], slice]]]]:
    """The header packets: each one's stream, its number there, and its segments with the page of each."""
    counts: dict[bytes, int] = {}
    unfinished: dict[bytes, list[tuple[tuple[int, int], slice]]] = {}
    at = 0
    while content.startswith(b"OggS", at) and at + _OGG_HEADER <= len(content):
        stream, position = content[at + 14 : at + 18], int.from_bytes(content[at + 6 : at + 14], signed=True)
        sizes = content[at + _OGG_HEADER : at + _OGG_HEADER + content[at + _OGG_HEADER - 1]]
        start = at + _OGG_HEADER + len(sizes)
        page = at, start + sum(sizes)
        # Headers lie on pages at position 0, or at -1 if no packet ends there.
        if position in (0, -1):
            for size in sizes:
                unfinished.setdefault(stream, []).append((page, slice(start, start + size)))
                start += size
                if size < _OGG_FULL_SEGMENT:
                    counts[stream] = counts.get(stream, -1) + 1
                    yield stream, counts[stream], unfinished.pop(stream)
        at = page[1]


def _ogg_checksum(page: bytes) -> bytes:
    """Ogg's CRC is zlib's with the bits in the other order, and without its inversions."""
    mirrored = zlib.crc32(page.translate(_MIRRORED), 0xFFFFFFFF) ^ 0xFFFFFFFF
    return mirrored.to_bytes(4).translate(_MIRRORED)
