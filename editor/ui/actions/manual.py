"""The Help menu."""

from importlib.metadata import version

from PyQt6.QtCore import QT_VERSION_STR
from PyQt6.QtWidgets import QApplication

from editor.ui.actions.action import Action, Context, always
from editor.ui.common.binding import loose
from editor.ui.common.messages import show_note
from editor.ui.common.modes import Mode

_PANEL_PAGES = {
    "Maps": "maps",
    "Layers": "painting",
    "Playtest": "playtest",
    "Playtests": "playtest",
    "Problems": "checks",
    "Prover": "prover",
    "Uses": "uses",
    "Conflicts": "teams",
}
_MODE_PAGES = {
    Mode.TILES: "painting",
    Mode.REGIONS: "painting",
    Mode.EVENTS: "events",
    Mode.ENTITIES: "events",
}


def _page_at_hand(context: Context) -> str:
    focus, view = QApplication.focusWidget(), context.workspace.view
    if not context.workspace.is_open:
        return "tutorial"
    for title, page in _PANEL_PAGES.items():
        if focus is not None and context.bench.panels[title].isAncestorOf(loose(focus)):
            return page
    if context.window is not context.bench.window():  # the Database window runs actions as its own
        return "database"
    return "maps" if view.world else _MODE_PAGES.get(view.mode, "editor")


def _about(context: Context) -> None:
    what = "An editor for tile-based role-playing games."
    show_note(
        context.window, f"Tilewright {version('tilewright')}", f"{what}\nIt runs on Qt {QT_VERSION_STR}."
    )


def _page(name: str, title: str, icon: str, help: str) -> Action:
    return Action(
        f"help.{name}", title, icon, "", lambda context: context.help.open_at(name), always, help=help
    )


ACTIONS = (
    Action(
        "help.here",
        "Manual",
        "mdi6.help-circle-outline",
        "F1",
        lambda context: context.help.open_at(_page_at_hand(context)),
        always,
        help="Opens the manual at the page about what you are doing.",
    ),
    _page("tutorial", "Tutorial", "mdi6.school-outline", "Make and ship a small game in ten minutes."),
    _page(
        "from-tiled", "Coming from Tiled", "", "What is the same here, what differs, and how maps come in."
    ),
    _page(
        "from-rpg-maker", "Coming from RPG Maker", "", "Where to find what you know, and which files come in."
    ),
    _page("commands", "Event commands", "", "Every command, condition and Intelligence, with its fields."),
    _page("shortcuts", "Menus and keys", "mdi6.keyboard-outline", "Every action, with its usual keys."),
    Action("help.about", "About Tilewright", "", "", _about, always, help="Shows the version."),
)
