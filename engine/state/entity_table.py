"""A transaction's entities, with an index that finds them without looking at each."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from operator import attrgetter

from engine.model.frozen import FrozenMap
from engine.model.geometry import OrderedPair
from engine.model.scripts import AUTOMATIC
from engine.state.copying import changed
from engine.state.entities import MapEntity, Party, entity_id
from engine.state.game import GameState
from engine.state.slices import Activity, DraftTable, UndoLog

_party_facts = attrgetter("gold", "items", "members", "travel_power", "ride")


@dataclass(slots=True)
class _Index:
    """It is kept on a frozen table, and so handed from tick to tick."""

    places: dict[tuple[str, OrderedPair], tuple[str, ...]] = field(default_factory=dict)  # ids in order
    ready_at: dict[tuple[str, ...], dict[str, int]] = field(default_factory=dict)  # by behaviours, then by id
    automatic: set[str] = field(default_factory=set)

    def copy(self) -> "_Index":
        ready_at = {behaviours: ticks.copy() for behaviours, ticks in self.ready_at.items()}
        return _Index(self.places.copy(), ready_at, self.automatic.copy())

    def note(self, old: MapEntity | None, new: MapEntity | None) -> None:
        if old and not (new and new.behaviours is old.behaviours and new.trigger is old.trigger):
            del self.ready_at[old.behaviours][old.id]
            self.automatic.discard(old.id)
        if new:
            self.ready_at.setdefault(new.behaviours, {})[new.id] = new.ready_at
            if new.trigger in AUTOMATIC:
                self.automatic.add(new.id)
        if not (old and new and old.current_location is new.current_location and old.map_id is new.map_id):
            self._move(old, new)

    def _move(self, old: MapEntity | None, new: MapEntity | None) -> None:
        if old:
            place = old.map_id, old.current_location
            if others := tuple(key for key in self.places.pop(place) if key != old.id):
                self.places[place] = others
        if new:
            place = new.map_id, new.current_location
            self.places[place] = tuple(sorted((*self.places.get(place, ()), new.id)))


def _index_of(entities: FrozenMap[str, MapEntity]) -> _Index:
    index: _Index | None = vars(entities).get("index")
    if index is None:
        index = _Index()
        for entity in entities.values():
            index.note(None, entity)
        vars(entities)["index"] = index
    return index


def drop_index(entities: FrozenMap[str, MapEntity]) -> None:
    """Saves memory in a table that is only kept. It is indexed afresh if it is played from again."""
    vars(entities).pop("index", None)


class EntityTable(DraftTable[str, MapEntity]):
    """Whatever lists entities does so in the order of their ids."""

    def __init__(self, state: GameState, undo: UndoLog, activity: Activity) -> None:
        self.rows, self._undo, self._activity = state.entities, undo, activity
        self._tick, self._index = state.tick, _index_of(state.entities)

    def listed(self, keys: Collection[str]) -> list[MapEntity]:
        """Those with these ids, which must all exist."""
        return list(map(self.rows.__getitem__, sorted(keys))) if keys else []

    def ready(self, or_behaving: Callable[[tuple[str, ...]], bool]) -> list[MapEntity]:
        """Those that are not resting, and those whose behaviours pass the test."""
        keys, tick = list[str](), self._tick
        for behaviours, ticks in self._index.ready_at.items():
            keys += ticks if or_behaving(behaviours) else [key for key, at in ticks.items() if at <= tick]
        return self.listed(keys)

    def automatic(self) -> list[MapEntity]:
        """Those whose page starts by itself."""
        return self.listed(self._index.automatic)

    def at(self, map_id: str, cell: OrderedPair) -> list[MapEntity]:
        """Also those that are hidden or away."""
        keys = self._index.places.get((map_id, cell))
        return list(map(self.rows.__getitem__, keys)) if keys else []

    def blocker_at(self, map_id: str, cell: OrderedPair, mover: MapEntity) -> MapEntity | None:
        """The first there that is an obstacle, other than the mover."""
        for other in self.at(map_id, cell):
            if other.is_obstacle and other.id != mover.id:
                return other
        return None

    def slide(self, entity: MapEntity, cell: OrderedPair) -> None:
        """One step's motion to a cell, with nothing checked."""
        arrival = self._tick + entity.step_ticks
        moved = changed(
            self.rows[entity.id],
            last_location=entity.current_location,
            current_location=cell,
            arrives_at=arrival,
            ready_at=arrival,
            steps_taken=entity.steps_taken + 1,
        )
        self.put(entity.id, moved)

    def place(self, entity: MapEntity, cell: OrderedPair, **changes: object) -> MapEntity:
        """Puts it on a cell at once, with any other changes. Returns it as it then is."""
        placed = changed(self.rows[entity.id], current_location=cell, last_location=cell, **changes)
        self.put(entity.id, placed)
        return placed

    def retire(self, entity: MapEntity) -> None:
        """A placed entity stays on record until its map is left, so that it is not taken for a new one."""
        if entity.id == entity_id(entity.map_id, entity.placement or ""):
            self.put(entity.id, changed(self.rows[entity.id], removed=True, hidden=True))
            self._activity.invalidate_pages()
        else:
            self.put(entity.id, None)

    def frozen(self) -> FrozenMap[str, MapEntity]:
        if type(self.rows) is not FrozenMap:
            self.rows = FrozenMap(self.rows)
        vars(self.rows)["index"] = self._index
        return self.rows

    def _store(self, key: str, value: MapEntity | None) -> None:
        if type(self.rows) is not dict:
            self.rows, self._index = dict(self.rows), self._index.copy()
        old = self.rows.get(key)
        self._index.note(old, value)
        if old and type(value) is Party and _party_facts(value) != _party_facts(old):
            self._activity.facts_written += 1
        if value is None:
            self.rows.pop(key, None)
        else:
            self.rows[key] = value
