"""The only way in which a handler changes the world."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from operator import attrgetter
from typing import Any, TypeVar

from engine.model.alterations import Alteration
from engine.model.altering import altered
from engine.model.frozen import FrozenMap
from engine.model.geometry import OrderedPair
from engine.model.limits import MAX_NUMBER
from engine.model.project import Project
from engine.state import random
from engine.state.census import census_of, keep_with
from engine.state.copying import changed
from engine.state.entities import TICKS_PER_SECOND, Berth, MapEntity, Party, entity_id, party_id
from engine.state.game import NO_MARKS, Fault, GameState, Input, Seat
from engine.state.notes import Note, Rolled
from engine.state.threads import Address
from engine.state.turns import Turn

E = TypeVar("E", bound=MapEntity)

_KEPT_FAULTS = 20
_TABLES = ("entities", "switches", "variables", "alterations", "berths", "autoruns", "random", "loaded_dice")
_OTHER = ("running_maps", "faults", "language", "language_chosen", "began", "ending", "favoured", "turn")
_party_facts = attrgetter("gold", "items", "members", "travel_power", "ride")


class Transaction:
    """A draft of the next state. It sees its own writes, and the state it began with never changes.

    `commit` gives the new state; a transaction that is dropped has changed nothing. `attempt` does the same
    for a part of one, which is how each handler of a tick succeeds or fails alone.
    """

    def __init__(self, project: Project, state: GameState, inputs: Iterable[Input] = ()) -> None:
        self.authored = project
        self.project = altered(project, state.alterations)
        self.facts_written = 0  # grows whenever something changes that a condition can ask about
        self.rolls = 0
        self.variables_read: set[str] = set()
        self.ran_undeclared = False  # a command or condition that does not say what it goes by
        self.watcher: Callable[[int, Note], bool] | None = None
        self._facts_seen = 0  # what it stood at when pages were last turned
        self.tick = state.tick
        self._base = state
        self._tables: dict[str, dict[Any, Any]] = {name: getattr(state, name) for name in _TABLES}
        self._tables["seats"] = dict(enumerate(state.seats))
        self._tables["inputs"] = {}
        self._tables["other"] = {name: getattr(state, name) for name in _OTHER}
        self._undo: list[tuple[str, Any, Any]] = []
        self._census = census_of(state.entities)
        for given in inputs:
            if given.seat not in self._tables["seats"]:
                raise ValueError(f"the game has no seat {given.seat}")
            given = given if state.playtest or given.marks is NO_MARKS else replace(given, marks=NO_MARKS)
            earlier = self._tables["inputs"].get(given.seat)
            self._tables["inputs"][given.seat] = _merged(earlier, given) if earlier else given

    def entity(self, key: str) -> MapEntity | None:
        return self._tables["entities"].get(key)

    def entities(self) -> list[MapEntity]:
        """Always in the order of their ids."""
        return self._listed(self._tables["entities"])

    def ready(self, or_behaving: Callable[[tuple[str, ...]], bool]) -> list[MapEntity]:
        """Those that are not resting, and those whose behaviours pass the test, in the order of their ids."""
        return self._listed(self._census.ready(self.tick, or_behaving))

    def unbidden(self) -> list[MapEntity]:
        """Those whose page starts by itself, in the order of their ids."""
        return self._listed(self._census.unbidden)

    def _listed(self, keys: Iterable[str]) -> list[MapEntity]:
        table = self._tables["entities"]
        return [table[key] for key in sorted(keys)]

    def entities_at(self, map_id: str, position: OrderedPair) -> list[MapEntity]:
        table = self._tables["entities"]
        return [table[key] for key in self._census.places.get((map_id, position), ())]

    def blocker_at(self, map_id: str, position: OrderedPair, mover: MapEntity) -> MapEntity | None:
        others = self.entities_at(map_id, position)
        return next((e for e in others if e.solid and not e.hidden and e.id != mover.id), None)

    def party(self, seat: int) -> Party:
        party: Party = self._tables["entities"][party_id(seat)]
        return party

    def parties(self) -> list[Party]:
        return [self.party(seat) for seat in self.seat_numbers()]

    def add(self, entity: MapEntity) -> None:
        if self.entity(entity.id):
            raise ValueError(f"there already is an entity “{entity.id}”")
        self._write("entities", entity.id, entity)
        self.doubt_pages()  # it needs a page

    def remove(self, entity: MapEntity) -> None:
        self._write("entities", entity.id, None)

    def retire(self, entity: MapEntity) -> None:
        """A placed entity stays on record until its map is left, so that it is not taken for a new one."""
        if entity.id == entity_id(entity.map_id, entity.placement or ""):
            self.change(entity, removed=True, hidden=True)
            self.doubt_pages()
        else:
            self.remove(entity)

    def change(self, entity: E, **changes: Any) -> E:
        """Changes apply to the entity as it is now, so a stale copy cannot undo earlier writes."""
        new: E = changed(self._tables["entities"][entity.id], **changes)
        self._write("entities", entity.id, new)
        return new

    def slide(self, entity: E, cell: OrderedPair) -> E:
        """One step's motion to a cell, with nothing checked."""
        arrival = self.tick + entity.step_ticks
        return self.change(
            entity,
            last_location=entity.current_location,
            current_location=cell,
            arrives_at=arrival,
            ready_at=arrival,
            steps_taken=entity.steps_taken + 1,
        )

    @property
    def pages_are_in_doubt(self) -> bool:
        return self._facts_seen != self.facts_written

    def doubt_pages(self) -> None:
        """Has every entity's pages asked again, though no fact has changed."""
        self._facts_seen = -1

    def trust_pages(self) -> None:
        self._facts_seen = self.facts_written

    def seat_numbers(self) -> range:
        return range(len(self._tables["seats"]))

    def seat(self, number: int) -> Seat:
        seat: Seat = self._tables["seats"][number]
        return seat

    def add_seat(self, seat: Seat, party: Party) -> None:
        self._write("seats", len(self._tables["seats"]), seat)
        self.add(party)

    def change_seat(self, number: int, **changes: Any) -> None:
        self._write("seats", number, changed(self.seat(number), **changes))

    def change_stage(self, seat: int, **changes: Any) -> None:
        self.change_seat(seat, stage=replace(self.seat(seat).stage, **changes))

    def play_sound(self, seat: int, sound_id: str | None) -> None:
        if sound_id:
            self.change_seat(seat, stage=self.seat(seat).stage.with_cue(sound_id, self.tick))

    def input(self, seat: int) -> Input:
        return self._tables["inputs"].get(seat) or Input(seat)

    def give_input(self, keys: Input) -> None:
        """In place of what its seat has pressed."""
        self._write("inputs", keys.seat, keys)

    def consume_input(self, seat: int) -> None:
        """The key that closes a dialogue must not also open the next one."""
        self._write("inputs", seat, None)

    def switch(self, switch_id: str) -> bool:
        return bool(self._tables["switches"].get(switch_id))

    def set_switch(self, switch_id: str, on: bool) -> None:
        self._write("switches", switch_id, True if on else None)

    def variable(self, variable_id: str) -> int:
        self.variables_read.add(variable_id)
        return self._variable(variable_id)

    def set_variable(self, variable_id: str, value: int) -> None:
        if (value := max(-MAX_NUMBER, min(MAX_NUMBER, value))) != self._variable(variable_id):
            self._write("variables", variable_id, value)

    def update_variable(self, variable_id: str, change: Callable[[int], int]) -> None:
        """Sets it from its own value. That does not count as reading it, since nothing else depends on it."""
        self.set_variable(variable_id, change(self._variable(variable_id)))

    def _variable(self, variable_id: str) -> int:
        value: int | None = self._tables["variables"].get(variable_id)
        if value is None and variable_id in self.project.variables:
            return self.project.variables[variable_id].start
        return value or 0

    def alteration(self, map_id: str, cell: OrderedPair) -> Alteration:
        return self._tables["alterations"].get(_cell_key(map_id, cell)) or Alteration(map=map_id, cell=cell)

    def alter(self, alteration: Alteration) -> None:
        """`project` shows it at once."""
        if alteration != self.alteration(alteration.map, alteration.cell):
            stated = alteration.level is not None or alteration.passability is not None
            self._write(
                "alterations", _cell_key(alteration.map, alteration.cell), alteration if stated else None
            )

    @property
    def berths(self) -> Mapping[str, Berth]:
        return self._tables["berths"]

    def set_berth(self, key: str, berth: Berth | None) -> None:
        self._write("berths", key, berth)

    @property
    def autoruns(self) -> Mapping[str, int]:
        return self._tables["autoruns"]

    def set_autoruns(self, owner: str, runs: int | None) -> None:
        self._write("autoruns", owner, runs)

    @property
    def language(self) -> str | None:
        language: str | None = self._tables["other"]["language"]
        return language

    @property
    def slots(self) -> tuple[str | None, ...]:
        return self._base.slots

    @property
    def slot_checksums(self) -> tuple[int, ...]:
        return self._base.slot_checksums

    def set_language(self, language_id: str | None) -> None:
        self._write("other", "language", language_id)

    def choose_language(self, language_id: str | None) -> None:
        """As the player's own choice, which a saved game's language does not replace."""
        self.set_language(language_id)
        self._write("other", "language_chosen", True)

    def start_play_time(self) -> None:
        """A new game begins now."""
        self._write("other", "began", self.tick)

    @property
    def turn(self) -> Turn | None:
        turn: Turn | None = self._tables["other"]["turn"]
        return turn

    def set_turn(self, turn: Turn | None) -> None:
        if (turn and turn.piece) != (self.turn and self.turn.piece):
            self.doubt_pages()  # they ask about the piece whose turn it is
        self._write("other", "turn", turn)

    def reach_ending(self, name: str) -> None:
        self._write("other", "ending", name)

    def roll(self, stream: str, below: int) -> int:
        """A number from 0 to `below` - 1. Streams are independent of each other."""
        position = self._tables["random"].get(stream)
        if position is None:
            position = random.first_position(self._base.seed, stream)
        number, position = random.draw(position, below)
        self._write("random", stream, position)
        self.rolls += 1
        return number

    def chance(self, seat: int, stream: str, below: int, telling: tuple[int, ...] | None = None) -> int:
        """A roll that the story may turn on. `telling` has one result of each kind, if not all differ."""
        if self._base.playtest and (loaded := self._tables["loaded_dice"].get(stream)):
            self.load_dice(stream, loaded[1:])
            self.rolls += 1
            return int(min(loaded[0], below - 1))
        self.tell(seat, Rolled(stream, range(below) if telling is None else telling))
        return self.roll(stream, below)

    @property
    def has_loaded_dice(self) -> bool:
        return bool(self._tables["loaded_dice"])

    def load_dice(self, stream: str, results: tuple[int, ...]) -> None:
        self._write("loaded_dice", stream, results or None)

    @property
    def favoured(self) -> bool:
        return self._base.playtest and self._tables["other"]["favoured"]

    def favour(self) -> None:
        self._write("other", "favoured", True)

    @property
    def running_maps(self) -> tuple[str, ...]:
        running: tuple[str, ...] = self._tables["other"]["running_maps"]
        return running

    def set_running_maps(self, map_ids: tuple[str, ...]) -> None:
        self._write("other", "running_maps", map_ids)

    def tell(self, seat: int, note: Note) -> bool:
        """Returns whether the watcher wants the tick halted, which only the interpreter heeds."""
        return bool(self.watcher and self.watcher(seat, note))

    def report(self, place: str, message: str, address: Address | None = None) -> None:
        """A fault that repeats at every tick is noted once a second."""
        faults = self._tables["other"]["faults"]
        if not any(
            (f.place, f.message) == (place, message) and f.tick + TICKS_PER_SECOND > self.tick for f in faults
        ):
            self._write(
                "other", "faults", (*faults, Fault(self.tick, place, message, address))[-_KEPT_FAULTS:]
            )

    def attempt(self, work: Callable[..., object], *arguments: object) -> Exception | None:
        """Call `work`. If it raises, none of its writes stay, and the exception is returned."""
        mark = len(self._undo)
        try:
            work(*arguments)
        except Exception as error:
            while len(self._undo) > mark:
                self._store(*self._undo.pop())
            self.doubt_pages()  # pages may have been turned within
            return error
        return None

    def commit(self, ticks: int = 0) -> GameState:
        """The state with all writes, `ticks` later. Tables that were not written are shared with the old."""
        for name in _TABLES:
            if type(self._tables[name]) is dict:
                self._tables[name] = FrozenMap(self._tables[name])
        tables: dict[str, Any] = {name: self._tables[name] for name in _TABLES}
        keep_with(tables["entities"], self._census)
        return GameState(
            tick=self.tick + ticks,
            seed=self._base.seed,
            playtest=self._base.playtest,
            known_reframings=self._base.known_reframings,
            slots=self._base.slots,
            slot_checksums=self._base.slot_checksums,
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
            if name == "entities":
                self._census = self._census.copy()
        if name == "entities":
            self._census.note(table.get(key), value)
        if name in ("switches", "variables"):
            self.facts_written += table.get(key) != value
        elif type(value) is Party and key in table:
            self.facts_written += _party_facts(value) != _party_facts(table[key])
        if value is None and name != "other":
            table.pop(key, None)
        else:
            table[key] = value
        if name == "alterations":
            self._tables[name] = frozen = FrozenMap(table)
            self.project = altered(self.authored, frozen)


def _cell_key(map_id: str, cell: OrderedPair) -> str:
    return f"{map_id}/{cell.x},{cell.y}"


def _merged(earlier: Input, later: Input) -> Input:
    return Input(
        later.seat,
        later.direction or earlier.direction,
        later.action or earlier.action,
        later.cancel or earlier.cancel,
        later.run or earlier.run,
        earlier.text + later.text,
        earlier.marks if later.marks == NO_MARKS else later.marks,
    )
