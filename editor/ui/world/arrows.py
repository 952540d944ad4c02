"""Draws transfers as arrows."""

import math
from collections.abc import Sequence

from PyQt6.QtCore import QLineF, QPointF, Qt
from PyQt6.QtGui import QColor, QPainter, QPen, QPolygonF

from editor.ui.widgets.theme import colour

_DARK, _LIT, _PLAIN = QColor(22, 20, 31, 200), QColor("#ffffff"), QColor("#ffd84a")
_MOST_DRAWN_FINELY = 400
_SMALLEST_HEAD, _HEAD = 4, 11


def paint_arrows(painter: QPainter, lines: Sequence[QLineF], lit: bool = False) -> None:
    """Each starts with a dot. Where there are very many, they are hairlines."""
    painter.save()
    if len(lines) > _MOST_DRAWN_FINELY:
        painter.setPen(QPen(colour("text" if lit else "caution"), 0))
        painter.drawLines(lines)
    elif lines:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        ink = _LIT if lit else _PLAIN
        for pen in (QPen(_DARK, 3.5), QPen(ink, 1.5)):
            painter.setPen(pen)
            painter.drawLines(lines)
        painter.setPen(QPen(_DARK, 1))
        painter.setBrush(ink)
        for line in lines:
            head = min(_HEAD, max(_SMALLEST_HEAD, line.length() / 4))
            painter.drawEllipse(line.p1(), head / 4, head / 4)
            angle = math.atan2(line.dy(), line.dx())
            barbs = (
                line.p2() - QPointF(math.cos(angle + a), math.sin(angle + a)) * head for a in (-0.42, 0.42)
            )
            painter.drawPolygon(QPolygonF([line.p2(), *barbs]))
    painter.restore()


def paint_dead_end(painter: QPainter, point: QPointF) -> None:
    """A cross, for a transfer whose marker is gone."""
    for pen in (QPen(_LIT, 5), QPen(QColor("#d5301e"), 2.5)):
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        painter.setPen(pen)
        for slope in (-5, 5):
            painter.drawLine(point - QPointF(5, slope), point + QPointF(5, slope))
