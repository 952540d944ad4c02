"""Gathers what the player does with any device into one input a tick. Every front end uses it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.model.geometry import Compass, OrderedPair
from engine.player.keypad import Button, Keypad, takes_diagonals, takes_text
from engine.player.pointer import GamePointer
from engine.rules.menus.key_binding import NEW_KEY
from engine.session.game_session import GameSession
from engine.state.bindings import (
    PAD_BUTTONS,
    SPARE_BUTTONS,
    Bindings,
    HeldButton,
    buttons_by_key,
    keys_of,
    with_print,
)
from engine.state.hints import ControlHints, Device

BUTTONS: dict[str, Button] = {  # by their names in `engine.state.bindings`
    **{"up": Compass.NORTH, "down": Compass.SOUTH, "left": Compass.WEST, "right": Compass.EAST},
    **{"action": "action", "cancel": "cancel", "run": "run", "pageup": "pageup", "pagedown": "pagedown"},
}
_NUMBER_PAD = {f"Num{5 + way.offset.x - 3 * way.offset.y}": way for way in Compass}
_BY_OFFSET = {way.offset: way for way in Compass}
_HOLDABLE: tuple[HeldButton, ...] = ("action", "cancel", "run", *SPARE_BUTTONS)
_DEAD_ZONE = 0.4
# What is printed on the buttons, by their numbers.
_PAD_PRINTS = {
    "xbox": ("A", "B", "X", "Y", "LB", "RB", "LT", "RT"),
    "playstation": ("Cross", "Circle", "Square", "Triangle", "L1", "R1", "L2", "R2"),
    "nintendo": ("B", "A", "Y", "X", "L", "R", "ZL", "ZR"),
}


class GamepadState(NamedTuple):
    down: Sequence[int]  # by their numbers in the browsers' standard layout
    x: float  # of the left stick, from -1 to 1
    y: float
    make: str = "xbox"  # or "playstation" or "nintendo"


class Controls:
    """A button is down while any key, finger or gamepad holds it."""

    def __init__(self) -> None:
        self.keypad, self.pointer = Keypad(), GamePointer()
        self.device: Device = "keyboard"  # the one that was used last
        self.has_own_buttons = False  # see `ControlHints`
        # What the game wanted after its last tick:
        self.typing = self.diagonals = self.binding = False
        self._held: dict[str, set[Button]] = {}
        self._bindings: Bindings = {}
        self._buttons = buttons_by_key({})
        self._prints: Mapping[str, str] = {}
        self._prints_are_new = False
        self._pad_keys: set[str] = set()
        self._make = "xbox"

    def tick(self, session: GameSession) -> None:
        """Moves the session on by one tick, with all that has been pressed since the last."""
        project, state, seat = session.project, session.state, session.index
        keys = self.keypad.keys_for(project, state, seat)
        if pointed := self.pointer.sample(project, state, seat):
            keys = keys.merged(pointed)
        if self._held or self.pointer.holds_action:
            keys = replace(keys, held=tuple(filter(self._is_held, _HOLDABLE)))
        if session.seat < len(state.seats) and (hints := self.hints()) != state.seats[session.seat].hints:
            keys = replace(keys, hints=hints)
        session.tick(keys)
        self.follow(session)

    def follow(self, session: GameSession) -> None:
        """Takes note of what the game wants now."""
        project, state, seat = session.project, session.state, session.index
        self.typing, self.diagonals = takes_text(state, seat), takes_diagonals(project, state, seat)
        self.binding = state.seats[seat].top_menu == NEW_KEY
        if not self._prints_are_new:
            self._prints = session.options.value.key_prints
        elif not self.binding:  # sent any sooner, these options would take the place of the new key's
            self._prints_are_new = False
            session.options.change(key_prints=self._prints)
        if session.options.value.keys is not self._bindings:
            self._bindings = session.options.value.keys
            self._buttons = buttons_by_key(self._bindings)

    def hints(self) -> ControlHints:
        """For the device that was used last, with the keys as they are bound."""
        if self.device == "gamepad":
            prints = _PAD_PRINTS.get(self._make, _PAD_PRINTS["xbox"])
            keys = (keys_of(self._bindings, button)[0] for button in PAD_BUTTONS.values())
            ok, back, run, up, down = (prints[int(key.removeprefix("Pad"))] for key in keys)
            return ControlHints("gamepad", ok, back, run, pageup=up, pagedown=down)
        if not self._bindings:
            return ControlHints(self.device, has_own_buttons=self.has_own_buttons)
        ways = ("up", "left", "down", "right")
        move = " ".join(self._print(way, "") for way in ways) if self._bindings.keys() & ways else ""
        back = self._print("cancel", "Esc") if "cancel" in self._bindings else "Esc"
        ok, run = self._print("action", "Enter"), self._print("run", "–")
        spare = self._print("pageup", "–"), self._print("pagedown", "–")
        return ControlHints(self.device, ok, back, run, move, self.has_own_buttons, *spare)

    def button_of(self, key: str) -> Button | None:
        """What a key does, by its name in `engine.state.bindings`."""
        return BUTTONS.get(self._buttons.get(key, "")) or _NUMBER_PAD.get(key)

    def key(self, key: str, down: bool, repeated: bool = False, printed: str = "") -> bool:
        """Returns whether the game has a use for it. `printed` is what it would type."""
        button = self.button_of(key)
        if down and not repeated and (prints := with_print(self._prints, key, printed)) is not self._prints:
            self._prints, self._prints_are_new = prints, True
        if down and self.binding and key:
            if not repeated:
                self._bind(key)
            return True
        if down and button and not repeated:
            self.device = "keyboard"
        if not repeated:
            self.hold(key, [button] if down else [])
        return button is not None

    def pads(self, pads: Sequence[GamepadState]) -> None:
        """Call it at each frame with all that are connected."""
        if not (pads or self._pad_keys or "sticks" in self._held):
            return
        keys, ways = set[str](), []
        for pad in pads:
            leaning = self.leaning(pad.x, pad.y)
            is_new = {f"Pad{number}" for number in pad.down} - self._pad_keys
            if is_new or set(leaning) - self._held.get("sticks", set()):
                self.device, self._make = "gamepad", pad.make
            keys.update(f"Pad{number}" for number in pad.down)
            ways += leaning
        for key in sorted(self._pad_keys - keys):
            self.hold(key, [])
        for key in sorted(keys - self._pad_keys):
            if self.binding:
                self._bind(key)
            else:
                self.hold(key, [self.button_of(key)])
        self._pad_keys = keys
        self.hold("sticks", ways)

    def point(self, event: str, pixel: OrderedPair, touch: bool = False) -> None:
        """One of the events of `GamePointer.tell`, at a pixel of the window that the game is composed for."""
        if event == "press" or (event == "move" and pixel != self.pointer.pixel):
            self.device = "touch" if touch else "mouse"
        self.pointer.tell(event, pixel, touch)

    def leaning(self, x: float, y: float) -> list[Compass]:
        """The direction, if any, of a stick that is at x and y, each from -1 to 1."""
        most = max(abs(x), abs(y))
        if most < _DEAD_ZONE:
            return []
        if not self.diagonals:
            x, y = (x, 0) if abs(x) > abs(y) else (0, y)
        return [_BY_OFFSET[OrderedPair(round(x / most), round(y / most))]]

    def hold(self, holder: str, buttons: Iterable[Button | None]) -> None:
        """These are all that the key, finger or stick of that name holds now."""
        wanted, before = set(filter(None, buttons)), self._held.pop(holder, set())
        if wanted:
            self._held[holder] = wanted
        for button in before.difference(*self._held.values()):
            self.keypad.release(button)
        for button in sorted(wanted - before):
            self.keypad.press(button)

    def forget_presses(self) -> None:
        """Those that the game has not yet been given."""
        self.keypad.forget_presses()
        self.pointer.forget()

    def let_go(self) -> None:
        """Of everything, as when the window loses the keys."""
        self._held.clear()
        self.keypad.release_all()
        self.pointer.forget()

    def _bind(self, key: str) -> None:
        self.binding = False
        self.keypad.type(key)

    def _print(self, button: str, otherwise: str) -> str:
        key = next(iter(keys_of(self._bindings, button)), otherwise)
        return self._prints.get(key, key)

    def _is_held(self, button: Button) -> bool:
        by_the_pointer = button == "action" and self.pointer.holds_action
        return by_the_pointer or any(button in held for held in self._held.values())
