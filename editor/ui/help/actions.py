"""The Help menu."""

from editor.session.actions import Action, always
from editor.session.modes import Mode, Tool
from editor.session.prompts import DialogRef
from editor.session.requests import WindowArea
from editor.session.session import Session

_ABOUT = DialogRef[[], None]("prompts.qt_prompts:show_about")
_AREA_PAGES: dict[WindowArea | None, str] = {
    WindowArea.MAPS: "maps",
    WindowArea.LAYERS: "painting",
    WindowArea.GAME: "playtest",
    WindowArea.PLAYTEST: "playtest",
    WindowArea.DEBUGGER: "playtest",
    WindowArea.PLAYTESTS: "playtest",
    WindowArea.PROBLEMS: "checks",
    WindowArea.PROVER: "prover",
    WindowArea.BALANCE: "balance",
    WindowArea.USES: "uses",
    WindowArea.CONFLICTS: "teams",
    WindowArea.DATABASE: "database",
}
_MODE_PAGES = {
    Mode.TILES: "painting",
    Mode.REGIONS: "painting",
    Mode.OBJECTS: "objects",
    Mode.EVENTS: "events",
    Mode.ENTITIES: "events",
}


@Action("help.here", "Manual", "mdi6.help-circle-outline", "F1", always)
def open_manual(session: Session) -> None:
    """Opens the manual at the page about what you are doing."""
    if not session.is_open:
        page = "tutorial"
    elif session.tools.tool is Tool.STAGE:
        page = "cutscenes"
    elif session.value_layer and session.focus in (
        None,
        WindowArea.MAP,
        WindowArea.PALETTE,
        WindowArea.INSPECTOR,
    ):
        page = "rules"
    elif session.focus in _AREA_PAGES:
        page = _AREA_PAGES[session.focus]
    elif session.view.world:
        page = "maps"
    else:
        page = _MODE_PAGES.get(session.tools.mode, "editor")
    session.requests.open_manual.emit(page)


def _page(page: str, title: str, icon: str, help_text: str) -> None:
    action = Action(f"help.{page}", title, icon, enabled=always)
    action.declare(lambda session: session.requests.open_manual.emit(page), help_text)


_page("tutorial", "Tutorial", "mdi6.school-outline", "Make and ship a small game in ten minutes.")
_page("from-tiled", "Coming from Tiled", "", "What is the same here, what differs, and how maps come in.")
_page("from-rpg-maker", "Coming from RPG Maker", "", "Importing a game, and where to find what you know.")
_page("commands", "Event commands", "", "Every command, condition and Intelligence, with its fields.")
_page("shortcuts", "Menus and keys", "mdi6.keyboard-outline", "Every action, with its usual keys.")


@Action("help.about", "About Tilewright", enabled=always)
def show_version(session: Session) -> None:
    """Shows the version."""
    session.prompts.open(_ABOUT)
