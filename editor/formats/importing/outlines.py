"""The cells on which an object lies."""

from editor.document.blocks import whole
from engine.model.free_shapes import FreeShape
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.meaning import footprints
from engine.model.objects import MapObject
from engine.scene.draw import Rect
from engine.scene.objects import as_placed, outline


def cells_under(thing: FreeShape, cell_size: OrderedPair) -> Rect:
    """The cells whose middles its bounding box covers, or else the one cell that it is in."""
    left, top, right, bottom = footprints.cells_under(outline(thing, cell_size), cell_size)
    return Rect(left, top, right - left, bottom - top)


def area_on(game_map: Map, thing: MapObject) -> Rect | None:
    """Its cells, as far as they lie on the map."""
    return cells_under(as_placed(game_map, thing), game_map.cell_size).clipped(whole(game_map.overrides))


def cell_of(thing: FreeShape, cell_size: OrderedPair) -> OrderedPair:
    """Where something of this shape would stand: the middle of its bottom row."""
    cells = cells_under(thing, cell_size)
    return OrderedPair(cells.x + (cells.width - 1) // 2, cells.bottom - 1)
