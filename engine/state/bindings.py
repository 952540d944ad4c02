"""Which keys and gamepad buttons do what.

A key that types is named by its place: “Q” is the one beside Tab, whatever is printed on it. A gamepad's
buttons are named by their numbers in the browsers' standard layout.
"""

from collections.abc import Mapping
from typing import Literal

from engine.model.frozen import FrozenMap

Bindings = Mapping[str, tuple[str, ...]]  # as in `Options.keys`

SpareButton = Literal["pageup", "pagedown"]  # they do only what scripts make of them
HeldButton = Literal["action", "cancel", "run", SpareButton]

SPARE_BUTTONS: tuple[SpareButton, ...] = ("pageup", "pagedown")
_LONGEST_NAME = 16
KEY_BUTTONS = ("up", "down", "left", "right", "action", "cancel", "run", *SPARE_BUTTONS)
PAD_BUTTONS = {button: f"pad_{button}" for button in ("action", "cancel", "run", *SPARE_BUTTONS)}
FREE_PAD_KEYS = tuple(f"Pad{number}" for number in range(8))
USUAL_KEYS: Bindings = {
    "up": ("W",),
    "down": ("S",),
    "left": ("A",),
    "right": ("D",),
    "action": ("Space", "Z"),
    "cancel": ("X", "Backspace"),
    "run": ("Shift",),
    "pageup": ("PageUp",),
    "pagedown": ("PageDown",),
    "pad_action": ("Pad0",),
    "pad_cancel": ("Pad1",),
    "pad_run": ("Pad2",),
    "pad_pageup": ("Pad4",),
    "pad_pagedown": ("Pad5",),
}
# Nothing can change these, so that no player is ever locked out.
FIXED_KEYS = {
    **{"Up": "up", "Down": "down", "Left": "left", "Right": "right", "Enter": "action", "Esc": "cancel"},
    **{"Pad12": "up", "Pad13": "down", "Pad14": "left", "Pad15": "right", "Pad9": "cancel"},
}


def with_print(prints: Mapping[str, str], key: str, typed: str) -> Mapping[str, str]:
    """`Options.key_prints`, once the key has been seen to type that; the same object if that is no news.

    Most layouts that move a letter swap it with another, so that is assumed until the other is pressed.
    Keyboards for other scripts have the Latin letters too.
    """
    typed = typed.upper()
    is_telling = len(key) == len(typed) == 1 and "!" <= typed <= "~" and (key.isalpha() or typed.isalpha())
    if not is_telling or prints.get(key, key) == typed:
        return prints
    swapped = {typed: key} if key.isalpha() and typed.isalpha() and typed not in prints else {}
    stale = {place: place for place, letter in prints.items() if letter == typed}
    now = {**prints, **stale, **swapped, key: typed}
    return FrozenMap({place: letter for place, letter in now.items() if place != letter})


def keys_of(bindings: Bindings, button: str) -> tuple[str, ...]:
    """Without the fixed ones. A gamepad has the usual ones unless each of its buttons has its own."""
    if button in PAD_BUTTONS.values():
        bound = [bindings.get(each, USUAL_KEYS[each])[:1] for each in PAD_BUTTONS.values()]
        if len({keys[0] for keys in bound if keys and keys[0] in FREE_PAD_KEYS}) < len(bound):
            return USUAL_KEYS[button]
        return bindings.get(button, USUAL_KEYS[button])[:1]
    return tuple(key for key in bindings.get(button, USUAL_KEYS[button]) if not key.startswith("Pad"))


def buttons_by_key(bindings: Bindings) -> dict[str, str]:
    """One of `KEY_BUTTONS` for each key and gamepad button that does anything."""
    table = {key: button for button in KEY_BUTTONS for key in keys_of(bindings, button)}
    table |= {key: button for button, name in PAD_BUTTONS.items() for key in keys_of(bindings, name)}
    return table | FIXED_KEYS


def rebound(bindings: Bindings, button: str, key: str) -> FrozenMap[str, tuple[str, ...]] | None:
    """The key takes the place of the button's keys. Whatever it leaves with no key gets those instead.

    None if that button cannot have it.
    """
    if key.startswith("Pad"):
        if key not in FREE_PAD_KEYS or button not in PAD_BUTTONS:
            return None
        button, rivals = PAD_BUTTONS[button], tuple(PAD_BUTTONS.values())
    elif key in FIXED_KEYS or not 0 < len(key.strip()) <= _LONGEST_NAME:
        return None
    else:
        rivals = KEY_BUTTONS
    now = {each: keys_of(bindings, each) for each in USUAL_KEYS}
    freed = tuple(each for each in now[button] if each != key)
    for rival in rivals:
        left = tuple(each for each in now[rival] if each != key)
        if left != now[rival]:
            now[rival] = left or freed
    now[button] = (key,)
    return FrozenMap({each: keys for each, keys in now.items() if keys != USUAL_KEYS[each]})
