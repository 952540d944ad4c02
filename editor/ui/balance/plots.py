"""Plots of level, gold, minutes and the chance of defeat, over a table of the chosen point's figures."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PyQt6.QtWidgets import QWidget

from editor.analysis.balance.report import PLAYERS, BalancePoint, PlayerReading, Spread
from editor.ui.widgets.controls import with_help
from editor.ui.widgets.plots import BLUE, GREEN, ORANGE, round_step
from editor.ui.widgets.theme import colour
from engine.player.qt.signals import Signal

_Align, _Key = Qt.AlignmentFlag, Qt.Key
_GAP, _MARK = 4, 3.5
_LEAST_TOP = 60  # percent, so that a small chance looks small


class _Look(NamedTuple):
    """Players differ in their dashes and marks too, for those who cannot tell the colours apart."""

    colour: str
    dashes: Qt.PenStyle
    corners: int


_LOOKS = dict(
    zip(
        PLAYERS,
        (
            _Look(ORANGE, Qt.PenStyle.DotLine, 3),
            _Look(BLUE, Qt.PenStyle.SolidLine, 16),
            _Look(GREEN, Qt.PenStyle.DashLine, 4),
        ),
        strict=True,
    )
)


class _Measure(NamedTuple):
    title: str
    spread: Callable[[PlayerReading], Spread | None]
    words: Callable[[PlayerReading], str]
    is_chance: bool = False


def _percent(reading: PlayerReading) -> Spread | None:
    return reading.defeat and Spread(*(100 * share for share in reading.defeat[:3]))


_MEASURES = (
    _Measure("Level", lambda each: each.level, lambda each: f"{each.level.mean:.1f}"),
    _Measure("Gold", lambda each: each.gold, lambda each: f"{each.gold.mean:,.0f}"),
    _Measure("Minutes", lambda each: each.minutes, lambda each: f"{each.minutes.mean:.1f}"),
    _Measure("Chance of defeat", _percent, lambda each: str(each.defeat or "–"), is_chance=True),
)


def _paint_mark(painter: QPainter, centre: QPointF, look: _Look) -> None:
    first, size = (math.pi / 4 if look.corners == 4 else 0), _MARK * (1 if look.corners > 4 else 1.3)
    angles = (first + 2 * math.pi * n / look.corners for n in range(look.corners))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(look.colour))
    painter.drawPolygon(QPolygonF([centre + QPointF(math.sin(a), -math.cos(a)) * size for a in angles]))


class BalancePlots(QWidget):
    """The points of the game run from left to right. The chance's plot has only the battles among them."""

    chosen = Signal(int)
    activated = Signal()

    def __init__(self) -> None:
        super().__init__()
        with_help(self, "Left and Right choose a point. A click or Enter goes there.", "Plots of the balance")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(320, 150)
        self._points: Sequence[BalancePoint] = ()
        self._number = 0
        self._across: list[dict[int, float]] = []  # in each plot, where each point was last painted

    def show_points(self, points: Sequence[BalancePoint], number: int) -> None:
        self._points, self._number = points, number
        told = []
        for point in points[number : number + 1]:
            told.append(point.title)
            for name, reading in point.readings.items():
                figures = (
                    f"{each.title} {each.words(reading)}" for each in _MEASURES if each.spread(reading)
                )
                told.append(f"{name}: {', '.join(figures)}")
        self.setAccessibleDescription(". ".join(told))
        self.update()

    def place_of(self, plot: int, number: int) -> QPointF:
        """Where a point was last painted in that plot, counted from 0."""
        return QPointF(self._across[plot][number], self.height() / 3)

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        moves: dict[int, float] = {
            _Key.Key_Left: -1,
            _Key.Key_Right: 1,
            _Key.Key_Home: -math.inf,
            _Key.Key_End: math.inf,
        }
        if event and event.key() in (_Key.Key_Return, _Key.Key_Enter):
            self.activated.emit()
        elif event and (move := moves.get(event.key())):
            self.chosen.emit(int(max(0, min(len(self._points), self._number + move))))
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        if event and event.button() is Qt.MouseButton.LeftButton and self._points and self._across:
            x = event.position().x()
            plot = int((x - self._key_width()) / (self._card(0).width() + _GAP))
            if across := self._across[max(0, min(len(self._across) - 1, plot))]:
                self.chosen.emit(min(across, key=lambda number: abs(across[number] - x)))
                self.activated.emit()

    def _key_width(self) -> int:
        return 34 + max(self.fontMetrics().horizontalAdvance(name.capitalize()) for name in PLAYERS)

    def _card(self, plot: int) -> QRectF:
        width = (self.width() - self._key_width()) / len(_MEASURES)
        return QRectF(self._key_width() + plot * width + 0.5, 0.5, width - _GAP, self.height() - 1)

    def _row(self, player: int) -> QRectF:
        line = self.fontMetrics().height()
        return QRectF(0, self.height() - 3 - (len(PLAYERS) - player) * line, self.width(), line)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        self._across = []
        if not self._points:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for number, (name, look) in enumerate(_LOOKS.items()):
                row = self._row(number)
                painter.setPen(QPen(QColor(look.colour), 2, look.dashes))
                painter.drawLine(QPointF(0, row.center().y()), QPointF(26, row.center().y()))
                _paint_mark(painter, QPointF(13, row.center().y()), look)
                painter.setPen(colour("text"))
                painter.drawText(row.adjusted(30, 0, 0, 0), _Align.AlignLeft, name.capitalize())
            for plot, measure in enumerate(_MEASURES):
                self._paint_card(painter, self._card(plot), measure)

    def _paint_card(self, painter: QPainter, card: QRectF, measure: _Measure) -> None:
        painter.setPen(colour("accent" if self.hasFocus() else "line"))
        painter.setBrush(colour("base"))
        painter.drawRoundedRect(card, 5, 5)
        painter.setPen(colour("text"))
        inside = card.adjusted(6, 3, -4, 0)
        painter.drawText(inside, _Align.AlignLeft, measure.title)
        for number, name in enumerate(PLAYERS):
            reading, row = self._points[self._number].readings.get(name), self._row(number)
            cell = QRectF(inside.left(), row.top(), inside.width(), row.height())
            painter.drawText(cell, _Align.AlignHCenter, measure.words(reading) if reading else "–")
        spreads = {
            name: {
                number: spread
                for number, point in enumerate(self._points)
                if name in point.readings and (spread := measure.spread(point.readings[name]))
            }
            for name in PLAYERS
        }
        line = self.fontMetrics().height()
        area = QRectF(card.left(), 1.5 * line + 4, card.width() - 8, 0)
        area.setBottom(self._row(0).top() - line - 2)
        if any(spreads.values()):
            self._paint_plot(painter, area, measure, spreads)
        else:
            self._across.append({})
            painter.setPen(colour("muted"))
            painter.drawText(area, _Align.AlignCenter, "No battles")

    def _paint_scale(self, painter: QPainter, area: QRectF, most: float, unit: str) -> int:
        """Narrows the area by its labels, and returns the value at its top."""
        metrics = self.fontMetrics()
        step = round_step(max(1, most), max(1, min(4, int(area.height() / metrics.height()))))
        marks = range(0, max(1, math.ceil(most / step)) * step + 1, step)
        left = area.left()
        area.setLeft(left + metrics.horizontalAdvance(f"{marks[-1]:,}{unit}") + 10)
        for mark in marks:
            y = round(area.bottom() - mark / marks[-1] * area.height()) + 0.5
            painter.setPen(colour("line"))
            painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y))
            painter.setPen(colour("muted"))
            box = QRectF(left, y - metrics.height() / 2, area.left() - left - 4, metrics.height())
            painter.drawText(box, _Align.AlignRight, f"{mark:,}{unit}")
        return marks[-1]

    def _paint_plot(
        self, painter: QPainter, area: QRectF, measure: _Measure, spreads: dict[str, dict[int, Spread]]
    ) -> None:
        most = max(
            each.most if measure.is_chance else each.mean for own in spreads.values() for each in own.values()
        )
        most = max(most, _LEAST_TOP * measure.is_chance)
        top = self._paint_scale(painter, area, most, "%" * measure.is_chance)
        numbers = sorted({number for own in spreads.values() for number in own})
        room = area.width() / len(numbers)
        across = {number: area.left() + room * (place + 0.5) for place, number in enumerate(numbers)}
        self._across.append(across)
        self._paint_numbers(painter, area, across, room)

        def at(number: int, value: float, shift: float) -> QPointF:
            return QPointF(across[number] + shift, area.bottom() - value / top * area.height())

        for order, (name, look) in enumerate(_LOOKS.items()):
            own, shift = spreads[name], (order - 1) * min(9, room / 4) * measure.is_chance
            if measure.is_chance:
                painter.setPen(QPen(QColor(look.colour), 1.5))
                for number, each in own.items():
                    painter.drawLine(at(number, each.least, shift), at(number, each.most, shift))
            else:
                painter.setPen(QPen(QColor(look.colour), 2, look.dashes))
                painter.drawPolyline(QPolygonF([at(number, each.mean, 0) for number, each in own.items()]))
            for number, each in own.items():
                if self._points[number].troop or number == self._number:
                    _paint_mark(painter, at(number, each.mean, shift), look)

    def _paint_numbers(self, painter: QPainter, area: QRectF, across: dict[int, float], room: float) -> None:
        """As the list has them, and a band behind the chosen one."""
        metrics = self.fontMetrics()
        width = metrics.horizontalAdvance(str(len(self._points))) + 8
        taken = [across[self._number]] if self._number in across else []
        for x in taken:
            band = max(6, min(room, 34))
            painter.fillRect(QRectF(x - band / 2, area.top(), band, area.height()), colour("wash"))
        for number, x in across.items():
            if number == self._number or all(abs(x - other) >= width for other in taken):
                taken.append(x)
                painter.setPen(colour("text" if number == self._number else "muted"))
                box = QRectF(x - width, area.bottom() + 2, 2 * width, metrics.height())
                painter.drawText(box, _Align.AlignHCenter, str(number + 1))
