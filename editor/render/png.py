"""Writes an image as a PNG, faster than Qt does."""

import struct
import zlib

import numpy as np
from PyQt6.QtGui import QImage

from editor.render.pixels import to_pixels

_ROWS_AT_ONCE = 32


def encode_png(image: QImage) -> bytes:
    """Rows are left unfiltered. Tile art repeats exactly, so that packs smaller and faster."""

    def chunk(kind: bytes, content: bytes) -> bytes:
        return (
            struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))
        )

    width, height, packer = image.width(), image.height(), zlib.compressobj(1)
    chunks = [chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))]
    for top in range(0, height, _ROWS_AT_ONCE):
        band = image.copy(0, top, width, min(_ROWS_AT_ONCE, height - top))
        rows = to_pixels(band.convertToFormat(QImage.Format.Format_RGBA8888)).view(np.uint8)
        if packed := packer.compress(
            np.pad(rows, ((0, 0), (1, 0))).data
        ):  # each row starts with its filter, 0
            chunks.append(chunk(b"IDAT", packed))
    return b"".join([b"\x89PNG\r\n\x1a\n", *chunks, chunk(b"IDAT", packer.flush()), chunk(b"IEND", b"")])
