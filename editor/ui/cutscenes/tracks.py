"""The timeline's picture: a ruler, a row of clips for each track, and the playhead."""

from PyQt6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt
from PyQt6.QtGui import (
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPolygonF,
    QResizeEvent,
)
from PyQt6.QtWidgets import QAbstractScrollArea, QToolTip

from editor.analysis.cutscenes.timeline import Clip, CutsceneTimeline
from editor.session.asserts import not_none
from editor.ui.cutscenes.actions import remove_command, toggle_preview
from editor.ui.cutscenes.colours import INK, TROUBLE, track_colour
from editor.ui.cutscenes.editing import StageEdit
from editor.ui.cutscenes.state import StageChange, Staging
from editor.ui.widgets.controls import paint_placeholder, tooltip, with_help
from editor.ui.widgets.theme import colour
from editor.ui.widgets.watching import watch_while_shown
from editor.ui.widgets.wheel import WheelMotion, WheelReader
from engine.state.entities import TICKS_PER_SECOND

_ROWS_IN_SIGHT = 6
_MARGIN, _LEAST_CLIP, _GRIP = 10, 6, 5
_SHORTEST_RULER = 3 * TICKS_PER_SECOND
_MOST_PIXELS_A_TICK = 8
_RULER_SECONDS = (0.25, 0.5, 1, 2, 5, 10, 15, 30, 60, 120)
_LONGEST_SECONDS = 600
_HELP = (
    "Drag to scrub. Click a command to select it, double-click to open it, and drag the end of a pan or "
    "a wait to change its length. Ctrl and the wheel zoom."
)
_Key = Qt.Key


class TrackView(QAbstractScrollArea):
    def __init__(self, staging: Staging) -> None:
        super().__init__()
        self._staging = staging
        self._zoom = 1.0  # at 1 all of the timeline is in sight
        self._stretched: tuple[Clip, int] | None = None  # a clip whose end is being dragged, and that end
        self._pressed_at: QPoint | None = None  # until the pointer has moved away from there
        self._across, self._down = not_none(self.horizontalScrollBar()), not_none(self.verticalScrollBar())
        self.surface = not_none(self.viewport())
        self.surface.setMouseTracking(True)
        WheelReader(self.surface, self._follow_wheel)
        self.setProperty("role", "picker")
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        with_help(self, _HELP, "Timeline")
        self.setFixedHeight((_ROWS_IN_SIGHT + 1) * self._row_height + 4)
        watch_while_shown(self, staging.session, self._refresh, Staging)
        watch_while_shown(self, staging.session, self._follow_playhead, StageChange.PLAYHEAD)

    @property
    def _row_height(self) -> int:
        return self.fontMetrics().height() + 2

    @property
    def _left(self) -> int:
        """Where the titles of the tracks end."""
        return self.fontMetrics().averageCharWidth() * 12

    @property
    def _ticks(self) -> int:
        timeline = self._staging.timeline
        return max(_SHORTEST_RULER, timeline.length if timeline else 0)

    @property
    def _room(self) -> int:
        return max(1, self.surface.width() - self._left - 3 * _MARGIN)

    def x_of(self, tick: float) -> float:
        """On the surface."""
        return self._left + _MARGIN + tick * self._room * self._zoom / self._ticks - self._across.value()

    def rect_of(self, clip: Clip) -> QRectF:
        """On the surface. A command that takes no time still has some width."""
        row = list(not_none(self._staging.timeline).tracks).index(clip.track)
        end = self._stretched[1] if self._stretched and self._stretched[0] is clip else clip.end
        left = self.x_of(clip.start)
        return QRectF(
            left, self._top_of(row) + 1, max(_LEAST_CLIP, self.x_of(end) - left), self._row_height - 2
        )

    def _top_of(self, row: int) -> int:
        return (row + 1) * self._row_height - self._down.value()

    def _tick_at(self, x: float) -> int:
        return round((x - self.x_of(0)) * self._ticks / (self._room * self._zoom))

    def _clips(self) -> list[Clip]:
        """In drawing order, with the shortest on top."""
        timeline = self._staging.timeline
        return sorted(timeline.clips, key=lambda clip: clip.start - clip.end) if timeline else []

    def _clip_at(self, point: QPointF) -> Clip | None:
        if point.x() < self._left or point.y() < self._row_height:
            return None
        return next((clip for clip in reversed(self._clips()) if self.rect_of(clip).contains(point)), None)

    def _end_at(self, point: QPointF) -> Clip | None:
        """The clip whose length can be dragged from there."""
        clip = self._clip_at(point)
        if clip and clip.is_own and "seconds" in type(clip.command).model_fields:
            rect = self.rect_of(clip)
            if rect.width() > 2 * _GRIP and rect.right() - point.x() <= _GRIP:
                return clip
        return None

    def _refresh(self) -> None:
        timeline = self._staging.timeline
        if timeline is None:
            self._zoom = 1
        rows = len(timeline.tracks) if timeline else 0
        self._down.setRange(0, max(0, (rows + 1) * self._row_height - self.surface.height()))
        self._down.setSingleStep(self._row_height)
        self._down.setPageStep(self.surface.height())
        self._across.setRange(0, round(self._room * (self._zoom - 1)))
        self._across.setSingleStep(20)
        self._across.setPageStep(self._room)
        self.surface.update()

    def _follow_playhead(self) -> None:
        x = self.x_of(self._staging.tick)
        if not self._left <= x <= self.surface.width():
            self._across.setValue(self._across.value() + round(x) - self._left - self._room // 2)
        if timeline := self._staging.timeline:
            clip = self._staging.selected_clip
            if clip and clip.track in timeline.tracks:
                rect = self.rect_of(clip)
                hidden = max(0, rect.bottom() - self.surface.height()) + min(0, rect.top() - self._row_height)
                self._down.setValue(self._down.value() + round(hidden))
        self.surface.update()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self._refresh()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.surface.update()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        timeline = self._staging.timeline
        if timeline is None:
            paint_placeholder(self.surface, self._placeholder())
            return
        with QPainter(self.surface) as painter:
            self._paint_titles(painter, timeline)
            painter.setClipRect(self._left, 0, self.surface.width(), self.surface.height())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for clip in self._clips():
                self._paint_clip(painter, timeline, clip)
            painter.setClipping(False)
            painter.fillRect(0, 0, self.surface.width(), self._row_height, colour("window"))
            painter.setClipRect(self._left, 0, self.surface.width(), self.surface.height())
            self._paint_ruler(painter, timeline)

    def _placeholder(self) -> str:
        if self._staging.staged is None:
            return (
                "Click the event or entity whose script you want to stage, or an empty cell for a new event."
            )
        return self._staging.refusal or "Filling the timeline…"

    def _paint_titles(self, painter: QPainter, timeline: CutsceneTimeline) -> None:
        for row, (track, title) in enumerate(timeline.tracks.items()):
            top, height = self._top_of(row), self._row_height
            painter.fillRect(0, top + height - 1, self.surface.width(), 1, colour("window"))
            painter.fillRect(2, top + 3, 4, height - 6, track_colour(timeline, track))
            painter.setPen(colour("text"))
            text = self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, self._left - 10)
            painter.drawText(QRectF(10, top, self._left - 10, height), Qt.AlignmentFlag.AlignVCenter, text)

    def _paint_clip(self, painter: QPainter, timeline: CutsceneTimeline, clip: Clip) -> None:
        rect = self.rect_of(clip)
        if not rect.intersects(QRectF(self.surface.rect())):
            return
        pen = QPen(colour("faint"), 1)
        if clip.line == self._staging.selected:
            pen = QPen(colour("accent"), 2.5)
        elif clip.blocked_at:
            pen = QPen(TROUBLE, 2)
        painter.setPen(pen)
        painter.setBrush(track_colour(timeline, clip.track))
        painter.drawRoundedRect(rect, 3, 3)
        rect.setLeft(max(rect.left(), self._left))
        if rect.width() > 4 * _LEAST_CLIP:
            text = self.fontMetrics().elidedText(
                self._words(clip), Qt.TextElideMode.ElideRight, int(rect.width()) - 6
            )
            painter.setPen(INK)
            painter.drawText(rect.adjusted(4, -1, 0, 1), Qt.AlignmentFlag.AlignVCenter, text)

    def _words(self, clip: Clip) -> str:
        if self._stretched and self._stretched[0] is clip:
            return f"{_seconds(clip, self._stretched[1]):g} s"
        words = clip.command.summary(not_none(self._staging.timeline).project)
        if clip.footsteps and ": " in words:
            words = words.rpartition(": ")[2]  # its track has the name
        return f"Blocked: {words}" if clip.blocked_at else words

    def _paint_ruler(self, painter: QPainter, timeline: CutsceneTimeline) -> None:
        height, a_second = self._row_height, self.x_of(TICKS_PER_SECOND) - self.x_of(0)
        apart = self.fontMetrics().horizontalAdvance("00.00 s") + 2 * _MARGIN
        seconds = next((each for each in _RULER_SECONDS if each * a_second >= apart), _RULER_SECONDS[-1])
        every = round(seconds * TICKS_PER_SECOND)
        painter.setPen(colour("muted"))
        first = max(0, self._tick_at(0)) // every * every
        for tick in range(first, min(self._ticks, self._tick_at(self.surface.width())) + 1, every):
            x, text = self.x_of(tick), f"{tick / TICKS_PER_SECOND:g} s"
            painter.drawLine(QPointF(x, height - 5), QPointF(x, height))
            if x + 6 + self.fontMetrics().horizontalAdvance(text) < self.surface.width():
                painter.drawText(QRectF(x + 6, 0, apart, height), Qt.AlignmentFlag.AlignVCenter, text)
        painter.setPen(Qt.PenStyle.NoPen)
        for remark in timeline.remarks:
            painter.setBrush(colour("danger" if remark.is_problem else "caution"))
            painter.drawEllipse(QPointF(self.x_of(remark.tick), height - 4), 3.5, 3.5)
        x = self.x_of(self._staging.tick)
        painter.setBrush(colour("accent"))
        painter.drawPolygon(QPolygonF([QPointF(x - 5, 1), QPointF(x + 5, 1), QPointF(x, 9)]))
        painter.drawRect(QRectF(x - 1, 1, 2, self.surface.height()))

    def viewportEvent(self, event: QEvent | None) -> bool:
        if isinstance(event, QHelpEvent) and (clip := self._clip_at(QPointF(event.pos()))):
            words = clip.command.summary(not_none(self._staging.timeline).project)
            QToolTip.showText(event.globalPos(), tooltip(words), self)
            return True
        return super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        assert event
        staging, point = self._staging, event.position()
        if staging.staged is None or staging.ready_timeline() is None:
            return
        self._pressed_at = event.pos()
        staging.preview(False)
        if event.button() is Qt.MouseButton.LeftButton and (clip := self._end_at(point)):
            self._stretched = clip, clip.end
        elif clip := self._clip_at(point):
            staging.select(clip)
        elif event.button() is Qt.MouseButton.LeftButton and point.x() >= self._left:
            staging.scrub(self._tick_at(point.x()))

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        assert event
        tick = self._tick_at(event.position().x())
        if Qt.MouseButton.LeftButton not in event.buttons():
            at_an_end = self._end_at(event.position())
            self.surface.setCursor(Qt.CursorShape.SizeHorCursor if at_an_end else Qt.CursorShape.ArrowCursor)
        elif self._pressed_at is None or (event.pos() - self._pressed_at).manhattanLength() > 3:
            self._pressed_at = None
            if self._stretched:
                self._stretched = self._stretched[0], max(self._stretched[0].start, tick)
                self.surface.update()
            else:
                self._staging.scrub(tick)

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        stretched, self._stretched = self._stretched, None
        timeline = self._staging.timeline
        if stretched and timeline and stretched[0] in timeline.clips and not self._staging.is_working:
            clip, end = stretched
            if end == clip.end:
                self._staging.select(clip)
            else:
                StageEdit(self._staging, timeline).set_seconds(clip, _seconds(clip, end))
        self.surface.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent | None) -> None:
        if clip := self._clip_at(not_none(event).position()):
            self._staging.select(clip, to_edit=True)

    def _follow_wheel(self, motion: WheelMotion) -> None:
        if (factor := motion.zoom_factor(1.5)) != 1:
            x = motion.position.x()
            under = (x - self.x_of(0)) * self._ticks / (self._room * self._zoom)
            most = max(1, _MOST_PIXELS_A_TICK * self._ticks / self._room)
            self._zoom = max(1, min(most, self._zoom * factor))
            self._refresh()
            self._across.setValue(self._across.value() + round(self.x_of(under) - x))
        self._across.setValue(self._across.value() - motion.shift.x())
        self._down.setValue(self._down.value() - motion.shift.y())

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        assert event
        staging, key = self._staging, event.key()
        far = TICKS_PER_SECOND if Qt.KeyboardModifier.ShiftModifier in event.modifiers() else 1
        ticks: dict[int, int] = {
            _Key.Key_Left: staging.tick - far,
            _Key.Key_Right: staging.tick + far,
            _Key.Key_Home: 0,
            _Key.Key_End: self._ticks,
        }
        if staging.timeline is None:
            event.ignore()
        elif key in ticks:
            staging.scrub(ticks[key])
        elif key in (_Key.Key_Up, _Key.Key_Down):
            self._select_neighbour(staging.timeline.clips, 1 if key == _Key.Key_Down else -1)
        elif key == _Key.Key_Space:
            toggle_preview(staging.session)
        elif key in (_Key.Key_Delete, _Key.Key_Backspace):
            remove_command(staging.session)
        elif key in (_Key.Key_Return, _Key.Key_Enter) and (clip := staging.selected_clip):
            staging.select(clip, to_edit=True)
        else:
            event.ignore()

    def _select_neighbour(self, clips: list[Clip], way: int) -> None:
        selected = self._staging.selected_clip
        if selected:
            following = clips[clips.index(selected) :: way]
            clips = [clip for clip in following if clip.line != selected.line]
        if clips:
            self._staging.select(clips[0])


def _seconds(clip: Clip, end: int) -> float:
    return min(_LONGEST_SECONDS, round((end - clip.start) / TICKS_PER_SECOND, 1))
