"""Turns what a mouse or a finger does to the game's picture into inputs."""

from collections import deque
from dataclasses import dataclass, replace

from engine.model.geometry import OrderedPair
from engine.model.project import Project
from engine.scene.draw import DrawList, Hotspot, Rect, ScrollArea
from engine.scene.hotspots import CANCEL, CONFIRM
from engine.scene.hud import hud_scale
from engine.scene.pointed_cells import pointed_cell
from engine.state.game import GameState, Input, Seat
from engine.state.pointer import PointedCell, PointedEntry

_MOST_WAITING = 32
_SLOP = 5  # pixels of the layout by which a tap may slip without becoming a drag
_HELD_AFTER, _REPEAT_EVERY = 20, 5  # ticks
_WHEEL_ROWS = {"wheel_up": -1, "wheel_down": 1}


@dataclass
class _Press:
    """From the button going down until it comes up."""

    start: OrderedPair
    touch: bool
    spot: Hotspot | None = None
    scrolls: ScrollArea | None = None
    was_on_cursor: bool = False
    goal: PointedCell | None = None  # the last that was sent, while it steers the party
    map_id: str = ""
    dragged: bool = False
    ticks: int = 0


class GamePointer:
    """A menu takes a click when the button comes up, so that a list can be dragged. All else acts at once."""

    def __init__(self) -> None:
        self.pixel = OrderedPair(-1, -1)
        self._window, self.shown = OrderedPair(1, 1), DrawList(Rect(0, 0, 1, 1), [])
        self._events: deque[tuple[str, OrderedPair, bool]] = deque(maxlen=_MOST_WAITING)
        self._press: _Press | None = None
        self._at = self.pixel  # as of the event that was handled last
        self._rests = False

    @property
    def holds_action(self) -> bool:
        """Whether it is down on no button, which to a script is the action key being held."""
        return self._press is not None and self._press.spot is None

    def show(self, window: OrderedPair, shown: DrawList) -> None:
        """Call it with each picture, since the player points at what they see."""
        self._window, self.shown = window, shown

    def tell(self, event: str, pixel: OrderedPair, touch: bool = False) -> None:
        """ "move", "press", "release", "abandon", "back" for the right button, "wheel_up" or "wheel_down"."""
        if event == "move" and pixel == self.pixel:
            return
        if event == "move" and self._events and self._events[-1][0] == "move":
            self._events.pop()
        self.pixel = pixel
        self._events.append((event, pixel, touch))

    def forget(self) -> None:
        """All that is under way."""
        self._events.clear()
        self._press = None

    def sample(self, project: Project, state: GameState, seat: int) -> Input | None:
        """What it does in this tick, for the seat that is shown."""
        if self._rests:  # a menu tells two presses of one arrow only by the gap between them
            self._rests = False
            return None
        keys = None
        while self._events and keys is None:
            event, self._at, touch = self._events.popleft()
            keys = self._handle(event, touch, project, state, seat)
        if self._press and keys is None:
            keys = self._while_held(self._press, project, state, seat)
        self._rests = bool(keys and keys.direction and state.seats[seat].occupied)
        return keys

    def _handle(self, event: str, touch: bool, project: Project, state: GameState, seat: int) -> Input | None:
        own, press = state.seats[seat], self._press
        if event == "press":
            self._press = _Press(self._at, touch, self.hotspot_at(self._at), self._scroll_area())
            return self._pressed(self._press, project, state, seat)
        if event == "move":
            return self._dragged(press, own) if press else self._hovered(own)
        if event in _WHEEL_ROWS:
            return self._wheeled(_WHEEL_ROWS[event], own)
        self._press = None
        if event == "back":
            return CANCEL
        return self._released(press) if press and event == "release" else None

    def hotspot_at(self, pixel: OrderedPair) -> Hotspot | None:
        """The foremost, in the last picture."""
        spots = (each for each in reversed(self.shown.hotspots) if isinstance(each, Hotspot))
        return next((spot for spot in spots if spot.rect.holds(pixel)), None)

    def _scroll_area(self, anywhere: bool = False) -> ScrollArea | None:
        areas = (each for each in reversed(self.shown.hotspots) if isinstance(each, ScrollArea))
        return next((area for area in areas if anywhere or area.rect.holds(self._at)), None)

    def _hovered(self, seat: Seat) -> Input | None:
        spot = self.hotspot_at(self._at)
        if spot is None or spot.entry is None or not (spot.hovers and seat.menus):
            return None
        if spot.entry == seat.menus[-1].cursor:
            return None
        return Input(entry=PointedEntry(spot.entry, spot.first_shown))

    def _pressed(self, press: _Press, project: Project, state: GameState, seat: int) -> Input | None:
        own, spot = state.seats[seat], press.spot
        if spot:
            press.was_on_cursor = bool(own.menus) and own.menus[-1].cursor == spot.entry
            return _keys_of(spot) if spot.keys.direction else self._hovered(own)
        if own.menus:
            return None
        if own.busy:
            return CONFIRM
        if not self.shown.screen.holds(self._at):
            return None
        press.goal = pointed_cell(project, state, self._window, self._at, seat)
        press.map_id = state.party(seat).map_id
        return Input(goal=press.goal)

    def _dragged(self, press: _Press, seat: Seat) -> Input | None:
        slipped = max(abs(self._at.x - press.start.x), abs(self._at.y - press.start.y))
        if (press.scrolls or press.goal) and slipped > _SLOP * hud_scale(self.shown.screen):
            press.dragged = True
        if not (press.dragged and press.scrolls and seat.menus):
            return None
        rows = round((press.start.y - self._at.y) / press.scrolls.row_height)
        return _scrolled(press.scrolls, press.scrolls.shown.start + rows, seat)

    def _released(self, press: _Press) -> Input | None:
        spot, now = press.spot, self.hotspot_at(self._at)
        if spot is None or now is None or press.dragged or spot.keys.direction:
            return None
        if (spot.entry, spot.keys) != (now.entry, now.keys):
            return None
        if press.touch and spot.explained and not press.was_on_cursor:
            return None
        return _keys_of(spot)

    def _wheeled(self, rows: int, seat: Seat) -> Input | None:
        """A list that is all in sight has its cursor moved instead."""
        if not seat.menus:
            return None
        menu = seat.menus[-1]
        if area := self._scroll_area(anywhere=True):
            return _scrolled(
                area, (area.shown.start if menu.first_shown is None else menu.first_shown) + rows, seat
            )
        return Input(entry=PointedEntry(max(0, menu.cursor) + rows))

    def _while_held(self, press: _Press, project: Project, state: GameState, seat: int) -> Input | None:
        """An arrow repeats, and the party keeps walking to whatever comes under the pointer."""
        press.ticks += 1
        is_held = press.ticks >= _HELD_AFTER
        if spot := press.spot:
            if spot.keys.direction and not state.seats[seat].occupied:  # a script's arrow stays down
                return spot.keys if spot == self.hotspot_at(self._at) else None
            repeats = spot.keys.direction and is_held and press.ticks % _REPEAT_EVERY == 0
            return (
                _keys_of(spot)
                if repeats and not press.dragged and spot == self.hotspot_at(self._at)
                else None
            )
        if state.seats[seat].occupied or state.party(seat).map_id != press.map_id:
            press.goal = None
        if press.goal is None or not (is_held or press.dragged):
            return None
        goal = pointed_cell(project, state, self._window, self._at, seat, dragged=True)
        if goal.cell == press.goal.cell or (press.goal.entity and not press.dragged):
            return None
        press.goal = goal
        return Input(goal=goal)


def _keys_of(spot: Hotspot) -> Input:
    if spot.entry is None:
        return spot.keys
    return replace(spot.keys, entry=PointedEntry(spot.entry, spot.first_shown))


def _scrolled(area: ScrollArea, first: int, seat: Seat) -> Input | None:
    """The cursor is taken along, so that it stays in sight."""
    rows, menu = len(area.shown), seat.menus[-1]
    first = max(0, min(first, area.total - rows))
    if first == menu.first_shown:
        return None
    return Input(entry=PointedEntry(max(first, min(menu.cursor, first + rows - 1)), first))
