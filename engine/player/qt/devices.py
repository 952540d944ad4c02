"""Passes a game widget's keys, mouse, touch screen and gamepads on to its `Controls`."""

from collections.abc import Callable

from PyQt6.QtCore import QEvent, QPointF, Qt
from PyQt6.QtGui import QKeyEvent, QMouseEvent, QPointingDevice, QWheelEvent

from engine.model.geometry import OrderedPair
from engine.player.controls import Controls
from engine.player.qt.key_names import key_name
from engine.state.entities import TICKS_PER_SECOND

_Key, _Type, _Button = Qt.Key, QEvent.Type, Qt.MouseButton
_CONTROL = Qt.KeyboardModifier.ControlModifier
_COMMAND_MODIFIERS = _CONTROL | Qt.KeyboardModifier.AltModifier
_A_NOTCH = 120  # of a wheel
_LOOK_FOR_GAMEPADS_EVERY = TICKS_PER_SECOND // 2  # while there is none; so a launch does not load SDL
_MOUSE_EVENTS = {
    (_Type.MouseMove, _Button.NoButton): "move",
    (_Type.MouseButtonPress, _Button.LeftButton): "press",
    (_Type.MouseButtonDblClick, _Button.LeftButton): "press",
    (_Type.MouseButtonRelease, _Button.LeftButton): "release",
    (_Type.MouseButtonPress, _Button.RightButton): "back",
    (_Type.MouseButtonDblClick, _Button.RightButton): "back",
}


class Devices:
    def __init__(self, controls: Controls, pixel_at: Callable[[QPointF], OrderedPair]) -> None:
        """`pixel_at` gives the game's pixel for a point of the widget."""
        self._controls, self._pixel_at = controls, pixel_at
        self._turned = 0  # of the wheel, short of a notch
        self._ticks_to_wait = _LOOK_FOR_GAMEPADS_EVERY

    def claims(self, event: QKeyEvent) -> bool:
        """Whether the key is the game's, and must not run one of the editor's shortcuts."""
        if event.modifiers() & _COMMAND_MODIFIERS:
            return False
        is_a_letter, name = event.text() and event.text().isprintable(), key_name(event)
        is_used = self._controls.button_of(name) or (name and self._controls.binding)
        return bool(is_a_letter or is_used or event.key() == _Key.Key_Delete)

    def key_pressed(self, event: QKeyEvent) -> bool:
        """Returns whether the game has a use for it."""
        controls, key, text = self._controls, event.key(), event.text()
        controls.keypad.through_walls = key == _Key.Key_Control or bool(event.modifiers() & _CONTROL)
        if controls.typing and (key == _Key.Key_Backspace or (text and text.isprintable())):
            controls.keypad.type("\b" if key == _Key.Key_Backspace else text)
            return True
        return controls.key(key_name(event), True, event.isAutoRepeat(), text)

    def key_released(self, event: QKeyEvent) -> None:
        if event.key() == _Key.Key_Control:
            self._controls.keypad.through_walls = False
        else:
            self._controls.key(key_name(event), False, event.isAutoRepeat())

    def mouse(self, event: QMouseEvent) -> None:
        """Qt passes a finger on as a mouse."""
        if name := _MOUSE_EVENTS.get((event.type(), event.button())):
            touch = event.pointerType() is QPointingDevice.PointerType.Finger
            if not (touch and name == "back"):  # a finger that is held down only means to keep walking
                self._controls.point(name, self._pixel_at(event.position()), touch)

    def wheel(self, event: QWheelEvent) -> None:
        self._turned += event.angleDelta().y()
        notches = int(self._turned / _A_NOTCH)
        self._turned -= notches * _A_NOTCH
        for _ in range(abs(notches)):
            self._controls.point(
                "wheel_up" if notches > 0 else "wheel_down", self._pixel_at(event.position())
            )

    def read_gamepads(self) -> None:
        """Call it at each tick in which the game has the keys."""
        self._ticks_to_wait -= 1
        if self._ticks_to_wait > 0:
            return
        from engine.player.gamepads import system_gamepads

        gamepads = system_gamepads()
        pads = gamepads.read() if gamepads else []
        self._ticks_to_wait = 0 if pads else _LOOK_FOR_GAMEPADS_EVERY
        self._controls.pads(pads)
