"""Running an action by its name, and changing its keys."""

from editor.session.actions import Action, always
from editor.session.prompts import DialogRef
from editor.session.session import Session

_RUN_BY_NAME = DialogRef[[Session], None]("keyboard.keymap:run_by_name")
_SHORTCUTS = DialogRef[[Session], None]("keyboard.shortcuts_dialog:ShortcutsDialog.ask")


@Action("find.action", "Run an action…", "mdi6.console-line", "Ctrl+Shift+P", always)
def run_any_action(session: Session) -> None:
    """Finds any action of the menus by its name, and runs it."""
    session.prompts.open(_RUN_BY_NAME, session)


@Action("edit.shortcuts", "Shortcuts…", "mdi6.keyboard-outline", enabled=always)
def edit_shortcuts(session: Session) -> None:
    """Lists every action, and lets you change its keys."""
    session.prompts.open(_SHORTCUTS, session)
