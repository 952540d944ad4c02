"""Draws a seat's notice."""

from engine.model.geometry import OrderedPair
from engine.scene.dialogue import is_at_the_foot, pin_dialogue
from engine.scene.draw import Rect
from engine.scene.hud import LINE_STEP, PADDING, Hud
from engine.scene.hud_elements import area_of, hud_room, readings_on_show
from engine.scene.menus import lines_of
from engine.state.game import Seat
from engine.state.notices import NOTICE_TICKS, notice_at

_ROOM, _MOST_LINES = 192, 3
_MARGIN = 4
_SLIDE = 8  # ticks in which it comes in, and goes


def draw_notice(hud: Hud, seat: Seat) -> None:
    """It slides in at the top of the screen, or at the foot while a dialogue is up there."""
    notice = notice_at(seat.notices, hud.tick)
    if notice is None:
        return
    lines = [notice.heading, *(lines_of(hud, notice.text, _ROOM, _MOST_LINES) if notice.text else ())]
    room, screen = min(_ROOM, max(map(hud.measure, lines))), hud_room(hud)
    width, height = room + 2 * PADDING, len(lines) * LINE_STEP + 8
    area, outside = Rect((screen.x - width) // 2, _MARGIN, width, height), -height
    if seat.prompt and not is_at_the_foot(pin_dialogue(hud, seat.prompt)):
        area, outside = area._replace(y=screen.y - height - _MARGIN), screen.y
    elif hud.project.hud:
        area = _below_the_hud(hud, seat, area, screen.y // 2 - LINE_STEP)
    age = hud.tick - notice.shown_at
    top = outside + (area.y - outside) * min(_SLIDE, age, NOTICE_TICKS - age) // _SLIDE
    hud.pin(OrderedPair(hud.screen.x, hud.ceiling))
    hud.window(area._replace(y=top))
    for row, line in enumerate(lines):
        y = top + 4 + row * LINE_STEP
        hud.text(line, screen.x // 2, y, hud.colour_for(lit=row == 0), room=room, align="middle")
    hud.pin()


def _below_the_hud(hud: Hud, seat: Seat, area: Rect, lowest: int) -> Rect:
    """It covers the HUD rather than the party, which stands in the middle."""
    moved = area
    for other in sorted(
        (area_of(hud, each) for each in readings_on_show(hud, seat)), key=lambda each: each.y
    ):
        if other.clipped(moved):
            moved = moved._replace(y=other.bottom + 2)
    return moved if moved.bottom <= lowest else area
