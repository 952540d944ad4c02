"""The window's theme and layout."""

from editor.session.actions import Action, always
from editor.session.preferences import Preferences
from editor.session.requests import WindowCommand
from editor.session.session import Session


def theme_of(preferences: Preferences) -> str:
    return preferences.text("theme", "system")


def _declare_theme(theme: str, title: str, colours: str) -> None:
    def choose(session: Session) -> None:
        session.preferences.store("theme", theme)
        session.requests.window.emit(WindowCommand.APPLY_THEME)

    action = Action(
        f"theme.{theme}", title, enabled=always, checked=lambda s: theme_of(s.preferences) == theme
    )
    action.declare(choose, f"Gives the editor {colours} colours.")


_declare_theme("system", "Follow the system", "the desktop's light or dark")
_declare_theme("light", "Light", "light")
_declare_theme("dark", "Dark", "dark")


@Action("view.reset_layout", "Reset the layout", "mdi6.view-dashboard-outline")
def reset_layout(session: Session) -> None:
    """Puts every panel back where it first was."""
    session.requests.window.emit(WindowCommand.RESET_LAYOUT)


@Action("view.spread", "Widen the inspector", "mdi6.arrow-expand-horizontal", "F4")
def toggle_wide_inspector(session: Session) -> None:
    """Makes room for long scripts, as double-clicking an event does."""
    session.requests.window.emit(WindowCommand.TOGGLE_WIDE_INSPECTOR)
