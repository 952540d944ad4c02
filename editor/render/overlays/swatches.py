"""Overlays that give each cell a small picture, by a number that is read from it."""

from collections.abc import Callable

from PyQt6.QtCore import QPointF, Qt
from PyQt6.QtGui import QColor, QFont, QPainter, QPainterPath, QPen

from editor.document.blocks import Cells, whole
from editor.painting.cell_table import CellTable
from editor.render.pixels import Pixels, to_image
from editor.render.raster import Patch, Raster
from editor.render.stack import Stack
from editor.render.viewport import Viewport, cell_rect
from engine.model.geometry import OrderedPair
from engine.model.maps import Map

INK, OUTLINE = QColor("#ffffff"), QColor("#16141f")
SMALLEST_NUMBERED = 12  # pixels a side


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


class Swatches:
    """Draws each number's picture once for as long as the cells keep their size."""

    def __init__(self, draw: Callable[[int, OrderedPair], Pixels]) -> None:
        self._draw = draw
        self._kept: tuple[OrderedPair, Stack, CellTable] | None = None

    def paint(
        self, painter: QPainter, game_map: Map, viewport: Viewport, read: Callable[[Patch], Cells]
    ) -> None:
        for area in viewport.bands(cell_rect(game_map, whole(game_map.overrides))):
            raster = Raster(game_map, viewport.scale, area, enlarge=True)
            if patch := raster.patch():
                stack, places = self._at_size(raster.side)
                image = to_image(raster.fitted(patch, stack.gather(places(read(patch)))))
                painter.drawImage(viewport.left + area.x, viewport.top + area.y, image)

    def _at_size(self, side: OrderedPair) -> tuple[Stack, CellTable]:
        if self._kept is None or self._kept[0] != side:
            stack, draw = Stack(side), self._draw
            self._kept = side, stack, CellTable(lambda number: stack.add(draw(number, side)))
        return self._kept[1:]
