"""What a transaction's slices are made of: tables that are copied at their first write, and an undo log."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from engine.model.frozen import FrozenMap

K = TypeVar("K")
V = TypeVar("V")


class UndoLog(list[Callable[[], object]]):
    """How to take back each write, oldest first. Writes are noted only while `attempts` are under way."""

    attempts = 0


class Table(Generic[K, V]):
    """A draft of one of the state's tables. `rows` is for reading only."""

    def __init__(self, rows: FrozenMap[K, V], undo: UndoLog) -> None:
        self.rows: dict[K, V] = rows
        self._undo = undo

    def put(self, key: K, value: V | None) -> None:
        """None removes the row."""
        if self._undo.attempts:
            self._undo.append(partial(self._store, key, self.rows.get(key)))
        self._store(key, value)

    def frozen(self) -> FrozenMap[K, V]:
        """The rows as they are now. It is the same object until the next write."""
        if not isinstance(self.rows, FrozenMap):
            self.rows = FrozenMap(self.rows)
        return self.rows

    def _store(self, key: K, value: V | None) -> None:
        if type(self.rows) is not dict:
            self.rows = dict(self.rows)
        if value is None:
            self.rows.pop(key, None)
        else:
            self.rows[key] = value
