"""Draws the timer."""

from engine.model.formulas.evaluation import clock
from engine.scene.draw import Rect
from engine.scene.hud import PADDING, Hud
from engine.scene.popups import MARGIN, MENU_BUTTON_ROOM, hud_room, pin_popup
from engine.state.timer import Timer

_URGENT, _URGENT_COLOUR = 10, "#ff8073"  # seconds


def draw_timer(hud: Hud, timer: Timer) -> None:
    """At the top right, beside the buttons for a pointer. Its width is the same for any digits."""
    if timer.ran_out or not timer.shown:
        return
    seconds = timer.seconds_left(hud.tick)
    text = clock(seconds)
    width = hud.measure("".join("0" if letter.isdigit() else letter for letter in text)) + 2 * PADDING + 4
    area = pin_popup(hud, Rect(hud_room(hud).x - MENU_BUTTON_ROOM - width, MARGIN, width, 22))
    hud.window(area)
    colour = _URGENT_COLOUR if seconds <= _URGENT else None
    hud.text(text, area.x + width // 2, area.y + 5, colour, align="middle")
    hud.pin()
