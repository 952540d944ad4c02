"""Overlays that give each cell a small picture, by a number that is read from it."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from PyQt6.QtCore import QPointF, Qt
from PyQt6.QtGui import QColor, QFont, QImage, QPainter, QPainterPath, QPen

from editor.document.blocks import Cells
from editor.document.caches import by_equality
from editor.painting.cell_table import CellTable
from editor.render.image_stack import ImageStack
from editor.render.pixels import to_image, to_pixels
from editor.render.raster import DraftCells, Raster
from editor.render.viewport import Viewport
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.scene.projection import map_rect

INK, OUTLINE = QColor("#ffffff"), QColor("#16141f")
SMALLEST_NUMBERED = 12  # pixels a side
Style = TypeVar("Style")


def paint_number(painter: QPainter, text: str, side: int, height: int) -> None:
    """Light on dark, in the middle of a square."""
    font = QFont()
    font.setBold(True)
    font.setPixelSize(height)
    number = QPainterPath()
    number.addText(0, 0, font, text)
    number.translate(QPointF(side / 2, side / 2) - number.boundingRect().center())
    painter.strokePath(number, QPen(OUTLINE, max(1.5, side / 12), join=Qt.PenJoinStyle.RoundJoin))
    painter.fillPath(number, INK)


def _pictures(draw: Callable[..., QImage], look: tuple[object, OrderedPair]) -> tuple[ImageStack, CellTable]:
    """For a style and a size: the pictures so far, and each number's place among them."""
    stack = ImageStack(look[1])
    return stack, CellTable(lambda number: stack.add(to_pixels(draw(number, *look))))


class Swatches(Generic[Style]):
    """Draws each number's picture once, for as long as the cells keep their size and the style is equal."""

    def __init__(self, draw: Callable[[int, Style, OrderedPair], QImage]) -> None:
        self._pictures = by_equality(partial(_pictures, draw))

    def paint(
        self,
        painter: QPainter,
        game_map: Map,
        view: Viewport,
        read: Callable[[DraftCells], Cells],
        style: Style,
    ) -> None:
        """`read` gives the numbers of the cells that are in view."""
        for area in view.bands(map_rect(game_map)):
            raster = Raster(game_map, view.scale, area, enlarge=True)
            if patch := raster.patch():
                stack, places = self._pictures((style, raster.side))
                image = to_image(raster.fitted(patch, stack.gather(places(read(patch)))))
                painter.drawImage(view.left + area.x, view.top + area.y, image)
