"""Stands in for the player of a cutscene: reads the dialogue, answers questions and passes over battles."""

from collections.abc import Mapping
from dataclasses import replace

from engine.rules.events.addresses import address_of
from engine.rules.events.awaited_keys import awaited_keys
from engine.state.entities import TICKS_PER_SECOND
from engine.state.game import GameState, Input, Seat
from engine.state.screens import END_SCREENS, Prompt
from engine.state.threads import Address

READING_TICKS = TICKS_PER_SECOND  # for which a page or a question stays, once it is typed out

Branches = Mapping[Address, str]  # for commands with several blocks, the key of the one to follow


def is_game_over(state: GameState) -> bool:
    return state.seats[0].first_menu in END_SCREENS


class ScriptedPlayer:
    """A question gets the answer in `branches`, or else the first. Asked again, it gets the next one."""

    def __init__(self, branches: Branches) -> None:
        self._branches = branches
        self._read_for = 0
        self._times_asked: dict[Address | None, int] = {}

    def act(self, state: GameState) -> tuple[GameState, Input]:
        """The state to step, and the keys. It is another state if a screen was closed or a cursor moved."""
        seat = state.seats[0]
        if seat.battle:
            return _closed(state, self._branch(seat) or "won"), Input()
        awaited = awaited_keys(seat)
        if not (awaited or seat.menus or (seat.prompt and _is_being_read(seat.prompt))):
            return state, Input()
        self._read_for += 1
        if self._read_for <= READING_TICKS:
            return state, Input()
        self._read_for = 0
        if not seat.menus:
            return state, awaited or Input(action=True)
        menu = seat.menus[-1]
        if menu.on_cancel is not None and self._branch(seat) == str(menu.on_cancel):
            return state, Input(cancel=True)
        if menu.name.endswith("choices"):
            pointed = replace(menu, cursor=self._option(seat))
            return _with_seat(state, replace(seat, menus=(pointed,))), Input(action=True)
        return _closed(state, menu.words[0] if menu.name == "name" else None), Input()

    def _branch(self, seat: Seat) -> str | None:
        address = _asker(seat)
        return self._branches.get(address) if address else None

    def _option(self, seat: Seat) -> int:
        offered = [str(number) for number in seat.menus[-1].numbers]
        wanted, asker = self._branch(seat), _asker(seat)
        first = offered.index(wanted) if wanted in offered else 0
        times = self._times_asked.get(asker, 0)
        self._times_asked[asker] = times + 1
        return (first + times) % len(offered)


def _is_being_read(prompt: Prompt) -> bool:
    return prompt.waits_for_a_key or (prompt.page_complete and bool(prompt.menus_due))


def _asker(seat: Seat) -> Address | None:
    return next((address_of(thread, -1) for thread in seat.all_threads if thread.asking), None)


def _with_seat(state: GameState, seat: Seat) -> GameState:
    return replace(state, seats=(seat, *state.seats[1:]))


def _closed(state: GameState, answer: str | None) -> GameState:
    return _with_seat(state, replace(state.seats[0], battle=None, menus=(), prompt=None, answer=answer))
