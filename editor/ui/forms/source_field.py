"""Shows a placeholder's source."""

from collections.abc import Sequence
from typing import Any

from PyQt6.QtGui import QFontDatabase
from PyQt6.QtWidgets import QPlainTextEdit

from editor.ui.forms.field import MIXED, FieldEditor, FieldSpec, agree

_FEWEST_LINES, _MOST_LINES, _FRAME = 2, 12, 16


class SourceField(FieldEditor):
    """It can be read and copied, and not changed."""

    wide = True

    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self.view = QPlainTextEdit()
        self.view.setReadOnly(True)
        self.view.setTabChangesFocus(True)
        self.view.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.lay_out_row(self.view)

    def show_values(self, values: Sequence[Any]) -> None:
        text = str(values[0]) if agree(values) else MIXED
        if text != self.view.toPlainText():
            self.view.setPlainText(text)
        lines = max(_FEWEST_LINES, min(_MOST_LINES, text.count("\n") + 2))
        self.view.setFixedHeight(lines * self.view.fontMetrics().lineSpacing() + _FRAME)
