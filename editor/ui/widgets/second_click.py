"""Catches the second half of a double-click whose first half has moved things about."""

from collections.abc import Callable

from PyQt6.QtCore import QEvent, QObject
from PyQt6.QtWidgets import QApplication, QWidget

from editor.ui.widgets.pyqt import application, single_shot, untyped


class SecondClick(QObject):
    def __init__(self, parent: QObject, act: Callable[[], object]) -> None:
        super().__init__(untyped(parent))
        self._act = act
        self._timer = single_shot(self, self._give_up)

    def expect(self) -> None:
        """If it comes, `act` is called, and whatever lies under the pointer by then gets nothing."""
        application().installEventFilter(self)
        self._timer.start(QApplication.doubleClickInterval())

    def _give_up(self) -> None:
        application().removeEventFilter(self)

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        clicks = QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick
        if not (event and event.type() in clicks and isinstance(watched, QWidget)):
            return False
        self._give_up()
        second = event.type() is QEvent.Type.MouseButtonDblClick
        if second:
            self._act()
        return second
