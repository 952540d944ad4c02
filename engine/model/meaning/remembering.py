"""Keeps what was worked out for one version of a project, for the next."""

from collections.abc import Callable, Container
from typing import Generic, TypeVar

from engine.model.frozen import same

T = TypeVar("T")


class Remembered(Generic[T]):
    """Any thread may ask. At worst, two work out the same."""

    def __init__(self) -> None:
        self._known: dict[object, tuple[object, T]] = {}

    def get(self, key: object, source: object, work_out: Callable[[], T]) -> T:
        """The last result under that key if `source` is the same as it was then, or else a new one."""
        known = self._known.get(key)
        result = known[1] if known and (known[0] is source or same(known[0], source)) else work_out()
        self._known[key] = source, result  # so that an equal copy is compared in depth only once
        return result

    def keep_only(self, keys: Container[object]) -> None:
        self._known = {key: known for key, known in list(self._known.items()) if key in keys}
