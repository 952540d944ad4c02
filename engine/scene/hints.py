"""What the player is playing with. It changes which hints and buttons are drawn, and never the game."""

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

    @property
    def points(self) -> bool:
        return self.device in ("mouse", "touch")


USUAL_HINTS = ControlHints()
