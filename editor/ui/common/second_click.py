"""Catches the second half of a double-click whose first half has moved things about."""

from collections.abc import Callable

from PyQt6.QtCore import QCoreApplication, QEvent, QObject, QTimer
from PyQt6.QtWidgets import QApplication, QWidget

from editor.ui.common.binding import loose, present


class SecondClick(QObject):
    def __init__(self, parent: QObject, act: Callable[[], object]) -> None:
        super().__init__()
        self.setParent(loose(parent))
        self._act, self._timer = act, QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._give_up)

    def expect(self) -> None:
        """If it comes, `act` is called, and whatever lies under the pointer by then gets nothing."""
        present(QCoreApplication.instance()).installEventFilter(self)
        self._timer.start(QApplication.doubleClickInterval())

    def _give_up(self) -> None:
        present(QCoreApplication.instance()).removeEventFilter(self)

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        clicks = QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick
        if not (event and event.type() in clicks and isinstance(watched, QWidget)):
            return False
        self._give_up()
        if second := event.type() is QEvent.Type.MouseButtonDblClick:
            self._act()
        return second
