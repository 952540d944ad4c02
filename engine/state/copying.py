"""A quick `dataclasses.replace`, for the values that change at nearly every tick."""

from typing import TypeVar

T = TypeVar("T")

_new, _set = object.__new__, object.__setattr__


def changed(value: T, /, **changes: object) -> T:
    """For a frozen dataclass without slots. It skips `__init__`, which costs ten times as much."""
    old = value.__dict__
    fields = old | changes
    if len(fields) != len(old):
        raise TypeError(f"{type(value).__name__} has no field {', '.join(fields.keys() - old.keys())}")
    copy = _new(type(value))
    _set(copy, "__dict__", fields)
    return copy


def with_fields(kind: type[T], fields: dict[str, object]) -> T:
    """One of that dataclass, which takes the dict as its own. It must have every field."""
    made = _new(kind)
    _set(made, "__dict__", fields)
    return made
