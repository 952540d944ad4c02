"""The title and the party menu, which hold the entries that the designer has chosen."""

from collections.abc import Iterable
from functools import partial

from engine.commands.base import holds
from engine.commands.context import ScriptContext, report_failure
from engine.commands.endings import ToTitle
from engine.commands.flow import Call
from engine.model.languages import SETTINGS_CONTEXT
from engine.model.menu_entries import OWN_EVENT, MenuEntry, TitleEntry, condition_of, key_of
from engine.model.scripts import Trigger
from engine.rules.events.triggers import ActivePage, start_for_party, start_script
from engine.rules.menus.built_in_entries import BUILT_IN
from engine.rules.menus.listing import Entry, Listing, Screen, menu
from engine.state.threads import Origin
from engine.state.title import ON_THE_MAP, OVER_THE_TITLE

_UNNAMED = "?"


def _is_shown(screen: Screen, entry: MenuEntry) -> bool:
    """One whose condition fails to work is shown, so that the game can go on."""
    if (condition := condition_of(entry)) is None:
        return True
    party, transaction = screen.party, screen.transaction
    origin = Origin("Menu", party.map_id, party.current_location, party.id)
    try:
        return holds(condition, ScriptContext(transaction, screen.seat, origin))
    except Exception as error:
        report_failure(transaction, f"The menu entry “{entry.name or entry.does}”", error)
        return True


def _run_event(screen: Screen, entry: MenuEntry) -> None:
    screen.close()
    transaction, party, script = screen.transaction, screen.party, (Call(event=entry.event),)
    if not isinstance(entry, TitleEntry):
        start_for_party(transaction, party, entry.name, script)
        return
    owner = ON_THE_MAP if entry.shows_the_map else OVER_THE_TITLE
    origin = Origin(entry.name, party.map_id, party.current_location, owner)
    transaction.seats.change(screen.seat, threads=())  # the game's opening waits behind the title
    for each in (script, (ToTitle(),)):  # apart, so that the title comes back however the event ends
        start_script(transaction, screen.seat, ActivePage(origin, "", 0, Trigger.ACTION, each))


def _offered(screen: Screen, entry: MenuEntry) -> Entry | None:
    if not _is_shown(screen, entry):
        return None
    name = screen.voice.line(SETTINGS_CONTEXT, entry.name) if entry.name else ""
    if entry.does == OWN_EVENT:
        return Entry(name or _UNNAMED, partial(_run_event, screen, entry), key=key_of(entry))
    usual = BUILT_IN[entry.does](screen) if entry.does in BUILT_IN else None
    return usual._replace(label=name) if usual and name else usual


def _entries(screen: Screen, wanted: Iterable[MenuEntry]) -> list[Entry]:
    return [offered for entry in wanted if (offered := _offered(screen, entry))]


@menu
def title(screen: Screen) -> Listing:
    """It always has New game. Its cursor starts on Continue if a saved game can be read, and else on that."""
    settings = screen.project.settings
    wanted = settings.title_menu.entries
    if all(entry.does != "new_game" for entry in wanted):
        wanted = (TitleEntry.model_construct(does="new_game"), *wanted)
    entries = _entries(screen, wanted)
    keys = [entry.key if entry.choose else "" for entry in entries]
    can_continue = any(slot.map_id is not None for slot in screen.transaction.globals.slots)
    first = keys.index("load" if "load" in keys and can_continue else "new_game")
    is_pictured = not settings.shows_title and settings.title_picture in screen.project.pictures
    name = "" if is_pictured else screen.voice.line(SETTINGS_CONTEXT, settings.name)
    return Listing("title", entries, name, picture=settings.title_picture, cancel=None, opens_on=first)


@menu
def party(screen: Screen) -> Listing:
    return Listing("party", _entries(screen, screen.project.settings.party_menu.entries), shows_gold=True)
