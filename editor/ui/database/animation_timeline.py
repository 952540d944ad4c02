"""An animation's parts as bars along its time, to be dragged and stretched."""

from typing import NamedTuple

from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PyQt6.QtWidgets import QWidget

from editor.session.asserts import not_none
from editor.ui.widgets.controls import with_help
from editor.ui.widgets.theme import colour
from engine.model.animations import (
    MAX_ANIMATION_SECONDS,
    PART_SORTS,
    Animation,
    AnimationFlash,
    AnimationPart,
    AnimationSound,
    LastingPart,
    Particles,
    SheetFrames,
)
from engine.model.fields import Kind
from engine.model.project import Project
from engine.player.qt.signals import Signal

_ROW, _NAMES, _GRIP = 20, 104, 6
_STEP = 0.05  # seconds, for a key
_INKS = {"frames": "#4f9fdc", "particles": "#f28a3c", "flashes": "#d8b030", "sounds": "#66b056"}
_HELP = (
    "Drag a bar to move it, or its right end to stretch it. Drag along the top to look at one moment. "
    "Up and Down choose a part, Left and Right move it, and with Shift they stretch it."
)


class _Drag(NamedTuple):
    stretches: bool
    grabbed_at: float  # seconds
    part: AnimationPart  # as it was


def _title(project: Project, part: AnimationPart) -> str:
    match part:
        case SheetFrames():
            return project.name_of(Kind.PICTURE, part.picture)
        case Particles():
            return f"{part.count} {part.shape}"
        case AnimationFlash():
            return f"Flash {part.covers.replace('_', ' ')}"
    return project.name_of(Kind.SOUND, part.sound) if isinstance(part, AnimationSound) else ""


class AnimationTimeline(QWidget):
    edited = Signal(object, object)  # the animation, and the gesture
    scrubbed = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Project, Animation] | None = None
        self._rows: list[tuple[str, int]] = []  # each part's field and index
        self._span, self._moment, self._chosen = 1.0, 0.0, 0
        self._drag: _Drag | None = None
        self._gesture = object()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        with_help(self, _HELP, "Timeline")

    def show_animation(self, project: Project, animation: Animation) -> None:
        if self._shown and self._shown[1].id != animation.id:
            self._chosen, self._drag = 0, None
        self._shown = project, animation
        self._rows = [(sort, n) for sort in PART_SORTS for n in range(len(getattr(animation, sort)))]
        self._chosen = max(0, min(self._chosen, len(self._rows) - 1))
        if not self._drag:  # or the bar would slip from under the pointer
            self._span = max(1, animation.seconds * 1.2)
        self.setFixedHeight(_ROW * (len(self._rows) + 1))
        self.update()

    def show_moment(self, seconds: float) -> None:
        self._moment = seconds
        self.update()

    def bar(self, row: int) -> QRectF:
        """Of the part in that row, counted from 0."""
        part = self._part(row)
        left, right = self.x_of(part.starts), self.x_of(part.ends)
        return QRectF(left, _ROW * (row + 1) + 3, max(_GRIP + 2, right - left), _ROW - 6)

    def x_of(self, seconds: float) -> float:
        return _NAMES + seconds / self._span * (self.width() - _NAMES)

    def _seconds_at(self, x: float) -> float:
        return (x - _NAMES) / max(1, self.width() - _NAMES) * self._span

    def _part(self, row: int) -> AnimationPart:
        sort, index = self._rows[row]
        part: AnimationPart = getattr(not_none(self._shown)[1], sort)[index]
        return part

    def _retime(self, part: AnimationPart, stretches: bool, by: float) -> None:
        name, least = ("seconds", _STEP) if stretches and isinstance(part, LastingPart) else ("starts", 0)
        seconds = max(least, min(MAX_ANIMATION_SECONDS, round(getattr(part, name) + by, 2)))
        (sort, index), animation = self._rows[self._chosen], not_none(self._shown)[1]
        parts = list(getattr(animation, sort))
        if getattr(parts[index], name) != seconds:
            parts[index] = part.evolve(**{name: seconds})
            self.edited.emit(animation.evolve(**{sort: tuple(parts)}), self._gesture)

    def _grip_at(self, point: QPointF) -> _Drag | None:
        row = int(point.y() // _ROW) - 1
        if not (0 <= row < len(self._rows) and self.bar(row).adjusted(-2, -3, 3, 3).contains(point)):
            return None
        part = self._part(row)
        stretches = isinstance(part, LastingPart) and point.x() > self.bar(row).right() - _GRIP
        return _Drag(stretches, self._seconds_at(point.x()), part)

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        if event is None or event.button() is not Qt.MouseButton.LeftButton:
            return
        self._drag, self._gesture = self._grip_at(event.position()), object()
        if 0 <= (row := int(event.position().y() // _ROW) - 1) < len(self._rows):
            self._chosen = row
        self.mouseMoveEvent(event)
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        point = not_none(event).position()
        seconds = self._seconds_at(point.x())
        if not not_none(event).buttons() & Qt.MouseButton.LeftButton:
            grip, shapes = self._grip_at(point), Qt.CursorShape
            self.setCursor(shapes.SizeHorCursor if grip and grip.stretches else shapes.ArrowCursor)
        elif self._drag and self._rows:
            if seconds != self._drag.grabbed_at:
                self._retime(self._drag.part, self._drag.stretches, seconds - self._drag.grabbed_at)
        elif seconds >= 0:
            self.scrubbed.emit(min(seconds, self._span))

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        self._drag = None
        if self._shown:
            self.show_animation(*self._shown)

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        key = not_none(event).key()
        if self._rows and key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._chosen = (self._chosen + (1 if key == Qt.Key.Key_Down else -1)) % len(self._rows)
            self._gesture = object()
            self.update()
        elif self._rows and key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            stretches = bool(not_none(event).modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self._retime(self._part(self._chosen), stretches, _STEP if key == Qt.Key.Key_Right else -_STEP)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        if not self._shown:
            return
        dirty, ink = not_none(event).rect(), self.palette().text().color()
        with QPainter(self) as painter:
            painter.fillRect(dirty, colour("void"))
            painter.setPen(ink)
            painter.drawText(4, _ROW - 6, f"{self._moment:.2f} s")
            step = next(each for each in (0.25, 0.5, 1, 2, 5, 10, 40) if self._span / each <= 5)
            for mark in range(int(self._span / step) + 1):
                x = round(self.x_of(mark * step))
                painter.fillRect(x, 0, 1, self.height(), QColor(128, 128, 128, 80))
                painter.drawText(x + 3, _ROW - 6, f"{mark * step:g}")
            for row in range(max(0, dirty.top() // _ROW - 1), min(len(self._rows), dirty.bottom() // _ROW)):
                top = _ROW * (row + 1)
                if row == self._chosen and self.hasFocus():
                    painter.fillRect(0, top, self.width(), _ROW, QColor(128, 128, 128, 70))
                title = _title(self._shown[0], self._part(row))
                title = self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, _NAMES - 8)
                painter.drawText(4, top + _ROW - 6, title)
                painter.fillRect(self.bar(row), QColor(_INKS[self._rows[row][0]]))
            painter.fillRect(round(self.x_of(self._moment)), 0, 2, self.height(), ink)
