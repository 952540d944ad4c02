"""Line and bar plots in the theme's colours."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PyQt6.QtWidgets import QSizePolicy, QWidget

from editor.ui.widgets.theme import colour
from engine.player.qt.signals import Signal

# Middle tones, which stand out from white and from the dark theme alike.
RED, BLUE, GREEN, ORANGE, PURPLE, GREY = "#e0604a", "#3f8fe0", "#23a37d", "#cf8a10", "#b070d0", "#8a8f9e"
_DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashDotLine)
_Align = Qt.AlignmentFlag


class Curve(NamedTuple):
    title: str
    colour: str
    values: Sequence[int]  # from 1 on


class Bar(NamedTuple):
    title: str
    value: float
    colour: str


def round_step(span: float, most: int) -> int:
    """1, 2 or 5 times a power of ten, so that `most` steps cover the span."""
    power = 10 ** math.floor(math.log10(max(1, span / most)))
    return next(int(power * times) for times in (1, 2, 5, 10) if power * times * most >= span)


class _Plot(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumSize(160, 120)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._area = QRectF(0, 0, 1, 1)
        self._scale = 0, 1

    def value_at(self, y: float) -> float:
        """On the scale that was last painted."""
        least, most = self._scale
        return least + (self._area.bottom() - y) / self._area.height() * (most - least)

    def frame(self, painter: QPainter, values: Sequence[float], unit: str = "") -> Callable[[float], float]:
        """Paints the card and the scale, and sets `_area`. Returns where a value lies."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(colour("line"))
        painter.setBrush(colour("base"))
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
        least, most, line = min(0, *values), max(1, *values), self.fontMetrics().height()
        step = round_step(most - least, 4)
        marks = range(math.floor(least / step) * step, math.ceil(most / step) * step + 1, step)
        self._scale = marks[0], marks[-1]
        left = max(self.fontMetrics().horizontalAdvance(f"{mark:,}{unit}") for mark in marks) + 12
        area = self._area = QRectF(self.rect()).adjusted(left, line * 2 + 4, -14, -line - 8)

        def height_of(value: float) -> float:
            return area.bottom() - (value - marks[0]) / (marks[-1] - marks[0]) * area.height()

        for mark in marks:
            y = round(height_of(mark)) + 0.5
            painter.setPen(colour("line"))
            painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y))
            painter.setPen(colour("muted"))
            painter.drawText(QRectF(0, y - line / 2, left - 5, line), _Align.AlignRight, f"{mark:,}{unit}")
        return height_of

    def caption(self, painter: QPainter, x: float, text: str) -> None:
        painter.setPen(colour("muted"))
        painter.drawText(QRectF(x - 50, self._area.bottom() + 3, 100, 30), _Align.AlignHCenter, text)


class LinePlot(_Plot):
    """Its key gives each curve's value at the marked place."""

    pointed = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.curves: Sequence[Curve] = ()
        self.marked = 1
        self.held_scale: Sequence[int] = ()  # values that give the scale in place of the curves'
        self.setMouseTracking(True)

    def show_curves(self, curves: Sequence[Curve], marked: int) -> None:
        """All of one length. `marked` counts from 1."""
        self.curves, self.marked = curves, marked
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        if event and self.curves:
            self.pointed.emit(self.place_at(event.position().x()))

    def place_at(self, x: float) -> int:
        """The nearest, from 1."""
        share = (x - self._area.left()) / self._area.width()
        return 1 + round(min(1, max(0, share)) * (len(self.curves[0].values) - 1))

    def paintEvent(self, event: QPaintEvent | None) -> None:
        if not self.curves:
            return
        with QPainter(self) as painter:
            height_of = self.frame(
                painter, self.held_scale or [n for curve in self.curves for n in curve.values]
            )
            area, last = self._area, len(self.curves[0].values)
            across = [area.left() + area.width() * n / (last - 1) for n in range(last)]
            for place in (1, *range(20, last, 20), last):
                self.caption(painter, across[place - 1], str(place))
            x = across[self.marked - 1]
            painter.setPen(QPen(colour("muted"), 1, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()))
            for number, curve in enumerate(self.curves):
                points = [QPointF(*point) for point in zip(across, map(height_of, curve.values), strict=True)]
                painter.setPen(self._pen(number))
                painter.setBrush(QColor(curve.colour))
                painter.drawPolyline(QPolygonF(points))
                painter.setPen(QPen(QColor(curve.colour), 2))
                painter.drawEllipse(points[self.marked - 1], 2.5, 2.5)
            self._paint_key(painter)

    def _pen(self, number: int) -> QPen:
        """Curves differ in their dashes too, for those who cannot tell the colours apart."""
        return QPen(QColor(self.curves[number].colour), 2, _DASHES[number % len(_DASHES)])

    def _paint_key(self, painter: QPainter) -> None:
        line, room = self.fontMetrics().height(), (self.width() - 16) / 2
        for number, curve in enumerate(self.curves):
            x, y = 10 + number % 2 * room, 2 + number // 2 * (line - 1) + 4 * (len(self.curves) < 3)
            painter.setPen(self._pen(number))
            painter.drawLine(QPointF(x, y + line / 2), QPointF(x + 20, y + line / 2))
            painter.setPen(colour("text"))
            text = f"{curve.title} {curve.values[self.marked - 1]:,}"
            painter.drawText(QRectF(x + 25, y, room - 25, line), _Align.AlignLeft, text)


class BarPlot(_Plot):
    """Of percentages."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.title = name
        self.bars: Sequence[Bar] = ()

    def show_bars(self, title: str, bars: Sequence[Bar]) -> None:
        self.title, self.bars = title, bars
        self.setAccessibleDescription(title)
        self.update()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            height_of = self.frame(painter, [bar.value for bar in self.bars] or [100], "%")
            painter.setPen(colour("text"))
            painter.drawText(self.rect().adjusted(10, 6, -4, 0), _Align.AlignLeft, self.title)
            area, metrics = self._area, self.fontMetrics()
            room = area.width() / max(1, len(self.bars))
            widest = max((metrics.horizontalAdvance(bar.title) for bar in self.bars), default=1)
            for number, bar in enumerate(self.bars):
                middle, width = area.left() + room * (number + 0.5), min(56, room * 0.8)
                height = max(area.bottom() - height_of(bar.value), 2 * bool(bar.value))
                box = QRectF(middle - width / 2, area.bottom() - height, width, height)
                painter.fillRect(box, QColor(bar.colour))
                if number % math.ceil((widest + 4) / room) == 0:
                    self.caption(painter, middle, bar.title)
