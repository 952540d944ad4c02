"""Keeps a game's own window, and the player's option for full screen, alike."""

from PyQt6.QtCore import QEvent, QObject, Qt
from PyQt6.QtGui import QShortcut

from engine.player.qt.widget import GameWidget

_FULL = Qt.WindowState.WindowFullScreen


class FullScreenSwitch(QObject):
    """The options menu, F11, Alt+Enter and the system's own button all work it."""

    def __init__(self, window: GameWidget) -> None:
        super().__init__(window)
        self._window = window
        for keys in ("F11", "Alt+Return"):
            QShortcut(keys, window).activated.connect(self._toggle)
        window.full_screen_wanted.connect(self._follow_option)
        window.ticked.connect(self._hide_an_idle_cursor)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if event and event.type() is QEvent.Type.WindowStateChange and (session := self._window.session):
            session.options.change(full_screen=self._window.isFullScreen())
        return False

    def _hide_an_idle_cursor(self) -> None:
        """On a full screen there is nowhere to put it aside."""
        is_idle = self._window.controls.device != "mouse" and self._window.isFullScreen()
        shape = Qt.CursorShape.BlankCursor if is_idle else Qt.CursorShape.ArrowCursor
        if shape is not self._window.cursor().shape():
            self._window.setCursor(shape)

    def _toggle(self) -> None:
        self._window.setWindowState(self._window.windowState() ^ _FULL)

    def _follow_option(self, wanted: bool) -> None:
        if wanted != self._window.isFullScreen():
            self._toggle()
