"""Reads wheels, two-finger scrolling and pinches, for every view that zooms or pans."""

import math
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from PyQt6.QtCore import QEvent, QObject, QPoint, QPointF, Qt
from PyQt6.QtGui import QInputDevice, QNativeGestureEvent, QWheelEvent
from PyQt6.QtWidgets import QWidget

from editor.ui.widgets.pyqt import untyped

_NOTCH = 120  # in Qt's eighths of a degree
_NOTCH_PIXELS = 84
_MOST_NOTCHES = 20  # in one event
_LEAST_PINCH = 0.1


class PlainWheel(Enum):
    """What the wheel does without Ctrl. With Ctrl it always zooms."""

    SCROLLS = auto()
    ZOOMS = auto()
    ZOOMS_UNLESS_TRACKPAD = auto()  # which has the pinch for that, and scrolls with two fingers


class WheelMotion(NamedTuple):
    """What one event asks of a view."""

    position: QPointF  # of the pointer, in the view
    notches: float = 0  # to zoom in by, or below zero out; a trackpad gives small parts of one
    pinch: float = 1  # to multiply the zoom by
    shift: QPoint = QPoint()  # pixels to move what is shown by
    dragging: bool = False  # a button is down

    def zoom_factor(self, notch: float) -> float:
        """For a view in which each notch multiplies the zoom by `notch`."""
        return self.pinch * math.pow(notch, self.notches)


class WheelReader(QObject):
    """Takes a view's wheel and pinch events, and reports each by its size. It lasts as long as the view."""

    def __init__(
        self, view: QWidget, moved: Callable[[WheelMotion], object], plain: PlainWheel = PlainWheel.SCROLLS
    ) -> None:
        super().__init__(untyped(view))
        self._moved = moved
        self._plain = plain
        self._remainder = QPointF()  # less than a pixel, which the next event adds to
        view.installEventFilter(untyped(self))

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if isinstance(event, QWheelEvent):
            motion = self._read_wheel(event)
        elif isinstance(event, QNativeGestureEvent) and isinstance(watched, QWidget):
            if event.gestureType() is not Qt.NativeGestureType.ZoomNativeGesture:
                return False
            # Its own position is in the window, and not in the widget that gets it.
            position = watched.mapFromGlobal(event.globalPosition())
            motion = WheelMotion(position, pinch=max(1 + event.value(), _LEAST_PINCH))
        else:
            return False
        event.accept()
        self._moved(motion._replace(dragging=bool(event.buttons())))
        return True

    def _read_wheel(self, event: QWheelEvent) -> WheelMotion:
        angle, pixels = QPointF(event.angleDelta()), QPointF(event.pixelDelta())
        if self._zooms(event):
            notches = angle.y() / _NOTCH or pixels.y() / _NOTCH_PIXELS
            if event.phase() is Qt.ScrollPhase.ScrollMomentum:  # the fingers have already left the pad
                notches = 0
            return WheelMotion(event.position(), notches=min(max(notches, -_MOST_NOTCHES), _MOST_NOTCHES))
        if pixels.isNull():
            pixels = angle * _NOTCH_PIXELS / _NOTCH
        if Qt.KeyboardModifier.ShiftModifier in event.modifiers() and not pixels.x():
            pixels = pixels.transposed()
        pixels += self._remainder
        self._remainder = pixels - QPointF(pixels.toPoint())
        return WheelMotion(event.position(), shift=pixels.toPoint())

    def _zooms(self, event: QWheelEvent) -> bool:
        if Qt.KeyboardModifier.ControlModifier in event.modifiers():
            return True
        if self._plain is PlainWheel.ZOOMS_UNLESS_TRACKPAD:
            return not _is_from_trackpad(event)
        return self._plain is PlainWheel.ZOOMS


def _is_from_trackpad(event: QWheelEvent) -> bool:
    """Systems tell in different ways. One that does not tell at all still gives itself away sideways."""
    return (
        event.phase() is not Qt.ScrollPhase.NoScrollPhase
        or event.deviceType() is QInputDevice.DeviceType.TouchPad
        or event.angleDelta().x() != 0
    )
