"""Values past a map's last column or row. An imported layer that is moved left or up shows them."""

from pydantic import Field

from engine.model.cells import pack_tile
from engine.model.frozen import Record
from engine.model.geometry import OrderedPair
from engine.model.grid import Grid
from engine.model.rule_sets import ValueNumber, value_place

MAX_MARGIN = 24  # in cells


class RuleMargin(Record):
    """Each of its cells follows the nearest one of the map, once that is painted with another value."""

    map_size: OrderedPair  # it counts only on a map of this size
    across: int = Field(default=0, ge=0, le=MAX_MARGIN)
    down: int = Field(default=0, ge=0, le=MAX_MARGIN)
    fits_within: OrderedPair  # rules read the cells beyond these, but do not fit there
    values: tuple[ValueNumber, ...] = ()  # for each of `places`
    nearest: tuple[ValueNumber, ...] = ()  # what the nearest cell of the map held

    @property
    def size(self) -> OrderedPair:
        """Of the map with its margin."""
        return OrderedPair(self.map_size.x + self.across, self.map_size.y + self.down)

    def places(self) -> list[tuple[int, int]]:
        """Its cells, row by row."""
        (width, height), size = self.map_size, self.size
        return [(x, y) for y in range(size.y) for x in range(width if y < height else 0, size.x)]

    def around_values(self, grid: Grid, slot: int) -> Grid:
        """The cells of a value layer whose set is in that slot, with the margin's."""
        packed = {
            number: pack_tile(slot, value_place(number)) for number in {*self.values, *self.nearest} - {0}
        }
        cells = {}
        for (x, y), value, nearest in zip(self.places(), self.values, self.nearest, strict=False):
            now = grid.get(min(x, grid.width - 1), min(y, grid.height - 1))
            cells[x, y] = packed.get(value, 0) if now == packed.get(nearest, 0) else now
        return self._grown(grid).with_cells(cells)

    def around_blocking(self, grid: Grid | None) -> Grid:
        """The cells that keep rules off, with those of the margin where none fits."""
        width, height = self.fits_within
        return self._grown(grid).with_cells(
            {(x, y): 1 for x, y in self.places() if x >= width or y >= height}
        )

    def _grown(self, grid: Grid | None) -> Grid:
        bands = enumerate(grid.bands if grid else ())
        chunks = {(column, row): chunk for row, band in bands for column, chunk in enumerate(band)}
        return Grid.empty(*self.size).with_chunks(chunks)
