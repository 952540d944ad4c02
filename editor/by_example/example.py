"""The piece of a map that is painted with. Every launch loads this file, so it leaves the work to others."""

from dataclasses import dataclass
from functools import cached_property

from editor.document.blocks import grid_of
from editor.document.edits.map_edits import new_map
from editor.painting.regions import Region
from editor.painting.stamps import Stamp
from editor.painting.surfaces import RefusedError, planes_of, taken
from engine.model.geometry import OrderedPair
from engine.model.grid import Grid
from engine.model.maps import Map

EXAMPLE_BRUSH_WIDTH = 8  # a narrower brush has no room for a house
MAX_EXAMPLE_SIDE = 96
MAX_STROKE_CELLS = 128 * 128  # of the rectangle around it


@dataclass(frozen=True, eq=False)
class Example:
    """Its map is kept as it was when the example was taken, so painting over it changes nothing."""

    source: Map
    region: Region

    @cached_property
    def tilesets(self) -> list[str]:
        """Those that its tiles are from."""
        size = OrderedPair(*self.region.area[2:])
        return Stamp(size, planes_of(self.source.tiles, self.region), self.source.tilesets).used_tilesets

    def as_map(self) -> Map:
        """Its tiles alone, to show."""
        blank = new_map("", *self.region.area[2:])

        def piece(grid: Grid) -> Grid:
            return grid_of(taken(grid, self.region))

        layers = (layer.with_grids(piece, piece).swap(group=None) for layer in self.source.tiles_in_effect)
        return blank.swap(
            id="example", tiles=tuple(layers), tilesets=self.source.tilesets, cell_size=self.source.cell_size
        )


def example_of(game_map: Map, region: Region) -> Example:
    """Raises RefusedError if it is too large, or has nothing painted."""
    if max(region.area[2:]) > MAX_EXAMPLE_SIDE:
        raise RefusedError(f"An example can be {MAX_EXAMPLE_SIDE} cells wide and high at most. Select less.")
    if not planes_of(game_map.tiles, region):
        raise RefusedError("Nothing is painted there. Select a piece of a map that looks as you want it.")
    return Example(game_map, region)
