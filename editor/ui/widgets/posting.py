"""Hands a call from any thread to the window's."""

from collections.abc import Callable
from functools import cache, partial

from PyQt6 import sip
from PyQt6.QtCore import QObject, Qt

from engine.player.qt.signals import Signal


class _Mailbox(QObject):
    posted = Signal(object, object)

    def __init__(self) -> None:
        super().__init__()
        self.posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def _deliver(self, owner: QObject, call: Callable[[], object]) -> None:
        if not sip.isdeleted(owner):
            call()


_mailbox = cache(_Mailbox)  # it outlasts every window, since a worker may


def poster_for(owner: QObject) -> Callable[[Callable[[], object]], None]:
    """What is posted runs at a later turn of the event loop, unless the owner is gone by then."""
    return partial(_mailbox().posted.emit, owner)
