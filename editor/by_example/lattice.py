"""A rectangle of cells as a graph. Cells are numbered row by row."""

import numpy as np

from editor.by_example.tile_sides import SIDES
from editor.document.blocks import Indices, Mask


class Lattice:
    """One more cell, numbered `size`, stands for all that lies past its edges."""

    def __init__(self, height: int, width: int, wraps: tuple[bool, bool] = (False, False)) -> None:
        self.shape, self.size, self.wraps = (height, width), height * width, wraps
        self.beside = np.array([self.ahead(*side.offset) for side in SIDES])

    def ahead(self, dx: int, dy: int) -> Indices:
        """For each cell, the next one that way."""
        cells = np.roll(np.arange(self.size).reshape(self.shape), (-dy, -dx), (0, 1))
        if dx and not self.wraps[0]:
            cells[:, -(dx > 0)] = self.size
        if dy and not self.wraps[1]:
            cells[-(dy > 0)] = self.size
        return np.append(cells, self.size)

    def pairs(self, axis: int, near: Mask) -> tuple[Indices, Indices]:
        """Cells and those east or south of them, where either is in the mask."""
        cells = np.flatnonzero(near)
        before = self.beside[axis + 2, cells]
        alone = ~near[before]
        first = np.concatenate([cells, before[alone]])
        return first, np.concatenate([self.beside[axis, cells], cells[alone]])

    def square(self, cell: int, reach: int) -> Indices:
        """The cells around it, row by row."""
        (height, width), steps = self.shape, np.arange(-reach, reach + 1)
        rows, columns = cell // width + steps[:, None], cell % width + steps
        inside = (self.wraps[1] | (rows == rows % height)) & (self.wraps[0] | (columns == columns % width))
        return np.where(inside, rows % height * width + columns % width, self.size).ravel()

    def flat(self, mask: Mask) -> Mask:
        """From rows and columns."""
        return np.append(mask, False)

    def widened(self, mask: Mask) -> Mask:
        """With the four neighbours of each cell."""
        wider: Mask = mask | mask[self.beside].any(0)
        wider[self.size] = False
        return wider
