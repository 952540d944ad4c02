"""The only way in which a handler changes the world."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeVar

from engine.model import altering, limits
from engine.model.alterations import Alteration
from engine.model.geometry import OrderedPair
from engine.model.project import Project
from engine.state.copying import changed, with_fields
from engine.state.entities import TICKS_PER_SECOND, MapEntity, Party, party_id
from engine.state.entity_table import EntityTable
from engine.state.game import Fault, GameState, Input
from engine.state.notes import Note, Rolled
from engine.state.slices import Activity, Dice, DraftTable, Globals, Inputs, Seats, UndoLog
from engine.state.threads import Address

E = TypeVar("E", bound=MapEntity)

_KEPT_FAULTS = 20
_FIRST_PARTY = party_id(0)


class Transaction:
    """A draft of the next state. It sees its own writes, and the state it began with never changes.

    `commit` gives the new state; a transaction that is dropped has changed nothing. `attempt` does the same
    for a part of one, which is how each handler of a tick succeeds or fails alone.
    """

    def __init__(self, project: Project, state: GameState, inputs: Iterable[Input] = ()) -> None:
        self.authored = project
        self.project = altering.altered(project, state.alterations)
        self.tick = state.tick
        self.watcher: Callable[[int, Note], bool] | None = None
        self.activity = Activity()
        self._base = state
        self._undo = undo = UndoLog()

        self.globals = Globals(state, undo)
        self.seats = Seats(state, undo)
        self.inputs = Inputs(state, inputs, undo)
        self.population = EntityTable(state, undo, self.activity)
        self.dice = Dice(state, undo, self.activity)
        self.parked = DraftTable(state.parked, undo)
        self.autoruns = DraftTable(state.autoruns, undo)
        self._switches = DraftTable(state.switches, undo)
        self._variables = DraftTable(state.variables, undo)
        self._alterations = DraftTable(state.alterations, undo)

    def entity(self, key: str) -> MapEntity | None:
        """As it is now. None if it is gone, or its map is not running."""
        return self.population.rows.get(key)

    def entities(self) -> list[MapEntity]:
        """Always in the order of their ids."""
        return self.population.listed(self.population.rows)

    def entities_at(self, map_id: str, position: OrderedPair) -> list[MapEntity]:
        """In the order of their ids, hidden ones too."""
        return self.population.at(map_id, position)

    def party(self, seat: int) -> Party:
        """Every seat has one."""
        return self.population.rows[party_id(seat)]  # type: ignore[return-value]

    def parties(self) -> list[Party]:
        """By seat."""
        rows = self.population.rows
        if len(self.seats) == 1:  # it is asked several times a tick
            return [rows[_FIRST_PARTY]]  # type: ignore[list-item]
        return list(map(rows.__getitem__, _party_ids(len(self.seats))))  # type: ignore[arg-type]

    def add(self, entity: MapEntity) -> None:
        """Raises ValueError if its id is taken."""
        if self.entity(entity.id):
            raise ValueError(f"there already is an entity “{entity.id}”")
        self.population.put(entity.id, entity)
        self.activity.invalidate_pages()  # it needs a page

    def remove(self, entity: MapEntity) -> None:
        """One that was placed on its map is back when that is next entered."""
        self.population.put(entity.id, None)

    def change(self, entity: E, **changes: Any) -> E:
        """Changes apply to the entity as it is now, so a stale copy cannot undo earlier writes."""
        new = changed(self.population.rows[entity.id], **changes)
        self.population.put(entity.id, new)
        return new  # type: ignore[return-value]

    def switch(self, switch_id: str) -> bool:
        """One that was never set is off."""
        return bool(self._switches.rows.get(switch_id))

    def set_switch(self, switch_id: str, on: bool) -> None:
        """Pages that ask about it follow before the tick ends."""
        self.activity.facts_written += self.switch(switch_id) != bool(on)
        self._switches.put(switch_id, bool(on) or None)

    def variable(self, variable_id: str, noted: bool = True) -> int:
        """It counts as read unless nothing but its own next value depends on it, which is not `noted`."""
        if noted:
            self.activity.variables_read.add(variable_id)
        value = self._variables.rows.get(variable_id)
        if value is None and variable_id in self.project.variables:
            return self.project.variables[variable_id].start
        return value or 0

    def set_variable(self, variable_id: str, value: int) -> None:
        """A value past the limit of numbers becomes that limit."""
        value = max(-limits.MAX_NUMBER, min(limits.MAX_NUMBER, value))
        if value != self.variable(variable_id, noted=False):
            self.activity.facts_written += 1
            self._variables.put(variable_id, value)

    def alteration(self, map_id: str, cell: OrderedPair) -> Alteration:
        """What scripts have changed of a cell, which may be nothing."""
        return self._alterations.rows.get(_cell_key(map_id, cell)) or Alteration(map=map_id, cell=cell)

    def alterations(self) -> list[Alteration]:
        """Of all maps, in no meaningful order."""
        return list(self._alterations.rows.values())

    def alter(self, alteration: Alteration) -> None:
        """`project` shows it at once."""
        key, stated = _cell_key(alteration.map, alteration.cell), None if alteration.is_empty else alteration
        if alteration.tileset:
            key = f"{alteration.map}/@{alteration.tileset}"
        if stated != self._alterations.rows.get(key):
            self._alterations.put(key, stated)
            self.project = altering.altered(self.authored, self._alterations.frozen())

    def roll(self, stream: str, below: int) -> int:
        """A number from 0 to `below` - 1. Streams are independent of each other."""
        if self._base.playtest and self.dice.loaded.rows.get(stream):
            return self.dice.take_loaded(stream, below)
        return self.dice.roll(stream, below)

    def chance(self, seat: int, stream: str, below: int, telling: tuple[int, ...] | None = None) -> int:
        """A roll that the story may turn on. `telling` has one result of each kind, if not all differ."""
        if self._base.playtest and self.dice.loaded.rows.get(stream):
            return self.dice.take_loaded(stream, below)
        self.tell(seat, Rolled(stream, range(below) if telling is None else telling))
        return self.dice.roll(stream, below)

    def tell(self, seat: int, note: Note) -> bool:
        """Returns whether the watcher wants the tick halted, which only the interpreter heeds."""
        return bool(self.watcher and self.watcher(seat, note))

    def report(self, place: str, message: str, address: Address | None = None) -> None:
        """Adds a fault. One that repeats at every tick is noted once a second."""
        faults = self.globals.faults
        recent = ((f.place, f.message) for f in faults if f.tick + TICKS_PER_SECOND > self.tick)
        if (place, message) not in recent:
            self.globals.faults = (*faults, Fault(self.tick, place, message, address))[-_KEPT_FAULTS:]

    def attempt(self, work: Callable[..., object], *arguments: object) -> Exception | None:
        """Call `work`. If it raises, none of its writes stay, and the exception is returned."""
        undo, project = self._undo, self.project
        mark = len(undo)
        undo.attempts += 1
        try:
            work(*arguments)
        except Exception as error:
            while len(undo) > mark:
                undo.pop()()
            self.project = project
            self.activity.invalidate_pages()  # pages may have changed within
            return error
        finally:
            undo.attempts -= 1
            if not undo.attempts:
                undo.clear()  # it refers to the slices, which would then wait for the cycle collector
        return None

    def commit(self, ticks: int = 0) -> GameState:
        """The state with all writes, `ticks` later. Tables that were not written are shared with the old."""
        fields = dict(
            vars(self.globals),
            tick=self.tick + ticks,
            seats=tuple(self.seats),
            entities=self.population.frozen(),
            switches=self._switches.frozen(),
            variables=self._variables.frozen(),
            alterations=self._alterations.frozen(),
            parked=self.parked.frozen(),
            autoruns=self.autoruns.frozen(),
            random=self.dice.positions.frozen(),
            loaded_dice=self.dice.loaded.frozen(),
        )
        return with_fields(GameState, fields)


@cache
def _party_ids(seats: int) -> tuple[str, ...]:
    return tuple(map(party_id, range(seats)))


def _cell_key(map_id: str, cell: OrderedPair) -> str:
    return f"{map_id}/{cell.x},{cell.y}"
