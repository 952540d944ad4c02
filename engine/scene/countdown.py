"""Draws the timer."""

from engine.model.formulas.evaluation import clock
from engine.scene.draw import Rect
from engine.scene.hud import PADDING, WIDTH, Hud
from engine.state.timer import Timer

_RIGHT = WIDTH - 14  # beside the buttons for a pointer
_URGENT, _URGENT_COLOUR = 10, "#ff8073"  # seconds


def draw_timer(hud: Hud, timer: Timer, beside_gold: bool) -> None:
    """At the top right, or in the middle if the gold is there. Its width is the same for any digits."""
    if timer.ran_out or not timer.shown:
        return
    seconds = timer.seconds_left(hud.tick)
    text = clock(seconds)
    width = hud.measure("".join("0" if letter.isdigit() else letter for letter in text)) + 2 * PADDING + 4
    right = (WIDTH + width) // 2 if beside_gold else _RIGHT
    hud.pin("top")
    hud.window(Rect(right - width, 4, width, 22))
    hud.text(text, right - width // 2, 9, _URGENT_COLOUR if seconds <= _URGENT else None, align="middle")
