"""Sets of cells: what a tool covers, and what is selected."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from editor.document.blocks import Cells, Mask, window
from engine.model.geometry import Flip, OrderedPair
from engine.scene.draw import Rect

G = TypeVar("G", bound=np.generic)
_FIRST_REACH = 32


@dataclass(frozen=True, eq=False)
class Region:
    """The cells of `area` that are set in `mask`. None stands for a region with no cell."""

    area: Rect
    mask: Mask

    @staticmethod
    def of(area: Rect) -> "Region":
        return Region(area, np.ones((area.height, area.width), np.bool_))

    @staticmethod
    def around(area: Rect, mask: Mask) -> "Region | None":
        """With the smallest area that holds the mask's cells."""
        rows, columns = np.flatnonzero(mask.any(1)), np.flatnonzero(mask.any(0))
        if not len(rows):
            return None
        top, left = int(rows[0]), int(columns[0])
        tight = Rect(area.x + left, area.y + top, int(columns[-1]) - left + 1, int(rows[-1]) - top + 1)
        return Region(tight, mask[window(tight, area)])

    @property
    def corner(self) -> OrderedPair:
        return OrderedPair(self.area.x, self.area.y)

    @property
    def count(self) -> int:
        return int(np.count_nonzero(self.mask))

    def __contains__(self, cell: OrderedPair) -> bool:
        x, y = cell.x - self.area.x, cell.y - self.area.y
        return 0 <= x < self.area.width and 0 <= y < self.area.height and bool(self.mask[y, x])

    def over(self, area: Rect) -> Mask:
        """The mask, for any area."""
        mask = np.zeros((area.height, area.width), np.bool_)
        if shared := area.clipped(self.area):
            mask[window(shared, area)] = self.mask[window(shared, self.area)]
        return mask

    def moved(self, dx: int, dy: int) -> "Region":
        return Region(self.area.moved(dx, dy), self.mask)

    def turned(self, flip: Flip) -> "Region":
        """About its middle."""
        mask = turn_array(self.mask, flip)
        x, y, width, height = self.area
        rows, columns = mask.shape
        return Region(Rect(x + int((width - columns) / 2), y + int((height - rows) / 2), columns, rows), mask)

    def coarse(self, span: int) -> "Region":
        """The blocks of `span` by `span` cells that it touches, as if each were one cell."""
        left, top = self.area.x // span, self.area.y // span
        across, down = -(-self.area.right // span) - left, -(-self.area.bottom // span) - top
        cells = self.over(Rect(left * span, top * span, across * span, down * span))
        return Region(
            Rect(left, top, across, down), np.asarray(cells.reshape(down, span, across, span).any((1, 3)))
        )

    def in_whole_blocks(self, span: int) -> "Region":
        """With all the cells of its `coarse` blocks."""
        if span == 1:
            return self
        blocks = self.coarse(span)
        return Region(
            Rect(*(side * span for side in blocks.area)), blocks.mask.repeat(span, 0).repeat(span, 1)
        )

    def clipped(self, bounds: Rect) -> "Region | None":
        area = self.area.clipped(bounds)
        if area is None:
            return None
        return self if area == self.area else Region.around(area, self.mask[window(area, self.area)])

    def within(self, other: "Region") -> "Region | None":
        """The cells that are in both."""
        area = self.area.clipped(other.area)
        return Region.around(area, self.over(area) & other.over(area)) if area else None

    def plus(self, other: "Region") -> "Region":
        area = self.area.united(other.area)
        return Region(area, self.over(area) | other.over(area))

    def minus(self, other: "Region") -> "Region | None":
        return Region.around(self.area, self.mask & ~other.over(self.area))


def turn_array(cells: NDArray[G], flip: Flip) -> NDArray[G]:
    """Flips the order of an array's cells as a tile's pixels would be."""
    if flip & Flip.DIAGONAL:
        cells = cells.swapaxes(0, 1)
    if flip & Flip.VERTICAL:
        cells = cells[::-1]
    return cells[:, ::-1] if flip & Flip.HORIZONTAL else cells


def grown(mask: Mask) -> Mask:
    """With the eight neighbours of each cell, as far as the array goes."""
    wider = mask.copy()
    wider[:, 1:] |= mask[:, :-1]
    wider[:, :-1] |= mask[:, 1:]
    both = wider.copy()
    both[1:] |= wider[:-1]
    both[:-1] |= wider[1:]
    return both


def load_labelling() -> None:
    """SciPy takes a moment to load. This lets a window do it ahead of the first fill."""
    import scipy.ndimage  # noqa: F401


def connected(values: Callable[[Rect], Cells], bounds: Rect, start: OrderedPair) -> Region:
    """The cells that are reached from `start` by straight steps over equal values.

    It looks nearby first, so a small pond costs as little on a large map as on a small one.
    """
    from scipy import ndimage

    reach = _FIRST_REACH
    while True:
        area = Rect(start.x - reach, start.y - reach, 2 * reach + 1, 2 * reach + 1).clipped(bounds)
        assert area
        at, cells = (start.y - area.y, start.x - area.x), values(area)
        mask = cells == cells[at]
        if not mask.all():
            labels, _ = ndimage.label(mask)
            mask = labels == labels[at]
        found = Region.around(area, mask)
        assert found
        if found.area.widened(1).clipped(bounds) == found.area.widened(1).clipped(area):
            return found
        reach *= 8
