"""Asks how and where the game is to be exported, and shows the errors that stand in the way."""

import os
from collections.abc import Sequence
from pathlib import Path

from PyQt6.QtWidgets import QCheckBox, QRadioButton, QWidget

from editor.formats.catalogue import SHIPPERS
from editor.formats.shipping.destination import require_replaceable
from editor.ui.common.dialog import Dialog
from editor.ui.common.layouts import column, row
from editor.ui.common.location import LocationField
from editor.ui.common.widgets import ElidedLabel, label, with_help
from engine.storage.errors import FileError
from engine.storage.spelling import file_name

_MOST_ERRORS_SHOWN = 4


class ExportDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        location: Path,
        target: str,
        errors: Sequence[str],
        misgiving: str,
    ) -> None:
        super().__init__(parent, "Export the game", "Export")
        self._name = file_name(title) or "Game"
        self.targets = {
            key: with_help(QRadioButton(each.title), each.about) for key, each in SHIPPERS.items()
        }
        self.location, self._result = LocationField(location, "Put the export inside"), ElidedLabel("muted")
        self.force = with_help(
            QCheckBox("Export it with these errors"),
            "Players may meet them. The Problems panel leads to each.",
        )
        self.force.setChecked(not errors)
        body = column(spacing=4)
        for key, button in self.targets.items():
            about = label(SHIPPERS[key].about, "muted", wrap=True)
            about.setContentsMargins(22, 0, 0, 6)
            body.addLayout(column(button, about, spacing=0))
            button.toggled.connect(self._check)
        body.addLayout(row(label("Inside"), self.location, spacing=6))
        body.addWidget(self._result)
        if misgiving:
            body.addSpacing(8)
            body.addWidget(label(f"From the prover: {misgiving}", "note", wrap=True))
        if errors:
            lines = [f"• {error}" for error in errors[:_MOST_ERRORS_SHOWN]]
            lines += [f"• and {len(errors) - len(lines)} more"] * (len(errors) > len(lines))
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
        return next((key for key, button in self.targets.items() if button.isChecked()))

    @property
    def path(self) -> Path:
        name = self._name + (SHIPPERS[self.target].suffix or f" for {self.target}")
        return self.location.folder / name

    def _check(self) -> None:
        self._result.setText(f"It will {'replace' if os.path.exists(self.path) else 'be'} {self.path}")
        try:
            if not self.path.is_absolute():
                raise ValueError("Choose the folder to put it in.")
            if not SHIPPERS[self.target].suffix:
                require_replaceable(self.path, force=True)  # the export itself asks about changed files
        except (FileError, ValueError) as error:
            self.show_problem(error)
        else:
            self.show_problem(None)
            self.ok.setEnabled(self.force.isChecked())
