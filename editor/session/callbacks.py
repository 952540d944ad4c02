"""Typed callbacks, for requests that carry a value."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVarTuple

Ts = TypeVarTuple("Ts")


def call_guarded(listener: Callable[[*Ts], object], *arguments: *Ts) -> None:
    """A listener's exception is reported, and stops neither the sender nor the other listeners."""
    try:
        listener(*arguments)
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)


class Callbacks(Generic[*Ts]):
    def __init__(self) -> None:
        self._listeners: list[Callable[[*Ts], object]] = []

    def connect(self, listener: Callable[[*Ts], object]) -> Callable[[], None]:
        """Returns the function that disconnects it."""
        self._listeners.append(listener)
        return partial(self._listeners.remove, listener)

    def emit(self, *arguments: *Ts) -> None:
        """Calls the listeners now, in the order in which they connected."""
        for listener in tuple(self._listeners):
            call_guarded(listener, *arguments)
