"""Does the writing of journals and backups on a thread of its own, off the painting path."""

import threading
from collections.abc import Callable

_PAUSE = 0.25  # seconds between two jobs, within which only the latest one counts


class WriterThread:
    def __init__(self, failed: Callable[[Exception], object]) -> None:
        """`failed` is called on that thread."""
        self._failed = failed
        self._job: Callable[[], object] | None = None
        self._lock, self._hurry = threading.Lock(), threading.Event()
        self._thread: threading.Thread | None = None

    def ask(self, job: Callable[[], object]) -> None:
        """In place of any that has not begun."""
        with self._lock:
            self._job = job
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, daemon=True)
                self._thread.start()

    def finish(self) -> None:
        """Waits until all that was asked is done."""
        if thread := self._thread:
            self._hurry.set()
            thread.join()
            self._hurry.clear()

    def _work(self) -> None:
        while True:
            self._hurry.wait(_PAUSE)
            with self._lock:
                job, self._job = self._job, None
                if job is None:
                    self._thread = None
                    return
            try:
                job()
            except Exception as error:
                self._failed(error)
