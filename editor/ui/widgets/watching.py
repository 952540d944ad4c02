"""Ties a widget's interest in a session to the widget's own life."""

from collections.abc import Callable
from typing import TypeVarTuple

from PyQt6.QtCore import QEvent, QObject
from PyQt6.QtGui import QHideEvent, QShowEvent
from PyQt6.QtWidgets import QWidget

from editor.session.callbacks import Callbacks
from editor.session.notices import Topic, Watcher
from editor.session.session import Session
from editor.ui.widgets.pyqt import untyped

Ts = TypeVarTuple("Ts")


class _Visibility(QObject):
    def __init__(self, widget: QWidget, watcher: Watcher) -> None:
        super().__init__(untyped(widget))
        self._watcher = watcher
        watcher.active = widget.isVisible()
        widget.installEventFilter(untyped(self))

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if isinstance(event, QShowEvent | QHideEvent):
            self._watcher.active = isinstance(event, QShowEvent)
            if self._watcher.active:
                self._watcher.wake()
        return False


def watch_while_shown(
    widget: QWidget, session: Session, refresh: Callable[[], object], *topics: Topic
) -> None:
    """A hidden widget is not woken. It is refreshed when it is shown, the first time too."""
    _Visibility(widget, session.notices.subscribe(refresh, *topics))


def watch_while_alive(
    widget: QWidget, session: Session, refresh: Callable[[], object], *topics: Topic
) -> None:
    """For a widget that may be deleted before the session ends. It does not refresh at once."""
    watcher = session.notices.subscribe(refresh, *topics)
    widget.destroyed.connect(lambda: session.notices.unsubscribe(watcher))


def connect_while_alive(widget: QWidget, signal: Callbacks[*Ts], listener: Callable[[*Ts], object]) -> None:
    """As `watch_while_alive`, for a request of the session."""
    disconnect = signal.connect(listener)
    widget.destroyed.connect(lambda: disconnect())
