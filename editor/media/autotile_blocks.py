"""Where the blocks of RPG Maker's A1 to A4 sheets lie, and which of their quarters make a shape."""

from collections.abc import Iterator
from enum import Enum
from functools import cache
from typing import Literal, NamedTuple

from engine.model import tiles
from engine.model.geometry import OrderedPair
from engine.model.limits import MAX_IMAGE_SIDE, SOLID

Layout = Literal["A1", "A2", "A3", "A4"]
ROWS = {"A1": 12, "A2": 12, "A3": 8, "A4": 15}
COLUMNS = 16
LARGEST_TILE = MAX_IMAGE_SIDE // 96  # no layout makes more rows than this, but for the legs of tables
_BOAT, _SHIP = 1, 2
# For each quarter of a tile: the bits of the side beside it, the side over or under it, and its corner.
_QUARTERS = {(0, 0): (6, 0, 7), (1, 0): (2, 0, 1), (0, 1): (6, 4, 5), (1, 1): (2, 4, 3)}


class BlockForm(Enum):
    FLOOR = tiles.BLOB_SHAPES
    WALL = tiles.EDGE_SHAPES
    FALL = tuple(shape for shape in tiles.EDGE_SHAPES if shape & 0b10001 == 0b10001)  # no top and no bottom


class AutotileBlock(NamedTuple):
    name: str
    form: BlockForm
    frames: tuple[tuple[int, int], ...]  # where each starts, in tiles
    passability: int | None
    order: tuple[int, ...] = ()
    joins: bool = False  # shows no bank towards anything else on its sheet
    top: int = 0  # its first row in the sheet that is put together

    @property
    def rows_a_frame(self) -> int:
        return -(-len(self.form.value) // COLUMNS)

    def place(self, index: int, frame: int = 0) -> OrderedPair:
        """Of the tile for the shape with that index in its form."""
        return OrderedPair(index % COLUMNS, self.top + frame * self.rows_a_frame + index // COLUMNS)


def _water(name: str, x: int, y: int, passability: int = _BOAT) -> AutotileBlock:
    frames = (x, y), (x + 2, y), (x + 4, y)
    return AutotileBlock(name, BlockForm.FLOOR, frames, passability, (0, 1, 2, 1), joins=passability == _BOAT)


def _blocks(layout: Layout) -> Iterator[AutotileBlock]:
    if layout == "A1":
        yield from (_water("Sea", 0, 0), _water("Deep sea", 0, 3, _SHIP))
        yield from (
            AutotileBlock(f"Sea rocks {n + 1}", BlockForm.FLOOR, ((6, 3 * n),), SOLID) for n in range(2)
        )
        for n, (x, y) in enumerate(((8, 0), (8, 3), (0, 6), (0, 9), (8, 6), (8, 9)), 1):
            yield _water(f"Water {n}", x, y)
            frames = tuple((x + 6, y + frame) for frame in range(3))
            yield AutotileBlock(f"Waterfall {n}", BlockForm.FALL, frames, SOLID, (0, 1, 2))
    for row in range({"A1": 0, "A4": 6}.get(layout, 4)):
        for column in range(8):
            x, number = 2 * column, row // 2 * 8 + column + 1
            if layout == "A2":
                yield AutotileBlock(f"Ground {row * 8 + column + 1}", BlockForm.FLOOR, ((x, 3 * row),), 0)
            elif layout == "A3":
                yield AutotileBlock(
                    f"{'Wall' if row % 2 else 'Roof'} {number}", BlockForm.WALL, ((x, 2 * row),), SOLID
                )
            elif row % 2:
                yield AutotileBlock(f"Wall {number}", BlockForm.WALL, ((x, row // 2 * 5 + 3),), SOLID)
            else:
                yield AutotileBlock(f"Wall top {number}", BlockForm.FLOOR, ((x, row // 2 * 5),), SOLID)


@cache
def blocks_of(layout: Layout) -> tuple[AutotileBlock, ...]:
    """In RPG Maker's order. Each has its rows, drawn or not, so that cells outlast a change of art."""
    placed, top = [], 0
    for block in _blocks(layout):
        placed.append(block._replace(top=top))
        top += block.rows_a_frame * len(block.frames)
    return tuple(placed)


def tile_side(layout: Layout, image_size: OrderedPair) -> int:
    """Raises ValueError if the image has not the layout's proportions."""
    side, rows = image_size.x // COLUMNS, ROWS[layout]
    if image_size != (side * COLUMNS, side * rows) or side % 2 or side > LARGEST_TILE:
        raise ValueError(
            f"An {layout} sheet is {COLUMNS}×{rows} square tiles of an even size up to {LARGEST_TILE} px, "
            f"such as {COLUMNS * 48}×{rows * 48} px. This image is {image_size.x}×{image_size.y}."
        )
    return side


def source_of(form: BlockForm, shape: int, quarter: tuple[int, int]) -> tuple[int, int]:
    """Which quarter tile of a block fills a quarter of the tile for a shape."""
    x, y = quarter
    beside, above, corner = (shape >> bit & 1 for bit in _QUARTERS[quarter])
    if form is BlockForm.FLOOR and beside and above and not corner:
        return 2 + x, y
    column = 2 - x if beside else 3 * x
    row = 2 - y if above else 3 * y
    return column, {BlockForm.FLOOR: row + 2, BlockForm.WALL: row, BlockForm.FALL: y}[form]
