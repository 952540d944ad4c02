"""The frame that the editor's dialogs share."""

from PyQt6.QtGui import QShowEvent
from PyQt6.QtWidgets import QDialog, QDialogButtonBox, QLayout, QWidget

from editor.ui.common.binding import present
from editor.ui.common.layouts import column, order_tabs
from editor.ui.common.widgets import label


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self._buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.ok = present(self._buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole))
        self.problem = label(role="error", wrap=True)
        self.problem.hide()
        self._buttons.accepted.connect(self.accept)
        self._buttons.rejected.connect(self.reject)

    def lay_out(self, body: QLayout) -> None:
        self.setLayout(column(body, self.problem, self._buttons, margin=14, spacing=10))
        # Only a button that is in its dialog gets Enter back once Tab has passed over Cancel.
        self.ok.setDefault(True)

    def showEvent(self, event: QShowEvent | None) -> None:
        order_tabs(self)
        super().showEvent(event)

    def show_problem(self, problem: object | None) -> None:
        """While there is one, the dialog cannot be accepted."""
        self.problem.setText(str(problem or ""))
        self.problem.setVisible(problem is not None)
        self.ok.setEnabled(problem is None)

    def run(self) -> bool:
        """Whether it was accepted. Its fields can be read until control returns to the event loop."""
        accepted = self.exec() == QDialog.DialogCode.Accepted
        self.deleteLater()
        return accepted
