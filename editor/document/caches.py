"""Remembers results for immutable values, which are too large to hash at every call."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def by_identity(compute: Callable[[T], R], most: int | None = None) -> Callable[[T], R]:
    """The very same argument gives the very same result. Past `most` arguments, all are forgotten."""
    known: dict[int, tuple[T, R]] = {}  # each argument is kept, so that its id stays its own

    def remembered(value: T) -> R:
        entry = known.get(id(value))
        if entry is None:
            if most and len(known) >= most:
                known.clear()
            entry = known[id(value)] = value, compute(value)
        return entry[1]

    return remembered


def by_equality(compute: Callable[[T], R], most: int = 1) -> Callable[[T], R]:
    """An equal argument gives the very same result, if it is among the last `most`."""
    known: list[tuple[T, R]] = []

    def remembered(value: T) -> R:
        for other, result in known[:1]:
            if other == value:
                known[0] = value, result  # so that an equal copy is compared in depth only once
                return result
        older = [result for other, result in known[1:] if other == value]
        result = older[0] if older else compute(value)
        known[:] = [(value, result), *(entry for entry in known if entry[1] is not result)][:most]
        return result

    return remembered
