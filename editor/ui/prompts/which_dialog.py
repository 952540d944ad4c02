"""Asks which of a few things is meant."""

from collections.abc import Sequence

from PyQt6.QtWidgets import QHeaderView, QTreeWidgetItem, QWidget

from editor.ui.widgets.controls import label, plain_tree, stretch_first_column
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.layouts import column
from editor.ui.widgets.theme import colour


class WhichDialog(Dialog):
    def __init__(
        self, parent: QWidget, title: str, advice: str, entries: Sequence[tuple[str, str]], verb: str
    ) -> None:
        super().__init__(parent, title, verb)
        self.rows = plain_tree(title, "", "")
        self.rows.setRootIsDecorated(False)
        stretch_first_column(self.rows).setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        for entry in entries:
            QTreeWidgetItem(self.rows, entry).setForeground(1, colour("muted"))
        self.rows.setCurrentItem(self.rows.topLevelItem(0))
        self.rows.itemDoubleClicked.connect(self.accept)
        self.lay_out(column(label(advice, "muted", wrap=True), self.rows, spacing=8))
        self.resize(540, 130 + 24 * min(14, max(5, len(entries))))
        self.rows.setFocus()

    def answer(self) -> int:
        return self.rows.currentIndex().row()
