"""What the main window and the Database window share."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PyQt6.QtCore import Qt, QTimer
from PyQt6.QtGui import QDropEvent
from PyQt6.QtWidgets import QWidget

from editor.document.document import Document
from editor.ui.common.binding import present


def bring_forward(window: QWidget) -> None:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.show()
    window.raise_()
    if not window.windowFlags() & Qt.WindowType.WindowDoesNotAcceptFocus:
        window.activateWindow()


def title_for(document: Document, pattern: str) -> str:
    """The project's name goes where `pattern` has braces. A dot tells of unsaved edits."""
    name = document.project.settings.name.replace("[*]", "[*][*]")  # Qt's own placeholder, escaped
    return "• " * document.modified + pattern.format(name)


def accept_files(event: QDropEvent | None) -> list[Path]:
    """Accepts a drag or a drop if it brings files of this computer, and returns them."""
    urls = present(event.mimeData()).urls() if event else []
    paths = [Path(url.toLocalFile()) for url in urls if url.isLocalFile()]
    if event and paths:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
    return paths


def take_drop(event: QDropEvent | None, take: Callable[[list[Path]], object]) -> None:
    """`take` is called later, so that the file manager is not kept waiting on our dialogs."""
    if paths := accept_files(event):
        QTimer.singleShot(0, partial(take, paths))
