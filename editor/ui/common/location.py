"""A folder's path, typed or browsed for."""

import os
from pathlib import Path

from PyQt6.QtWidgets import QFileDialog, QLineEdit, QWidget

from editor.ui.common.layouts import row
from editor.ui.common.widgets import push_button, with_help
from engine.player.qt.signals import Signal


class LocationField(QWidget):
    changed = Signal()

    def __init__(self, folder: Path, purpose: str) -> None:
        """`purpose` titles the browser, and names the field for screen readers."""
        super().__init__()
        self._purpose, self._typed = purpose, QLineEdit(str(folder))
        with_help(self._typed, "A new folder or file is made inside this one.", purpose)
        self._typed.textChanged.connect(self.changed)
        self.setLayout(
            row(
                self._typed,
                push_button("Browse…", self._browse, tip="Choose the folder from a list."),
                spacing=6,
            )
        )

    @property
    def folder(self) -> Path:
        # Path.expanduser raises on a half-typed "~name".
        return Path(os.path.expanduser(self._typed.text()))  # noqa: PTH111

    def _browse(self) -> None:
        if chosen := QFileDialog.getExistingDirectory(self, self._purpose, str(self.folder)):
            self._typed.setText(chosen)
