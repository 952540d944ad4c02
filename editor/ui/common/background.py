"""Runs long work off the window's thread, with progress and a way to cancel."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from PyQt6.QtCore import QTimer
from PyQt6.QtWidgets import QDialog, QProgressBar, QWidget

from editor.ui.common.layouts import STRETCH, column, row
from editor.ui.common.widgets import ElidedLabel, push_button
from engine.storage.progress import Progress

T = TypeVar("T")
_SECONDS_BEFORE_ASKING_FOR_PATIENCE = 0.25


class _CancelledError(Exception):
    pass


class Worker(threading.Thread, Generic[T]):
    def __init__(self, title: str, work: Callable[[Progress], T]) -> None:
        super().__init__()
        self._work = work
        self.latest = title, 0, 0
        self.cancelled = False
        self._result: T | None = None
        self._error: BaseException | None = None
        self.start()

    def outcome(self) -> T | None:
        """Once it has ended. Raises what the work raised."""
        if self._error:
            raise self._error
        return self._result

    def run(self) -> None:
        try:
            self._result = self._work(self._progress)
        except _CancelledError:
            pass
        except BaseException as error:
            self._error = error

    def _progress(self, name: str, done: int, total: int) -> None:
        if self.cancelled:
            raise _CancelledError
        self.latest = name, done, total


class ProgressDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, worker: Worker[T], writes: bool) -> None:
        super().__init__(parent)
        self._worker = worker
        self._writes = writes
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
        if not self._worker.is_alive() or (self._worker.cancelled and not self._writes):
            self._timer.stop()
            self.accept()


def run_with_progress(
    parent: QWidget, title: str, work: Callable[[Progress], T], writes: bool = False
) -> T | None:
    """None if it was cancelled. `work` must touch no widget; a project, being immutable, is safe to read.

    Work that `writes` files is waited for even then, and gives its result if it got to its end.
    """
    worker = Worker(title, work)
    worker.join(_SECONDS_BEFORE_ASKING_FOR_PATIENCE)
    if worker.is_alive():
        dialog = ProgressDialog(parent, title, worker, writes)
        dialog.exec()
        dialog.deleteLater()
    if worker.cancelled and not writes:
        return None
    worker.join()
    return worker.outcome()
