"""The window's buttons and keys."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QAction, QKeySequence
from PyQt6.QtWidgets import QToolBar, QToolButton, QWidget

from editor.ui.common.local_keys import add_local_key
from editor.ui.common.theme import icon
from editor.ui.common.widgets import action_tip, button_strip
from editor.ui.database.commands import Command, Commands
from editor.ui.state.workspace import Workspace


def command_bar(
    workspace: Workspace, commands: Commands, listed: Sequence[Command], records: QWidget
) -> QToolBar:
    """Keys without Ctrl work only in the list of records, as they mean something else in a field."""
    bar = button_strip()
    bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    for command in listed:
        action = QAction(icon(command.icon), command.title, bar)
        action.triggered.connect(lambda _=False, run=command.run: run())
        bar.addAction(action)
        action.setToolTip(action_tip(command.title, command.keys, command.help))
        if command.keys:
            if command.keys.startswith("Ctrl"):
                action.setShortcut(QKeySequence(command.keys))
                records.addAction(action)
            else:
                add_local_key(records, _list_action(command, action, records), command.keys)
        workspace.watch(partial(_state, commands, command), partial(_show_state, commands, command, action))
    return bar


def _list_action(command: Command, button: QAction, records: QWidget) -> QAction:
    action = QAction(button.icon(), command.title, records)
    action.setToolTip(button.toolTip())
    action.triggered.connect(button.trigger)
    button.enabledChanged.connect(action.setEnabled)
    return action


def _state(commands: Commands, command: Command) -> tuple[bool, bool]:
    return bool(command.offered()), commands.possible(command)


def _show_state(commands: Commands, command: Command, action: QAction) -> None:
    offered, possible = _state(commands, command)
    action.setVisible(offered)
    action.setEnabled(possible)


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
