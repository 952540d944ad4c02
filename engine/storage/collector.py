"""Keeps Python's cycle collector out of work that makes many objects and no garbage."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

_USUAL_FULL_THRESHOLD, _NEVER = gc.get_threshold()[2], 1 << 30


@contextmanager
def collector_paused() -> Iterator[None]:
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def collector_slowed() -> Iterator[None]:
    """For long work that keeps most of what it makes, but not all."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000, *usual[1:])
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def hold_full_collections(held: bool) -> None:
    """For while a game runs beside the editor: one walks all that is not frozen, and so drops frames.

    Young garbage is still collected. Call `Freezer.collect_hidden` when the game has stopped.
    """
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, _NEVER if held else _USUAL_FULL_THRESHOLD)


class Freezer:
    """Hides a growing store of values from the collector, whose walk over all of it would stall a frame.

    Hiding takes in all that is alive. So the next store to grow begins by collecting what this one left.
    """

    _last: ClassVar[object] = None

    def __init__(self, every: int = 8 << 20) -> None:
        self._every, self._added, self._token = every, 0, object()

    def grew(self, size: int) -> None:
        """By so many bytes. Now and then, this collects and hides."""
        self._added += size
        if self._added >= self._every:
            is_held = gc.get_threshold()[2] == _NEVER
            if Freezer._last not in (None, self._token) and not is_held:
                gc.unfreeze()
            self._added, Freezer._last = 0, self._token
            gc.collect(1 if is_held else 2)
            gc.freeze()

    @staticmethod
    def collect_hidden() -> None:
        """For when a stall does not matter. It does nothing unless a store has hidden something since."""
        if Freezer._last is not None:
            Freezer._last = None
            gc.unfreeze()
            gc.collect()
            gc.freeze()
