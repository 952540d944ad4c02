"""The editor for plain text of several lines."""

from collections.abc import Sequence
from typing import Any

from PyQt6.QtWidgets import QPlainTextEdit

from editor.ui.forms.field import MIXED, FieldEditor, FieldSpec, agree
from editor.ui.widgets.pyqt import signals_blocked


class LinesField(FieldEditor):
    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self.box = QPlainTextEdit()
        self.box.setTabChangesFocus(True)
        self.box.setUndoRedoEnabled(False)
        self.box.setFixedHeight(self.box.fontMetrics().lineSpacing() * 3 + 16)
        self.box.textChanged.connect(lambda: self.typed(self.box.toPlainText()))
        self.lay_out_row(self.box)

    def show_values(self, values: Sequence[Any]) -> None:
        text = values[0] if agree(values) else ""
        self.box.setPlaceholderText("" if agree(values) else MIXED)
        if text != self.box.toPlainText():
            with signals_blocked(self.box):
                self.box.setPlainText(text)
