"""The title, the party menu, saved games, languages, and the screens that end a game."""

from collections.abc import Callable
from functools import partial

from engine.model.languages import SETTINGS_CONTEXT
from engine.rules.menus.listing import Choose, Entry, Listing, Screen, menu
from engine.state.entities import TICKS_PER_SECOND
from engine.state.game import Request

_RESTART = Request("restart")


def _opens(screen: Screen, term: str, name: str, enabled: bool = True) -> Entry:
    return screen.entry(term, partial(screen.push, name), enabled)


def _language_entry(screen: Screen) -> list[Entry]:
    return [_opens(screen, "language", "languages")] if screen.project.languages else []


@menu
def title(screen: Screen) -> Listing:
    def begin() -> None:
        screen.transaction.globals.began = screen.transaction.tick
        screen.close()

    settings = screen.project.settings
    entries = [
        screen.entry("new_game", begin),
        _opens(screen, "load", "load", any(line != "" for line in screen.transaction.globals.slots)),
        *_language_entry(screen),
        screen.entry("quit", partial(screen.request, Request("quit"))),
    ]
    name = screen.voice.line(SETTINGS_CONTEXT, settings.name)
    return Listing("title", entries, name, picture=settings.title_picture, cancel=None)


@menu
def party(screen: Screen) -> Listing:
    members = screen.party.members
    entries = [_opens(screen, "items", "items")]
    for name in ("abilities", "equipment"):
        entries.append(screen.entry(name, partial(screen.push, "whose", name), bool(members)))
    entries.append(_opens(screen, "status", "status", bool(members)))
    if screen.seat == 0:
        if screen.project.settings.save_anywhere:
            entries.append(_opens(screen, "save", "save"))
        entries += [*_language_entry(screen), _opens(screen, "to_title", "to_title")]
    return Listing("party", entries, shows_gold=True)


def _confirm(screen: Screen, question: str, act: Choose, about: str = "") -> Listing:
    entries = [screen.entry("no", screen.back), screen.entry("yes", act)]
    return Listing("list", [entry._replace(help=about) for entry in entries], screen.term(question))


@menu
def to_title(screen: Screen) -> Listing:
    return _confirm(screen, "confirm_title", partial(screen.request, _RESTART))


@menu
def languages(screen: Screen) -> Listing:
    def choose(language: str | None) -> None:
        screen.transaction.globals.language = language
        screen.transaction.globals.language_chosen = True
        screen.back()

    others = sorted((language.name, language.id) for language in screen.project.languages.values())
    offered = (screen.project.settings.language_name, None), *others
    entries = [Entry(name, partial(choose, key), key=key or "original") for name, key in offered]
    return Listing("list", entries, screen.term("language"))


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
