"""Lets the designer pick a backup."""

from collections.abc import Sequence
from itertools import pairwise

from PyQt6.QtWidgets import QWidget

from editor.recovery.backups import Backup
from editor.session.wording import some_of
from editor.ui.widgets.controls import label
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.layouts import column
from editor.ui.widgets.row_list import ListRow, RowList
from editor.ui.widgets.theme import icon
from engine.model.project import Project
from engine.storage.layout import SETTINGS_FILE, kind_at


def _name_at(project: Project, path: str) -> str:
    kind, file = kind_at(path), path.rpartition("/")[2]
    if path == SETTINGS_FILE:
        return "the settings"
    if kind and (record := project.all_of(kind).get(file.removesuffix(".json"))):
        return record.label
    return file


def _described(project: Project, backup: Backup, older: Backup | None) -> str:
    when = f"{backup.when:%a %d %b, %H:%M:%S}"
    if older is None:
        return f"{when} – the oldest"
    differing = sorted({path for path, _ in backup.files.items() ^ older.files.items()})
    return f"{when} – changed {some_of([_name_at(project, path) for path in differing], 3)}"


class BackupsDialog(Dialog):
    def __init__(self, parent: QWidget, project: Project, backups: Sequence[Backup]) -> None:
        super().__init__(parent, "Restore a backup", "Restore")
        self._backups = backups
        self.list = RowList("Backups")
        self.list.setMinimumSize(480, 260)
        texts = [_described(project, backup, older) for backup, older in pairwise((*backups, None)) if backup]
        rows = [ListRow(n, text, icon("mdi6.backup-restore")) for n, text in enumerate(texts)]
        self.list.show_rows(rows, 0)
        self.list.itemActivated.connect(self.accept)
        about = "One is made at every save. Restoring is one undo step, and changes no file until you save."
        self.lay_out(column(self.list, label(about, "muted", wrap=True)))

    def answer(self) -> Backup:
        return self._backups[self.list.currentRow()]
