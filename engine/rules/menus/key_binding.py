"""The menu in which a player gives the buttons other keys."""

from functools import partial

from engine.model.frozen import FrozenMap
from engine.model.recordings import CANCEL
from engine.rules.events.awaited_keys import spare_buttons_of
from engine.rules.menus.listing import Entry, Listing, Screen, menu
from engine.rules.menus.options import change_options, options_of
from engine.state.bindings import KEY_BUTTONS, PAD_BUTTONS, SPARE_BUTTONS, USUAL_KEYS, keys_of, rebound
from engine.state.game import Input
from engine.state.hints import name_of_key
from engine.state.notes import Picked

NEW_KEY = "new_key"  # while this menu is open, a front end sends the name of the next key as text


def _name_of(screen: Screen, button: str) -> str:
    """A spare button goes by its usual key."""
    return USUAL_KEYS[button][0] if button in SPARE_BUTTONS else screen.term(f"key_{button}")


def _entry_for(screen: Screen, button: str) -> Entry:
    """With a gamepad in hand, it shows that gamepad's button."""
    options, hints = options_of(screen), screen.transaction.seats[screen.seat].hints
    entry = Entry(_name_of(screen, button), partial(screen.push, NEW_KEY, button), key=f"key_{button}")
    if hints.device == "gamepad":
        bound = name_of_key(hints, button if button in PAD_BUTTONS else "move", screen.term)
        return entry._replace(detail=bound)
    bound = ", ".join(options.key_prints.get(key, key) for key in keys_of(options.keys, button))
    return entry._replace(detail=bound, help=screen.term("fixed_keys"))


@menu
def bound_keys(screen: Screen) -> Listing:
    usual = (button for button in KEY_BUTTONS if button not in SPARE_BUTTONS)
    entries = [
        _entry_for(screen, button) for button in (*usual, *spare_buttons_of(screen.transaction.authored))
    ]
    reset = partial(change_options, screen, keys=FrozenMap())
    entries.append(screen.entry("usual_keys", reset))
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

    question = screen.term("press_key", name=_name_of(screen, button))
    entry = Entry(screen.term("keep_key"), screen.back, help=screen.term("fixed_keys"), key=CANCEL)
    return Listing("list", [entry], question, takes=takes)
