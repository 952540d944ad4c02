"""What a tool paints with."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from editor.document.blocks import Cells
from engine.model.cells import SLOT_BITS, SLOT_SHIFT, in_slot, pack_override, pack_tile, unpack_tile
from engine.model.geometry import Edges, OrderedPair
from engine.scene.draw import Rect


@dataclass(frozen=True, eq=False)
class Stamp:
    """A block of cells, in which 0 leaves the map as it is. Slots refer to the stamp's own tilesets."""

    cells: Cells
    tilesets: tuple[str, ...] = ()

    @property
    def size(self) -> OrderedPair:
        return OrderedPair(self.cells.shape[1], self.cells.shape[0])

    def repeated(self, area: Rect, origin: OrderedPair) -> Cells:
        """The stamp as a pattern that starts at `origin`, over an area."""
        if self.size == (1, 1):
            return np.broadcast_to(self.cells, (area.height, area.width))
        rows = (np.arange(area.y, area.bottom) - origin.y) % self.size.y
        columns = (np.arange(area.x, area.right) - origin.x) % self.size.x
        return self.cells.take(rows, 0).take(columns, 1)

    @cached_property
    def used_tilesets(self) -> list[str]:
        slots = np.unique((self.cells & SLOT_BITS) >> SLOT_SHIFT).tolist()
        return [key for slot in slots if (key := in_slot(self.tilesets, slot)) is not None]

    def places_in(self, tileset_id: str) -> tuple[OrderedPair, ...]:
        """The distinct tiles that it has from one tileset."""
        tiles = map(unpack_tile, np.unique(self.for_slots((tileset_id,)).cells).tolist())
        return tuple(dict.fromkeys(place for slot, place, _ in tiles if slot))

    def for_slots(self, tilesets: tuple[str, ...]) -> "Stamp":
        """The same tiles under a map's slots. Tiles of tilesets that it does not list are left out."""
        slots = np.zeros((SLOT_BITS >> SLOT_SHIFT) + 1, np.uint32)
        for slot, tileset in enumerate(self.tilesets, 1):
            slots[slot] = tilesets.index(tileset) + 1 << SLOT_SHIFT if tileset in tilesets else 0
        new_slots = slots[(self.cells & SLOT_BITS) >> SLOT_SHIFT]
        return Stamp(
            np.where(new_slots != 0, self.cells & ~np.uint32(SLOT_BITS) | new_slots, new_slots), tilesets
        )


def tile_stamp(tileset_id: str, places: Sequence[OrderedPair]) -> Stamp:
    """The tiles as they lie in their sheet."""
    columns, rows = zip(*places, strict=True)
    left, top = min(columns), min(rows)
    cells = np.zeros((max(rows) - top + 1, max(columns) - left + 1), np.uint32)
    for place in places:
        cells[place.y - top, place.x - left] = pack_tile(1, place)
    return Stamp(cells, (tileset_id,))


def ground_stamp(passability: int | None = None, edges: Edges | None = None) -> Stamp:
    return Stamp(np.array([[pack_override(passability, edges)]], np.uint32))
