"""The time that a search may take, and how it tells of its progress."""

import math
import time

from engine.storage.progress import Progress


class OutOfTimeError(Exception):
    pass


class Budget:
    def __init__(self, seconds: float, progress: Progress) -> None:
        self.seconds, self._progress = seconds, progress
        self.doing = "Looking for an ending"
        self.allowed = seconds
        self._began, self._calls = time.monotonic(), 0

    @property
    def spent(self) -> float:
        return time.monotonic() - self._began

    def spend(self) -> None:
        """To be called often. Raises OutOfTimeError, or whatever `progress` does to cancel."""
        self._calls += 1
        if self._calls % 32 == 1:
            spent = self.spent
            self._progress(self.doing, int(min(spent, self.seconds) * 10), int(self.seconds * 10))
            if spent >= self.allowed:
                raise OutOfTimeError

    def lift(self, doing: str) -> None:
        """For work that is not cut short."""
        self.doing, self.allowed = doing, math.inf
