"""Smooths over what is awkward in PyQt and its type stubs."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from PyQt6.QtCore import QObject, Qt

T = TypeVar("T")

DATA = Qt.ItemDataRole.UserRole


def present(value: T | None) -> T:
    """For the parts of a widget that Qt's stubs call optional, but that always exist."""
    assert value is not None
    return value


def loose(thing: QObject) -> Any:
    """For arguments where some releases' stubs take only an object of the receiver's own class."""
    return thing


@contextmanager
def quiet(source: QObject) -> Iterator[None]:
    """Showing a value must not count as editing it."""
    was_blocked = source.blockSignals(True)
    try:
        yield
    finally:
        source.blockSignals(was_blocked)
