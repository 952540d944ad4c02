"""The menus for saving, loading, exporting and importing. The session does what they ask for."""

from collections.abc import Callable
from functools import partial

from engine.rules.menus.listing import Choose, Entry, Listing, Screen, menu
from engine.rules.menus.system import confirmation
from engine.state.game import Request
from engine.state.slots import AUTOSAVES, Slot, listed_numbers, newest_row


def _opens(screen: Screen, name: str, enabled: bool = True) -> Entry:
    cursor = newest_row(screen.transaction.globals.slots, name)
    return screen.entry(name, partial(screen.push, name, cursor=cursor), enabled)


def load_entry(screen: Screen) -> Entry:
    """Continue. It also leads to Import, which a player with no saved game needs most."""
    known = screen.transaction.globals
    if known.exchanges_files and not known.slots:
        return screen.entry("load", partial(screen.push, "load", cursor=len(listed_numbers((), "load")) + 1))
    return _opens(screen, "load", bool(known.slots))


def save_entry(screen: Screen, enabled: bool = True) -> Entry:
    """For the party menu."""
    return _opens(screen, "save", enabled)


def _row(screen: Screen, number: int, slot: Slot | None) -> Entry:
    if slot is None or slot.map_id is None:
        place = screen.term("damaged_slot" if slot else "empty_slot")
    else:
        game_map = screen.project.maps.get(slot.map_id)
        place = screen.voice.name(game_map) if game_map else ""
    label = f"{number + 1}. {place}"
    if number < 0:
        label = screen.term("autosave" if number in AUTOSAVES else "left_off")
    if slot is None or slot.map_id is None:
        return Entry(label, facts=[(place, "")])
    time = f"{slot.minutes // 60}:{slot.minutes % 60:02}"
    facts = [(place, ""), (screen.term("play_time"), time), (slot.date, "")]
    if slot.level is not None:
        facts.insert(1, (screen.term("level"), str(slot.level)))
    return Entry(label, detail=time, facts=facts)


def _slot_list(screen: Screen, chooser: Callable[[int, Slot | None], Choose | None]) -> Listing:
    known, name = screen.transaction.globals, screen.menu.name
    taken = {slot.number: slot for slot in known.slots}
    entries = [
        _row(screen, number, taken.get(number))._replace(choose=chooser(number, taken.get(number)))
        for number in listed_numbers(known.slots, name)
    ]
    if name not in ("save", "load"):
        return Listing("slots", entries, screen.term(name))
    if known.exchanges_files:
        entries.append(_opens(screen, "export_save", bool(taken)))
        entries.append(screen.entry("import_save", partial(screen.request, Request("import"))))
    if taken:
        entries.append(_opens(screen, "delete_save"))
    return Listing("slots", entries, screen.term(name))


@menu
def save(screen: Screen) -> Listing:
    def chooser(number: int, slot: Slot | None) -> Choose:
        if slot:
            return partial(screen.push, "overwrite", numbers=(number, slot.checksum))
        return partial(screen.request, Request("save", number))

    return _slot_list(screen, chooser)


def _about_a_slot(screen: Screen, request: Request) -> Listing:
    """Asks before a request that gives up a saved game."""

    def agree() -> None:
        screen.back()
        screen.request(request)

    slot = next((slot for slot in screen.transaction.globals.slots if slot.number == request.slot), None)
    there = _row(screen, request.slot, slot)
    about = "  ".join(filter(None, (there.label, there.detail, slot.date if slot else "")))
    return confirmation(screen, screen.menu.name, agree, about)


@menu
def overwrite(screen: Screen) -> Listing:
    """Its numbers are a slot, and the checksum of the saved game that the question is about."""
    return _about_a_slot(screen, Request("save", *screen.menu.numbers))


@menu
def confirm_delete(screen: Screen) -> Listing:
    """Its numbers are those of `overwrite`."""
    return _about_a_slot(screen, Request("delete", *screen.menu.numbers))


@menu
def delete_save(screen: Screen) -> Listing:
    def chooser(number: int, slot: Slot | None) -> Choose | None:
        return partial(screen.push, "confirm_delete", numbers=(number, slot.checksum)) if slot else None

    return _slot_list(screen, chooser)


@menu
def load(screen: Screen) -> Listing:
    return _slot_list(screen, lambda n, slot: partial(screen.request, Request("load", n)) if slot else None)


@menu
def export_save(screen: Screen) -> Listing:
    return _slot_list(screen, lambda n, slot: partial(screen.request, Request("export", n)) if slot else None)
