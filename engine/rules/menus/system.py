"""Saved games, leaving for the title, and the screens that end a game."""

from collections.abc import Callable
from functools import partial

from engine.rules.menus.listing import Choose, Entry, Listing, Screen, menu
from engine.state.entities import TICKS_PER_SECOND
from engine.state.game import Request

_RESTART = Request("restart")


def _confirm(screen: Screen, question: str, act: Choose, about: str = "") -> Listing:
    entries = [screen.entry("no", screen.back), screen.entry("yes", act)]
    return Listing("list", [entry._replace(help=about) for entry in entries], screen.term(question))


@menu
def to_title(screen: Screen) -> Listing:
    return _confirm(screen, "confirm_title", partial(screen.request, _RESTART))


def _slot_entry(screen: Screen, slot: int) -> Entry:
    line = screen.transaction.globals.slots[slot]
    label, _, detail = (line or screen.term("empty_slot" if line == "" else "damaged_slot")).partition("\t")
    return Entry(f"{slot + 1}. {label}", detail=detail)


def _slots(screen: Screen, heading: str, chooser: Callable[[int, bool], Choose | None]) -> Listing:
    lines = enumerate(screen.transaction.globals.slots)
    entries = [_slot_entry(screen, slot)._replace(choose=chooser(slot, line != "")) for slot, line in lines]
    return Listing("list", entries, screen.term(heading))


@menu
def save(screen: Screen) -> Listing:
    def chooser(slot: int, taken: bool) -> Choose:
        if taken:
            checksum = screen.transaction.globals.slot_checksums[slot]
            return partial(screen.push, "overwrite", numbers=(slot, checksum))
        return partial(screen.request, Request("save", slot))

    return _slots(screen, "save", chooser)


@menu
def overwrite(screen: Screen) -> Listing:
    """Its numbers are a slot, and the checksum of the saved game that the question is about."""

    def save_over() -> None:
        screen.back()
        screen.request(Request("save", *screen.menu.numbers))

    there = _slot_entry(screen, screen.menu.numbers[0])
    return _confirm(screen, "overwrite", save_over, f"{there.label}  {there.detail}")


@menu
def load(screen: Screen) -> Listing:
    return _slots(
        screen, "load", lambda slot, taken: partial(screen.request, Request("load", slot)) if taken else None
    )


def _end_screen(screen: Screen, heading: str, text: str = "", picture: str | None = None) -> Listing:
    """For a moment it takes no key, so that one pressed for the last dialogue does not dismiss it."""
    settled = screen.transaction.tick >= screen.menu.numbers[0] + TICKS_PER_SECOND
    entries = [Entry("", partial(screen.request, _RESTART) if settled else lambda: None)]
    return Listing("end_screen", entries, heading, text, picture, cancel=None)


@menu
def game_over(screen: Screen) -> Listing:
    return _end_screen(screen, screen.term("game_over"))


@menu
def ending(screen: Screen) -> Listing:
    """Its words are the heading, the text and the picture, and its number the tick at which it opened."""
    return _end_screen(screen, *screen.menu.words)
