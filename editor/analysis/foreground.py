"""Lets work on another thread stand aside while the designer paints: all threads share one interpreter."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

CLAIM_SECONDS = 0.06  # longer than lies between two moves of a brush


class _Foreground:
    """A claim runs out by itself, so that a window which waits for the work cannot also hold it up."""

    def __init__(self) -> None:
        self._claimed_until = 0.0
        self._yielding: set[int] = set()

    def claim(self) -> None:
        """Holds up the work that yields, for a moment from now."""
        self._claimed_until = time.monotonic() + CLAIM_SECONDS

    @contextmanager
    def yielding(self) -> Iterator[None]:
        """Only within this does a thread give way."""
        self._yielding.add(thread := threading.get_ident())
        try:
            yield
        finally:
            self._yielding.discard(thread)

    def give_way(self) -> None:
        """For long work to call between its pieces."""
        if threading.get_ident() not in self._yielding:
            return
        while (rest := self._claimed_until - time.monotonic()) > 0:
            time.sleep(rest)


foreground = _Foreground()
