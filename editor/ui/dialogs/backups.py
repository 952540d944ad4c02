"""Lets the designer pick a backup."""

from collections.abc import Sequence

from PyQt6.QtWidgets import QWidget

from editor.document.recovery.backups import Backup
from editor.ui.common.dialog import Dialog
from editor.ui.common.layouts import column
from editor.ui.common.messages import some_of
from editor.ui.common.rows import Row, RowList
from editor.ui.common.theme import icon
from editor.ui.common.widgets import label
from engine.model.project import Project
from engine.storage.layout import SETTINGS_FILE, kind_at


def _name_at(project: Project, path: str) -> str:
    kind, file = kind_at(path), path.rpartition("/")[2]
    record = project.all_of(kind).get(file.removesuffix(".json")) if kind else None
    return record.label if record else "the settings" if path == SETTINGS_FILE else file


class BackupsDialog(Dialog):
    def __init__(self, parent: QWidget, project: Project, backups: Sequence[Backup]) -> None:
        super().__init__(parent, "Restore a backup", "Restore")
        self.chosen = backups[0]
        self.list = RowList("Backups")
        self.list.setMinimumSize(480, 260)
        rows = []
        for backup, older in zip(backups, (*backups[1:], None), strict=True):
            differing = (
                sorted({path for path, _ in backup.files.items() ^ older.files.items()}) if older else []
            )
            changed = (
                f"changed {some_of([_name_at(project, path) for path in differing], 3)}"
                if older
                else "the oldest"
            )
            rows.append(
                Row(backup, f"{backup.when:%a %d %b, %H:%M:%S} – {changed}", icon("mdi6.backup-restore"))
            )
        self.list.show_rows(rows, self.chosen)
        self.list.chosen.connect(lambda backup: setattr(self, "chosen", backup))
        self.list.itemActivated.connect(self.accept)
        about = "One is made at every save. Restoring is one undo step, and changes no file until you save."
        self.lay_out(column(self.list, label(about, "muted", wrap=True)))
