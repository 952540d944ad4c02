"""Keys that mean something of their own in one widget."""

from PyQt6.QtCore import QEvent, QObject, Qt
from PyQt6.QtGui import QAction, QKeyEvent, QKeySequence
from PyQt6.QtWidgets import QWidget

from editor.ui.widgets.pyqt import untyped


class _ShortcutOverride(QObject):
    """Qt runs neither of two shortcuts that share keys, so the widget's own must be taken before them."""

    def __init__(self, action: QAction) -> None:
        super().__init__(untyped(action))
        self._action = action

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() is QEvent.Type.KeyRelease:
            return False
        if not self._action.isEnabled() or QKeySequence(event.keyCombination()) != self._action.shortcut():
            return False
        event.accept()
        if event.type() is QEvent.Type.KeyPress:
            self._action.trigger()
        return True


def add_local_key(widget: QWidget, action: QAction, keys: str) -> None:
    """While the widget has the focus, the keys run this action, whatever else in the window has them."""
    action.setShortcut(QKeySequence(keys))
    action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
    widget.addAction(action)
    widget.installEventFilter(untyped(_ShortcutOverride(action)))
