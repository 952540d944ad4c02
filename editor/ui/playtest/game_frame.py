"""The game in a frame that lights up while it has the keys."""

from PyQt6.QtCore import QEvent, QObject, Qt
from PyQt6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PyQt6.QtWidgets import QWidget

from editor.ui.widgets.layouts import column
from editor.ui.widgets.pyqt import untyped
from editor.ui.widgets.theme import colour
from engine.player.qt.key_names import key_name
from engine.player.qt.widget import GameWidget

BORDER = 3
# With Ctrl these walk through walls, and must not close the map or duplicate an entity. Ctrl+S still saves.
_WALKING_LETTERS = ("W", "A", "D")


class GameFrame(QWidget):
    def __init__(self, game: GameWidget) -> None:
        super().__init__()
        self._game = game
        self.setLayout(column(game, margin=BORDER))
        game.installEventFilter(untyped(self))
        game.focus_changed.connect(lambda: self.update())

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour("accent" if self._game.hasFocus() else "window"))

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() is QEvent.Type.ShortcutOverride):
            return False
        walks = (
            event.modifiers() == Qt.KeyboardModifier.ControlModifier and key_name(event) in _WALKING_LETTERS
        )
        if walks:
            event.accept()
        return walks
