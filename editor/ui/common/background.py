"""Runs long work off the window's thread, with progress and a way to cancel."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from PyQt6.QtCore import QTimer
from PyQt6.QtWidgets import QDialog, QProgressBar, QWidget

from editor.ui.common.widgets import STRETCH, ElidedLabel, column, push_button, row
from engine.storage.progress import Progress

T = TypeVar("T")
_SECONDS_BEFORE_ASKING_FOR_PATIENCE = 0.25


class _CancelledError(Exception):
    pass


class _Worker(threading.Thread, Generic[T]):
    def __init__(self, title: str, work: Callable[[Progress], T]) -> None:
        super().__init__()
        self._work = work
        self.latest = title, 0, 0
        self.cancelled = False
        self.result: T | None = None
        self.error: BaseException | None = None

    def run(self) -> None:
        try:
            self.result = self._work(self._progress)
        except _CancelledError:
            pass
        except BaseException as error:
            self.error = error

    def _progress(self, name: str, done: int, total: int) -> None:
        if self.cancelled:
            raise _CancelledError
        self.latest = name, done, total


class ProgressDialog(QDialog):
    """It stays until the work has ended, so that nothing runs on behind the designer's back."""

    def __init__(self, parent: QWidget, title: str, worker: _Worker[T]) -> None:
        super().__init__(parent)
        self._worker = worker
        self.setWindowTitle(title)
        self.setMinimumWidth(400)
        self.step, self.bar, self.cancel = ElidedLabel(), QProgressBar(), push_button("Cancel", self.reject)
        self.setLayout(column(self.step, self.bar, row(STRETCH, self.cancel), margin=14, spacing=10))
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._follow)
        self._timer.start(40)

    def reject(self) -> None:
        self._worker.cancelled = True
        self.cancel.setEnabled(False)

    def _follow(self) -> None:
        name, done, total = self._worker.latest
        self.step.setText("Stopping…" if self._worker.cancelled else name)
        self.bar.setMaximum(total if total > 1 else 0)
        self.bar.setValue(done)
        if not self._worker.is_alive():
            self._timer.stop()
            self.accept()


def run_with_progress(
    parent: QWidget, title: str, work: Callable[[Progress], T], writes: bool = False
) -> T | None:
    """None if it was cancelled. `work` must touch no widget; a project, being immutable, is safe to read.

    Work that `writes` files and got to its end gives its result even then, since it has happened.
    """
    worker = _Worker(title, work)
    worker.start()
    worker.join(_SECONDS_BEFORE_ASKING_FOR_PATIENCE)
    if worker.is_alive():
        dialog = ProgressDialog(parent, title, worker)
        dialog.exec()
        dialog.deleteLater()
        worker.join()
    if worker.error:
        raise worker.error
    return None if worker.cancelled and not writes else worker.result
