"""Puts the quarter tiles of an A1 to A4 sheet together into whole tiles."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from editor.media.assets import encode_pixels, pixels_of
from editor.media.autotile_blocks import (
    COLUMNS,
    AutotileBlock,
    BlockForm,
    Layout,
    blocks_of,
    source_of,
    tile_side,
)
from engine.model.geometry import OrderedPair

Art = NDArray[np.uint8]
SAMPLE = len(BlockForm.FLOOR.value)  # after a floor's shapes comes the tile that stands for it in a palette
_CORNERS = ((0, 0), (1, 0), (0, 1), (1, 1))
_INNER_CORNER, _MIDDLE, _BOTTOM = 1, 3, 5  # rows of a floor's quarters
_FIRST_ROW_OF_LEGS = 96
_Quarters = tuple[tuple[int, int], ...]


class AssembledSheet(NamedTuple):
    content: bytes
    side: int
    drawn: dict[AutotileBlock, Art]  # with its middle tile, each block that is neither clear nor a repeat


@lru_cache(256)
def _quarters(form: BlockForm, index: int) -> _Quarters:
    if index == SAMPLE:
        return _CORNERS
    return tuple(source_of(form, form.value[index], corner) for corner in _CORNERS)


_LOWER_HALVES = tuple(dict.fromkeys(_quarters(BlockForm.FLOOR, n)[2:] for n in range(SAMPLE + 1)))


def _row_of_legs(table: int) -> int:
    """Tables are usually the blocks of the last column, which come first so that the sheet stays short."""
    return _FIRST_ROW_OF_LEGS + (7 - table % 8) * 4 + table // 8


def legs_place(table: int, index: int) -> OrderedPair:
    """The tile that goes under a table's tile, by the numbers of the block and of its shape."""
    return OrderedPair(_LOWER_HALVES.index(_quarters(BlockForm.FLOOR, index)[2:]), _row_of_legs(table))


def _over(under: Art, over: Art) -> Art:
    from PIL import Image

    return np.array(Image.alpha_composite(Image.fromarray(under), Image.fromarray(over)))


class _Cutter(NamedTuple):
    art: Art
    side: int
    start: tuple[int, int]  # of a block's frame, in tiles

    def quarter(self, column: int, row: int) -> Art:
        half = self.side // 2
        left, top = self.start[0] * self.side + column * half, self.start[1] * self.side + row * half
        return self.art[top : top + half, left : left + half]

    def table_quarter(self, column: int, row: int) -> Art:
        """A table's rim is drawn lower than it lies on the sheet, and its legs reach into the next cell."""
        if row not in (_INNER_CORNER, _BOTTOM):
            return self.quarter(column, row)
        top, drop = (
            self.quarter(-column % 4 if row == _INNER_CORNER else column, _MIDDLE).copy(),
            self.side // 4,
        )
        if drop:
            top[-drop:] = _over(top[-drop:], self.quarter(column, row)[:drop])
        return top

    def tile(self, quarters: _Quarters, is_table: bool = False) -> Art:
        tile, half = np.empty((self.side, self.side, 4), np.uint8), self.side // 2
        cut = self.table_quarter if is_table else self.quarter
        for (x, y), source in zip(_CORNERS, quarters, strict=True):
            tile[y * half : (y + 1) * half, x * half : (x + 1) * half] = cut(*source)
        return tile

    def legs(self, lower_half: _Quarters) -> Art:
        tile = np.zeros((self.side, self.side, 4), np.uint8)
        ends = np.hstack([self.quarter(*source)[self.side // 4 :] for source in lower_half])
        tile[: len(ends)] = ends
        return tile


@lru_cache(4)
def assembled_sheet(content: bytes, layout: Layout, tables: tuple[int, ...] = ()) -> AssembledSheet:
    """Raises ValueError if the image has not the layout's proportions."""
    art, blocks = pixels_of(content), blocks_of(layout)
    side = tile_side(layout, OrderedPair(art.shape[1], art.shape[0]))
    tables = tables if layout == "A2" else ()
    rows = sum(block.rows_a_frame * len(block.frames) for block in blocks)
    rows = max([rows, *(_row_of_legs(table) + 1 for table in tables)])
    sheet = np.zeros((rows * side, COLUMNS * side, 4), np.uint8)

    def put(place: OrderedPair, tile: Art) -> None:
        sheet[place.y * side : (place.y + 1) * side, place.x * side : (place.x + 1) * side] = tile

    drawn, seen = {}, set()
    for number, block in enumerate(blocks):
        count, cutters = len(block.form.value), [_Cutter(art, side, start) for start in block.frames]
        for frame, cutter in enumerate(cutters):
            for index in range(count + (block.form is BlockForm.FLOOR)):
                put(block.place(index, frame), cutter.tile(_quarters(block.form, index), number in tables))
        if number in tables:
            for column, lower_half in enumerate(_LOWER_HALVES):
                put(OrderedPair(column, _row_of_legs(number)), cutters[0].legs(lower_half))
        first = sheet[block.top * side : (block.top + block.rows_a_frame) * side]
        # Unused blocks are left clear, or all filled with one filler.
        if first[..., 3].any() and first.tobytes() not in seen:
            drawn[block] = cutters[0].tile(_quarters(block.form, count - 1))
        seen.add(first.tobytes())
    return AssembledSheet(encode_pixels(sheet), side, drawn)
