"""The buttons that let a mouse or a finger do what a menu's layout has no place for, or a script asks."""

from engine.model.geometry import Compass
from engine.rules.events.awaited_keys import asked_keys, asked_spare_buttons
from engine.rules.menus.key_binding import NEW_KEY
from engine.rules.menus.listing import Listing
from engine.scene.draw import Hotspot, Rect
from engine.scene.hotspots import ARROW_KEYS, CANCEL, CONFIRM, draw_arrow_button, draw_key_cap, mark_button
from engine.scene.hud import HEIGHT, WIDTH, Hud
from engine.state.formula_words import ARROWS
from engine.state.game import Input
from engine.state.hints import SPARE_SIGNS

# They stand in a column at the right edge, on the frames of the windows, where no text goes.
_SIDE, _STEP, _REACH = 11, 24, 24
_PAD_SIDE = 22
_PAD_MIDDLE = Rect(WIDTH - 2 * _PAD_SIDE - 4, HEIGHT - 2 * _PAD_SIDE - 4, _PAD_SIDE, _PAD_SIDE)


def add_menu_buttons(hud: Hud, listing: Listing) -> None:
    """Call it once the menu is drawn."""
    marked = [spot for spot in hud.hotspots if isinstance(spot, Hotspot)]
    ways: list[Compass] = []
    if not any(spot.entry is not None for spot in marked):
        hud.hotspots.insert(0, Hotspot(hud.screen, CONFIRM))
        ways += [Compass.NORTH, Compass.SOUTH] * (len(listing.entries) > 1)
    elif any(entry.help or entry.facts or entry.adjustable for entry in listing.entries):
        hud.hotspots[:] = [
            spot._replace(explained=True) if isinstance(spot, Hotspot) and spot.keys is CONFIRM else spot
            for spot in hud.hotspots
        ]
    if not hud.hints.points:
        return
    needs_none = hud.transaction.seats[hud.seat].top_menu == NEW_KEY
    needs_none = needs_none or any(entry.adjustable for entry in listing.entries)
    if listing.takes and not (needs_none or any(spot.keys.direction or spot.keys.text for spot in marked)):
        ways += [Compass.WEST, Compass.EAST]
    hud.pin("top" if listing.layout == "choices" else "centre")
    if listing.cancel and not any(entry.choose is listing.cancel for entry in listing.entries):
        _draw_cross(hud, _place(0))
        mark_button(hud, _reach(0), CANCEL)
    for row, way in enumerate(ways, 1):
        draw_arrow_button(hud, _place(row), way)
        mark_button(hud, _reach(row), ARROW_KEYS[way])


def add_script_buttons(hud: Hud) -> None:
    """A pad of the arrows that a script asks about, with cancel in its middle."""
    asked = asked_keys(hud.transaction, hud.seat)
    hud.pin("bottom")
    for name, way in ARROWS.items():
        if name in asked:
            rect = _PAD_MIDDLE.moved(way.offset.x * _PAD_SIDE, way.offset.y * _PAD_SIDE)
            draw_arrow_button(hud, rect.widened(-2), way)
            mark_button(hud, rect, ARROW_KEYS[way])
    if "cancel" in asked:
        _draw_cross(hud, _PAD_MIDDLE.widened(-4))
        mark_button(hud, _PAD_MIDDLE, CANCEL)


def add_spare_buttons(hud: Hud) -> None:
    """Those that a script asks about, in the upper corners of that pad."""
    for button in asked_spare_buttons(hud.transaction, hud.seat):
        hud.pin("bottom")
        rect = _PAD_MIDDLE.moved(-_PAD_SIDE if button == "pageup" else _PAD_SIDE, -_PAD_SIDE)
        draw_key_cap(hud, rect.widened(-2))
        hud.text(SPARE_SIGNS[button], rect.x + _PAD_SIDE // 2, rect.y + 4, hud.skin.accent, align="middle")
        mark_button(hud, rect, Input(taps=(button,)))


def _place(row: int) -> Rect:
    return Rect(WIDTH - _SIDE, row * _STEP + 1, _SIDE, _SIDE)


def _reach(row: int) -> Rect:
    """A finger needs more room than the button takes."""
    return Rect(WIDTH - _REACH, row * _STEP - 5, _REACH, _STEP)


def _draw_cross(hud: Hud, rect: Rect) -> None:
    draw_key_cap(hud, rect)
    for step in range(3, rect.width - 3):
        hud.box(Rect(rect.x + step, rect.y + step, 1, 1), hud.skin.accent)
        hud.box(Rect(rect.right - 1 - step, rect.y + step, 1, 1), hud.skin.accent)
