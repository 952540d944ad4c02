"""Lists what an import or export refused, changed or left behind."""

from PyQt6.QtGui import QFont, QTextBlockFormat, QTextCharFormat
from PyQt6.QtWidgets import QApplication, QDialog, QTextEdit, QWidget

from editor.formats.report import Report
from editor.ui.common.binding import present
from editor.ui.common.layouts import STRETCH, column, row
from editor.ui.common.theme import colour
from editor.ui.common.widgets import label, push_button


class ReportDialog(QDialog):
    def __init__(self, parent: QWidget, headline: str, report: Report) -> None:
        super().__init__(parent)
        self.setWindowTitle("Report")
        self.text = QTextEdit()
        self.text.setReadOnly(True)
        self.text.setAccessibleName("Report")
        if report.refused:
            self._add_section("Not imported", [str(error) for error in report.refused], "danger")
        for about, notes in report.notes().items():
            self._add_section(about, notes, "text")
        copy = push_button(
            "Copy",
            lambda: present(QApplication.clipboard()).setText(self.text.toPlainText()),
            tip="Puts the whole report on the clipboard.",
        )
        self.ok = push_button("Close", self.accept)
        self.ok.setDefault(True)
        self.setLayout(
            column(
                label(headline, "heading", wrap=True),
                self.text,
                row(copy, STRETCH, self.ok),
                margin=14,
                spacing=10,
            )
        )
        self.resize(720, 420)
        self.ok.setFocus()

    def _add_section(self, title: str, lines: list[str], tone: str) -> None:
        cursor = self.text.textCursor()
        cursor.movePosition(cursor.MoveOperation.End)
        for number, line in enumerate((title, *lines)):
            block, letters = QTextBlockFormat(), QTextCharFormat()
            block.setTopMargin(3 if number else 10)
            block.setLeftMargin(16 if number else 0)
            letters.setFontWeight(QFont.Weight.Normal if number else QFont.Weight.Bold)
            letters.setForeground(colour(tone))
            if cursor.position():
                cursor.insertBlock(block)
            cursor.insertText(line, letters)
        self.text.moveCursor(cursor.MoveOperation.Start)


def show_report(parent: QWidget, headline: str, report: Report) -> None:
    dialog = ReportDialog(parent, headline, report)
    dialog.exec()
    dialog.deleteLater()
