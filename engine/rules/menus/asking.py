"""The menus that scripts ask their questions with."""

import unicodedata
from dataclasses import replace
from functools import partial
from string import digits

from engine.model.geometry import Compass
from engine.rules.menus.listing import Entry, Listing, Screen, menu
from engine.rules.menus.members import entry_for
from engine.state.game import Input

TYPED_INTO = ("number", "name")


@menu
def choices(screen: Screen) -> Listing:
    """Its words are the options, and its numbers their answers."""
    options = zip(screen.menu.words, screen.menu.numbers, strict=True)
    icons, inks = dict(enumerate(screen.menu.icons)), dict(enumerate(screen.menu.inks))
    entries = [
        Entry(text, partial(screen.close, answer), icon=icons.get(n) or None, inks=inks.get(n, ()))
        for n, (text, answer) in enumerate(options)
    ]
    if (answer := screen.menu.on_cancel) is None:
        return Listing("choices", entries, cancel=entries[-1].choose, opens_on=None)
    listed = (entry.choose for entry, own in zip(entries, screen.menu.numbers, strict=True) if own == answer)
    return Listing("choices", entries, cancel=next(listed, partial(screen.close, answer)), opens_on=None)


@menu
def pick_item(screen: Screen) -> Listing:
    """Its words are the ids of the items. Its last entry cancels."""
    entries = []
    for item in filter(None, map(screen.project.items.get, screen.menu.words)):
        count = screen.party.count_of(item.id)
        entries.append(entry_for(screen, item, partial(screen.close, item.id), f"×{count}" * (count > 1)))
    entries.append(screen.entry("nothing", screen.close))
    return Listing("choices", entries, cancel=entries[-1].choose)


@menu
def forced_choices(screen: Screen) -> Listing:
    """As `choices`, but the cancel key does nothing."""
    return replace(choices(screen), cancel=None)


def _dial(screen: Screen, text: str, wheel: str, way: Compass | None) -> bool:
    """Arrows pick a place and turn its letter, so that no keyboard is needed."""
    at = screen.menu.cursor
    if way in (Compass.WEST, Compass.EAST):
        screen.update(cursor=(at + way.offset.x) % len(text))
    elif way in (Compass.NORTH, Compass.SOUTH):
        letter = wheel[(max(0, wheel.find(text[at])) - way.offset.y) % len(wheel)]
        screen.update(words=(text[:at] + letter + text[at + 1 :],))
    return way is not None


@menu
def number(screen: Screen) -> Listing:
    """Its word is the digits so far."""
    (text,) = screen.menu.words

    def takes(keys: Input) -> bool:
        typed, at = text, screen.menu.cursor
        for key in keys.text:
            if key in digits:
                typed, at = typed[:at] + key + typed[at + 1 :], min(at + 1, len(text) - 1)
            elif key == "\b":
                typed, at = typed[:at] + "0" + typed[at + 1 :], max(0, at - 1)
        screen.update(words=(typed,), cursor=at)
        return bool(keys.text) or _dial(screen, text, digits, keys.direction)

    entries = [Entry(digit, partial(screen.close, int(text))) for digit in text]
    return Listing("entry", entries, cancel=None, takes=takes)


@menu
def name(screen: Screen) -> Listing:
    """Its number is the most letters. Typing goes on at the end; the first key replaces what is offered."""
    most, *touched = screen.menu.numbers
    text = screen.menu.words[0].ljust(most)

    def takes(keys: Input) -> bool:
        if keys.text or keys.direction:
            screen.update(numbers=(most, 1))
        if not keys.text:
            return _dial(screen, text, f" {screen.term('name_letters')}", keys.direction)
        typed = screen.menu.words[0] if touched or keys.text[0] == "\b" else ""
        typed = typed.rstrip() if len(typed) >= most else typed
        for key in keys.text:
            if key == "\b":
                typed = typed[:-1]
            elif key.isprintable():
                typed += key
        typed = unicodedata.normalize("NFC", typed)[:most]
        screen.update(words=(typed,), cursor=min(len(typed), most - 1))
        return True

    choose = partial(screen.close, text.strip()) if text.strip() else None
    entries = [Entry(letter, choose) for letter in text]
    return Listing("entry", entries, screen.term("name_help"), cancel=None, takes=takes)
