"""Lists what an import or export refused, changed or left behind."""

from PyQt6.QtGui import QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PyQt6.QtWidgets import QApplication, QTextEdit, QWidget

from editor.formats.report import Report
from editor.session.asserts import not_none
from editor.ui.widgets.controls import label, push_button
from editor.ui.widgets.dialog import Modal
from editor.ui.widgets.layouts import STRETCH, column, row
from editor.ui.widgets.theme import colour


class ReportDialog(Modal):
    def __init__(self, parent: QWidget, headline: str, report: Report) -> None:
        super().__init__(parent, "Report")
        self.text = QTextEdit()
        self.text.setReadOnly(True)
        self.text.setAccessibleName("Report")
        if report.summary:
            self._add_section("In short", report.summary, "text")
        if report.refused:
            self._add_section("Not imported", [str(error) for error in report.refused], "danger")
        for title, by_file in report.sections():
            if title:
                self._add_line(title.upper(), "accent", QFont.Weight.Bold, above=16, indent=0)
            for about, notes in by_file.items():
                self._add_section(about, notes, "text")
        copy = push_button(
            "Copy",
            lambda: not_none(QApplication.clipboard()).setText(self.text.toPlainText()),
            tip="Puts the whole report on the clipboard.",
        )
        self.ok = push_button("Close", self.accept)
        self.ok.setDefault(True)
        heading = label(headline, "heading", wrap=True)
        self.setLayout(column(heading, self.text, row(copy, STRETCH, self.ok), margin=14, spacing=10))
        self.resize(720, 420)
        self.ok.setFocus()

    def _add_section(self, title: str, lines: list[str], tone: str) -> None:
        self._add_line(title, tone, QFont.Weight.Bold, above=10, indent=0)
        for line in lines:
            self._add_line(line, tone, QFont.Weight.Normal, above=3, indent=16)
        self.text.moveCursor(QTextCursor.MoveOperation.Start)

    def _add_line(self, line: str, tone: str, weight: QFont.Weight, above: int, indent: int) -> None:
        cursor, block, letters = self.text.textCursor(), QTextBlockFormat(), QTextCharFormat()
        cursor.movePosition(cursor.MoveOperation.End)
        block.setTopMargin(above)
        block.setLeftMargin(indent)
        letters.setFontWeight(weight)
        letters.setForeground(colour(tone))
        if cursor.position():
            cursor.insertBlock(block)
        cursor.insertText(line, letters)
