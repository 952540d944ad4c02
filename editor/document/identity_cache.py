"""Remembers results by an argument's identity, which costs the same for a value of any size."""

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
