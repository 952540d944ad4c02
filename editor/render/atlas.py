"""The art of each distinct cell, stacked so that a block of cells is drawn by one NumPy gather."""

import numpy as np
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QImage, QPainter

from editor.document.blocks import Cells
from editor.painting.cell_table import CellTable
from editor.render.pixels import Pixels, to_image, to_pixels
from engine.model.geometry import OrderedPair
from engine.player.qt.art import ArtCache, blank_image
from engine.scene.draw import Batch, Rect
from engine.scene.placement import Tilesets, place_cell, reach


class Atlas:
    """Tiles are numbered as they are first seen; number 0 is the empty cell."""

    def __init__(self, tilesets: Tilesets, cell_size: OrderedPair, art: ArtCache) -> None:
        self.reach = reach(tilesets, cell_size)
        self.numbers = CellTable(self._add)
        self._tilesets = tilesets
        self._cell = Rect(0, 0, *cell_size)
        self.art = art
        self._tiles: list[tuple[QImage, Rect]] = [(blank_image(*cell_size), self._cell)]
        self._overhanging: list[int] = []
        self._stacks: dict[int, Pixels] = {}

    def overhangs(self, numbers: Cells) -> bool:
        """Whether any of these tiles reaches out of its cell."""
        return bool(self._overhanging) and bool(np.isin(numbers, self._overhanging, kind="table").any())

    def gather(self, numbers: Cells, level: int) -> QImage:
        """The cells side by side, halved in size `level` times. Overhanging tiles are squeezed in."""
        stack = self._stack(level)
        _, height, width = stack.shape
        rows, columns = numbers.shape
        return to_image(stack.take(numbers, 0).swapaxes(1, 2).reshape(rows * height, columns * width))

    def paint_each(self, painter: QPainter, numbers: Cells, across: int, down: int) -> None:
        """Tile by tile, so that overhanging ones overlap as they do in the game."""
        rows, columns = np.nonzero(numbers)
        order = np.lexsort((columns * across, rows * down))
        rows, columns = rows[order], columns[order]
        for y, x, number in zip(
            rows.tolist(), columns.tolist(), numbers[rows, columns].tolist(), strict=True
        ):
            image, target = self._tiles[number]
            painter.drawImage(x * self._cell.width + target.x, y * self._cell.height + target.y, image)

    def _add(self, cell: int) -> int:
        if not cell:
            return 0
        batch = Batch.of(place_cell(self._tilesets, cell, OrderedPair(*self._cell[2:])))
        if batch.bounds.united(self._cell) != self._cell:
            self._overhanging.append(len(self._tiles))
        self._tiles.append((self.art.flatten(batch), batch.bounds))
        return len(self._tiles) - 1

    def _stack(self, level: int) -> Pixels:
        width, height = max(1, self._cell.width >> level), max(1, self._cell.height >> level)
        stack = self._stacks.get(level, np.empty((0, height, width), np.uint32))
        if len(stack) < len(self._tiles):
            added = [
                self._shrunk(image, target, width, height) for image, target in self._tiles[len(stack) :]
            ]
            stack = self._stacks[level] = np.concatenate([stack, added])
        return stack

    def _shrunk(self, image: QImage, target: Rect, width: int, height: int) -> Pixels:
        if target != self._cell and target.united(self._cell) == self._cell:
            small, image = image, blank_image(self._cell.width, self._cell.height)
            with QPainter(image) as painter:
                painter.drawImage(target.x, target.y, small)
        smooth = Qt.TransformationMode.SmoothTransformation
        return to_pixels(image.scaled(width, height, transformMode=smooth).convertToFormat(image.format()))
