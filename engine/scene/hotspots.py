"""How a mouse or a finger reaches what a layout draws. All rectangles are in the layout's own pixels.

A layout that marks none of its entries still works: `engine.scene.buttons` then adds buttons for it.
"""

from engine.model.geometry import Compass
from engine.scene.draw import Hotspot, Rect, ScrollArea
from engine.scene.hud import SHADOW, Hud, in_view
from engine.state.game import Input

CONFIRM, CANCEL, NO_KEYS = Input(action=True), Input(cancel=True), Input()
ARROW_KEYS = {way: Input(direction=way) for way in Compass}
_SCROLL_BUTTON_WIDTH, _SCROLL_BUTTON_HEIGHT = 40, 7
_ADJUSTER_WIDTH = 18


def mark_entry(hud: Hud, rect: Rect, number: int, keys: Input = CONFIRM, first_shown: int = 0) -> None:
    """Pointing there puts the cursor on that entry of the open menu, and a click also presses the keys."""
    hud.hotspots.append(Hotspot(hud.placed(rect), keys, number, first_shown))


def mark_button(hud: Hud, rect: Rect, keys: Input) -> None:
    """A click there presses the keys. Of two marks that overlap, the later one counts."""
    hud.hotspots.append(Hotspot(hud.placed(rect), keys))


def list_rows(hud: Hud, area: Rect, count: int, cursor: int | None, step: int) -> range:
    """Which of a list's rows show in the area, one every `step` pixels from its top.

    If the list is the open menu's, they are marked, and scroll by the wheel, by dragging, and by a click just
    above or below the middle of the area, where `draw_scroll_arrows` draws.
    """
    rows, menu = max(1, area.height // step), hud.open_menu
    shown = in_view(count, cursor or 0, rows)
    if menu is None or (count, cursor) != (menu.total, menu.cursor):
        return shown
    if menu.first_shown is not None:
        first = max(0, menu.cursor - rows + 1, min(menu.first_shown, menu.cursor, count - rows))
        shown = range(first, min(count, first + rows))
    for row, number in enumerate(shown):
        mark_entry(hud, Rect(area.x, area.y + row * step, area.width, step), number, CONFIRM, shown.start)
    if len(shown) < count:
        hud.hotspots.append(ScrollArea(hud.placed(area), shown, count, menu.cursor, hud.pixels(step)))
        _mark_paging(hud, area._replace(height=rows * step), shown, count)
    return shown


def _mark_paging(hud: Hud, area: Rect, shown: range, count: int) -> None:
    left, page = area.x + (area.width - _SCROLL_BUTTON_WIDTH) // 2, max(1, len(shown) - 1)
    ends = (
        (area.y - _SCROLL_BUTTON_HEIGHT + 2, max(0, shown.start - page)),
        (area.bottom, min(count - len(shown), shown.start + page)),
    )
    for y, first in ends:
        if first != shown.start:
            rect = hud.placed(Rect(left, y, _SCROLL_BUTTON_WIDTH, _SCROLL_BUTTON_HEIGHT + 3 * (y > area.y)))
            hud.hotspots.append(Hotspot(rect, NO_KEYS, first + (len(shown) - 1) // 2, first, hovers=False))


def draw_scroll_arrows(hud: Hud, window: Rect, shown: range, count: int) -> None:
    """On the frame of a list's window, where it has more rows."""
    if shown.start:
        hud.arrow(window.x + window.width // 2, window.y + 3, down=False)
    if shown.stop < count:
        hud.arrow(window.x + window.width // 2, window.bottom - 6, down=True)


def draw_key_cap(hud: Hud, rect: Rect) -> None:
    """The plate of a small button."""
    hud.box(rect, hud.skin.border)
    hud.box(rect.widened(-1), SHADOW)


def draw_arrow_button(hud: Hud, rect: Rect, way: Compass) -> None:
    """It only draws; the caller marks it."""
    draw_key_cap(hud, rect)
    x, y = rect.middle_cell
    for step in range(3):
        along = 1 - step
        if way.offset.x:
            hud.box(Rect(x + along * way.offset.x, y - step, 1, 2 * step + 1), hud.skin.accent)
        else:
            hud.box(Rect(x - step, y + along * way.offset.y, 2 * step + 1, 1), hud.skin.accent)


def draw_adjusters(hud: Hud, right: int, y: int, number: int, first_shown: int) -> int:
    """Buttons for left and right, at the end of an entry's row. Returns the width that they take."""
    for x, way in ((right - 2 * _ADJUSTER_WIDTH, Compass.WEST), (right - _ADJUSTER_WIDTH, Compass.EAST)):
        draw_arrow_button(hud, Rect(x + 1, y, _ADJUSTER_WIDTH - 1, 13), way)
        # A finger that is a little off must not choose the entry.
        mark_entry(hud, Rect(x, y - 3, _ADJUSTER_WIDTH + 4, 19), number, ARROW_KEYS[way], first_shown)
    return 2 * _ADJUSTER_WIDTH - 2
