"""The parts of a state that a transaction drafts, each with the writes that it allows."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, partial
from typing import Generic, TypeVar

from engine.model.frozen import FrozenMap
from engine.model.media import PLAIN_MIX, Mix
from engine.state import random
from engine.state.board_game import Turn
from engine.state.copying import changed
from engine.state.game import Fault, GameState, Input, Seat
from engine.state.policy import NO_MARKS, Policy
from engine.state.scenery import SceneryChanges
from engine.state.slots import Slot
from engine.state.timer import Timer

K = TypeVar("K")
V = TypeVar("V")

_set = object.__setattr__


class UndoLog(list[Callable[[], object]]):
    """How to take back each write, oldest first. Writes are noted only while `attempts` are under way."""

    attempts = 0


class DraftTable(Generic[K, V]):
    """A draft of one of the state's tables, copied at its first write. `rows` is for reading only."""

    def __init__(self, rows: FrozenMap[K, V], undo: UndoLog) -> None:
        self.rows: dict[K, V] = rows
        self._undo = undo

    def put(self, key: K, value: V | None) -> None:
        """None removes the row."""
        if self._undo.attempts:
            self._undo.append(partial(self._store, key, self.rows.get(key)))
        self._store(key, value)

    def frozen(self) -> FrozenMap[K, V]:
        """The rows as they are now. It is the same object until the next write."""
        if type(self.rows) is not FrozenMap:
            self.rows = FrozenMap(self.rows)
        return self.rows

    def _store(self, key: K, value: V | None) -> None:
        if type(self.rows) is not dict:
            self.rows = dict(self.rows)
        if value is None:
            self.rows.pop(key, None)
        else:
            self.rows[key] = value


class Activity:
    """What has been read and written so far. It is no part of the state, and is never undone."""

    key_waits_ended: tuple[tuple[int, str], ...] = ()  # the seats and owners of scripts that a key let go on

    def __init__(self) -> None:
        self.facts_written = 0  # grows whenever something changes that a condition can ask about
        self.rolls = 0
        self.polls = 0  # readings of what changes by itself, such as a position
        self.live_polls = 0  # those among them that can change while the party stands and no script runs
        self.waits = 0  # those among them of keys or a running timer, for which any wait is in order
        self.variables_read: set[str] = set()
        self.ran_undeclared = False  # a command or condition that does not say what it goes by
        self.pages_updated_at = 0  # what `facts_written` stood at then

    def invalidate_pages(self) -> None:
        """Has every entity's pages asked again, though no fact has changed."""
        self.pages_updated_at = -1


class Globals:
    """The fields of `GameState` that are single values. They are written by assignment."""

    running_maps: tuple[str, ...]
    faults: tuple[Fault, ...]
    language: str | None
    language_chosen: bool
    began: int
    ending: str | None
    texts: FrozenMap[str, str]
    timer: Timer | None
    turned_off: tuple[str, ...]
    policy: Policy
    turn: Turn | None
    scenery: SceneryChanges
    slots: tuple[Slot, ...]
    exchanges_files: bool
    times_saved: int

    __slots__ = ("__dict__", "_undo")
    _undo: UndoLog

    def __init__(self, state: GameState, undo: UndoLog) -> None:
        _set(self, "_undo", undo)
        _set(self, "__dict__", vars(state))  # shared with the state, so a write makes a new one

    def __setattr__(self, name: str, value: object) -> None:
        fields = vars(self)
        if name not in fields:
            raise AttributeError(f"a game has no {name}")
        if self._undo.attempts:
            self._undo.append(partial(_set, self, "__dict__", fields))
        _set(self, "__dict__", fields | {name: value})


class Seats(list[Seat]):
    """By number. They are read as a list, and written only through the methods below."""

    def __init__(self, state: GameState, undo: UndoLog) -> None:
        self += state.seats
        self.before = state.seats  # as the transaction found them
        self._tick, self._undo = state.tick, undo

    def add(self, seat: Seat) -> None:
        """Its party has to be added too."""
        if self._undo.attempts:
            self._undo.append(self.pop)
        self.append(seat)

    def change(self, number: int, **changes: object) -> None:
        """Sets fields of that seat."""
        if self._undo.attempts:
            self._undo.append(partial(self.__setitem__, number, self[number]))
        self[number] = changed(self[number], **changes)

    def change_stage(self, number: int, **changes: object) -> None:
        """Sets fields of what that seat sees and hears over the map."""
        self.change(number, stage=changed(self[number].stage, **changes))

    def play_sound(self, number: int, sound_id: str | None, mix: Mix = PLAIN_MIX) -> None:
        """For that seat alone. None plays nothing."""
        if sound_id:
            self.change(number, stage=self[number].stage.with_cue(sound_id, self._tick, mix))


_no_keys = cache(Input)


class Inputs(DraftTable[int, Input]):
    """This tick's keys, by seat."""

    def __init__(self, state: GameState, given: Iterable[Input], undo: UndoLog) -> None:
        self.rows, self._undo = {}, undo
        for keys in given:
            if not 0 <= keys.seat < len(state.seats):
                raise ValueError(f"the game has no seat {keys.seat}")
            if not state.playtest and keys.marks is not NO_MARKS:
                keys = replace(keys, marks=NO_MARKS)
            earlier = self.rows.get(keys.seat)
            self.rows[keys.seat] = earlier.merged(keys) if earlier else keys

    def __getitem__(self, seat: int) -> Input:
        return self.rows.get(seat) or _no_keys(seat)

    def consume(self, seat: int) -> None:
        """The key that closes a dialogue must not also open the next one."""
        self.put(seat, None)


class Dice:
    """Random streams, each independent of the others, and the results that a playtest has set for them."""

    def __init__(self, state: GameState, undo: UndoLog, activity: Activity) -> None:
        self.positions = DraftTable(state.random, undo)
        self.loaded = DraftTable(state.loaded_dice, undo)
        self._seed, self._activity = state.seed, activity

    def roll(self, stream: str, below: int) -> int:
        """A number from 0 to `below` - 1."""
        position = self.positions.rows.get(stream)
        if position is None:
            position = random.first_position(self._seed, stream)
        number, position = random.draw(position, below)
        self.positions.put(stream, position)
        self._activity.rolls += 1
        return number

    def take_loaded(self, stream: str, below: int) -> int:
        """The next result that was set for the stream, which must have one."""
        first, *later = self.loaded.rows[stream]
        self.loaded.put(stream, tuple(later) or None)
        self._activity.rolls += 1
        return min(first, below - 1)
