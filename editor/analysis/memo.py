"""Remembers results for as long as what they were worked out from stays equal."""

from collections.abc import Callable, Container
from typing import Generic, TypeVar

from editor.analysis.foreground import foreground

T = TypeVar("T")


class Memo(Generic[T]):
    def __init__(self) -> None:
        self._known: dict[object, tuple[object, T]] = {}

    def get(self, key: object, source: object, work_out: Callable[[], T]) -> T:
        """The last result under that key if `source` is equal to what it was then, or else a new one."""
        known = self._known.get(key)
        if known is None or (known[0] is not source and known[0] != source):
            foreground.give_way()
            known = self._known[key] = source, work_out()
        elif known[0] is not source:  # an equal copy, as after reopening, is compared in depth only once
            self._known[key] = source, known[1]
        return known[1]

    def keep_only(self, keys: Container[object]) -> None:
        self._known = {key: known for key, known in list(self._known.items()) if key in keys}
