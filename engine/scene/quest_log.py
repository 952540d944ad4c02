"""Draws the log of quests."""

from engine.model.font import wrap
from engine.rules.menus.listing import Listing
from engine.scene.draw import Rect
from engine.scene.hud import GREY, LINE_STEP, PADDING, Hud
from engine.scene.menus import draw_entries
from engine.state.game import Seat

_HEADING, _LIST, _PAGE = Rect(4, 4, 312, 22), Rect(4, 28, 118, 208), Rect(124, 28, 192, 208)
_ROOM, _ROWS = _PAGE.width - 2 * PADDING, (_PAGE.height - 10) // LINE_STEP
_TICKS_PER_LINE, _REST = 50, 4  # of a page that is too long; it rests at either end for so many lines


def draw_quest_log(hud: Hud, listing: Listing, cursor: int, seat: Seat) -> None:
    """The quests at the left, and at the right the page of the one under the cursor."""
    entry = listing.entries[cursor] if listing.entries else None
    hud.window(_HEADING)
    name, room = entry.label if entry else "", _HEADING.width - 2 * PADDING
    hud.pair(listing.heading, name, _HEADING.x + PADDING, _HEADING.y + 4, room, hud.skin.accent)
    draw_entries(hud, _LIST, listing.entries, cursor)
    hud.window(_PAGE)
    if entry is None:
        return
    passages = [
        (listing.text, None),
        (entry.help, hud.skin.accent),
        *((text, GREY) for text, *_ in entry.facts),
    ]
    lines: list[tuple[str, str | None]] = []
    for text, colour in passages:
        if text:
            if lines and lines[-1][1] != colour:
                lines.append(("", None))
            lines += [(line, colour) for line in wrap(text, _ROOM, hud.voice.font)]
    hidden = max(0, len(lines) - _ROWS)
    first = max(0, min(hidden, hud.tick // _TICKS_PER_LINE % (hidden + 2 * _REST) - _REST))
    for row, (line, colour) in enumerate(lines[first : first + _ROWS]):
        hud.text(line, _PAGE.x + PADDING, _PAGE.y + 4 + row * LINE_STEP, colour)
    if first < hidden:
        hud.arrow(_PAGE.x + _PAGE.width // 2, _PAGE.bottom - 6, down=True)
