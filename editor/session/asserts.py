"""Tells the type checker what is known to be so."""

from typing import TypeVar

T = TypeVar("T")


def not_none(value: T | None) -> T:
    """For what an action's condition guarantees, and for parts that Qt's stubs wrongly call optional."""
    assert value is not None
    return value
