"""From cells to pixels and back. Map pixels count from the corner of the cell (0, 0)."""

import math
from typing import TypeVar

from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.scene.draw import Rect

Spot = tuple[float, float]
_Scale = TypeVar("_Scale", int, float)


def in_pixels(cell_size: OrderedPair, cells: tuple[int, int]) -> OrderedPair:
    """A cell's top left corner, or the size of so many cells."""
    return OrderedPair(cells[0] * cell_size.x, cells[1] * cell_size.y)


def cell_holding(cell_size: OrderedPair, x: float, y: float) -> OrderedPair:
    """The cell that holds a pixel."""
    return OrderedPair(math.floor(x / cell_size.x), math.floor(y / cell_size.y))


def nearest_corner(cell_size: OrderedPair, x: float, y: float) -> OrderedPair:
    """The cell whose top left corner is nearest. Halfway between two, the even one."""
    return OrderedPair(round(x / cell_size.x), round(y / cell_size.y))


def cell_middle(cell_size: Spot, cell: tuple[int, int]) -> Spot:
    """In the pixels that `cell_size` is given in, so also on a zoomed screen."""
    return (cell[0] + 0.5) * cell_size[0], (cell[1] + 0.5) * cell_size[1]


def zoomed_cell(game_map: Map, scale: _Scale) -> tuple[_Scale, _Scale]:
    """The size of one cell on a screen."""
    return game_map.cell_size.x * scale, game_map.cell_size.y * scale


def map_rect(game_map: Map) -> Rect:
    """All of a map's cells, in map pixels."""
    width, height = game_map.cell_size
    return Rect(0, 0, game_map.width * width, game_map.height * height)


def cell_rect(game_map: Map, cells: Rect) -> Rect:
    """From cells to map pixels."""
    width, height = game_map.cell_size
    return Rect(cells.x * width, cells.y * height, cells.width * width, cells.height * height)


def cells_under(game_map: Map, area: Rect) -> Rect:
    """The cells that an area of map pixels touches, on the map or off it."""
    width, height = game_map.cell_size
    x, y = area.x // width, area.y // height
    return Rect(x, y, -(-area.right // width) - x, -(-area.bottom // height) - y)


def cells_touching(area: Rect, tile_reach: Rect, game_map: Map, offset: OrderedPair) -> Rect | None:
    """The cells of a layer at `offset` whose art may fall in an area of map pixels."""
    cell_width, cell_height = game_map.cell_size
    left = (area.x - offset.x - tile_reach.right) // cell_width + 1
    top = (area.y - offset.y - tile_reach.bottom) // cell_height + 1
    right = -((offset.x + tile_reach.x - area.right) // cell_width)
    bottom = -((offset.y + tile_reach.y - area.bottom) // cell_height)
    return Rect(left, top, right - left, bottom - top).clipped(Rect(0, 0, game_map.width, game_map.height))


def art_over(game_map: Map, cells: Rect, tile_reach: Rect) -> Rect:
    """The map pixels in which the art of these cells may fall."""
    first = in_pixels(game_map.cell_size, (cells.x, cells.y))
    last = in_pixels(game_map.cell_size, (cells.right - 1, cells.bottom - 1))
    return tile_reach.moved(*first).united(tile_reach.moved(*last))
