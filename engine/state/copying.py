"""A quick `dataclasses.replace`, for the values that change at nearly every tick."""

from typing import TypeVar

T = TypeVar("T")


def changed(value: T, /, **changes: object) -> T:
    """For a frozen dataclass without slots. It skips `__init__`, which costs ten times as much."""
    fields = value.__dict__ | changes
    if len(fields) != len(value.__dict__):
        unknown = ", ".join(fields.keys() - value.__dict__.keys())
        raise TypeError(f"{type(value).__name__} has no field {unknown}")
    copy = object.__new__(type(value))
    object.__setattr__(copy, "__dict__", fields)
    return copy
