"""Smooths over what is awkward in PyQt and its type stubs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, cast

from PyQt6.QtCore import QObject, Qt, QTimer
from PyQt6.QtWidgets import QApplication

DATA = Qt.ItemDataRole.UserRole


def untyped(thing: QObject) -> Any:
    """For arguments where some releases' stubs take only an object of the receiver's own class."""
    return thing


def application() -> QApplication:
    return cast(QApplication, QApplication.instance())


@contextmanager
def signals_blocked(source: QObject) -> Iterator[None]:
    """Showing a value must not count as editing it."""
    was_blocked = source.blockSignals(True)
    try:
        yield
    finally:
        source.blockSignals(was_blocked)


def single_shot(parent: QObject, timeout: Callable[[], object]) -> QTimer:
    """A timer that fires once for each `start`, and goes with its parent."""
    timer = QTimer(parent)
    timer.setSingleShot(True)
    timer.timeout.connect(timeout)
    return timer


def check_state(checked: bool) -> Qt.CheckState:
    return Qt.CheckState.Checked if checked else Qt.CheckState.Unchecked


def qt_length(text: str) -> int:
    """Qt counts a character such as an emoji twice."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
