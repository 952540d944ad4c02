"""Pictures of one size, stacked so that a block of them is drawn by one NumPy gather."""

import numpy as np

from editor.document.blocks import Cells
from editor.render.pixels import Pixels
from engine.model.geometry import OrderedPair


class ImageStack:
    def __init__(self, side: OrderedPair) -> None:
        self.side = side
        self.count = 0
        self._lines = np.empty((16 * side.y, side.x), np.uint32)
        self._within = np.arange(side.y, dtype=np.intp)[:, None]

    @property
    def bytes_held(self) -> int:
        return self._lines.nbytes

    def add(self, pixels: Pixels) -> int:
        """Returns the picture's number."""
        height = self.side.y
        if (self.count + 1) * height > len(self._lines):
            self._lines = np.concatenate([self._lines, np.empty_like(self._lines)])
        self._lines[self.count * height : (self.count + 1) * height] = pixels
        self.count += 1
        return self.count - 1

    def gather(self, numbers: Cells) -> Pixels:
        """The pictures side by side. They are taken line by line, which needs no second copy."""
        (rows, columns), (width, height) = numbers.shape, self.side
        lines = numbers if height == 1 else numbers[:, None] * height + self._within
        return self._lines.take(lines, 0, mode="clip").reshape(rows * height, columns * width)
