"""The overlay of encounter regions. No two look alike, even where there is no room for a number."""

import numpy as np
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QBrush, QColor, QImage, QPainter

from editor.document.blocks import Cells
from editor.render.overlays.swatches import OUTLINE, SMALLEST_NUMBERED, Swatches, paint_number
from editor.render.raster import DraftCells
from editor.render.viewport import Viewport
from engine.model.cells import unpack_region
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.player.qt.art import blank_image

# They differ in lightness or from blue to yellow, and none is red or green.
_COLOURS = ("#c04fd0", "#ffffff", "#241a3c", "#fff04a", "#1f4fd8", "#f59f00", "#62d0ff")
_Style = Qt.BrushStyle
_HATCHES = (
    _Style.NoBrush, _Style.BDiagPattern, _Style.HorPattern, _Style.VerPattern, _Style.FDiagPattern,
    _Style.CrossPattern, _Style.DiagCrossPattern, _Style.Dense6Pattern, _Style.Dense5Pattern,
)  # fmt: skip


def region_image(region: int, size: OrderedPair, alpha: int = 145) -> QImage:
    """How one cell of it looks."""
    image, side = blank_image(*size), min(size)
    if not region:
        return image
    corner, pattern = divmod(region - 1, len(_COLOURS) * len(_HATCHES))
    hatch, shade = divmod(pattern, len(_COLOURS))
    wash = QColor(_COLOURS[shade])
    wash.setAlpha(alpha)
    image.fill(wash)
    with QPainter(image) as painter:
        lines = OUTLINE if wash.lightness() > 128 else QColor(Qt.GlobalColor.white)
        painter.fillRect(image.rect(), QBrush(lines, _HATCHES[hatch]))
        if corner:
            _mark_corner(painter, size, corner - 1)
        if side >= SMALLEST_NUMBERED:
            painter.translate((size.x - side) // 2, (size.y - side) // 2)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_number(
                painter, str(region), side, max(9, side // 2) if region < 100 else max(7, side * 2 // 5)
            )
    return image


def _mark_corner(painter: QPainter, size: OrderedPair, corner: int) -> None:
    """Light on dark. It tells apart the regions that share a colour and a hatching."""
    side = max(3, min(size) // 4)
    x, y = (size.x - side) * (corner % 2), (size.y - side) * (corner // 2)
    painter.fillRect(x, y, side, side, OUTLINE)
    painter.fillRect(x + 1, y + 1, side - 2, side - 2, Qt.GlobalColor.white)


class RegionRenderer:
    def __init__(self) -> None:
        self._swatches = Swatches[None](lambda region, _, size: region_image(region, size))

    def paint(self, painter: QPainter, game_map: Map, viewport: Viewport) -> None:
        def read(patch: DraftCells) -> Cells:
            return np.asarray(unpack_region(patch.read([game_map.overrides])[0]))

        self._swatches.paint(painter, game_map, viewport, read, None)
