"""Questions and error messages."""

from collections.abc import Sequence

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QInputDialog, QMessageBox, QWidget

from editor.ui.common.binding import present
from editor.ui.common.widgets import tooltip, without_mnemonics

_Role = QMessageBox.ButtonRole


def _box(parent: QWidget | None, kind: QMessageBox.Icon, headline: str, text: str) -> QMessageBox:
    # All goes into the main text: the informative text does not honour the plain format in every Qt.
    box = QMessageBox(kind, "Tilewright", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{headline}\n\n{text}" if text else headline)
    return box


def some_of(names: Sequence[str], most: int = 6) -> str:
    return ", ".join(names[:most]) + f" and {len(names) - most} more" * (len(names) > most)


def show_error(parent: QWidget | None, headline: str, cause: object, details: str = "") -> None:
    box = _box(parent, QMessageBox.Icon.Warning, headline, str(cause))
    box.setDetailedText(details)
    box.exec()
    box.deleteLater()


def show_note(parent: QWidget, headline: str, text: str) -> None:
    box = _box(parent, QMessageBox.Icon.Information, headline, text)
    box.exec()
    box.deleteLater()


def ask(
    parent: QWidget, headline: str, text: str, *answers: str, closing: str = "Cancel", careful: bool = False
) -> str | None:
    """The answer that was chosen, or None for Cancel. Enter gives the first one, or Cancel if `careful`."""
    kind = QMessageBox.Icon.Information if closing == "Close" else QMessageBox.Icon.Question
    box = _box(parent, kind, headline, text)
    roles = [_Role.AcceptRole] + [_Role.DestructiveRole] * (len(answers) - 1)
    buttons = [
        present(box.addButton(without_mnemonics(answer), role))
        for answer, role in zip(answers, roles, strict=True)
    ]
    cancel = present(box.addButton(QMessageBox.StandardButton.Cancel))
    cancel.setText(closing)
    box.setDefaultButton(cancel if careful else buttons[0])
    box.exec()
    box.deleteLater()
    return next(
        (a for a, button in zip(answers, buttons, strict=True) if button is box.clickedButton()), None
    )


def ask_name(parent: QWidget, title: str, old: str = "") -> str | None:
    name, accepted = QInputDialog.getText(parent, title, "Name", text=old)
    return name.strip()[:200] if accepted and name.strip() else None


def ask_choice(parent: QWidget, title: str, prompt: str, choices: list[str]) -> str | None:
    """One of the choices, or whatever is typed."""
    chosen, accepted = QInputDialog.getItem(parent, title, tooltip(without_mnemonics(prompt)), choices)
    return chosen.strip()[:200] if accepted else None
