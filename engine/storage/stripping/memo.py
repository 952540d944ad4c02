"""Spares a host the stripping of all that an edit has left alone."""

import operator
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


class IdentityCache:
    """Keeps one result under each key."""

    def __init__(self) -> None:
        self._kept: dict[object, tuple[tuple[object, ...], Any]] = {}

    def get(self, key: object, sources: tuple[object, ...], make: Callable[[], T]) -> T:
        """Made anew unless `sources` are the very same objects as the last time."""
        old = self._kept.get(key)
        if old is None or len(old[0]) != len(sources) or not all(map(operator.is_, old[0], sources)):
            old = self._kept[key] = sources, make()
        result: T = old[1]
        return result

    def steady(self, key: object, value: T) -> T:
        """The last value under that key if it is equal, since identity tells a guest what is unchanged."""
        if key not in self._kept or self._kept[key][1] != value:
            self._kept[key] = (), value
        result: T = self._kept[key][1]
        return result
