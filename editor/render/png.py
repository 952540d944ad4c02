"""Writes an image as a PNG, in half the time that Qt or Pillow takes: see benchmarks/png.py."""

import struct
import zlib

import numpy as np
from PyQt6.QtGui import QImage

from editor.render.pixels import to_pixels

_ROWS_AT_ONCE = 32


def _chunk(kind: bytes, content: bytes) -> bytes:
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))


def encode_png(image: QImage) -> bytes:
    """Rows are left unfiltered, which the libraries cannot do. Tile art packs about as well without."""
    width, height = image.width(), image.height()
    packer = zlib.compressobj(1)
    chunks = [_chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))]
    for top in range(0, height, _ROWS_AT_ONCE):
        band = image.copy(0, top, width, min(_ROWS_AT_ONCE, height - top))
        rows = to_pixels(band.convertToFormat(QImage.Format.Format_RGBA8888)).view(np.uint8)
        rows = np.pad(rows, ((0, 0), (1, 0)))  # each starts with its filter, 0
        if packed := packer.compress(rows.data):
            chunks.append(_chunk(b"IDAT", packed))
    return b"".join([b"\x89PNG\r\n\x1a\n", *chunks, _chunk(b"IDAT", packer.flush()), _chunk(b"IEND", b"")])
