"""Measures, places and draws the elements that a designer has put on the screen."""

from typing import get_args

from engine.model.geometry import OrderedPair
from engine.model.hud import MAX_ICONS_IN_A_ROW, HudAnchor
from engine.rules.hud import HudReading, read_hud
from engine.scene.draw import Rect
from engine.scene.hud import GREY, ICON_ROOM, LINE_STEP, RED, SHADOW, Hud
from engine.scene.passages import draw_set_passage, set_passage
from engine.scene.popups import MENU_BUTTON_ROOM, has_menu_button, hud_room, in_window
from engine.state.game import Seat
from engine.state.title import is_at_the_title

ANCHORS: tuple[HudAnchor, ...] = get_args(HudAnchor)  # row by row
_FRAME = OrderedPair(6, 4)  # between a window's edge and what it holds
_BAR = 5
_FADED = 128


def anchored_at(anchor: HudAnchor, size: OrderedPair, room: OrderedPair) -> OrderedPair:
    """The top left corner of something of that size which has no offset."""
    row, column = divmod(ANCHORS.index(anchor), 3)
    return OrderedPair((room.x - size.x) * column // 2, (room.y - size.y) * row // 2)


def area_of(hud: Hud, reading: HudReading) -> Rect:
    """Within `hud_room`. An offset cannot take it off the screen."""
    element, room = reading.element, hud_room(hud)
    width, height = _content_size(hud, reading)
    if element.framed:
        width, height = width + 2 * _FRAME.x, height + 2 * _FRAME.y
    x, y = anchored_at(element.anchor, OrderedPair(width, height), room)
    if element.anchor == "top_right" and has_menu_button(hud):
        x -= MENU_BUTTON_ROOM
    x = max(0, min(x + element.offset.x, room.x - width))
    y = max(0, min(y + element.offset.y, room.y - height))
    return Rect(x, y, width, height)


def readings_on_show(hud: Hud, seat: Seat) -> list[HudReading]:
    """Those whose conditions hold, unless the map is out of sight."""
    if seat.away or is_at_the_title(seat) or seat.stage.fade.at(hud.tick)[0] >= _FADED:
        return []
    return read_hud(hud.transaction, hud.seat)


def draw_hud_elements(hud: Hud, seat: Seat) -> None:
    """Back to front. One that meets a window which is drawn already is left out, unless it is a picture."""
    windows = list(hud.taken)
    for reading in readings_on_show(hud, seat):
        may_hide = windows and reading.element.shows != "picture"
        if not (may_hide and any(map(in_window(hud, area_of(hud, reading)).clipped, windows))):
            draw_element(hud, reading)


def draw_element(hud: Hud, reading: HudReading) -> None:
    """At its `area_of`."""
    element, area = reading.element, area_of(hud, reading)
    if not _content_size(hud, reading).x:  # a formula may leave its text empty
        return
    hud.pin(OrderedPair(hud.screen.x, hud.ceiling))
    if element.framed:
        hud.window(area)
        area = Rect(
            area.x + _FRAME.x, area.y + _FRAME.y, area.width - 2 * _FRAME.x, area.height - 2 * _FRAME.y
        )
    elif element.shows != "picture":  # which may be a frame around the whole screen
        hud.taken.append(hud.placed(area))
    match element.shows:
        case "picture":
            hud.picture(element.picture, area)
        case "row_of_icons":
            _draw_icons(hud, reading, area)
        case "current_quest":
            hud.text(reading.heading, area.x, area.y, hud.skin.accent, room=area.width)
            draw_set_passage(hud, set_passage(hud, reading.text), area.x, area.y + LINE_STEP)
        case _:
            _draw_text_and_bar(hud, reading, area)
    hud.pin()


def _content_size(hud: Hud, reading: HudReading) -> OrderedPair:
    element, size = reading.element, reading.element.size
    match element.shows:
        case "picture":
            source = hud.source_of(element.picture)
            width, height = source[1][2:] if source else (LINE_STEP, LINE_STEP)
            return OrderedPair(width * size, height * size)
        case "row_of_icons":
            return OrderedPair(max(1, _icon_count(reading)) * ICON_ROOM * size, LINE_STEP * size)
        case "current_quest":
            to_do = set_passage(hud, reading.text)
            width = max(to_do.width, min(element.width, hud.measure(reading.heading)))
            return OrderedPair(width, LINE_STEP + to_do.height)
    _, width, height = set_passage(hud, reading.text, size=size)
    if element.shows == "gauge":
        width, height = max(width, element.width * size), height + _BAR * size
    if element.icon in hud.project.pictures:
        width, height = width + ICON_ROOM * size, max(height, LINE_STEP * size)
    return OrderedPair(width, height)


def _icon_count(reading: HudReading) -> int:
    return max(0, min(MAX_ICONS_IN_A_ROW, max(reading.most, reading.value)))


def _draw_icons(hud: Hud, reading: HudReading, area: Rect) -> None:
    """Those past the value are faint. Without an icon they are hearts."""
    element, size = reading.element, reading.element.size
    for number in range(_icon_count(reading)):
        x, filled = area.x + number * ICON_ROOM * size, number < reading.value
        if not hud.icon(element.icon, x, area.y, size, 1 if filled else 0.25):
            hud.text("♥", x + 3 * size, area.y, RED if filled else GREY, size=size)


def _draw_text_and_bar(hud: Hud, reading: HudReading, area: Rect) -> None:
    element, size = reading.element, reading.element.size
    x = area.x + hud.icon(element.icon, area.x, area.y + (area.height - LINE_STEP * size) // 2, size)
    text = set_passage(hud, reading.text, size=size)
    draw_set_passage(hud, text, x, area.y)
    if element.shows == "gauge":
        height = _BAR * size
        y = area.bottom - height if text.lines else area.y + (area.height - height) // 2
        bar = Rect(x, y, area.right - x, height)
        hud.box(bar, SHADOW)
        inside = bar.widened(-1)
        if reading.most > 0 and reading.value > 0:
            filled = -(-inside.width * min(reading.value, reading.most) // reading.most)
            hud.box(inside._replace(width=filled), element.colour)
