"""Turns key presses, which come at any time, into one input a tick."""

from collections import deque
from dataclasses import replace

from engine.model.geometry import Compass
from engine.model.project import Project
from engine.rules.entities.movement import no_diagonals, rules_of
from engine.rules.menus.asking import TYPED_INTO
from engine.rules.modes import mode_of
from engine.state.bindings import HeldButton
from engine.state.game import GameState, Input
from engine.state.policy import PlaytestMarks

Button = Compass | HeldButton

_MOST_WAITING = 32
_CHORD_TICKS = 4  # two arrows that go down within this time make a diagonal
_CHORDS = {frozenset(way.parts): way for way in Compass if way.diagonal}


def takes_text(state: GameState, seat: int) -> bool:
    """Whether a name or a number is asked for, so that letters are typed and steer nothing."""
    return state.seats[seat].top_menu in TYPED_INTO


def takes_diagonals(project: Project, state: GameState, seat: int) -> bool:
    """Whether two arrows make one step just now."""
    allowed = rules_of(project).diagonal_allowed is not no_diagonals
    return allowed and mode_of(state).takes_diagonals(project) and not state.seats[seat].occupied


class Keypad:
    """Presses come out in their order, so that “turn, then talk” works however quickly it is typed."""

    def __init__(self) -> None:
        self.running = False
        self.through_walls = False  # which only a playtest honours
        self._held: list[Compass] = []
        self._presses: deque[Input] = deque(maxlen=_MOST_WAITING)
        self._last: Compass | None = None
        self._unpaired: Compass | None = None  # an arrow that waits for a second one
        self._unpaired_for, self._diagonals = 0, False

    def press(self, button: Button) -> None:
        """A direction or "run" is held until it is released."""
        if isinstance(button, Compass):
            self._press_direction(button)
        elif button == "run":
            self.running = True
        elif button == "action" or button == "cancel":
            self._tap(Input(action=button == "action", cancel=button == "cancel"))
        else:
            self._tap(Input(taps=(button,)))

    def type(self, text: str) -> None:
        """For a name or a number that is asked for; "\\b" rubs out."""
        self._tap(Input(text=text))

    def _press_direction(self, direction: Compass) -> None:
        first, self._unpaired = self._unpaired, None
        if first in self._held and (chord := _CHORDS.get(frozenset((first, direction)))):
            self.release(first)
            direction = chord
        elif first:
            self._presses.append(Input(direction=first))
        self._held = [*(held for held in self._held if held is not direction), direction]
        if self._diagonals and not direction.diagonal:
            self._unpaired, self._unpaired_for = direction, 0
        else:
            self._presses.append(Input(direction=direction))

    def release(self, button: Button) -> None:
        """Either arrow of a diagonal ends it, or letting go would cost a straight step."""
        self._held = [held for held in self._held if button not in (held, *held.parts)]
        if button == "run":
            self.running = False

    def _stop_pairing(self) -> None:
        if self._unpaired:
            self._presses.append(Input(direction=self._unpaired))
            self._unpaired = None

    def _tap(self, keys: Input) -> None:
        self._stop_pairing()
        self._presses.append(keys)

    def release_all(self) -> None:
        self._held.clear()
        self.forget_presses()
        self.running = self.through_walls = False

    def forget_presses(self) -> None:
        self._presses.clear()
        self._unpaired = None

    def keys_for(self, project: Project, state: GameState, seat: int) -> Input:
        """This tick's input, for the seat that is shown. A tap in mid-step would be lost, so it waits."""
        listening = state.seats[seat].occupied or state.party(seat).ready_at <= state.tick
        return self.sample(listening, takes_diagonals(project, state, seat))

    def sample(self, listening: bool, diagonals: bool = False) -> Input:
        """A press waits until the game is `listening`. Meanwhile only the newest of each kind is kept."""
        self._diagonals, self._unpaired_for = diagonals, self._unpaired_for + 1
        if self._unpaired_for > _CHORD_TICKS:
            self._stop_pairing()
        keys = Input(direction=self._held[-1] if self._held and not self._unpaired else None)
        if not listening:
            newest = {bool(press.direction): press for press in self._presses}
            kept = (press for press in self._presses if press is newest[bool(press.direction)])
            self._presses = deque(kept, _MOST_WAITING)
            keys = keys if not any(press.direction for press in self._presses) else Input()
        elif self._presses and self._presses[0].direction and self._presses[0].direction is self._last:
            keys = Input()  # a menu tells two presses of one key only by the gap between them
        elif self._presses:
            press = self._presses.popleft()
            still_held = keys.direction if keys.direction is self._last else None
            keys = replace(press, direction=press.direction or still_held)
        self._last = keys.direction
        if keys.direction and (self.running or self.through_walls):
            return replace(keys, run=self.running, marks=PlaytestMarks(through_walls=self.through_walls))
        return keys
