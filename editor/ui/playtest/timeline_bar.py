"""The run from its beginning to its end, with a mark for each event, transfer, battle and fault."""

from bisect import bisect_left

from PyQt6.QtCore import QEvent, QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PyQt6.QtWidgets import QToolTip, QWidget

from editor.ui.playtest.state import GameChange, Playback
from editor.ui.widgets.controls import tooltip
from editor.ui.widgets.theme import colour
from editor.ui.widgets.watching import watch_while_shown
from engine.player.qt.signals import Signal
from engine.session.playtesting.log import LogLine
from engine.state.entities import TICKS_PER_SECOND

# Each kind has its own row, and a fault spans them all, so that they can be told apart without their colours.
MARKS = {
    "event": (range(1), "#d9a21b", "mdi6.lightning-bolt"),
    "transfer": (range(1, 2), "#3fa9e0", "mdi6.door-open"),
    "battle": (range(2, 3), "#c06be0", "mdi6.sword-cross"),
    "fault": (range(3), "#e5484d", "mdi6.alert"),
}
_MARGIN, _ROW, _SNAP = 7, 6, 4
_SHORTEST = 20 * TICKS_PER_SECOND


def clock(frame: int) -> str:
    """As in "1:05.3"."""
    minutes, seconds = divmod(frame / TICKS_PER_SECOND, 60)
    return f"{int(minutes)}:{int(seconds * 10) / 10:04.1f}"


class TimelineBar(QWidget):
    sought = Signal(int)

    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._playback = playback
        self.setFixedHeight(3 * _ROW + 8)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Timeline")
        watch_while_shown(self, playback.session, self.update, GameChange.READOUT)

    def _span(self) -> tuple[int, int]:
        if run := self._playback.run:
            return run.timeline.first, max(_SHORTEST, run.timeline.last - run.timeline.first)
        return 0, 1

    def x_of(self, frame: int) -> float:
        first, length = self._span()
        return _MARGIN + (frame - first) * (self.width() - 2 * _MARGIN) / length

    def _frame_at(self, x: float) -> int:
        first, length = self._span()
        return first + round((x - _MARGIN) * length / (self.width() - 2 * _MARGIN))

    def _mark_near(self, x: float) -> LogLine | None:
        marks = self._playback.run.log.marks if self._playback.run else []
        at = bisect_left(marks, self._frame_at(x), key=lambda mark: mark.frame)
        near = min(marks[max(0, at - 1) : at + 1], key=lambda m: abs(self.x_of(m.frame) - x), default=None)
        return near if near and abs(self.x_of(near.frame) - x) <= _SNAP else None

    def paintEvent(self, event: QPaintEvent | None) -> None:
        if not (run := self._playback.run):
            return
        with QPainter(self) as painter:
            track = QRectF(_MARGIN, 3, self.width() - 2 * _MARGIN, self.height() - 6)
            now, end = self.x_of(run.frame), self.x_of(run.timeline.last)
            for right, tone in ((track.right(), "base"), (end, "raised"), (now, "wash")):
                painter.fillRect(QRectF(track.topLeft(), QPointF(right, track.bottom())), colour(tone))
            painter.setPen(colour("accent" if self.hasFocus() else "line"))
            painter.drawRect(track)
            for x, kind in {(round(self.x_of(mark.frame)), mark.kind) for mark in run.log.marks}:
                if x >= _MARGIN:
                    rows, ink, _ = MARKS[kind]
                    painter.fillRect(x - 1, 5 + rows.start * _ROW, 3, len(rows) * _ROW - 1, QColor(ink))
            painter.fillRect(QRectF(now - 1.5, 0, 3, self.height()), colour("text"))

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        if event and event.button() is Qt.MouseButton.LeftButton:
            mark = self._mark_near(event.position().x())
            self.sought.emit(mark.frame if mark else self._frame_at(event.position().x()))

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        if event and event.buttons() & Qt.MouseButton.LeftButton:
            self.sought.emit(self._frame_at(event.position().x()))

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        run, key = self._playback.run, Qt.Key
        if run and event:
            frames: dict[int, int] = {
                key.Key_Left: run.frame - TICKS_PER_SECOND,
                key.Key_Right: run.frame + TICKS_PER_SECOND,
                key.Key_Home: 0,
                key.Key_End: run.timeline.last,
            }
            if event.key() in frames:
                self.sought.emit(frames[event.key()])
                return
        super().keyPressEvent(event)

    def event(self, event: QEvent | None) -> bool:
        if isinstance(event, QHelpEvent) and event.type() is QEvent.Type.ToolTip:
            text = "Drag to any moment, and play on from there."
            if mark := self._mark_near(event.x()):
                text = f"{clock(mark.frame)}  {mark.text}"
            QToolTip.showText(event.globalPos(), tooltip(text), self)
            return True
        return super().event(event)
