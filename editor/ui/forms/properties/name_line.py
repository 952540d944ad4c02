"""A line for a name that others go by."""

from collections.abc import Callable

from PyQt6.QtWidgets import QLineEdit


class NameLine(QLineEdit):
    """It reports only a finished name: one that is half typed could be another's, and take over its uses."""

    def __init__(self, renamed: Callable[[str], object]) -> None:
        super().__init__()
        self._renamed, self._shown = renamed, ""
        self.setAccessibleName("Name")
        self.editingFinished.connect(self._finish)

    def setText(self, text: str | None) -> None:
        self._shown = text or ""
        super().setText(text)
        self.setCursorPosition(0)

    def _finish(self) -> None:
        if (text := self.text()) != self._shown:
            self.setText(self._shown)
            self._renamed(text)
