"""Tells painting that only changes a map's looks from painting that a mover would notice."""

from dataclasses import dataclass

import numpy as np

from editor.document.blocks import Cells
from editor.painting.cell_table import CellTable
from engine.model.ground import tile_in
from engine.model.maps import Map
from engine.model.project import Project


def role_table(project: Project, game_map: Map) -> CellTable:
    """Numbers cells alike if their tiles state the same. One that states nothing is 0, as an empty one is."""
    roles: dict[object, int] = {}

    def role_of(cell: int) -> int:
        if not cell:
            return 0
        tile, flip = tile_in(project, game_map, cell)
        marks = tile.edges.turned(flip), tile.specials, tile.counter, tile.tags
        if tile.passability is None and not any(marks):
            return 0
        return roles.setdefault((tile.passability, marks), len(roles) + 1)

    return CellTable(role_of)


def _cells(chunks: list[bytes] | tuple[bytes, ...]) -> Cells:
    return np.frombuffer(b"".join(chunks), "<u4")


@dataclass(eq=False)
class Chunks:
    """Those under a part of a map. Two are equal if movers cannot tell them apart, given the same tiles."""

    overrides: list[bytes]
    layers: list[list[bytes]]  # those underfoot, bottom first
    roles: CellTable | None  # None where a game's own rules may look at anything

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Chunks) or len(self.layers) != len(other.layers):
            return False
        return self.overrides == other.overrides and all(
            own == others or self._only_looks_differ(number, others)
            for number, (own, others) in enumerate(zip(self.layers, other.layers, strict=True))
        )

    def _only_looks_differ(self, number: int, others: list[bytes]) -> bool:
        own = self.layers[number]
        if self.roles is None or len(own) != len(others):
            return False
        pairs = {pair for pair in zip(own, others, strict=True) if pair[0] != pair[1]}
        now, before = (self.roles(_cells(side)) for side in zip(*pairs, strict=True))
        if not np.array_equal(now, before):
            return False
        # Even a tile that states nothing makes its cell exist, unless the bottom layer does that.
        appeared = (_cells(own) == 0) != (_cells(others) == 0)
        if number:
            appeared &= _cells(self.layers[0]) == 0
        return not appeared.any()
