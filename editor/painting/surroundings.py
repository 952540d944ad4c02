"""An area with the cells around it, as one array. On a map that wraps, those go on at the other side."""

from functools import reduce
from itertools import product

import numpy as np

from editor.document.blocks import Cells, Mask, read_block, window, write_block
from editor.painting.regions import Region
from engine.model.grid import Grid
from engine.model.maps import Map
from engine.scene.draw import Rect


def _spans(start: int, end: int, reach: int, side: int, wraps: bool) -> tuple[range, range]:
    """Along one axis, what is read and what is written. No cell is written twice."""
    if not wraps:
        span = range(max(0, start - reach), min(side, end + reach))
    elif end - start + 2 * reach > side:
        return range(-reach, side + reach), range(side)
    else:
        span = range(start - reach, end + reach)
    return span, span


class Surroundings:
    """`area` may reach past an edge where the map wraps."""

    def __init__(self, game_map: Map, inner: Rect, reach: int) -> None:
        self._map = Rect(0, 0, game_map.width, game_map.height)
        across = _spans(inner.x, inner.right, reach, game_map.width, game_map.wraps_across)
        down = _spans(inner.y, inner.bottom, reach, game_map.height, game_map.wraps_down)
        spans = zip(across, down, strict=True)
        self.area, self._written = (Rect(x.start, y.start, len(x), len(y)) for x, y in spans)

    @property
    def bounds(self) -> Rect:
        """The smallest part of the map that holds all of it."""
        return reduce(Rect.united, (on_map for _, on_map in self._pieces(self.area)))

    def read(self, grid: Grid) -> Cells:
        if self.area.clipped(self._map) == self.area:
            return read_block(grid, self.area)
        cells = np.zeros((self.area.height, self.area.width), np.uint32)
        for part, on_map in self._pieces(self.area):
            cells[part] = read_block(grid, on_map)
        return cells

    def mask(self, region: Region) -> Mask:
        mask = np.zeros((self.area.height, self.area.width), np.bool_)
        for part, on_map in self._pieces(self.area):
            mask[part] = region.over(on_map)
        return mask

    def write(self, grid: Grid, cells: Cells) -> Grid:
        """The reverse of `read`. A cell that `area` has twice is taken from its middle."""
        for part, on_map in self._pieces(self._written):
            grid = write_block(grid, on_map, cells[part])
        return grid

    def _pieces(self, area: Rect) -> list[tuple[tuple[slice, slice], Rect]]:
        """Cut at the map's edges: where each piece lies in the array, and on the map."""
        width, height = self._map.width, self._map.height
        pieces = []
        lefts = range(area.x // width * width, area.right, width)
        tops = range(area.y // height * height, area.bottom, height)
        for x, y in product(lefts, tops):
            if piece := area.clipped(self._map.moved(x, y)):
                pieces.append((window(piece, self.area), piece.moved(-x, -y)))
        return pieces
