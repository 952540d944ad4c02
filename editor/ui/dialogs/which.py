"""Asks which of a few things is meant."""

from collections.abc import Sequence

from PyQt6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from editor.ui.common.binding import present
from editor.ui.common.dialog import Dialog
from editor.ui.common.layouts import column
from editor.ui.common.theme import colour
from editor.ui.common.widgets import label


class WhichDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        advice: str,
        entries: Sequence[tuple[str, str]],
        verb: str = "Export…",
    ) -> None:
        super().__init__(parent, title, verb)
        self.rows = QTreeWidget()
        self.rows.setAccessibleName(title)
        self.rows.setColumnCount(2)
        self.rows.setHeaderHidden(True)
        self.rows.setRootIsDecorated(False)
        header = present(self.rows.header())
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        for entry in entries:
            QTreeWidgetItem(self.rows, entry).setForeground(1, colour("muted"))
        self.rows.setCurrentItem(self.rows.topLevelItem(0))
        self.rows.itemDoubleClicked.connect(self.accept)
        self.lay_out(column(label(advice, "muted", wrap=True), self.rows, spacing=8))
        self.resize(540, 130 + 24 * min(14, max(5, len(entries))))
        self.rows.setFocus()


def ask_which(
    parent: QWidget, title: str, advice: str, entries: Sequence[tuple[str, str]], verb: str = "Export…"
) -> int | None:
    """Each entry is a name and a remark. The answer is an index, or None for Cancel."""
    dialog = WhichDialog(parent, title, advice, entries, verb)
    return dialog.rows.currentIndex().row() if dialog.run() else None
