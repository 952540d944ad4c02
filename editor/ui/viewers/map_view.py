"""Pans and zooms a map by mouse and keys, and reports the pointer in cells. It edits nothing."""

import math

from PyQt6.QtCore import QDeadlineTimer, QPoint, QPointF, Qt
from PyQt6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent

from editor.render.layers import LayerRenderer
from editor.session.asserts import not_none
from editor.session.notices import Topic
from editor.session.session import Session
from editor.session.state import Pointer
from editor.ui.viewers.map_painter import Overlay
from editor.ui.viewers.map_scroller import MapScroller
from editor.ui.widgets.pyqt import single_shot
from editor.ui.widgets.wheel import WheelMotion, WheelReader
from engine.model.geometry import OrderedPair
from engine.player.qt.signals import Signal
from engine.scene.projection import Spot

_WHEEL_RESTS_MS = 100
_MODIFIERS: dict[int, Qt.KeyboardModifier] = {
    Qt.Key.Key_Shift: Qt.KeyboardModifier.ShiftModifier,
    Qt.Key.Key_Control: Qt.KeyboardModifier.ControlModifier,
}


class MapView(MapScroller):
    pressed = Signal(object, bool)  # cell, and whether by the right button
    released = Signal()
    double_clicked = Signal(object)  # cell
    pointed = Signal(object)  # the cell under the pointer, or None once it has left
    traced = Signal()  # the pointer is on another pixel, or has left
    modified = Signal()  # Shift, Ctrl or Alt went down or up

    def __init__(self, renderer: LayerRenderer) -> None:
        super().__init__(renderer)
        self.modifiers = Qt.KeyboardModifier.NoModifier
        self._cursor: Qt.CursorShape | None = None
        self.pointer: OrderedPair | None = None
        self.spot: Spot | None = None  # the pointer, in map pixels
        self._button: Qt.MouseButton | None = None  # the one that a drag began with
        self._space_held = False
        self._panning_from: QPoint | None = None
        self._resting = single_shot(self, lambda: self._point_at(self._position))
        self._wheel_rests = QDeadlineTimer(0)
        self._position: QPointF | None = None
        self.surface.left.connect(lambda: self._point_at(None))
        self.surface.setMouseTracking(True)
        WheelReader(self.surface, self._follow_wheel)
        # When the map moves under a pointer that holds still, another cell comes under it.
        for signal in (self.zoomed, self._across.actionTriggered, self._down.actionTriggered):
            signal.connect(lambda: self._position and self._resting.start(0))

    def _hold(self, modifiers: Qt.KeyboardModifier) -> None:
        if modifiers != self.modifiers:
            self.modifiers = modifiers
            self.modified.emit()

    def tell_keys(self, pointer: Pointer) -> None:
        """Which of Shift, Ctrl and Alt are held."""
        pointer.shift = Qt.KeyboardModifier.ShiftModifier in self.modifiers
        pointer.control = Qt.KeyboardModifier.ControlModifier in self.modifiers
        pointer.alt = Qt.KeyboardModifier.AltModifier in self.modifiers

    def _point_at(self, position: QPointF | None) -> None:
        self._resting.stop()
        self._wheel_rests.setRemainingTime(0)
        self._position = position
        cell = spot = None
        if position is not None:
            point = self._cell_point(position)
            cell = OrderedPair(math.floor(point.x()), math.floor(point.y()))
            width, height = self._shown[1].cell_size if self._shown else (1, 1)
            spot = point.x() * width, point.y() * height
        if spot != self.spot:
            self.spot = spot
            self.traced.emit()
        if cell != self.pointer:
            self.pointer = cell
            self.pointed.emit(cell)

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        assert event
        if event.button() is Qt.MouseButton.MiddleButton or self._space_held:
            self._touch()
            self._panning_from = event.pos() + QPoint(self._across.value(), self._down.value())
            self.surface.setCursor(Qt.CursorShape.ClosedHandCursor)
        elif self._shown and event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton):
            self._button = event.button()
            self._hold(event.modifiers())
            self._point_at(event.position())
            self.pressed.emit(self.pointer, event.button() is Qt.MouseButton.RightButton)

    def mouseDoubleClickEvent(self, event: QMouseEvent | None) -> None:
        self.mousePressEvent(event)
        left = not_none(event).button() is Qt.MouseButton.LeftButton
        if left and self._shown and self._panning_from is None:
            self.double_clicked.emit(self.pointer)

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        assert event
        if self._panning_from is not None:
            self._across.setValue(self._panning_from.x() - event.pos().x())
            self._down.setValue(self._panning_from.y() - event.pos().y())
        else:
            self._hold(event.modifiers())
            self._point_at(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        assert event
        self._panning_from = None
        self._hold_space(self._space_held)
        if event.button() is self._button:
            self._button = None
            self.released.emit()

    def _follow_wheel(self, motion: WheelMotion) -> None:
        rolling = not (self._wheel_rests.hasExpired() or motion.dragging)
        self.zoom_by(motion, motion.position)
        for bar, pixels in ((self._across, motion.shift.x()), (self._down, motion.shift.y())):
            if pixels:
                self._touch()
                bar.setValue(bar.value() - pixels)
        # A preview that hops along under a rolling wheel is of no use. It is back once the wheel rests.
        if self.pointer or not rolling:
            self._point_at(None if rolling else motion.position)
        self._position = motion.position
        self._wheel_rests.setRemainingTime(_WHEEL_RESTS_MS)
        if rolling:
            self._resting.start(_WHEEL_RESTS_MS)

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        assert event
        if event.key() == Qt.Key.Key_Space:
            self._hold_space(True)
        elif event.key() in _MODIFIERS:
            self._hold(self.modifiers | _MODIFIERS[event.key()])
        else:
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent | None) -> None:
        assert event
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._hold_space(False)
        elif event.key() in _MODIFIERS:
            self._hold(self.modifiers & ~_MODIFIERS[event.key()])

    def focusOutEvent(self, event: QFocusEvent | None) -> None:
        self._hold_space(False)

    @property
    def would_pan(self) -> bool:
        """Whether any button now drags the view."""
        return self._space_held

    def show_cursor(self, shape: Qt.CursorShape | None) -> None:
        """Except while the view pans. None is the arrow."""
        if shape is not self._cursor:
            self._cursor = shape
            self._hold_space(self._space_held)

    def _hold_space(self, held: bool) -> None:
        self._space_held = held
        if self._panning_from is None:
            usual = self._cursor or Qt.CursorShape.ArrowCursor
            self.surface.setCursor(Qt.CursorShape.OpenHandCursor if held else usual)


class SessionOverlay(Overlay):
    topics: tuple[Topic, ...] = ()  # that `is_wanted` and the overlay's look depend on

    def __init__(self, session: Session, view: MapView) -> None:
        """It goes on top of the view's other overlays."""
        self.session, self.view = session, view
        self.shown = False
        view.painter.overlays.append(self)
        session.watch(self.refresh, *self.topics)

    def is_wanted(self) -> bool:
        """Whether there is anything to draw just now."""
        return True

    def refresh(self) -> None:
        """Has the view drawn again, unless the overlay was hidden and stays so."""
        was_shown, self.shown = self.shown, self.is_wanted()
        if was_shown or self.shown:
            self.view.surface.update()
