"""The menu in which a player gives the buttons other keys."""

from functools import partial

from engine.model.frozen import FrozenMap
from engine.model.recordings import CANCEL
from engine.rules.menus.listing import Entry, Listing, Screen, menu
from engine.rules.menus.options import change_options, options_of
from engine.state.bindings import KEY_BUTTONS, keys_of, rebound
from engine.state.game import Input
from engine.state.notes import Picked

NEW_KEY = "new_key"  # while this menu is open, a front end sends the name of the next key as text


@menu
def bound_keys(screen: Screen) -> Listing:
    bindings, prints, entries = options_of(screen).keys, options_of(screen).key_prints, []
    for button in KEY_BUTTONS:
        entry = screen.entry(f"key_{button}", partial(screen.push, NEW_KEY, button))
        bound = ", ".join(prints.get(key, key) for key in keys_of(bindings, button))
        entries.append(entry._replace(detail=bound, help=screen.term("fixed_keys")))
    entries.append(
        screen.entry("usual_keys", partial(change_options, screen, keys=FrozenMap()), bool(bindings))
    )
    return Listing("list", entries, screen.term("keys"))


@menu
def new_key(screen: Screen) -> Listing:
    """Its word is the button."""
    (button,) = screen.menu.words

    def takes(pressed: Input) -> bool:
        if not pressed.text:
            return False
        if (bindings := rebound(options_of(screen).keys, button, pressed.text)) is not None:
            change_options(screen, keys=bindings)
        screen.transaction.tell(screen.seat, Picked(NEW_KEY, CANCEL))  # a replay has no need of the key
        screen.back()
        return True

    question = screen.term("press_key", name=screen.term(f"key_{button}"))
    entry = Entry(screen.term("keep_key"), screen.back, help=screen.term("fixed_keys"), key=CANCEL)
    return Listing("list", [entry], question, takes=takes)
