"""Asks how and where the game is to be exported, and shows the errors that stand in the way."""

import os
from collections.abc import Sequence
from pathlib import Path

from PyQt6.QtWidgets import QCheckBox, QRadioButton, QWidget

from editor.formats.catalogue import SHIPPERS
from editor.formats.shipping.destination import require_replaceable
from editor.session.wording import shortened
from editor.ui.widgets.controls import ElidedLabel, label, with_help
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.folder_field import FolderField
from editor.ui.widgets.layouts import column, row
from engine.storage.spelling import file_name

_MOST_ERRORS_SHOWN = 4


class ExportDialog(Dialog):
    def __init__(
        self, parent: QWidget, title: str, location: Path, target: str, errors: Sequence[str], warning: str
    ) -> None:
        super().__init__(parent, "Export the game", "Export")
        self._name = file_name(title) or "Game"
        self.targets = {key: with_help(QRadioButton(way.title), way.about) for key, way in SHIPPERS.items()}
        self.location, self._result = FolderField(location, "Put the export inside"), ElidedLabel("muted")
        tip = "Players may meet them. The Problems panel leads to each."
        self.force = with_help(QCheckBox("Export it with these errors"), tip)
        self.force.setChecked(not errors)
        body = column(spacing=4)
        for key, button in self.targets.items():
            about = label(SHIPPERS[key].about, "muted", wrap=True)
            about.setContentsMargins(22, 0, 0, 6)
            body.addLayout(column(button, about, spacing=0))
            button.toggled.connect(self._check)
        body.addLayout(row(label("Inside"), self.location, spacing=6))
        body.addWidget(self._result)
        if warning:
            body.addSpacing(8)
            body.addWidget(label(f"From the prover: {warning}", "note", wrap=True))
        if errors:
            lines = [f"• {line}" for line in shortened(errors, _MOST_ERRORS_SHOWN)]
            body.addSpacing(8)
            body.addWidget(label("\n".join(["The game has errors:", *lines]), "error", wrap=True))
            body.addWidget(self.force)
        self.lay_out(body)
        self.setMinimumWidth(560)
        self.location.changed.connect(self._check)
        self.force.toggled.connect(self._check)
        self.targets.get(target, next(iter(self.targets.values()))).setChecked(True)

    @property
    def target(self) -> str:
        """Its key in `SHIPPERS`."""
        return next((key for key, button in self.targets.items() if button.isChecked()))

    @property
    def path(self) -> Path:
        name = self._name + (SHIPPERS[self.target].suffix or f" for {self.target}")
        return self.location.folder / name

    def answer(self) -> tuple[str, Path]:
        return self.target, self.path

    def _check(self) -> None:
        self._result.setText(f"It will {'replace' if os.path.exists(self.path) else 'be'} {self.path}")
        with self.checking():
            if not self.path.is_absolute():
                raise ValueError("Choose the folder to put it in.")
            if not SHIPPERS[self.target].suffix:
                require_replaceable(self.path, force=True)  # the export itself asks about changed files
        self.ok.setEnabled(self.ok.isEnabled() and self.force.isChecked())
