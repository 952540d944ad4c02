"""Draws a menu's listing, by its layout."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

from engine.model.characters import Ailment, Character
from engine.model.dialogue_style import BoxBackground
from engine.model.font import wrap
from engine.model.markup import COLOURS
from engine.rules.menus.item_categories import tab_keys
from engine.rules.menus.listing import Entry, Facts, Layout, ListedFact, Listing
from engine.scene.dialogue import (
    BOX,
    TAB_HEIGHT,
    draw_background,
    draw_gold,
    draw_gold_apart_from,
    draw_if_it_fits,
    is_at_the_foot,
    left_edge,
    pin_dialogue,
)
from engine.scene.draw import Rect
from engine.scene.hotspots import draw_adjusters, draw_scroll_arrows, list_rows, mark_button
from engine.scene.hud import BLUE, GREY, HEIGHT, ICON_ROOM, LINE_STEP, PADDING, RED, WIDTH, Hud
from engine.scene.text_entry import draw_text_entry
from engine.state.equipment import slots_of
from engine.state.game import Seat

_INDENT = 14  # from a window's edge to its entries, past the pointer
_PARTY_MENU_ROWS = 15  # above the gold
_CARD_HEIGHT = 55
_HEADING = Rect(4, 4, 312, 22)
_TICKS_TO_ROLL_A_PIXEL = 3
_TICKS_FOR_A_PART = 150
TAB_ROOM, _TAB_GAP = 140, 12
HELP = Rect(4, 200, 312, 36)
PARTY_MENU_WIDTH, GOODS_WIDTH, LIST_WIDTH = 94, 184, 312
_FACTS, _SHEET = Rect(190, 28, 126, 170), Rect(4, 68, 134, 168)
FACTS_ROOM, SHEET_ROOM = _FACTS.width - 2 * PADDING, _SHEET.width - 2 * PADDING
CARD_GAUGE_WIDTH = 68  # of HP or MP in the party menu, beside a portrait
TITLE_ROOM, TITLE_LINES, END_HEADING_ROOM = WIDTH - 24, 3, WIDTH - 16


def entry_room(window_width: int) -> int:
    return window_width - _INDENT - PADDING


def _height_for(rows: int) -> int:
    return rows * LINE_STEP + 10


def _draw_row(hud: Hud, entry: Entry, x: int, y: int, room: int, colour: str | None) -> None:
    """Its label at the left and its detail at the right, each after its icon."""
    taken = hud.icon(entry.icon, x, y, opacity=0.5 if colour == GREY else 1)
    x, room = x + taken, room - taken
    if entry.inks and hud.measure(entry.label) <= room:
        for (start, ink), (end, _) in pairwise(((0, ""), *entry.inks, (len(entry.label), ""))):
            hud.text(entry.label[start:end], x + hud.measure(entry.label[:start]), y, ink or colour)
        return
    if entry.detail_icon not in hud.project.pictures:
        hud.pair(entry.label, entry.detail, x, y, room, colour)
        return
    width = min(hud.measure(entry.detail), room * 3 // 4 - ICON_ROOM)
    hud.text(entry.label, x, y, colour, room=room - width - ICON_ROOM - 4)
    hud.icon(entry.detail_icon, x + room - width - ICON_ROOM, y)
    hud.text(entry.detail, x + room, y, colour, room=width, align="right")


def draw_entries(
    hud: Hud,
    rect: Rect,
    entries: Sequence[Entry],
    cursor: int | None,
    step: int = LINE_STEP,
    background: BoxBackground = "window",
) -> None:
    """In a window, scrolled so that the cursor shows."""
    draw_background(hud, rect, background)
    area = Rect(rect.x, rect.y + 4, rect.width, rect.height - 10)
    shown = list_rows(hud, area, len(entries), cursor, step)
    has_icons = any(entry.icon in hud.project.pictures for entry in entries)
    for row, number in enumerate(shown):
        entry, y = entries[number], rect.y + 4 + row * step
        colour = GREY if entry.choose is None else hud.colour_for(lit=number == cursor)
        room = entry_room(rect.width)
        if entry.adjustable and number == cursor and hud.hints.points:
            room -= draw_adjusters(hud, rect.right - 4, y, number, shown.start)
        gap = 0
        if has_icons and entry.icon not in hud.project.pictures:  # names line up, where they have the room
            gap = ICON_ROOM * (hud.measure(f"{entry.label}  {entry.detail}") + ICON_ROOM <= room)
        _draw_row(hud, entry, rect.x + _INDENT + gap, y, room - gap, colour)
        if number == cursor:
            hud.pointer(rect.x + 6, y)
    if not entries:
        hud.text(hud.voice.term("nothing"), rect.x + _INDENT, rect.y + 4, GREY, room=entry_room(rect.width))
    draw_scroll_arrows(hud, rect, shown, len(entries))


def passage_room(rect: Rect) -> tuple[int, int]:
    """Its width, and how many lines."""
    return rect.width - 2 * PADDING, (rect.height - 6) // (LINE_STEP - 1)


def lines_of(hud: Hud, text: str, room: int, most: int) -> list[str]:
    """The text, wrapped. The last line holds all that is left, and may have to scroll."""
    lines = wrap(text, room, hud.voice.font)
    return lines if len(lines) <= most else [*lines[: most - 1], " ".join(lines[most - 1 :])]


def draw_passage(hud: Hud, rect: Rect, text: str, colour: str | None = None) -> None:
    """Wrapped text in a window."""
    hud.window(rect)
    room, rows = passage_room(rect)
    for row, line in enumerate(lines_of(hud, text, room, rows)):
        hud.text(line, rect.x + PADDING, rect.y + 4 + row * (LINE_STEP - 1), colour, room=room)


def _fitted(hud: Hud, entries: Sequence[Entry], most_rows: int) -> tuple[int, int]:
    width = max(hud.measure(entry.label) + ICON_ROOM * bool(entry.icon) for entry in entries)
    width += _INDENT + PADDING + 4
    return min(BOX.width, max(56, width)), _height_for(min(most_rows, len(entries)))


def _title(hud: Hud, listing: Listing, cursor: int, seat: Seat) -> None:
    size = 3 if hud.measure(listing.heading) * 3 <= TITLE_ROOM else 2
    lines = lines_of(hud, listing.heading, TITLE_ROOM // size, TITLE_LINES)
    for row, line in enumerate(lines):
        y = 56 + (2 * row - len(lines)) * 7 * size
        hud.text(line, WIDTH // 2, y, hud.skin.accent, room=TITLE_ROOM, align="middle", size=size)
    width, height = _fitted(hud, listing.entries, 8)
    draw_entries(hud, Rect((WIDTH - width) // 2, 226 - height, width, height), listing.entries, cursor)


def _end_screen(hud: Hud, listing: Listing, cursor: int, seat: Seat) -> None:
    """Text that does not fit rolls up until its end is in sight."""
    hud.backdrop(listing.picture, 0.45 if listing.heading or listing.text else 1)
    lines = wrap(listing.text, WIDTH - 40, hud.voice.font) if listing.text else []
    height, shown_for = 36 + len(lines) * LINE_STEP, hud.tick - seat.menus[-1].numbers[0]
    top = max((HEIGHT - height) // 2, 24)
    top -= max(0, min(top + height - HEIGHT + 24, shown_for // _TICKS_TO_ROLL_A_PIXEL - 60))
    hud.text(listing.heading, WIDTH // 2, top, hud.skin.accent, room=END_HEADING_ROOM, align="middle", size=2)
    for row in range(max(0, -top // LINE_STEP - 4), len(lines)):
        if (y := top + 36 + row * LINE_STEP) < HEIGHT:
            hud.text(lines[row], WIDTH // 2, y, align="middle")


def _choices(hud: Hud, listing: Listing, cursor: int, seat: Seat) -> None:
    """Above a box that is at the foot of the screen, and below any other."""
    menu, prompt = seat.menus[-1], seat.prompt
    box = pin_dialogue(hud, prompt)
    width, _ = _fitted(hud, listing.entries, 1)
    left = left_edge(width, menu.side)
    speaker = hud.measure(prompt.speaker) if prompt else 0
    bottom = box.y - 1 - TAB_HEIGHT * (speaker > 0 and box.x + speaker + 2 * PADDING > left)
    above = is_at_the_foot(box)
    room = bottom if above else HEIGHT - box.bottom
    _, height = _fitted(hud, listing.entries, max(1, min(9, (room - 12) // LINE_STEP)))
    rect = Rect(left, bottom - height if above else box.bottom + 1, width, height)
    draw_entries(hud, rect, listing.entries, cursor, background=menu.background)
    if listing.shows_gold:
        draw_gold_apart_from(hud, box)


def draw_ailments(hud: Hud, ailments: Sequence[Ailment], x: int, y: int, room: int) -> None:
    """One at a time, in turn."""
    statuses = [hud.project.statuses[each.status] for each in ailments if each.status in hud.project.statuses]
    if statuses:
        status = statuses[hud.tick // 50 % len(statuses)]
        taken = hud.icon(status.icon, x, y)
        hud.text(hud.voice.name(status), x + taken, y, status.colour, room=max(ICON_ROOM, room - taken))


def _draw_card(
    hud: Hud, member: Character, x: int, y: int, width: int, lit: bool = False, nickname: str = ""
) -> None:
    voice = hud.voice
    hud.picture(member.portrait, Rect(x, y + 4, 40, 40), 1 if member.current_hp else 0.4)
    if member.portrait:
        x, width = x + 48, width - 48
    colour = hud.colour_for(lit, dimmed=not member.current_hp, dim=RED)
    name = f"{voice.name(member)} · {nickname}" if nickname else voice.name(member)
    hud.pair(name, f"{voice.term('level')} {member.level}", x, y + 1, width, colour)
    half = width // 2 - 4
    for left, term, value, most, fill in (
        (x, "hp", member.current_hp, member.maximum_hp, None),
        (x + width - half, "mp", member.current_mp, member.maximum_mp, BLUE),
    ):
        hud.pair(voice.term(term), f"{value}/{most}", left, y + 16, half)
        hud.bar(left, y + 29, half, value, most, fill)
    draw_ailments(hud, member.ailments, x, y + 33, width)


def _draw_members(hud: Hud, rect: Rect, cursor: int | None, picked: Character | None = None) -> None:
    hud.window(rect)
    members = hud.party.members
    area = Rect(rect.x, rect.y + 4, rect.width, 4 * _CARD_HEIGHT)
    shown = list_rows(hud, area, len(members), cursor, _CARD_HEIGHT)
    draw_scroll_arrows(hud, rect, shown, len(members))
    for row, number in enumerate(shown):
        y = rect.y + 6 + row * _CARD_HEIGHT
        if members[number] is picked:
            hud.box(Rect(rect.x + 4, y - 1, rect.width - 8, _CARD_HEIGHT - 4), f"#40{hud.skin.accent[-6:]}")
        _draw_card(hud, members[number], rect.x + _INDENT, y, rect.width - _INDENT - 10, number == cursor)
        if number == cursor:
            hud.pointer(rect.x + 6, y + 17)


def _party(hud: Hud, listing: Listing, cursor: int, seat: Seat) -> None:
    rect = Rect(4, 4, PARTY_MENU_WIDTH, _height_for(max(1, min(_PARTY_MENU_ROWS, len(listing.entries)))))
    draw_entries(hud, rect, listing.entries, cursor)
    draw_gold(hud, Rect(4, 214, 94, 22))
    _draw_members(hud, Rect(100, 4, 216, 232), None)


def _members(hud: Hud, listing: Listing, cursor: int, seat: Seat) -> None:
    draw_passage(hud, Rect(4, 4, 94, 48), f"{listing.heading}\n{listing.text}", hud.skin.accent)
    if note := seat.menus[-1].note:
        draw_passage(hud, Rect(4, 54, 94, 100), note)
    if listing.shows_gold:
        draw_gold(hud, Rect(4, 214, 94, 22))
    _draw_members(hud, Rect(100, 4, 216, 232), cursor, listing.member)


def _draw_facts(hud: Hud, rect: Rect, facts: Facts) -> None:
    """More than fit show a part at a time."""
    hud.window(rect)
    rows = (rect.height - 10) // LINE_STEP
    first = hud.tick // _TICKS_FOR_A_PART % math.ceil(max(1, len(facts)) / rows) * rows
    for row, fact in enumerate(ListedFact(*each) for each in facts[first : first + rows]):
        colour = hud.colour_for(lit=fact.is_heading)
        if fact.change:
            colour = COLOURS["green" if fact.change > 0 else "red"]
        x, y, room = rect.x + PADDING, rect.y + 4 + row * LINE_STEP, rect.width - 2 * PADDING
        _draw_row(hud, Entry(fact.label, detail=fact.value, detail_icon=fact.icon), x, y, room, colour)
    draw_scroll_arrows(hud, rect, range(first, first + rows), len(facts))


def _draw_tabs(hud: Hud, tabs: Sequence[str], current: int) -> None:
    """As many as fit, with the current one among them."""
    room = _HEADING.width - 2 * PADDING
    widths = [min(TAB_ROOM, hud.measure(tab)) + _TAB_GAP for tab in tabs]
    first = 0
    while sum(widths[first : current + 2]) > room + _TAB_GAP and first < current:
        first += 1
    x = _HEADING.x + PADDING
    for number in range(first, len(tabs)):
        width = widths[number] - _TAB_GAP
        if x + width > _HEADING.right - PADDING:
            break
        hud.text(tabs[number], x, _HEADING.y + 4, hud.colour_for(lit=number == current), room=width)
        if number == current:
            hud.box(Rect(x, _HEADING.bottom - 5, width, 1), hud.skin.accent)
        mark_button(
            hud, Rect(x - _TAB_GAP // 2, _HEADING.y, widths[number], _HEADING.height), tab_keys(number)
        )
        x += widths[number]


def _list(hud: Hud, listing: Listing, cursor: int, seat: Seat) -> None:
    voice, member = hud.voice, listing.member
    entry = listing.entries[cursor] if listing.entries else Entry("")
    aside = voice.money(hud.party.gold) if listing.shows_gold else ""
    if member:
        aside = f"{voice.name(member)}  {member.current_mp}/{member.maximum_mp} {voice.term('mp')}"
    hud.window(_HEADING)
    room = _HEADING.width - 2 * PADDING
    if listing.tabs:
        _draw_tabs(hud, listing.tabs, listing.tab)
    else:
        hud.pair(listing.heading, aside, _HEADING.x + PADDING, _HEADING.y + 4, room, hud.skin.accent)
    rect = Rect(4, 28, GOODS_WIDTH if entry.facts else LIST_WIDTH, 170)
    is_plain = not (
        listing.tabs or any(each.help or each.marked_help or each.facts for each in listing.entries)
    )
    if is_plain:  # a question or the options need no more room than their rows
        rect = rect._replace(height=min(rect.height, _height_for(max(1, len(listing.entries)))))
    draw_entries(hud, rect, listing.entries, cursor)
    if entry.facts:
        _draw_facts(hud, _FACTS, entry.facts)
    note = seat.menus[-1].note
    if is_plain and not note:
        return
    if note or not (entry.marked_help and draw_if_it_fits(hud, HELP, entry.marked_help)):
        draw_passage(hud, HELP, note or entry.help, hud.skin.accent if note else None)


def _sheet(hud: Hud, listing: Listing, cursor: int, seat: Seat) -> None:
    assert listing.member
    facts, profile = listing.entries[cursor].facts, listing.entries[cursor].help
    height = HELP.y - 2 - _SHEET.y if profile else _SHEET.height
    hud.window(Rect(4, 4, 312, 62))
    _draw_card(hud, listing.member, 14, 10, 292, lit=True, nickname=listing.text)
    figures = len(facts) - len(slots_of(hud.project, listing.member))
    _draw_facts(hud, _SHEET._replace(height=height), facts[:figures])
    _draw_facts(hud, Rect(140, 68, 176, height), facts[figures:])
    if profile:
        draw_passage(hud, HELP, profile)


LAYOUTS: dict[Layout, Callable[[Hud, Listing, int, Seat], None]] = {
    "title": _title,
    "end_screen": _end_screen,
    "choices": _choices,
    "entry": draw_text_entry,
    "party": _party,
    "members": _members,
    "list": _list,
    "sheet": _sheet,
}
