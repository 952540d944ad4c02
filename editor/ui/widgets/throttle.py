"""Keeps a widget from following every one of many quick changes."""

from collections.abc import Callable

from PyQt6.QtCore import QDeadlineTimer, QObject

from editor.ui.widgets.pyqt import single_shot


class Throttle:
    """Does its work at once after a quiet spell, and otherwise once for each interval."""

    def __init__(self, parent: QObject, work: Callable[[], object], interval_ms: int) -> None:
        self._work, self._interval_ms = work, interval_ms
        self._interval = QDeadlineTimer(0)
        self._timer = single_shot(parent, self.run)

    def ask(self) -> None:
        """The work is done now, or when the interval ends."""
        if self._interval.hasExpired():
            self.run()
        elif not self._timer.isActive():
            self._timer.start(max(0, self._interval.remainingTime()))

    def run(self) -> None:
        """Does the work now, whatever the interval."""
        self._timer.stop()
        self._interval.setRemainingTime(self._interval_ms)
        self._work()

    @property
    def is_waiting(self) -> bool:
        return self._timer.isActive()
