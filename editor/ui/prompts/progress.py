"""Shows how a worker gets on, with a way to cancel it."""

from typing import Any

from PyQt6.QtCore import QTimer
from PyQt6.QtWidgets import QProgressBar, QWidget

from editor.session.worker import Worker
from editor.ui.widgets.controls import ElidedLabel, push_button
from editor.ui.widgets.dialog import Modal
from editor.ui.widgets.layouts import STRETCH, column, row


class ProgressDialog(Modal):
    def __init__(self, parent: QWidget, title: str, worker: Worker[Any], writes: bool) -> None:
        super().__init__(parent, title)
        self._worker = worker
        self._writes = writes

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
