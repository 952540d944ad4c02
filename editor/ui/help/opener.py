"""Builds the Help window on first use, which spares every launch that."""

from typing import TYPE_CHECKING

from PyQt6.QtWidgets import QWidget

if TYPE_CHECKING:
    from editor.ui.help.window import HelpWindow


class Help:
    def __init__(self, editor: QWidget) -> None:
        self._editor = editor
        self.window: HelpWindow | None = None

    def open_at(self, page: str) -> None:
        from editor.ui.help.window import HelpWindow

        if self.window is None:
            self.window = HelpWindow()  # with a parent, it could not go behind the editor
            self.window.setWindowIcon(self._editor.windowIcon())
            self._editor.destroyed.connect(self.window.deleteLater)
        self.window.open_at(page)

    def close(self) -> None:
        if self.window:
            self.window.close()
