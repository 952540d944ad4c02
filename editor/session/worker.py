"""Runs work on another thread."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from engine.storage.progress import Progress

T = TypeVar("T")


class _CancelledError(Exception):
    pass


class Worker(threading.Thread, Generic[T]):
    """It starts at once. Once `cancelled` is set, the work ends at its next report of progress."""

    def __init__(
        self, title: str, work: Callable[[Progress], T], ended: Callable[["Worker[T]"], object] = id
    ) -> None:
        """`ended` is called on the worker's own thread."""
        super().__init__()
        self._work, self._ended = work, ended
        self.latest = title, 0, 0  # the last report: what is being done, how much of it, and of how much
        self.cancelled = False
        self.done = False
        self._result: T | None = None
        self._error: BaseException | None = None
        self.start()

    def outcome(self) -> T | None:
        """Once it is `done`. Raises what the work raised."""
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
        self.done = True
        self._ended(self)

    def _progress(self, name: str, done: int, total: int) -> None:
        if self.cancelled:
            raise _CancelledError
        self.latest = name, done, total
