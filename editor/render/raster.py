"""How cells fall on a screen's pixels.

Cells are first drawn at a whole number of pixels each, as a draft, and each screen pixel then takes one
of the draft. No pixel depends on how much else is drawn with it, so any part can be drawn again alone.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from editor.document.blocks import Cells, Indices, read_blocks, read_samples
from editor.render.pixels import Pixels
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.grid import Grid
from engine.model.maps import Map
from engine.scene.draw import Rect

_ALMOST = 1e-6
_LARGEST_ENLARGED = 256  # pixels a side; a large cell at a high zoom would otherwise take a gigabyte


class Axis:
    """One direction of a raster. Where a cell is smaller than a pixel, the draft is the screen itself."""

    def __init__(self, first: int, length: int, scale: float, cell: int, count: int, enlarge: bool) -> None:
        on_screen = cell * scale
        self.count = count
        self.side = max(1, math.ceil(on_screen - _ALMOST))
        if enlarge:
            self.side = min(self.side, _LARGEST_ENLARGED)
        elif scale >= 1:
            self.side = cell
        self.factor = scale if on_screen < 1 else self.side / cell  # draft pixels for each of the map's
        self.skips = on_screen < 1 - _ALMOST
        self.start, self.length = first, length
        self.picks: Indices | None = None
        self._pitch = on_screen
        if abs(self.factor - scale) > _ALMOST * scale:
            picks = np.floor((np.arange(first, first + length) + 0.5) * (self.factor / scale)).astype(np.intp)
            self.start, self.length = int(picks[0]), int(picks[-1] - picks[0]) + 1
            self.picks = picks - self.start

    def cells(self, offset: int, before: int = 0, after: int = 0) -> tuple[range | Indices, int]:
        """The cells under the draft and so many more, and where in the draft the first of them lies."""
        start = self.start - round(offset * self.factor)
        if self.skips:
            found = np.floor((np.arange(start, start + self.length) + 0.5) / self._pitch).astype(np.intp)
            first, last = np.searchsorted(found, (0, self.count)).tolist()
            return found[first:last], first
        first = max(0, start // self.side - before)
        last = min(self.count, -(-(start + self.length) // self.side) + after)
        return range(first, last), first * self.side - start


class DraftCells(NamedTuple):
    """The cells that a draft shows, and where the first one's corner is in it."""

    columns: range | Indices
    rows: range | Indices
    x: int
    y: int

    def read(self, grids: Sequence[Grid]) -> Cells:
        """Indexed by grid, row and column."""
        columns, rows = self.columns, self.rows
        if isinstance(columns, range) and isinstance(rows, range):
            return read_blocks(grids, Rect(columns.start, rows.start, len(columns), len(rows)))
        return read_samples(grids, np.asarray(columns), np.asarray(rows))


class Raster:
    def __init__(self, game_map: Map, scale: float, area: Rect, enlarge: bool = False) -> None:
        """`area` is in screen pixels from the map's corner. Only `enlarge` drafts beyond the art's size."""
        self.across = Axis(area.x, area.width, scale, game_map.cell_size.x, game_map.width, enlarge)
        self.down = Axis(area.y, area.height, scale, game_map.cell_size.y, game_map.height, enlarge)
        self.side = OrderedPair(self.across.side, self.down.side)

    def patch(self, offset: OrderedPair = ORIGIN, beyond: Sequence[int] = (0, 0, 0, 0)) -> DraftCells | None:
        """`beyond` asks for more cells to the left, above, to the right and below."""
        columns, x = self.across.cells(offset.x, beyond[0], beyond[2])
        rows, y = self.down.cells(offset.y, beyond[1], beyond[3])
        return DraftCells(columns, rows, x, y) if len(columns) and len(rows) else None

    @property
    def resamples(self) -> bool:
        """Whether a draft differs in size from what is shown of it."""
        return self.across.picks is not None or self.down.picks is not None

    def finish(self, draft: Pixels) -> Pixels:
        """The screen's pixels for a draft."""
        for axis, picks in ((1, self.across.picks), (0, self.down.picks)):
            if picks is not None:
                draft = draft.take(picks, axis)
        return draft

    def fitted(self, patch: DraftCells, cells: Pixels) -> Pixels:
        """The finished picture, given only a patch's cells side by side."""
        height, width = self.down.length, self.across.length
        part = cells[max(0, -patch.y) : height - patch.y, max(0, -patch.x) : width - patch.x]
        if part.shape == (height, width):
            return self.finish(part)
        draft, x, y = np.zeros((height, width), np.uint32), max(0, patch.x), max(0, patch.y)
        draft[y : y + part.shape[0], x : x + part.shape[1]] = part
        return self.finish(draft)
