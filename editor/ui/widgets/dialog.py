"""The frames that the editor's dialogs share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from PyQt6.QtGui import QShowEvent
from PyQt6.QtWidgets import QDialog, QDialogButtonBox, QLayout, QWidget

from editor.session.asserts import not_none
from editor.ui.widgets.controls import label, show_or_hide
from editor.ui.widgets.layouts import column, discard, order_tabs
from engine.storage.errors import FileError


class Modal(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)

    @classmethod
    def ask(cls, *arguments: Any) -> Any:
        """Makes one and runs it. Returns its `answer`, or None if it was cancelled."""
        dialog = cls(*arguments)
        return dialog.answer() if dialog.run() else None

    def answer(self) -> Any:
        """What the designer has entered, as a value without widgets."""
        return True

    def run(self) -> bool:
        """Whether it was accepted. Its fields can be read until control returns to the event loop."""
        accepted = self.exec() == QDialog.DialogCode.Accepted
        discard(self)
        return accepted


class Dialog(Modal):
    """With a button that accepts it, Cancel, and a line for what is wrong."""

    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent, title)
        self._buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.ok = not_none(self._buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole))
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
        show_or_hide(self.problem, str(problem or ""))
        self.ok.setEnabled(problem is None)

    @contextmanager
    def checking(self) -> Iterator[None]:
        """A ValueError or a FileError from the block is shown as the problem. Otherwise there is none."""
        try:
            yield
        except (FileError, ValueError) as error:
            self.show_problem(error)
        else:
            self.show_problem(None)
