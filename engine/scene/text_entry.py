"""Draws the entry of a name or a number. A mouse or a finger gets keys to press."""

from engine.rules.menus.listing import Listing
from engine.scene.dialogue import BOX, is_at_the_foot, pin_dialogue
from engine.scene.draw import Hotspot, Rect
from engine.scene.hotspots import NO_KEYS, draw_key_cap, mark_button, mark_entry
from engine.scene.hud import GREY, HEIGHT, PADDING, WIDTH, Hud
from engine.state.game import Input, Seat

_PLACE_WIDTH, _HEIGHT = 14, 38
_KEY_HEIGHT, _ROWS, _LETTERS_WIDTH, _WIDE_KEY = 20, 5, 247, 46
_LEAST_COLUMNS, _MOST_LETTERS = 13, 100
_LOWEST = HEIGHT - _HEIGHT - _ROWS * _KEY_HEIGHT - 12
_USUAL_TOP, _HEADING_ROOM = 104, 25
_DIGITS = "1234567890"


def draw_text_entry(hud: Hud, listing: Listing, cursor: int, seat: Seat) -> None:
    """The layout of a listing with one entry for each letter."""
    if not hud.hints.points:
        top = _clear_of_the_box(hud, seat)
        _draw_places(hud, listing, cursor, top)
        if listing.heading:
            hud.window(BOX._replace(y=top - _HEADING_ROOM, height=23))
            hud.text(listing.heading, WIDTH // 2, top - 20, room=BOX.width - 2 * PADDING, align="middle")
        return
    box = pin_dialogue(hud, seat.prompt)
    top = min(box.bottom + 2, _LOWEST) if seat.prompt and not is_at_the_foot(box) else 4
    if seat.top_menu == "number":
        _draw_places(hud, listing, cursor, top + 40)
        _draw_keys(hud, _DIGITS, 5, 24, top + 42 + _HEIGHT, cursor, has_space=False)
    else:
        letters = hud.voice.term("name_letters").replace(" ", "")[:_MOST_LETTERS]
        columns = max(_LEAST_COLUMNS, -(-len(letters) // _ROWS))
        _draw_places(hud, listing, cursor, top)
        _draw_keys(
            hud, letters, columns, _LETTERS_WIDTH // columns, top + 2 + _HEIGHT, cursor, has_space=True
        )


def _clear_of_the_box(hud: Hud, seat: Seat) -> int:
    """The top of the places, which move out of the way of a tall box or one in the middle."""
    if seat.prompt is None:
        return _USUAL_TOP
    box = pin_dialogue(hud, seat.prompt)
    if is_at_the_foot(box):
        return min(_USUAL_TOP, box.y - _HEIGHT - 2)
    return min(HEIGHT - _HEIGHT, max(_USUAL_TOP, box.bottom + _HEADING_ROOM))


def _draw_places(hud: Hud, listing: Listing, cursor: int, top: int) -> None:
    width = len(listing.entries) * _PLACE_WIDTH + 2 * PADDING
    rect = Rect((WIDTH - width) // 2, top, width, _HEIGHT)
    hud.window(rect)
    for number, entry in enumerate(listing.entries):
        x = rect.x + PADDING + number * _PLACE_WIDTH + _PLACE_WIDTH // 2
        hud.text(entry.label.strip(), x, rect.y + 12, hud.colour_for(lit=number == cursor), align="middle")
        hud.box(Rect(x - 5, rect.y + 25, 10, 1), hud.skin.accent if number == cursor else GREY)
        place = hud.placed(Rect(x - _PLACE_WIDTH // 2, top, _PLACE_WIDTH, _HEIGHT))
        hud.hotspots.append(Hotspot(place, NO_KEYS, number, hovers=False))
        if number == cursor and not hud.hints.points:
            hud.arrow(x, rect.y + 7, down=False)
            hud.arrow(x, rect.y + 29, down=True)


def _draw_keys(
    hud: Hud, letters: str, columns: int, key_width: int, top: int, cursor: int, has_space: bool
) -> None:
    """In a grid, with the keys that rub out, make a space and confirm at its right."""
    rows = max(2 + has_space, -(-len(letters) // columns))
    width = columns * key_width + _WIDE_KEY + 12
    rect = Rect((WIDTH - width) // 2, top, width, rows * _KEY_HEIGHT + 9)
    hud.window(rect)
    for number, letter in enumerate(letters):
        row, column = divmod(number, columns)
        key = Rect(rect.x + 5 + column * key_width, top + 5 + row * _KEY_HEIGHT, key_width, _KEY_HEIGHT)
        mark_button(hud, _draw_key(hud, key, letter), Input(text=letter))
    side = Rect(rect.right - _WIDE_KEY - 4, top + 5, _WIDE_KEY, _KEY_HEIGHT)
    mark_button(hud, _draw_key(hud, side, hud.voice.term("rub_out")), Input(text="\b"))
    if has_space:
        space = _draw_key(hud, side.moved(0, _KEY_HEIGHT), hud.voice.term("space"))
        mark_button(hud, space, Input(text=" "))
    done = side.moved(0, (rows - 1) * _KEY_HEIGHT)
    mark_entry(hud, _draw_key(hud, done, hud.voice.term("ok"), hud.skin.accent), cursor)


def _draw_key(hud: Hud, rect: Rect, label: str, colour: str | None = None) -> Rect:
    draw_key_cap(hud, Rect(rect.x, rect.y, rect.width - 1, rect.height - 1))
    hud.text(label, rect.x + rect.width // 2, rect.y + 3, colour, room=rect.width - 2, align="middle")
    return rect
