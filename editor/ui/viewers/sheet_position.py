"""How far a tileset's sheet is zoomed and scrolled."""

from typing import Annotated, NamedTuple

from pydantic import Field

SMALLEST_TILE, LARGEST_TILE = 8, 256  # pixels across, on the screen
_Tiles = Annotated[float, Field(ge=0, le=1e6)]


class SheetPosition(NamedTuple):
    """`left` and `top` count the tiles that are out of sight, so they hold at any size."""

    tile_width: Annotated[float, Field(ge=SMALLEST_TILE, le=LARGEST_TILE)] | None = None  # None fits a row in
    left: _Tiles = 0
    top: _Tiles = 0
