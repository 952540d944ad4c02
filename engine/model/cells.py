"""What the 32 bits of a cell mean. 0 is always "nothing here".

On a tile layer: 3 bits of flips, 9 of tileset slot (from 1), 10 of sheet row and 10 of sheet column.
On a map's overrides: a passability and a set of edge marks, each with a bit that says it is there, and
the number of a region.
"""

from collections.abc import Sequence
from typing import Any, TypeVar

from engine.model.geometry import Edges, Flip, OrderedPair

T = TypeVar("T")
Numbers = TypeVar("Numbers", bound=Any)  # one, or an array of them

FLIP_SHIFT = 29
SLOT_SHIFT = 20
ROW_SHIFT = 10
MAX_SLOTS = 511
MAX_SHEET_SIDE = 1 << ROW_SHIFT
SLOT_BITS = MAX_SLOTS << SLOT_SHIFT

HAS_PASSABILITY = 1 << 8
PASSABILITY_BITS = HAS_PASSABILITY | 0xFF
REGION_SHIFT = 9
_LOW_REGION, _HIGH_REGION, _HIGH_REGION_SHIFT = 0x7F, 0x80, 18  # its top bit lies beyond the edge marks
REGION_BITS = _LOW_REGION << REGION_SHIFT | _HIGH_REGION << _HIGH_REGION_SHIFT
EDGES_SHIFT = 16
HAS_EDGES = 1 << 24
EDGES_BITS = HAS_EDGES | 0xFF << EDGES_SHIFT


def pack_tile(slot: int, place: OrderedPair, flip: Flip = Flip.NONE) -> int:
    """`slot` is 1 for the first of the map's tilesets."""
    return int(flip) << FLIP_SHIFT | slot << SLOT_SHIFT | place.y << ROW_SHIFT | place.x


def unpack_tile(cell: int) -> tuple[int, OrderedPair, Flip]:
    """Its slot, its place on the sheet and its flips."""
    place = OrderedPair(cell % MAX_SHEET_SIDE, (cell >> ROW_SHIFT) % MAX_SHEET_SIDE)
    return cell >> SLOT_SHIFT & MAX_SLOTS, place, Flip(cell >> FLIP_SHIFT)


def in_slot(by_slot: Sequence[T], slot: int) -> T | None:
    """None for slot 0, and for one that a damaged map does not list."""
    return by_slot[slot - 1] if 0 < slot <= len(by_slot) else None


def pack_override(passability: int | None = None, edges: Edges | None = None) -> int:
    cell = 0 if passability is None else HAS_PASSABILITY | passability
    if edges is not None:
        cell |= HAS_EDGES | int(edges) << EDGES_SHIFT
    return cell


def unpack_override(cell: int) -> tuple[int | None, Edges | None]:
    """None for what is not painted."""
    passability = cell & 0xFF if cell & HAS_PASSABILITY else None
    edges = Edges(cell >> EDGES_SHIFT & 0xFF) if cell & HAS_EDGES else None
    return passability, edges


def pack_region(region: Numbers) -> Numbers:
    """As an override holds it."""
    packed: Numbers = (region & _LOW_REGION) << REGION_SHIFT | (region & _HIGH_REGION) << _HIGH_REGION_SHIFT
    return packed


def unpack_region(cell: Numbers) -> Numbers:
    """Of an override. 0 where none is painted."""
    region: Numbers = cell >> REGION_SHIFT & _LOW_REGION | cell >> _HIGH_REGION_SHIFT & _HIGH_REGION
    return region
