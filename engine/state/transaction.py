"""The only way in which a handler changes the world."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TypeVar

from engine.model.frozen import FrozenMap
from engine.model.geometry import OrderedPair
from engine.model.project import Project
from engine.state import random
from engine.state.entities import TICKS_PER_SECOND, MapEntity, Party, party_id
from engine.state.game import Fault, GameState, Input, Seat

E = TypeVar("E", bound=MapEntity)

_KEPT_FAULTS = 20
_TABLES = ("entities", "switches", "random")


class Transaction:
    """A draft of the next state. It sees its own writes, and the state it began with never changes.

    `commit` gives the new state; a transaction that is dropped has changed nothing. `attempt` does the same
    for a part of one, which is how each handler of a tick succeeds or fails alone.
    """

    def __init__(self, project: Project, state: GameState, inputs: Iterable[Input] = ()) -> None:
        self.project = project
        self.tick = state.tick
        self._base = state
        self._tables: dict[str, dict[Any, Any]] = {name: getattr(state, name) for name in _TABLES}
        self._tables["seats"] = dict(enumerate(state.seats))
        self._tables["inputs"] = {}
        self._tables["other"] = {"running_maps": state.running_maps, "faults": state.faults}
        self._undo: list[tuple[str, Any, Any]] = []
        self._by_cell: dict[tuple[str, OrderedPair], list[str]] | None = None
        for given in inputs:
            if given.seat not in self._tables["seats"]:
                raise ValueError(f"the game has no seat {given.seat}")
            earlier = self.input(given.seat)
            merged = Input(given.seat, given.direction or earlier.direction, given.action or earlier.action)
            self._tables["inputs"][given.seat] = merged

    def entity(self, entity_id: str) -> MapEntity | None:
        return self._tables["entities"].get(entity_id)

    def entities(self) -> list[MapEntity]:
        """Always in the order of their ids."""
        table = self._tables["entities"]
        return [table[key] for key in sorted(table)]

    def entities_at(self, map_id: str, position: OrderedPair) -> list[MapEntity]:
        table = self._tables["entities"]
        if self._by_cell is None:
            self._by_cell = {}
            for entity in table.values():
                self._by_cell.setdefault((entity.map_id, entity.current_location), []).append(entity.id)
        return [table[key] for key in sorted(self._by_cell.get((map_id, position), ()))]

    def party(self, seat: int) -> Party:
        party: Party = self._tables["entities"][party_id(seat)]
        return party

    def parties(self) -> list[Party]:
        return [self.party(seat) for seat in self.seat_numbers()]

    def add(self, entity: MapEntity) -> None:
        if self.entity(entity.id):
            raise ValueError(f"there already is an entity “{entity.id}”")
        self._write("entities", entity.id, entity)

    def remove(self, entity: MapEntity) -> None:
        self._write("entities", entity.id, None)

    def change(self, entity: E, **changes: Any) -> E:
        """Changes apply to the entity as it is now, so a stale copy cannot undo earlier writes."""
        changed: E = replace(self._tables["entities"][entity.id], **changes)
        self._write("entities", entity.id, changed)
        return changed

    def seat_numbers(self) -> range:
        return range(len(self._tables["seats"]))

    def seat(self, number: int) -> Seat:
        seat: Seat = self._tables["seats"][number]
        return seat

    def change_seat(self, number: int, **changes: Any) -> None:
        self._write("seats", number, replace(self.seat(number), **changes))

    def input(self, seat: int) -> Input:
        return self._tables["inputs"].get(seat) or Input(seat)

    def consume_input(self, seat: int) -> None:
        """The key that closes a dialogue must not also open the next one."""
        self._write("inputs", seat, None)

    def switch(self, switch_id: str) -> bool:
        return bool(self._tables["switches"].get(switch_id))

    def set_switch(self, switch_id: str, on: bool) -> None:
        self._write("switches", switch_id, True if on else None)

    def roll(self, stream: str, below: int) -> int:
        """A number from 0 to `below` - 1. Streams are independent of each other."""
        position = self._tables["random"].get(stream)
        if position is None:
            position = random.first_position(self._base.seed, stream)
        number, position = random.draw(position, below)
        self._write("random", stream, position)
        return number

    @property
    def running_maps(self) -> tuple[str, ...]:
        running: tuple[str, ...] = self._tables["other"]["running_maps"]
        return running

    def set_running_maps(self, map_ids: tuple[str, ...]) -> None:
        self._write("other", "running_maps", map_ids)

    def report(self, place: str, message: str) -> None:
        """A fault that repeats at every tick is noted once a second."""
        faults = self._tables["other"]["faults"]
        if not any(
            (f.place, f.message) == (place, message) and f.tick + TICKS_PER_SECOND > self.tick for f in faults
        ):
            self._write("other", "faults", (*faults, Fault(self.tick, place, message))[-_KEPT_FAULTS:])

    def attempt(self, work: Callable[..., object], *arguments: object) -> Exception | None:
        """Call `work`. If it raises, none of its writes stay, and the exception is returned."""
        mark = len(self._undo)
        try:
            work(*arguments)
        except Exception as error:
            while len(self._undo) > mark:
                self._store(*self._undo.pop())
            return error
        return None

    def commit(self, ticks: int = 0) -> GameState:
        """The state with all writes, `ticks` later. Tables that were not written are shared with the old."""
        tables: dict[str, Any] = {name: self._tables[name] for name in _TABLES}
        tables |= {name: FrozenMap(table) for name, table in tables.items() if type(table) is dict}
        return GameState(
            tick=self.tick + ticks,
            seed=self._base.seed,
            seats=tuple(self._tables["seats"].values()),
            **tables,
            **self._tables["other"],
        )

    def _write(self, table: str, key: Any, value: Any) -> None:
        self._undo.append((table, key, self._tables[table].get(key)))
        self._store(table, key, value)

    def _store(self, name: str, key: Any, value: Any) -> None:
        """None removes the entry."""
        table = self._tables[name]
        if isinstance(table, FrozenMap):
            table = self._tables[name] = dict(table)
        if name == "entities" and self._by_cell is not None:
            if old := table.get(key):
                self._by_cell[old.map_id, old.current_location].remove(key)
            if value:
                self._by_cell.setdefault((value.map_id, value.current_location), []).append(key)
        if value is None:
            table.pop(key, None)
        else:
            table[key] = value
