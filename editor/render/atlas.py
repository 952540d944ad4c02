"""The art of each distinct cell, at the sizes at which it was last drawn."""

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QImage, QPainter

from editor.document.blocks import Cells, Mask
from editor.painting.cell_table import CellTable, sparse_table
from editor.render.image_stack import ImageStack
from editor.render.pixels import Pixels, to_image, to_pixels
from engine.model.cells import FLIP_SHIFT, SLOT_SHIFT, in_slot, unpack_tile
from engine.model.geometry import ONE_CELL, OrderedPair
from engine.player.qt.art import FORMAT, ArtCache, blank_image
from engine.scene.draw import Batch, Rect
from engine.scene.placement import Tilesets, bounded, place_cell, reach
from engine.scene.projection import cell_holding

_KEPT_SIZES = 4
_MOST_DOTTED_SLOTS = 15
_UNFLIPPED = np.uint32((1 << FLIP_SHIFT) - 1)
_SMOOTH = Qt.TransformationMode.SmoothTransformation


class _Loop(NamedTuple):
    """The tiles of one rhythm: when each frame ends, and for each tile its numbers frame by frame."""

    ends: tuple[int, ...]
    frames: list[list[int]]

    def frame(self, milliseconds: int) -> int:
        return bisect_right(self.ends, milliseconds % self.ends[-1])


class Atlas:
    """Tiles are numbered as they are first seen; number 0 is the empty cell."""

    def __init__(self, tilesets: Tilesets, cell_size: OrderedPair, art: ArtCache) -> None:
        self.art = art
        self.reach = covered = reach(tilesets, cell_size)
        # How many cells away, to the left, above, to the right and below, a tile may still reach in from.
        first = cell_holding(cell_size, covered.x, covered.y)
        last = cell_holding(cell_size, covered.right - 1, covered.bottom - 1)
        self.beyond = last.x, last.y, -first.x, -first.y
        self.numbers = CellTable(self._add)
        self._tilesets = tilesets
        self._cell_size = cell_size
        self._cell = Rect(0, 0, *cell_size)
        self._tiles: list[tuple[QImage, Rect]] = [(blank_image(*cell_size), self._cell)]
        self._overhanging: list[int] = []
        self._loops: dict[tuple[int, ...], _Loop] = {}
        self._showing: tuple[int, Cells] = 0, np.zeros(0, np.uint32)
        self._sizes: dict[OrderedPair, tuple[ImageStack, dict[int, tuple[QImage, int, int]]]] = {}

    @property
    def bytes_held(self) -> int:
        pictures = sum(image.sizeInBytes() for image, _ in self._tiles)
        return pictures + sum(stack.bytes_held for stack, _ in self._sizes.values())

    def showing(self, numbers: Cells, milliseconds: int) -> Cells:
        """Each animated tile gives way to its frame at this time."""
        if not (self._loops and milliseconds):
            return numbers
        if (milliseconds, len(self._tiles)) != (self._showing[0], len(self._showing[1])):
            shown = np.arange(len(self._tiles), dtype=np.uint32)
            for loop in self._loops.values():
                frames = np.array(loop.frames)
                shown[frames[:, 0]] = frames[:, loop.frame(milliseconds)]
            self._showing = milliseconds, shown
        return self._showing[1].take(numbers)

    def next_frame_in(self, milliseconds: int) -> int | None:
        """How long until some tile that was drawn changes its frame."""
        loops = self._loops.values()
        waits = (loop.ends[loop.frame(milliseconds)] - milliseconds % loop.ends[-1] for loop in loops)
        return min(waits, default=None)

    def overhanging(self, numbers: Cells) -> Mask | None:
        """Which of these tiles reach out of their cells; None if none does."""
        if self._overhanging and (found := np.isin(numbers, self._overhanging, kind="table")).any():
            return found
        return None

    def gather(self, numbers: Cells, side: OrderedPair) -> QImage:
        """The cells side by side. Overhanging tiles are squeezed in."""
        return to_image(self._stack(side).gather(numbers))

    def dots(self, cells: Cells) -> QImage:
        """One pixel for each cell, with no animation. A far view has so many that each is looked up once."""
        if cells.max() >= len(self._dots):
            cells = cells & _UNFLIPPED
            if cells.max() >= len(self._dots):
                return self.gather(self.numbers(cells), ONE_CELL)
        dots = self._dots.take(cells, mode="clip")
        if not dots.min():
            new = np.unique(cells[dots == 0])[None]
            numbers = self.numbers(new)
            self._dots[new] = self._stack(ONE_CELL).gather(numbers) ^ 1
            dots = self._dots.take(cells, mode="clip")
        dots ^= 1
        return to_image(dots)

    @cached_property
    def _dots(self) -> Pixels:
        """By cell, its pixel with the lowest bit turned over. As 1 is no valid pixel, 0 can mean unknown."""
        return sparse_table(min(len(self._tilesets), _MOST_DOTTED_SLOTS) + 1 << SLOT_SHIFT)

    def _stack(self, side: OrderedPair) -> ImageStack:
        stack = self._at(side)[0]
        while stack.count < len(self._tiles):
            image, target = self._tiles[stack.count]
            if target != self._cell and target.united(self._cell) == self._cell:
                small, image = image, blank_image(*self._cell_size)
                with QPainter(image) as painter:
                    painter.drawImage(target.x, target.y, small)
            stack.add(to_pixels(_resized(image, *side)))
        return stack

    def paint_each(
        self, painter: QPainter, numbers: Cells, side: OrderedPair, at: OrderedPair, order: tuple[int, int]
    ) -> None:
        """Tile by tile, so that overhanging ones overlap as they do in the game."""
        sized = self._at(side)[1]
        rows, columns = np.nonzero(numbers)
        in_order = np.lexsort((columns * order[0], rows * order[1]))
        rows, columns = rows[in_order], columns[in_order]
        tops, lefts = (rows * side.y + at.y).tolist(), (columns * side.x + at.x).tolist()
        for y, x, number in zip(tops, lefts, numbers[rows, columns].tolist(), strict=True):
            image, left, top = sized.get(number) or self.sized(number, side)
            painter.drawImage(x + left, y + top, image)

    def sized(self, number: int, side: OrderedPair) -> tuple[QImage, int, int]:
        """A tile's art for cells of that size, and where it lies from its cell's corner."""
        sized = (self._sizes.get(side) or self._at(side))[1]
        if number not in sized:
            image, target = self._tiles[number]
            ratios = (side.x / self._cell.width, side.y / self._cell.height) * 2
            left, top, width, height = (round(n * ratio) for n, ratio in zip(target, ratios, strict=True))
            sized[number] = _resized(image, max(1, width), max(1, height)), left, top
        return sized[number]

    def _at(self, side: OrderedPair) -> tuple[ImageStack, dict[int, tuple[QImage, int, int]]]:
        self._sizes[side] = self._sizes.pop(side) if side in self._sizes else (ImageStack(side), {})
        if len(self._sizes) > _KEPT_SIZES:
            del self._sizes[next(iter(self._sizes))]
        return self._sizes[side]

    def _add(self, cell: int) -> int:
        if not cell:
            return 0
        slot, place, _ = unpack_tile(cell)
        tileset = in_slot(self._tilesets, slot)
        frames = tileset.stored(place).animation if tileset else ()
        ends = tuple(accumulate(frame.milliseconds for frame in frames if frame.milliseconds))
        numbers = [self._add_frame(cell, start) for start in (0, *ends[:-1])]
        if len(numbers) > 1:
            self._loops.setdefault(ends, _Loop(ends, [])).frames.append(numbers)
        return numbers[0]

    def _add_frame(self, cell: int, milliseconds: int) -> int:
        blit = place_cell(self._tilesets, cell, self._cell_size, milliseconds)
        batch = Batch.of(bounded(blit, self.art.assets, self._cell_size))
        if batch.bounds.united(self._cell) != self._cell:
            self._overhanging.append(len(self._tiles))
        # A copy has no paint engine, which is several times the size of a tile.
        self._tiles.append((self.art.flatten(batch).copy(), batch.bounds))
        return len(self._tiles) - 1


def _resized(image: QImage, width: int, height: int) -> QImage:
    return image.scaled(width, height, transformMode=_SMOOTH).convertToFormat(FORMAT)
