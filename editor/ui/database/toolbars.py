"""The window's buttons and keys."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QAction, QKeySequence
from PyQt6.QtWidgets import QToolBar, QToolButton, QWidget

from editor.session.actions import ACTIONS
from editor.session.requests import WindowArea
from editor.session.session import Session
from editor.ui.database.state import DatabaseState
from editor.ui.keyboard.local_keys import add_local_key
from editor.ui.widgets.controls import action_tip, button_strip
from editor.ui.widgets.theme import icon


def record_bar(session: Session, keys: Sequence[str], records: QWidget) -> QToolBar:
    """For the actions with these ids. Keys without Ctrl work only in the list of `records`."""
    bar = button_strip()
    bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    for action in (ACTIONS[key] for key in keys):
        made = QAction(icon(action.icon), action.title, bar)
        made.triggered.connect(lambda _=False, action=action: action.run(session, WindowArea.DATABASE))
        made.setToolTip(action_tip(action.title, action.keys, action.help))
        bar.addAction(made)
        if action.keys.startswith("Ctrl"):
            made.setShortcut(QKeySequence(action.keys))
            records.addAction(made)
        elif action.keys:
            add_local_key(records, _list_action(made, records), action.keys)

    def refresh() -> None:
        for key, made in zip(keys, bar.actions(), strict=True):
            offered = bool(ACTIONS[key].offered(session))
            made.setVisible(offered)
            made.setEnabled(offered and bool(ACTIONS[key].enabled(session)))

    session.watch(refresh, DatabaseState)
    return bar


def _list_action(button: QAction, records: QWidget) -> QAction:
    action = QAction(button.icon(), button.text(), records)
    action.setToolTip(button.toolTip())
    action.triggered.connect(button.trigger)
    button.enabledChanged.connect(action.setEnabled)
    return action


def shared_bar(window: QWidget, originals: Mapping[str, QAction], run: Callable[[str], object]) -> QToolBar:
    """The main window's actions, under whatever keys the designer has given them."""
    bar = button_strip()
    for key, original in originals.items():
        action = QAction(original.icon(), original.text(), window)
        action.triggered.connect(lambda _=False, key=key: run(key))
        original.changed.connect(partial(_mirror, original, action))
        _mirror(original, action)
        bar.addAction(action)
    for button in bar.findChildren(QToolButton):
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return bar


def _mirror(original: QAction, action: QAction) -> None:
    action.setText(original.text())
    action.setToolTip(original.toolTip())
    action.setShortcuts(original.shortcuts())
    action.setEnabled(original.isEnabled())
