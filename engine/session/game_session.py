"""One seat's game. The primary moves it on and hands out each tick's inputs, so all seats stay alike."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Generic, TypeVar

from engine.model.project import Project
from engine.rules import loop, modes
from engine.rules.entities.population import is_seated
from engine.session.links import MemoryHub
from engine.session.player_options import PlayerOptions
from engine.session.runs import PlainRun, Run
from engine.session.snapshots import Snapshot
from engine.state.entities import TICKS_PER_SECOND
from engine.state.game import GameState, Input
from engine.state.policy import NO_MARKS
from engine.state.shared import Link, Shared, Wire

T = TypeVar("T")
_NO_KEYS = Input()
_MOST_WAITING, _MOST_TYPED = 32, 64
_SNAPSHOT_EVERY = 10 * TICKS_PER_SECOND  # so that a seat which has strayed, for whatever reason, is put right
Move = tuple[Input, ...] | Snapshot


def keys_channel(seat: int) -> str:
    return f"keys/{seat}"


class _Stream(Shared, Generic[T]):
    """Values from the one seat that holds its token. Every holder is handed each."""

    def __init__(
        self, link: Link, channel: str, writer: int, kind: object, first: T, handle: Callable[[T], None]
    ) -> None:
        self._value, self._kind, self._handle = first, kind, handle
        self._sent: deque[T] = deque()
        super().__init__(link, channel, token=writer)

    def exchange(self, wire: Wire) -> None:
        self._value = wire("value", self._value, self._kind)

    def was_updated(self) -> None:
        self._handle(self._sent.popleft() if self.has_token else self._value)

    def send(self, value: T) -> None:
        self._value = value
        self._sent.append(value)
        self.update()


class GameSession:
    """With no link, it is shared with itself alone. `on_tick` tells a screen that `state` is new."""

    def __init__(self, run: Run, link: Link | None = None) -> None:
        link = link or MemoryHub().links[0]
        self.run, self.seat = run, link.index
        self.present = set(range(link.seats))  # on the primary: whose players are there
        self.options = PlayerOptions()  # a front end puts in those that it keeps
        self.on_quit: Callable[[], object] = lambda: None
        self.on_tick: Callable[[], None] = lambda: None
        self._shared: tuple[Project, GameState] = run.project, run.state  # as the others have them
        self._last_keys, self._ticks_shared = _NO_KEYS, 0
        self._waiting = [deque[Input](maxlen=_MOST_WAITING) for _ in range(link.seats)]
        self._held: dict[int, Input] = {}
        self._keys = [
            _Stream(link, keys_channel(seat), seat, Input, _NO_KEYS, partial(self._gather, seat))
            for seat in range(link.seats)
        ]
        self._moves = _Stream[Move](link, "moves", 0, Move, (), self._follow)

    @property
    def project(self) -> Project:
        return self.run.project

    @property
    def state(self) -> GameState:
        return self.run.state

    @property
    def index(self) -> int:
        """The seat to show. While the host is at a moment before this one came, that is the host's."""
        state = self.state
        own = self.seat if self.seat < len(state.seats) else 0
        return modes.mode_of(state).seat_shown(state, own)

    @property
    def has_autosaved(self) -> bool:
        """A moment ago, on this computer."""
        return isinstance(self.run, PlainRun) and self.run.has_autosaved

    def tick(self, keys: Input = _NO_KEYS) -> None:
        """Call this at every tick with the seat's keys. On the primary it also moves the game on."""
        keys = self.options.added_to(keys, self.state, self.seat)
        if keys != self._last_keys or keys.has_presses:
            self._last_keys = keys
            self._keys[self.seat].send(keys)
        if self._moves.primary:
            self._advance()

    def let_go(self, seat: int) -> None:
        """Its player has left."""
        self.present.discard(seat)
        self._waiting[seat].clear()
        self._held.pop(seat, None)

    def share(self) -> None:
        """Tell the others of a change that was no tick, such as an edit or a seek."""
        project, state = self._shared
        if project is not self.project or state is not self.state:
            self._send(Snapshot.of(self.project, self.state, project) if len(self.present) > 1 else None)

    def _send(self, move: Move | None) -> None:
        self._shared = self.project, self.state
        if move is not None:
            self._moves.send(move)

    def _gather(self, seat: int, keys: Input) -> None:
        """Whatever a seat sends counts as its own, and only the first seat's marks count."""
        if self._moves.primary:
            marks = NO_MARKS if seat else keys.marks
            self._waiting[seat].append(replace(keys, seat=seat, text=keys.text[:_MOST_TYPED], marks=marks))

    def _inputs(self) -> tuple[Input, ...]:
        """One a tick from each seat, so presses that arrive together are not lost. Held keys stay held."""
        inputs = dict(self._held)
        for seat, waiting in enumerate(self._waiting):
            if waiting:
                inputs[seat] = keys = waiting.popleft()
                self._held[seat] = keys.without_presses()
        seats = len(self.state.seats)
        return tuple(keys for seat, keys in sorted(inputs.items()) if seat < seats and keys != Input(seat))

    def _advance(self) -> None:
        if not is_seated(self.state, self.present):
            self.run.seat(self.present)
        alike = self._shared[1] is self.state
        quitting = self.run.advance(self._inputs())
        self._ticks_shared += 1
        plain = alike and self._shared[0] is self.project and self._ticks_shared % _SNAPSHOT_EVERY
        if plain and self.run.stepped_by is not None:
            self._send(self.run.stepped_by if len(self.present) > 1 else None)
        else:
            self.share()
        self.options.follow(self.state, self.seat)
        self.on_tick()
        if self.seat in quitting:
            self.on_quit()

    def _follow(self, move: Move) -> None:
        if not self._moves.primary:
            if isinstance(move, Snapshot):
                self.run.project, self.run.state = move.applied_to(self.project)
            else:
                self.run.state = loop.step(self.project, self.state, move)
            self.options.follow(self.state, self.seat)
            self.on_tick()
