"""Between QImage and NumPy. Pixels are premultiplied ARGB in one 32-bit number each."""

from typing import cast

import numpy as np
from numpy.typing import NDArray
from PyQt6.QtGui import QImage

from engine.player.qt.art import FORMAT

Pixels = NDArray[np.uint32]


def pixels_within(image: QImage) -> Pixels:
    """The image's own memory, which lasts only as long as the image does."""
    bits = image.constBits()
    assert bits is not None
    bits.setsize(image.sizeInBytes())
    return np.frombuffer(cast(bytes, bits), np.uint32).reshape(image.height(), image.width())


def to_pixels(image: QImage) -> Pixels:
    return pixels_within(image).copy()


def to_image(pixels: Pixels) -> QImage:
    """The image shares the array's memory, and keeps it alive."""
    height, width = pixels.shape
    return QImage(np.ascontiguousarray(pixels).data, width, height, width * 4, FORMAT)  # type: ignore[call-overload,no-any-return,unused-ignore]
