"""Which sheet a tile id belongs to, and where its tile lies on ours."""

from functools import cache
from typing import NamedTuple

from editor.media.autotile_art import SAMPLE
from editor.media.autotile_blocks import ROWS, AutotileBlock, BlockForm, Layout, blocks_of
from engine.model.geometry import OrderedPair
from engine.model.tiles import SIDES, settled

ID_COUNT = 8192
FIRST_AUTOTILE = 2048
SHAPES = 48  # ids for each autotile


class SheetKind(NamedTuple):
    letter: str
    ids: range
    layout: Layout | None = None

    @property
    def extent(self) -> OrderedPair:
        """Its image, in tiles."""
        return OrderedPair(16, ROWS[self.layout]) if self.layout else OrderedPair(len(self.ids) // 16, 16)


# In the order of a tileset's names.
SHEETS = (
    SheetKind("A1", range(FIRST_AUTOTILE, 2816), "A1"),
    SheetKind("A2", range(2816, 4352), "A2"),
    SheetKind("A3", range(4352, 5888), "A3"),
    SheetKind("A4", range(5888, ID_COUNT), "A4"),
    SheetKind("A5", range(1536, 1664)),
    *(SheetKind(letter, range(256 * n, 256 * (n + 1))) for n, letter in enumerate("BCDE")),
)
GROUNDS = SHEETS[1]
WALL_IDS = range(SHEETS[2].ids.start, ID_COUNT)

_TOP, _TOP_RIGHT, _RIGHT, _BOTTOM_RIGHT, _BOTTOM, _BOTTOM_LEFT, _LEFT, _TOP_LEFT = (1 << n for n in range(8))
_CORNERS = (_TOP_LEFT, _TOP_RIGHT, _BOTTOM_RIGHT, _BOTTOM_LEFT)
_RIMS = (_LEFT, _TOP, _RIGHT, _BOTTOM)


def _chosen(number: int, bits: tuple[int, ...]) -> int:
    return sum(bit for at, bit in enumerate(bits) if number >> at & 1)


def _floor_shapes() -> list[int]:
    """They are counted by their rims, clockwise from the left, and then by the inner corners that remain."""
    left, top, right, bottom = _RIMS
    corners = _CORNERS * 2
    groups: list[tuple[int, tuple[int, ...]]] = [(0, _CORNERS)]
    groups += [(rim, corners[n + 1 : n + 3]) for n, rim in enumerate(_RIMS)]
    groups += [(left | right, ()), (top | bottom, ())]
    groups += [(rim | _RIMS[(n + 1) % 4], (corners[n + 2],)) for n, rim in enumerate(_RIMS)]
    groups += [(SIDES - joined, ()) for joined in (bottom, right, top, left, 0)]
    return [settled(255 - rims - _chosen(n, inner)) for rims, inner in groups for n in range(1 << len(inner))]


_SHAPES = {
    BlockForm.FLOOR: _floor_shapes(),
    BlockForm.WALL: [SIDES - _chosen(n, _RIMS) for n in range(16)],
    BlockForm.FALL: [SIDES - _chosen(n, (_LEFT, _RIGHT)) for n in range(4)],
}


class SheetTile(NamedTuple):
    sheet: SheetKind
    place: OrderedPair
    block: AutotileBlock | None = None
    shape_index: int = 0  # in the block's form


@cache
def locate(tile_id: int) -> SheetTile | None:
    """None for an id that draws nothing."""
    sheet = next((each for each in SHEETS if tile_id in each.ids), None)
    if sheet is None or tile_id == 0:
        return None
    number = tile_id - sheet.ids.start
    if sheet.layout is None:
        return SheetTile(sheet, OrderedPair(number // 128 * 8 + number % 8, number // 8 % 16))
    block, shape = blocks_of(sheet.layout)[number // SHAPES], number % SHAPES
    shapes = _SHAPES[block.form]
    if shape >= len(shapes) and block.form is not BlockForm.FLOOR:
        return None
    index = block.form.value.index(shapes[shape]) if shape < len(shapes) else SAMPLE
    return SheetTile(sheet, block.place(index), block, index)


def autotile_of(tile_id: int) -> int:
    """Its number through all of A1 to A4, or less than 0 for a plain tile."""
    return (tile_id - FIRST_AUTOTILE) // SHAPES
