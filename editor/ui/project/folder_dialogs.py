"""Asks for the name and the place of a project's folder."""

from pathlib import Path

from PyQt6.QtWidgets import QFormLayout, QLayout, QRadioButton, QWidget

from editor.shipped_projects import blank_project, starter_project
from editor.ui.widgets.controls import ElidedLabel, name_line, with_help
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.folder_field import FolderField
from editor.ui.widgets.layouts import column
from engine.model.project import Project
from engine.storage.folder import require_vacant
from engine.storage.spelling import file_name


class ProjectFolderDialog(Dialog):
    def __init__(
        self, parent: QWidget, title: str, verb: str, name: str, location: Path, *more: tuple[str, QLayout]
    ) -> None:
        super().__init__(parent, title, verb)
        self.name = name_line("", "It names the project's folder too.")
        self.location = FolderField(location, "Keep the project inside")
        self._result = ElidedLabel("muted")
        rows = QFormLayout()
        rows.addRow("Name", self.name)
        rows.addRow("Inside", self.location)
        rows.addRow("", self._result)
        for caption, layout in more:
            rows.addRow(caption, layout)
        self.lay_out(rows)
        self.setMinimumWidth(540)
        self.name.textChanged.connect(self._check)
        self.location.changed.connect(self._check)
        numbered = name, *(f"{name} {number}" for number in range(2, 100))
        free = (each for each in numbered if not (location / file_name(each)).exists())
        self.name.setText(next(free, name))
        self.name.selectAll()
        self.name.setFocus()

    @property
    def folder(self) -> Path:
        return self.location.folder / file_name(self.name.text())

    def _check(self) -> None:
        self._result.setText(f"Its folder will be {self.folder}")
        with self.checking():
            if not file_name(self.name.text()):
                raise ValueError("Give the project a name.")
            if not self.folder.is_absolute():
                raise ValueError("Choose the folder to keep it in.")
            require_vacant(self.folder)


class NewProjectDialog(ProjectFolderDialog):
    def __init__(self, parent: QWidget, location: Path) -> None:
        starter = QRadioButton("A small meadow that plays as it is")
        blank = QRadioButton("An empty map, for the starter tiles or your own")
        choice = "Begin with", column(starter, blank)
        super().__init__(parent, "New project", "Create", "My game", location, choice)
        self.starter, self.blank = starter, blank
        for button in (starter, blank):
            with_help(button, "Either way, the project has the starter art.")
        starter.setChecked(True)

    def answer(self) -> tuple[Project, Path]:
        make = starter_project if self.starter.isChecked() else blank_project
        return make(self.name.text().strip()), self.folder


class SaveAsDialog(ProjectFolderDialog):
    def __init__(self, parent: QWidget, name: str, location: Path, new_game: bool) -> None:
        new = QRadioButton("A new game, with saved games of its own")
        same = QRadioButton("The same game, which goes on with its players' saved games")
        choice = "This is", column(new, same)
        super().__init__(parent, "Save the project as", "Save", name, location, choice)
        self.new_game = new
        for button in (new, same):
            with_help(button, "Choose the same game for the next version of one that people already play.")
        (new if new_game else same).setChecked(True)

    def answer(self) -> tuple[str, Path, bool]:
        """The title, the folder, and whether it is a new game."""
        return self.name.text().strip(), self.folder, self.new_game.isChecked()
