"""Keys without Ctrl or Alt run the map's shortcuts only while the map has the focus.

It looks at the key and not at the action, so it holds for whatever keys the designer has chosen.
"""

from collections.abc import Callable, Sequence

from PyQt6.QtCore import QEvent, QObject, Qt, pyqtSlot
from PyQt6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QShortcut
from PyQt6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QComboBox, QWidget

from editor.session.asserts import not_none
from editor.ui.widgets.pyqt import application, untyped

_Key, _Modifier = Qt.Key, Qt.KeyboardModifier
_COMMAND_KEYS = _Modifier.ControlModifier | _Modifier.AltModifier | _Modifier.MetaModifier
_BY_THE_PROGRAM = Qt.FocusReason.OtherFocusReason
# No control has a use for these, so they are shortcuts everywhere.
_NEVER_TYPED = {*range(_Key.Key_F1, _Key.Key_F35 + 1), _Key.Key_Escape, _Key.Key_Pause}


def _is_plain(event: QKeyEvent) -> bool:
    """Whether a control may take the key as typing or editing. Shift makes no difference."""
    return not event.modifiers() & _COMMAND_KEYS and event.key() not in _NEVER_TYPED


def _has_own_shortcut(widget: QWidget, event: QKeyEvent) -> bool:
    keys, local = QKeySequence(event.keyCombination()), Qt.ShortcutContext.WidgetShortcut
    own = [action.shortcuts() for action in widget.actions() if action.shortcutContext() is local]
    own += [shortcut.keys() for shortcut in widget.findChildren(QShortcut) if shortcut.context() is local]
    return any(keys in alternatives for alternatives in own)


class PlainKeyGuard(QObject):
    """In these windows, a plain key goes to the control that has the focus and to no shortcut."""

    def __init__(self, *windows: QWidget) -> None:
        super().__init__(untyped(windows[0]))
        for window in windows:
            window.installEventFilter(untyped(self))

    def is_for_shortcuts(self, focus: QWidget, event: QKeyEvent) -> bool:
        """Whether this plain key may run a shortcut while that widget has the focus."""
        return _has_own_shortcut(focus, event)

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        # Before it runs a shortcut, Qt offers the key to the focused control and then to all around that.
        if isinstance(event, QKeyEvent) and event.type() is QEvent.Type.ShortcutOverride and _is_plain(event):
            focus = QApplication.focusWidget()
            if focus is not None and not self.is_for_shortcuts(focus, event):
                event.accept()
                return True
        return False


class MapKeys(PlainKeyGuard):
    """Also hands the focus back to the map after something to paint with was picked by the mouse.

    A list keeps the focus after a click, for its arrow keys and F2, and hands it on with the first letter.
    """

    def __init__(self, the_map: Callable[[], QWidget], *windows: QWidget) -> None:
        super().__init__(*windows)
        self._the_map = the_map
        self._clicks = _PickerWatch(self)
        self._clicked: QWidget | None = None  # the control that has the focus, unless Tab brought it there
        self._pickers: list[QWidget] = []
        application().focusChanged.connect(self._follow_focus)

    def watch_pickers(self, pickers: Sequence[QWidget]) -> None:
        """These, with all that is in them, choose what to paint with and where."""
        self._pickers += pickers
        for picker in pickers:
            for widget in (picker, *picker.findChildren(QWidget)):
                widget.installEventFilter(untyped(self._clicks))

    def focus_map(self) -> None:
        the_map = self._the_map()
        if the_map.isVisible():
            the_map.setFocus()
            if QApplication.activeWindow() not in (None, the_map.window()):
                the_map.activateWindow()  # from a panel that floats

    def pointer_entered_map(self) -> None:
        """So that Space pans after a click in a panel. Whoever is typing or playing keeps the keys."""
        # While another program is in front nothing has the focus, but the window knows who gets it back.
        focus = QApplication.focusWidget() or not_none(self._the_map().window()).focusWidget()
        was_clicked = focus is self._clicked and isinstance(
            focus, QAbstractButton | QAbstractItemView | QComboBox
        )
        if focus is None or was_clicked:
            self._the_map().setFocus()

    def is_for_shortcuts(self, focus: QWidget, event: QKeyEvent) -> bool:
        if focus is self._the_map() or _has_own_shortcut(focus, event):
            return True
        is_letter = _Key.Key_Space < event.key() < _Key.Key_Escape
        if is_letter and focus is self._clicked and any(each.isAncestorOf(focus) for each in self._pickers):
            self.focus_map()
            return True
        return False

    def note_click(self, widget: QWidget) -> None:
        """On a part of a picker. Qt has given it the focus already, if it takes that."""
        focus = QApplication.focusWidget()
        if QApplication.activePopupWidget():
            return
        if focus is not None and focus.isAncestorOf(widget):
            self._clicked = focus
        else:
            self.focus_map()

    def note_handover(self, widget: QWidget) -> None:
        """A search has picked what it found, and has given the focus to the list of that."""
        self._clicked = widget

    @pyqtSlot()
    def _follow_focus(self) -> None:
        focus = QApplication.focusWidget()
        if focus is not None and focus is not self._clicked and not QApplication.activePopupWidget():
            self._clicked = focus if QApplication.mouseButtons() else None


class _PickerWatch(QObject):
    def __init__(self, keys: MapKeys) -> None:
        super().__init__(untyped(keys))
        self._keys = keys

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if not (event and isinstance(watched, QWidget)):
            return False
        if event.type() is QEvent.Type.MouseButtonPress:
            self._keys.note_click(watched)
        elif isinstance(event, QFocusEvent) and event.gotFocus() and event.reason() is _BY_THE_PROGRAM:
            self._keys.note_handover(watched)
        return False
