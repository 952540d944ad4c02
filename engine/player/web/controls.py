"""Brings what a browser tells of keys, fingers, gamepads and its text field to the game's own terms."""

import json

from engine.player.controls import BUTTONS, Controls, GamepadState

# By `KeyboardEvent.code`, which goes by a key's place. Letters, digits and arrows lose their prefix instead.
_PUNCTUATION = "Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Backquote Comma Period Slash"
_KEYS = {
    **dict(zip(_PUNCTUATION.split(), "-=[]\\;'`,./", strict=True)),
    **{name: name for name in ("Space", "Enter", "Backspace", "Tab", "Home", "End", "PageUp", "PageDown")},
    **{"Insert": "Insert", "Delete": "Delete", "Escape": "Esc", "NumpadEnter": "Enter", "IntlBackslash": "<"},
    **{"ShiftLeft": "Shift", "ShiftRight": "Shift"},
    **{f"Numpad{digit}": f"Num{digit}" for digit in range(10)},
}
_MAKES = {"054c": "playstation", "dualshock": "playstation", "dualsense": "playstation", "057e": "nintendo"}


def _key_name(code: str, key: str) -> str:
    """Empty for one that cannot be bound. A phone's keyboard gives no codes."""
    code = code or key
    for prefix in ("Key", "Digit", "Arrow"):
        if code.startswith(prefix):
            return code.removeprefix(prefix)
    return _KEYS.get(code, "")


class BrowserControls(Controls):
    def browser_key(self, code: str, key: str, down: bool, repeated: bool = False) -> bool:
        """Returns whether the game has taken it from the browser."""
        if down and self.typing and (len(key) == 1 or key == "Backspace"):
            return False
        return self.key(_key_name(code, key), down, repeated, key)

    def finger(self, number: int, button: str, x: float, y: float) -> None:
        """On the page's buttons. On the cross, x and y run from -1 to 1. A lifted finger has no button."""
        self.device = "touch"
        self.hold(f"finger {number}", self.leaning(x, y) if button == "cross" else [BUTTONS.get(button)])

    def browser_pads(self, pads: str) -> None:
        """A JSON list with, for each, the buttons that are down, the left stick's x and y, and its id."""
        states = []
        for down, x, y, name in json.loads(pads):
            make = next((make for sign, make in _MAKES.items() if sign in name.lower()), "xbox")
            states.append(GamepadState(down, x, y, make))
        self.pads(states)

    def typed(self, before: str, now: str) -> None:
        """From the field's text, since an input method or a phone's keyboard tells of no keys."""
        kept = next(at for at in range(len(now), -1, -1) if before.startswith(now[:at]))
        if self.typing and (text := "\b" * (len(before) - kept) + now[kept:]):
            self.keypad.type(text)
