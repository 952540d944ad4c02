"""A folder's path, typed or browsed for."""

import os
from pathlib import Path

from PyQt6.QtWidgets import QFileDialog, QLineEdit, QWidget

from editor.ui.widgets.controls import push_button, with_help
from editor.ui.widgets.layouts import row
from engine.player.qt.signals import Signal


class FolderField(QWidget):
    changed = Signal()

    def __init__(self, folder: Path, purpose: str) -> None:
        """`purpose` titles the browser, and names the field for screen readers."""
        super().__init__()
        self._purpose = purpose
        self._typed = QLineEdit(str(folder))
        with_help(self._typed, "A new folder or file is made inside this one.", purpose)
        self._typed.textChanged.connect(self.changed)
        browse = push_button("Browse…", self._browse, tip="Choose the folder from a list.")
        self.setLayout(row(self._typed, browse, spacing=6))

    @property
    def folder(self) -> Path:
        """As typed, so it may be relative or not exist."""
        # Path.expanduser raises on a half-typed "~name".
        return Path(os.path.expanduser(self._typed.text()))  # noqa: PTH111

    def _browse(self) -> None:
        if chosen := QFileDialog.getExistingDirectory(self, self._purpose, str(self.folder)):
            self._typed.setText(chosen)
