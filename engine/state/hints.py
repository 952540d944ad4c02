"""What the player is playing with. It decides which buttons are drawn, and what keys are called."""

from collections.abc import Callable
from typing import Literal, NamedTuple

Device = Literal["keyboard", "gamepad", "mouse", "touch"]


class ControlHints(NamedTuple):
    """The device that was used last, and what its buttons are called. A pointer's have no names."""

    device: Device = "keyboard"
    ok: str = "Space"
    back: str = "Esc"
    run: str = "Shift"
    move: str = ""  # empty for the arrows or a gamepad's cross
    has_own_buttons: bool = False  # the front end shows a menu button beside the game
    pageup: str = "PageUp"
    pagedown: str = "PageDown"

    @property
    def points(self) -> bool:
        return self.device in ("mouse", "touch")


USUAL_HINTS = ControlHints()
SPARE_SIGNS = {"pageup": "<<", "pagedown": ">>"}  # on the buttons that a pointer gets for them


def name_of_key(hints: ControlHints, button: str, term: Callable[[str], str]) -> str:
    """For "action", "cancel", "run", "move" or a spare button. `term` gives one of `Terms`."""
    if button in SPARE_SIGNS:
        return SPARE_SIGNS[button] if hints.points else str(getattr(hints, button))
    if hints.points:
        return term("menu_button" if button == "cancel" else f"{hints.device}_button")
    if button == "move":
        return hints.move or term("pad_arrows" if hints.device == "gamepad" else "arrow_keys")
    return {"action": hints.ok, "cancel": hints.back, "run": hints.run}[button]
