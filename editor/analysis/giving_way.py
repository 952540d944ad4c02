"""Lets work on another thread stand aside while the designer paints: all threads share one interpreter."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_SECONDS = 0.06  # longer than lies between two moves of a brush


class _Road:
    """A claim runs out by itself, so that a window which waits for the work cannot also hold it up."""

    def __init__(self) -> None:
        self._claimed_until = 0.0
        self._polite: set[int] = set()

    def claim(self) -> None:
        self._claimed_until = time.monotonic() + _SECONDS

    @contextmanager
    def politely(self) -> Iterator[None]:
        """Only within this does a thread give way."""
        self._polite.add(thread := threading.get_ident())
        try:
            yield
        finally:
            self._polite.discard(thread)

    def give_way(self) -> None:
        """For long work to call between its pieces."""
        while threading.get_ident() in self._polite and (rest := self._claimed_until - time.monotonic()) > 0:
            time.sleep(rest)


road = _Road()
