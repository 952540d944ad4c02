"""The editor for a number at each level: a curve to draw on, and the same numbers as text."""

import re
from collections.abc import Sequence
from typing import Any

from PyQt6.QtGui import QMouseEvent
from PyQt6.QtWidgets import QLineEdit

from editor.ui.forms.field import FieldEditor, FieldSpec, show_text
from editor.ui.widgets.controls import label
from editor.ui.widgets.layouts import column
from editor.ui.widgets.plots import BLUE, Curve, LinePlot
from engine.model.limits import MAX_LEVEL, MAX_POINTS
from engine.player.qt.signals import Signal


def at_every_level(values: Sequence[int]) -> list[int]:
    """The last holds from there on."""
    return [*values, *[values[-1]] * (MAX_LEVEL - len(values))]


def with_line(values: Sequence[int], start: tuple[int, int], end: tuple[int, int]) -> tuple[int, ...]:
    """With a straight line between two points, each a level and its value."""
    drawn = at_every_level(values)
    (low, at_low), (high, at_high) = sorted((start, end))
    for level in range(low + 1, high):
        drawn[level - 1] = round(at_low + (at_high - at_low) * (level - low) / (high - low))
    for level, value in (start, end):
        drawn[level - 1] = value
    return tuple(drawn)


def read_values(text: str) -> tuple[int, ...]:
    """Raises ValueError with the cause."""
    words = [word for word in re.split(r"[\s,;]+", text) if word]
    if wrong := next((word for word in words if not re.fullmatch("[0-9]{1,6}", word)), None):
        raise ValueError(f"“{wrong[:20]}” is not a whole number from 0 to {MAX_POINTS:,}.")
    if not 1 <= len(words) <= MAX_LEVEL:
        raise ValueError(f"It takes 1 to {MAX_LEVEL} numbers, and there are {len(words)}.")
    return tuple(map(int, words))


class _DrawnPlot(LinePlot):
    """Its scale stays as it is during a stroke."""

    drawn = Signal(object, object, object)  # from, to, and the stroke

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._last: tuple[int, int] | None = None
        self._stroke = object()

    def _point(self, event: QMouseEvent) -> tuple[int, int]:
        value = round(self.value_at(event.position().y()))
        return self.place_at(event.position().x()), max(0, min(MAX_POINTS, value))

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        if event and self.curves:
            self.held_scale = self.curves[0].values
            self._last, self._stroke = self._point(event), object()
            self.drawn.emit(self._last, self._last, self._stroke)

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        super().mouseMoveEvent(event)
        if event and self._last:
            start, self._last = self._last, self._point(event)
            self.drawn.emit(start, self._last, self._stroke)

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        self._last, self.held_scale = None, ()
        self.update()


class CurveField(FieldEditor):
    wide = True
    titled = True

    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self._values: tuple[int, ...] = (0,)
        self.plot, self.line = _DrawnPlot("Curve"), QLineEdit()
        self.mistake = label(role="muted", wrap=True)
        self.plot.setFixedHeight(170)
        self.plot.drawn.connect(self._draw)
        self.plot.pointed.connect(self._mark)
        self.line.setAccessibleName("Values by level")
        self.line.textEdited.connect(self._read)
        self.filter_events_of(self.line)
        self.setLayout(column(self.plot, self.line, self.mistake, spacing=4))
        self.focus_on(self.line)

    def show_values(self, values: Sequence[Any]) -> None:
        if values[0] != self._values or not self.line.hasFocus():
            show_text(self.line, " ".join(map(str, values[0])))
            self.mistake.hide()
        self._values = values[0]
        self._mark(self.plot.marked)

    def _mark(self, level: int) -> None:
        self.plot.show_curves([Curve(f"Level {level}:", BLUE, at_every_level(self._values))], level)

    def _draw(self, start: tuple[int, int], end: tuple[int, int], stroke: object) -> None:
        self.edited.emit(lambda old: with_line(old, start, end), stroke)

    def _read(self, text: str) -> None:
        try:
            self._values = read_values(text)
        except ValueError as error:
            self.mistake.setText(str(error))
            self.mistake.show()
            return
        self.mistake.hide()
        self.typed(self._values)
