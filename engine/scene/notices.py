"""Draws a seat's notice."""

from engine.model.geometry import OrderedPair
from engine.scene.draw import Rect
from engine.scene.hud import LINE_STEP, PADDING, Hud
from engine.scene.menus import lines_of
from engine.state.game import Seat
from engine.state.notices import NOTICE_TICKS, notice_at

_ROOM, _MOST_LINES = 200, 3
_SLIDE = 8  # ticks in which it comes in, and goes


def draw_notice(hud: Hud, seat: Seat) -> None:
    """It slides in at the top of the screen, in the middle."""
    notice = notice_at(seat.notices, hud.tick)
    if notice is None:
        return
    lines = [notice.heading, *(lines_of(hud, notice.text, _ROOM, _MOST_LINES) if notice.text else ())]
    room = min(_ROOM, max(map(hud.measure, lines)))
    width, height = room + 2 * PADDING, len(lines) * LINE_STEP + 8
    age = hud.tick - notice.shown_at
    top = 4 - (height + 4) * (_SLIDE - min(_SLIDE, age, NOTICE_TICKS - age)) // _SLIDE
    hud.pin(OrderedPair(hud.screen.x + hud.screen.width // 2, hud.ceiling))
    hud.window(Rect(-width // 2, top, width, height))
    for row, line in enumerate(lines):
        hud.text(line, 0, top + 4 + row * LINE_STEP, hud.colour_for(lit=row == 0), room=room, align="middle")
    hud.pin()
