"""How a map lies on a screen or in a picture."""

import math
from typing import NamedTuple

from PyQt6.QtCore import QRect
from PyQt6.QtGui import QRegion

from engine.scene.draw import Rect


class Viewport(NamedTuple):
    """In device pixels: the map's corner is at (left, top), and `area` is what needs painting."""

    left: int
    top: int
    scale: float
    area: Rect
    region: QRegion | None = None  # if only a part of the area does

    def pages(self, within: Rect, width: int, height: int) -> list[Rect]:
        """The squares of a grid in map pixels that need painting."""
        area = self.map_area().clipped(within)
        if area is None:
            return []
        pages = (
            Rect(x, y, width, height)
            for y in range(area.y // height * height, area.bottom, height)
            for x in range(area.x // width * width, area.right, width)
        )
        return [page for page in pages if self.region is None or self.region.intersects(self.to_device(page))]

    def to_device(self, rect: Rect) -> QRect:
        """Edges are rounded, not sizes, so rectangles that touch on the map leave no seam."""
        x, y = round(rect.x * self.scale), round(rect.y * self.scale)
        return QRect(
            self.left + x,
            self.top + y,
            round(rect.right * self.scale) - x,
            round(rect.bottom * self.scale) - y,
        )

    def map_area(self) -> Rect:
        """The map pixels that need painting."""
        x, y = (
            math.floor((self.area.x - self.left) / self.scale),
            math.floor((self.area.y - self.top) / self.scale),
        )
        right = math.ceil((self.area.right - self.left) / self.scale)
        return Rect(x, y, right - x, math.ceil((self.area.bottom - self.top) / self.scale) - y)
