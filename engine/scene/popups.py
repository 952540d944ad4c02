"""Finds room for the small windows that come and go over the map, such as the timer and notices."""

from functools import lru_cache

from engine.model.geometry import OrderedPair
from engine.scene.draw import Rect
from engine.scene.hud import Hud

MARGIN = 4  # from the screen's edge
MENU_BUTTON_ROOM = 18  # what a mouse's button takes of the top right corner
_GAP = 2
_PARTY = OrderedPair(32, 40)  # what stays clear in the middle, where the party usually stands
_SIDEWAYS_IS_BETTER = 4  # times


def hud_room(hud: Hud) -> OrderedPair:
    """The size of the screen below any panel, in pixels of the layout."""
    return OrderedPair(hud.units(hud.screen.width), hud.units(hud.screen.bottom - hud.ceiling))


def in_window(hud: Hud, area: Rect) -> Rect:
    """In window pixels, for an area within `hud_room`."""
    return Rect(*map(hud.pixels, area)).moved(hud.screen.x, hud.ceiling)


def has_menu_button(hud: Hud) -> bool:
    """Whether the player's device needs one in the top right corner."""
    return hud.hints.points and not hud.hints.has_own_buttons


def pin_popup(hud: Hud, wanted: Rect) -> Rect:
    """Pins the layout to `hud_room`, and gives the nearest place in it that is clear of `hud.taken`.

    On a screen that has none, that is the wanted place.
    """
    room = hud_room(hud)
    hud.pin(OrderedPair(hud.screen.x, hud.ceiling))
    taken = [Rect(*map(hud.units, rect.moved(-hud.screen.x, -hud.ceiling))) for rect in hud.taken]
    if has_menu_button(hud):
        taken.append(Rect(room.x - MENU_BUTTON_ROOM, 0, MENU_BUTTON_ROOM, MENU_BUTTON_ROOM))
    if not any(map(wanted.clipped, taken)):
        return wanted
    party = Rect((room.x - _PARTY.x) // 2, (room.y - _PARTY.y) // 2, *_PARTY)
    return _nearest_clear(wanted, (*taken, party), room)


@lru_cache(32)
def _nearest_clear(wanted: Rect, taken: tuple[Rect, ...], room: OrderedPair) -> Rect:
    """Such a place is level with the wanted one, or touches something that is taken."""
    tops = {wanted.y}
    for other in taken:
        tops |= {other.bottom + _GAP, other.y - _GAP - wanted.height}
    screen, places = Rect(0, 0, *room), []
    for top in tops:
        beside = [other for other in taken if other.y < top + wanted.height and top < other.bottom]
        lefts = {wanted.x}
        for other in beside:
            lefts |= {other.right + _GAP, other.x - _GAP - wanted.width}
        for left in lefts:
            place = wanted._replace(x=left, y=top)
            if place.clipped(screen) == place and not any(map(place.clipped, beside)):
                places.append((abs(left - wanted.x) + abs(top - wanted.y) * _SIDEWAYS_IS_BETTER, place))
    return min(places)[1] if places else wanted
