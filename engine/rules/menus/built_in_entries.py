"""The entries that the engine has for the title and the party menu."""

from collections.abc import Callable
from functools import partial

from engine.rules.menus.listing import Entry, Screen
from engine.rules.menus.options import language_entry
from engine.rules.menus.quest_log import quests_entry
from engine.rules.menus.saved_games import load_entry, save_entry
from engine.state.game import Request


def _opens(screen: Screen, name: str, enabled: bool = True) -> Entry:
    """For a menu whose term has the same name."""
    return screen.entry(name, partial(screen.push, name), enabled)


def _new_game(screen: Screen) -> Entry:
    def begin() -> None:
        screen.transaction.globals.began = screen.transaction.tick
        screen.close()

    return screen.entry("new_game", begin)


def _save(screen: Screen) -> Entry | None:
    if screen.seat or not screen.project.settings.save_anywhere:
        return None
    return save_entry(screen, "saving" not in screen.transaction.globals.turned_off)


def _formation(screen: Screen) -> Entry | None:
    is_allowed = "formation" not in screen.transaction.globals.turned_off
    return _opens(screen, "formation", is_allowed) if screen.party.members[1:] else None


def _of_a_member(name: str, screen: Screen) -> Entry:
    return screen.entry(name, partial(screen.push, "whose", name), bool(screen.party.members))


# By the names in `engine.model.menu_entries`, each of which is also its entry's `key` and its term. A
# function gives None where its entry makes no sense, and an entry with no `choose` where it is turned off.
BUILT_IN: dict[str, Callable[[Screen], Entry | None]] = {
    "new_game": _new_game,
    "load": load_entry,
    "quit": lambda screen: screen.entry("quit", partial(screen.request, Request("quit"))),
    "items": lambda screen: _opens(screen, "items"),
    "abilities": partial(_of_a_member, "abilities"),
    "equipment": partial(_of_a_member, "equipment"),
    "status": lambda screen: _opens(screen, "status", bool(screen.party.members)),
    "formation": _formation,
    "quests": quests_entry,
    "save": _save,
    "language": language_entry,
    "options": lambda screen: _opens(screen, "options"),
    "to_title": lambda screen: _opens(screen, "to_title") if screen.seat == 0 else None,
}
