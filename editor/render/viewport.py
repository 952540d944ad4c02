"""How a map lies on a screen or in a picture."""

import math
from typing import NamedTuple

from PyQt6.QtCore import QRect

from engine.model.maps import Map
from engine.scene.draw import Rect
from engine.scene.projection import cell_rect, cells_under

_PIXELS_AT_ONCE = 1 << 17  # a band of this many stays in the processor's cache


class Viewport(NamedTuple):
    """In device pixels: the map's corner is at (left, top), and `area` is what needs painting."""

    left: int
    top: int
    scale: float
    area: Rect

    def showing(self, part: QRect) -> "Viewport":
        """The same view, of which only this part needs painting."""
        return Viewport(self.left, self.top, self.scale, Rect(*part.getRect()))

    def bands(self, within: Rect) -> list[Rect]:
        """What needs painting of an area of map pixels, in strips, as screen pixels from the map's corner."""
        area = Rect(*self.to_device(within).getRect()).clipped(self.area)
        if area is None:
            return []
        rows, x = max(64, _PIXELS_AT_ONCE // area.width), area.x - self.left
        tops = range(area.y, area.bottom, rows)
        return [Rect(x, top - self.top, area.width, min(rows, area.bottom - top)) for top in tops]

    def to_device(self, rect: Rect) -> QRect:
        """Edges are rounded, not sizes, so rectangles that touch on the map leave no seam."""
        x, y = round(rect.x * self.scale), round(rect.y * self.scale)
        right, bottom = round(rect.right * self.scale), round(rect.bottom * self.scale)
        return QRect(self.left + x, self.top + y, right - x, bottom - y)

    def cells_to_device(self, game_map: Map, cells: Rect) -> QRect:
        return self.to_device(cell_rect(game_map, cells))

    def cells(self, game_map: Map) -> Rect:
        """The cells that need painting, on the map or off it."""
        return cells_under(game_map, self.map_area())

    def map_area(self) -> Rect:
        """The map pixels that need painting."""
        x = math.floor((self.area.x - self.left) / self.scale)
        y = math.floor((self.area.y - self.top) / self.scale)
        right = math.ceil((self.area.right - self.left) / self.scale)
        return Rect(x, y, right - x, math.ceil((self.area.bottom - self.top) / self.scale) - y)
