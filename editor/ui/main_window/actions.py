"""The window's theme and layout."""

from editor.session.actions import Action, always
from editor.session.preferences import Preferences
from editor.session.requests import WindowCommand
from editor.session.session import Session
from editor.ui.main_window.state import LayoutChoice, WindowLayout
from editor.ui.playtest.actions import play, playing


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


def _declare_layout(layout: WindowLayout, icon: str, keys: str, help_text: str) -> None:
    def choose(session: Session) -> None:
        if layout is WindowLayout.PLAYING and not playing(session):
            play(session)
        if layout is not WindowLayout.PLAYING or playing(session):
            LayoutChoice.of(session).choose(layout)

    key = f"layout.{layout.name.lower()}"
    action = Action(key, layout.value, icon, keys, checked=lambda s: LayoutChoice.of(s).current is layout)
    action.declare(choose, help_text)


_declare_layout(
    WindowLayout.PAINTING, "mdi6.palette-outline", "Alt+1", "Gives the room to the map and its tiles."
)
_declare_layout(WindowLayout.WRITING, "mdi6.script-text-outline", "Alt+2", "Gives the room to the script.")
_declare_layout(
    WindowLayout.PLAYING,
    "mdi6.gamepad-variant-outline",
    "Alt+3",
    "Gives the room to the game and the map. It starts the game if none runs.",
)


@Action("view.reset_layout", "Reset the layout", "mdi6.view-dashboard-outline")
def reset_layout(session: Session) -> None:
    """Puts every panel of this layout back where it first was."""
    session.requests.window.emit(WindowCommand.RESET_LAYOUT)


@Action("view.spread", "Widen the inspector", "mdi6.arrow-expand-horizontal", "F4")
def toggle_wide_inspector(session: Session) -> None:
    """Goes to the Writing layout, which has room for long scripts, or back from it."""
    LayoutChoice.of(session).toggle_writing()
