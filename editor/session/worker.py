"""Runs work on another thread."""

import threading
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from typing import Any, Generic, TypeVar

from editor.session.callbacks import Callbacks, call_guarded
from engine.storage.progress import Progress

T = TypeVar("T")


class _CancelledError(Exception):
    pass


class Worker(threading.Thread, Generic[T]):
    """It starts at once. Once `cancelled` is set, the work ends at its next report of progress."""

    def __init__(self, title: str, work: Callable[[Progress], T]) -> None:
        super().__init__()
        self._work = work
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

    def _progress(self, name: str, done: int, total: int) -> None:
        if self.cancelled:
            raise _CancelledError
        self.latest = name, done, total


class Background:
    """Brings the results of other threads to the session's own, which has to call `deliver` now and then.

    The other threads never call the window, which may be gone by the time that they end.
    """

    def __init__(self) -> None:
        self.started = Callbacks[()]()
        self._running: dict[Worker[Any], Callable[[Any], object]] = {}
        self._posted: SimpleQueue[Callable[[], object]] = SimpleQueue()

    @property
    def busy(self) -> bool:
        return bool(self._running)

    def start(self, work: Callable[[Progress], T], ended: Callable[[Worker[T]], object]) -> Worker[T]:
        """Runs `work` on another thread. `ended` is delivered once that is done."""
        worker = Worker("", work)
        self._running[worker] = ended
        self.started.emit()
        return worker

    def post(self, call: Callable[[], object]) -> None:
        """To be delivered. It may be called from any thread."""
        self._posted.put(call)

    def deliver(self) -> None:
        for worker in [each for each in self._running if each.done]:
            self.post(partial(self._running.pop(worker), worker))
        while not self._posted.empty():
            call_guarded(self._posted.get())
