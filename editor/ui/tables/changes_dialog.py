"""Shows what a spreadsheet would change, before it does."""

from collections.abc import Sequence
from pathlib import Path

from PyQt6.QtWidgets import QHeaderView, QPlainTextEdit, QTreeWidgetItem, QWidget

from editor.formats.tables.changes import Changes, Difference, RowOutcome
from editor.session.asserts import not_none
from editor.session.wording import some_of
from editor.ui.widgets.controls import bold, label, plain_tree, tooltip
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.layouts import column
from editor.ui.widgets.theme import colour

_OLD, _ARROW = 2, 3


class TableChangesDialog(Dialog):
    def __init__(self, parent: QWidget, files: Sequence[Path], changes: Changes) -> None:
        super().__init__(parent, "Import tables", "Import")
        self.tree = plain_tree("Changes", "Name", "Column", "Now", "", "Becomes")
        self.tree.setUniformRowHeights(True)
        header = not_none(self.tree.header())
        for section, width in enumerate((200, 190, 170, 28)):
            header.resizeSection(section, width)
        header.setSectionResizeMode(_ARROW, QHeaderView.ResizeMode.Fixed)
        kinds = {each.kind for each in (*changes.changed, *changes.added, *changes.unchanged)}
        self._several = len(kinds) > 1
        self._add_group("Changed", changes.changed, opened=True)
        self._add_group("Added", changes.added, opened=True)
        self._add_group("Unchanged", changes.unchanged, opened=False)
        differs = bool(changes.added or changes.changed)
        advice = "The game already has all this."
        if differs:
            advice = "Whatever has no row in the file stays as it is."
        notes = [note for notes in changes.report.notes().values() for note in notes]
        self.notes = QPlainTextEdit("\n".join(notes))
        self.notes.setReadOnly(True)
        self.notes.setAccessibleName("Remarks")
        self.notes.setMaximumHeight(96)
        names = some_of([file.name for file in files], 3)
        self.heading = label(f"{names}: {changes.summary()}", "heading", wrap=True)
        self.lay_out(column(self.heading, label(advice, "muted"), self.tree, self.notes, spacing=8))
        self.notes.setVisible(bool(notes))
        self.ok.setEnabled(differs)
        self.resize(860, 520)
        self.ok.setFocus()

    def _add_group(self, title: str, outcomes: list[RowOutcome], opened: bool) -> None:
        if not outcomes:
            return
        group = QTreeWidgetItem(self.tree, [f"{title} ({len(outcomes)})"])
        group.setFont(0, bold(group.font(0)))
        for outcome in outcomes:
            name = outcome.record.label
            if self._several:
                name += f" ({outcome.kind.noun})"
            for difference in outcome.differences or (None,):
                self._add_row(group, name, difference, outcome.added)
                name = ""
        group.setExpanded(opened)

    def _add_row(self, group: QTreeWidgetItem, name: str, difference: Difference | None, added: bool) -> None:
        texts = [name]
        if difference:
            before = ("", "") if added else (difference.old or "(empty)", "→")
            texts += [difference.column, *before, difference.new or "(empty)"]
        item = QTreeWidgetItem(group, [" ".join(text.split()) for text in texts])
        for section, text in enumerate(texts):
            if len(text) > 20:
                item.setToolTip(section, tooltip(text))
        item.setForeground(_OLD, colour("muted"))
        item.setForeground(_ARROW, colour("muted"))
