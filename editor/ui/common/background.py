"""Runs long work off the window's thread, with progress and a way to cancel."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from PyQt6.QtCore import Qt, QTimer
from PyQt6.QtWidgets import QProgressDialog, QWidget

from editor.formats.report import Progress
from editor.ui.common.widgets import label

T = TypeVar("T")


_SECONDS_BEFORE_ASKING_FOR_PATIENCE = 0.4


class _CancelledError(Exception):
    pass


def run_with_progress(parent: QWidget, title: str, work: Callable[[Progress], T]) -> T | None:
    """None if it was cancelled. `work` must touch no widget; a project, being immutable, is safe to read."""
    latest, cancelled = (title, 0, 0), False

    def progress(name: str, done: int, total: int) -> None:
        nonlocal latest
        if cancelled:
            raise _CancelledError
        latest = name, done, total

    pool = ThreadPoolExecutor(1)
    result = pool.submit(work, progress)
    pool.shutdown(wait=False)
    if wait([result], _SECONDS_BEFORE_ASKING_FOR_PATIENCE).done:
        return result.result()
    dialog = QProgressDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setLabel(label())
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    dialog.setMinimumWidth(380)
    dialog.setAutoReset(False)

    def follow() -> None:
        name, done, total = latest
        dialog.setLabelText(name)
        dialog.setMaximum(total if total > 1 else 0)
        dialog.setValue(done)
        if result.done():
            dialog.accept()

    timer = QTimer(dialog)
    timer.timeout.connect(follow)
    timer.start(40)
    dialog.exec()
    timer.stop()
    dialog.deleteLater()
    cancelled = dialog.wasCanceled() or not result.done()
    return None if cancelled else result.result()
