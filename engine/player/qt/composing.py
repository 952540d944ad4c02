"""Shows what an input method, such as that for Japanese, is putting together."""

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QLabel, QWidget


class ComposedText(QLabel):
    """The system leaves it to the program to show the letters, and lists its choices beside them."""

    def __init__(self, game: QWidget) -> None:
        super().__init__(game)
        self._game = game
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setStyleSheet("background: white; color: black; font-size: 20px; padding: 4px")
        self.hide()

    def show_text(self, text: str) -> None:
        """With none, it is hidden."""
        self.setText(text)
        self.adjustSize()
        self.move(self._game.rect().center() - self.rect().center())
        self.setVisible(bool(text))
