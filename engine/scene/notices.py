"""Draws what shows for a moment: notices, banners, lost HP and the sign of an autosave."""

from engine.model.font import LINE_HEIGHT
from engine.scene.dialogue import is_at_the_foot, pin_dialogue
from engine.scene.draw import Rect
from engine.scene.hud import LINE_STEP, PADDING, WIDTH, Hud
from engine.scene.menus import lines_of
from engine.scene.popups import MARGIN, hud_room, pin_popup
from engine.state.game import Seat
from engine.state.notices import NOTICE_TICKS, notice_at
from engine.state.stage import ShownBanner

_ROOM, _MOST_LINES = 192, 3
_SLIDE = 8  # ticks in which a notice comes in, and goes
_BANNER_TICKS, _BANNER_SLIDE = 190, 16


def draw_notice(hud: Hud, seat: Seat) -> None:
    """It slides in at the top of the screen, or at the foot while a dialogue is up there."""
    notice = notice_at(seat.notices, hud.tick)
    if notice is None:
        return
    lines = [notice.heading, *(lines_of(hud, notice.text, _ROOM, _MOST_LINES) if notice.text else ())]
    room, screen = min(_ROOM, max(map(hud.measure, lines))), hud_room(hud)
    width, height = room + 2 * PADDING, len(lines) * LINE_STEP + 8
    area = Rect((screen.x - width) // 2, MARGIN, width, height)
    if seat.prompt and not is_at_the_foot(pin_dialogue(hud, seat.prompt)):
        area = area._replace(y=screen.y - height - MARGIN)
    area = pin_popup(hud, area)
    outside = -height if area.y < screen.y // 2 else screen.y
    age = hud.tick - notice.shown_at
    top = outside + (area.y - outside) * min(_SLIDE, age, NOTICE_TICKS - age) // _SLIDE
    hud.window(area._replace(y=top))
    for row, line in enumerate(lines):
        y = top + 4 + row * LINE_STEP
        hud.text(line, area.x + width // 2, y, hud.colour_for(lit=row == 0), room=room, align="middle")
    hud.pin()


def draw_banner(hud: Hud, banner: ShownBanner) -> None:
    """It slides in from the top, and out again."""
    age = hud.tick - max(banner.began, hud.transaction.globals.began)  # the first map waits for the title
    if not 0 <= age < _BANNER_TICKS:
        return
    game_map = hud.project.maps[hud.party.map_id]
    text = (
        banner.text or hud.voice.line(game_map.id, game_map.atmosphere.shown_name) or hud.voice.name(game_map)
    )
    away = 1 - min(_BANNER_SLIDE, age, _BANNER_TICKS - age) / _BANNER_SLIDE
    width, height = min(WIDTH - 16, max(96, hud.measure(text) + 32)), LINE_HEIGHT + 12
    area = pin_popup(hud, Rect((hud_room(hud).x - width) // 2, 2 * MARGIN, width, height))
    top = area.y - round(away * away * area.bottom)
    hud.window(area._replace(y=top))
    hud.text(text, area.x + width // 2, top + 5, room=width - 16, align="middle")
    hud.pin()


def draw_health(hud: Hud) -> None:
    """Every member's HP, at the top left."""
    if members := hud.party.members[:8]:
        area = pin_popup(hud, Rect(MARGIN, MARGIN, 116, len(members) * 18 + 9))
        hud.window(area)
        for number, member in enumerate(members):
            x, y = area.x + 6, area.y + 3 + number * 18
            hud.pair(hud.voice.name(member), f"{member.current_hp}/{member.maximum_hp}", x, y, 104)
            hud.bar(x, y + 13, 104, member.current_hp, member.maximum_hp)
        hud.pin()


def draw_autosave_sign(hud: Hud) -> None:
    """A word at the bottom right, with no window, so that it hides little."""
    text, screen = hud.voice.term("autosave"), hud_room(hud)
    width = min(_ROOM, hud.measure(text))
    area = pin_popup(hud, Rect(screen.x - MARGIN - width, screen.y - MARGIN - LINE_STEP, width, LINE_STEP))
    hud.text(text, area.x, area.y, hud.skin.accent, room=width)
    hud.pin()
