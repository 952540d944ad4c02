"""The reachability overlay. Every way has a hatching of its own, so that no colour need be told apart."""

from typing import NamedTuple

import numpy as np
from PyQt6.QtCore import QLineF, Qt
from PyQt6.QtGui import QColor, QImage, QPainter, QPen, qGray

from editor.analysis.reach.grading import POCKET, UNOBTAINABLE, WAY_BITS, Grades
from editor.analysis.reach.ways import Way
from editor.document.blocks import Cells
from editor.render.overlays.passability import level_colour
from editor.render.overlays.swatches import SMALLEST_NUMBERED, Swatches, paint_number
from editor.render.raster import DraftCells
from editor.render.viewport import Viewport
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.settings import PassabilityLevel
from engine.player.qt.art import blank_image

_POCKET = QColor(255, 140, 0, 215)
_SMALLEST_HATCHED = 4  # pixels a side
_RISING = ((0, 0.5, 0.5, 0), (0, 1, 1, 0), (0.5, 1, 1, 0.5))
_FALLING = tuple((x1, 1 - y1, x2, 1 - y2) for x1, y1, x2, y2 in _RISING)
_LEVEL = ((0, 0.25, 1, 0.25), (0, 0.75, 1, 0.75))
_UPRIGHT = tuple((y1, x1, y2, x2) for x1, y1, x2, y2 in _LEVEL)
_HATCHES = (_RISING, _LEVEL, _FALLING, _UPRIGHT, _RISING + _FALLING, _LEVEL + _UPRIGHT)


class Key(NamedTuple):
    """What a grade's look depends on."""

    ways: tuple[Way, ...]
    obtainable: tuple[Way, ...]
    levels: tuple[PassabilityLevel, ...]

    def way(self, grade: int) -> Way | None:
        return self.ways[(grade & WAY_BITS) - 1] if grade & WAY_BITS else None


def grade_image(grade: int, key: Key, size: OrderedPair) -> QImage:
    """What is reached is light, and plain if the first way gets there. What is not reached is dark."""
    image, side, way = blank_image(*size), min(size), key.way(grade)
    wash, text = QColor(10, 8, 18, 185), ""
    place = key.obtainable.index(way) if way in key.obtainable and not grade & UNOBTAINABLE else 0
    if grade & POCKET:
        wash, text = _POCKET, "!"
    elif way and grade & UNOBTAINABLE:
        text = str(way.power)
    elif way:
        wash = level_colour(key.levels, way.power)
        wash.setAlpha(165 if place else 115)
    image.fill(wash)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if place and side >= _SMALLEST_HATCHED:
            ink = wash.darker(260) if qGray(wash.rgb()) > 140 else wash.lighter(170)
            painter.setPen(QPen(ink, max(1, side / 16), cap=Qt.PenCapStyle.SquareCap))
            for x1, y1, x2, y2 in _HATCHES[(place - 1) % len(_HATCHES)]:
                painter.drawLine(QLineF(x1 * size.x, y1 * size.y, x2 * size.x, y2 * size.y))
        if text and side >= SMALLEST_NUMBERED:
            painter.translate((size.x - side) // 2, (size.y - side) // 2)
            opacity, share = (1, 0.75) if grade & POCKET else (0.5, 0.42)
            painter.setOpacity(opacity)
            paint_number(painter, text, side, max(9, round(side * share)))
    return image


class ReachRenderer:
    def __init__(self) -> None:
        self._swatches = Swatches(grade_image)

    def paint(self, painter: QPainter, game_map: Map, viewport: Viewport, grades: Grades, key: Key) -> None:
        def read(patch: DraftCells) -> Cells:
            return grades.take(patch.rows, 0).take(patch.columns, 1).astype(np.uint32)

        self._swatches.paint(painter, game_map, viewport, read, key)
