"""What the main window and the Database window share."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PyQt6.QtCore import Qt, QTimer
from PyQt6.QtGui import QDropEvent
from PyQt6.QtWidgets import QApplication, QWidget

from editor.document.document import Document
from editor.session.asserts import not_none


def bring_forward(window: QWidget) -> None:
    """Also out of the task bar, and with the keyboard if it takes that."""
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.show()
    window.raise_()
    if not window.windowFlags() & Qt.WindowType.WindowDoesNotAcceptFocus:
        window.activateWindow()


def title_for(document: Document, pattern: str) -> str:
    """The project's name goes where `pattern` has braces. A dot tells of unsaved edits."""
    title = pattern.format(document.project.settings.name.replace("[*]", "[*][*]"))  # Qt's own placeholder
    return f"• {title}" if document.modified else title


def accept_files(event: QDropEvent | None) -> list[Path]:
    """Accepts a drag or a drop if it brings files of this computer, and returns them."""
    assert event
    paths = [Path(url.toLocalFile()) for url in not_none(event.mimeData()).urls() if url.isLocalFile()]
    if paths:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
    return paths


def take_drop(event: QDropEvent | None, take: Callable[[list[Path]], object]) -> None:
    """`take` is called later, so that the file manager is not kept waiting on our dialogs."""
    if paths := accept_files(event):
        QTimer.singleShot(0, partial(take, paths))


def is_designer_busy() -> bool:
    """No edit may come now: a dialog may be about to commit what it read, and a stroke is one undo step."""
    return bool(QApplication.activeModalWidget() or QApplication.mouseButtons())
