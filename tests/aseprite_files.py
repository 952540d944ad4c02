"""Writes small Aseprite files, by the published specification."""

import struct
import zlib


def chunk(kind, layout, *values, rest=b""):
    content = struct.pack(f"<{layout}", *values) + rest
    return struct.pack("<IH", len(content) + 6, kind) + content


def layer(flags=1, kind=0, level=0, mode=0, opacity=255):
    return chunk(0x2004, "3H4xHB3xH", flags, kind, level, mode, opacity, 0, rest=bytes(4 * (kind == 2)))


def cel(number, *pixels, size=None, at=(0, 0), opacity=255, z=0):
    packed = zlib.compress(b"".join(map(bytes, pixels)))
    return chunk(0x2005, "HhhBHh5xHH", number, *at, opacity, 2, z, *(size or (len(pixels), 1)), rest=packed)


def linked(number, frame):
    return chunk(0x2005, "HhhBHh5xH", number, 0, 0, 255, 1, 0, frame)


def palette(*colours):
    entries = b"".join(bytes((0, 0, *colour)) for colour in colours)
    return chunk(0x2019, "3I8x", len(colours), 0, len(colours) - 1, rest=entries)


def tags(*spans):
    return chunk(0x2018, "H8x", len(spans), rest=b"".join(struct.pack("<HH15x", *span) for span in spans))


def tileset(side, *pixels):
    packed = zlib.compress(b"".join(map(bytes, pixels)))
    return chunk(0x2023, "3I2H16xHI", 0, 6, len(pixels) // side**2, side, side, 0, len(packed), rest=packed)


def tilemap(number, *tiles):
    masks, packed = (
        (0x1FFFFFFF, 1 << 31, 1 << 30, 1 << 29),
        zlib.compress(struct.pack(f"<{len(tiles)}I", *tiles)),
    )
    return chunk(0x2005, "HhhBHh5x3H4I10x", number, 0, 0, 255, 3, 0, len(tiles), 1, 32, *masks, rest=packed)


def aseprite(size, *frames, depth=32, flags=1, clear=0):
    """Each frame is a list of chunks."""
    body = b""
    for chunks in frames:
        content = b"".join(chunks)
        body += struct.pack("<IHH4xI", len(content) + 16, 0xF1FA, len(chunks), len(chunks)) + content
    return (
        struct.pack("<I5HI10xB99x", len(body) + 128, 0xA5E0, len(frames), *size, depth, flags, clear) + body
    )


def plain(size, *colours):
    """A frame of each colour."""
    frames = [[cel(0, *[(*colour, 255)] * (size[0] * size[1]), size=size)] for colour in colours]
    return aseprite(size, [layer(), *frames[0]], *frames[1:])
