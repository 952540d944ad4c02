"""The ground that corner terrains lie on, such as grass around sand and water. No mark says which it is."""

from functools import cached_property
from itertools import product

import numpy as np

from editor.document.blocks import Cells, Mask
from editor.painting.terrain_sets import TileFitter
from editor.painting.tile_art import HIDING_ALPHA, Patches, TileArt
from engine.model.cells import MAX_SHEET_SIDE, pack_tile
from engine.model.geometry import OrderedPair

_CORNERS = ((0, -1), (-1, -1), (-1, 0), (0, 0))  # a patch's row and column, clockwise from the top right
_ALIKE = 24  # in mean levels of colour
_WIDESPREAD = 0.2  # of the cells around a stroke
_NEARBY = 8  # tiles around a set's own, in its sheet


class PlainGround:
    """Edges may replace plain ground, and a cell that no longer needs its edge gets it back.

    It is what looks like the outer side of the set's edges or, failing that, like a tile that is all around.
    """

    def __init__(self, art: TileArt, fitter: TileFitter, slot: int, around: Cells, unmarked: Mask) -> None:
        """`around` are the cells around a stroke, and `unmarked` those of them that belong to no terrain."""
        self._art, self._fitter, self._slot = art, fitter, slot
        cells, counts = np.unique(around[unmarked], return_counts=True)
        self._widespread: list[int] = cells[counts >= around.size * _WIDESPREAD].tolist()
        self._around: list[int] = cells[np.argsort(-counts, kind="stable")].tolist()  # commonest first

    def includes(self, cells: Cells) -> Mask:
        """Of unmarked cells, those that are plain ground or empty."""
        return np.isin(cells, [0, *self._tiles])

    def cell(self, erasing: bool) -> int | None:
        """What a cell without any terrain should hold. None if nothing around or in the tileset will do."""
        if self._tiles:
            return self._tiles[0]
        if self._is_see_through or (erasing and 0 in self._around):
            return 0
        if tile := self._tile_of_the_sheet():
            return tile
        return 0 if 0 in self._around else None

    @cached_property
    def _tiles(self) -> list[int]:
        tiles = [cell for cell in self._around if cell]
        if not tiles or (self._is_see_through and 0 in self._around):
            return []
        if self._colour is not None and (alike := self._like(self._colour, tiles)):
            return alike
        commonest = self._art.patches(tiles[0])
        if commonest is None:
            return tiles
        if tiles[0] not in self._widespread:
            return []
        return [tiles[0], *self._like(commonest.mean((0, 1)), tiles[1:])]

    @cached_property
    def _colour(self) -> Patches | None:
        """That of the corners which show no terrain, in the set's tiles. None without art."""
        found = []
        for mark in self._fitter.marks[1:]:
            patches = self._art.patches(pack_tile(self._slot, mark.place))
            for corner, kind in zip(_CORNERS, mark.around[1::2], strict=True):
                if patches is not None and kind == self._fitter.background:
                    found.append(patches[corner])
        return np.median(found, axis=0) if found else None

    @property
    def _is_see_through(self) -> bool:
        return self._colour is not None and bool(self._colour[3] < HIDING_ALPHA)

    def _difference(self, colour: Patches, cell: int) -> float:
        """That of three quarters of the tile, so that grass with a flower is still grass."""
        patches = self._art.patches(cell)
        if patches is None:
            return np.inf
        differences = np.sort(abs(patches - colour)[..., :3].mean(-1) + abs(patches - colour)[..., 3], None)
        return float(differences[len(differences) * 3 // 4])

    def _like(self, colour: Patches, cells: list[int]) -> list[int]:
        return [cell for cell in cells if self._difference(colour, cell) <= _ALIKE]

    def _tile_of_the_sheet(self) -> int | None:
        if (colour := self._colour) is None:
            return None
        spans = (
            range(max(0, min(axis) - _NEARBY), min(max(axis) + _NEARBY + 1, MAX_SHEET_SIDE))
            for axis in zip(*self._fitter.group_at, strict=True)
        )
        places = (OrderedPair(*place) for place in product(*spans) if place not in self._fitter.group_at)
        alike = self._like(colour, [pack_tile(self._slot, place) for place in places])
        return min(alike, key=lambda cell: self._difference(colour, cell), default=None)
