"""A game state, cut down to what matters, and a whole state made from that again."""

from collections.abc import Container, Hashable, Mapping
from dataclasses import replace
from typing import NamedTuple

from editor.analysis.prover.bounds import Bounds
from editor.analysis.prover.footprints import Fact
from editor.analysis.prover.relevance import Relevance
from engine.commands.conditions import AnyOf
from engine.model.actors import Intelligence
from engine.model.alterations import Alteration
from engine.model.frozen import FrozenMap, Record, rebuilt
from engine.model.geometry import Compass, OrderedPair
from engine.model.project import Project
from engine.model.scripts import Trigger
from engine.rules.entities.population import add_missing, parties_alone, settle
from engine.rules.events.pages import placement_of
from engine.rules.events.triggers import STALLED
from engine.state.belongings import add_items, set_members
from engine.state.entities import MapEntity, ParkedVehicle, Ride, entity_id
from engine.state.game import GameState
from engine.state.members import joined
from engine.state.policy import Assumptions
from engine.state.threads import GONE, own_switch
from engine.state.transaction import Transaction

Facts = FrozenMap[Fact, Hashable]  # only those that differ from a new game's


class ChangedEntity(NamedTuple):
    """An entity that a script has changed, until its map is left."""

    id: str
    placement: str
    cell: OrderedPair
    hidden: bool
    removed: bool
    control: Intelligence | None
    own_switches: str  # the letters that are on, if it was spawned


class Whereabouts(NamedTuple):
    map_id: str
    cell: OrderedPair
    on_foot: int  # travel power
    ride: Ride | None = None
    parked: tuple[tuple[str, ParkedVehicle], ...] = ()
    changed_entities: tuple[ChangedEntity, ...] = ()
    hidden: bool = False  # and so in nobody's way
    stalled: tuple[str, ...] = ()  # scripts that have failed, and do not start by themselves again

    @property
    def placed(self) -> tuple[tuple[str, OrderedPair], ...]:
        """The placements that may stand elsewhere on this map than they were put."""
        moored = (
            (parking.placement, parking.cell) for _, parking in self.parked if parking.map_id == self.map_id
        )
        return (*moored, *((changed.placement, changed.cell) for changed in self.changed_entities))


def cell_fact(map_id: str, cell: OrderedPair) -> Fact:
    return Fact("cell", f"{map_id} {cell.x} {cell.y}")


def _cell_of(fact: Fact) -> tuple[str, OrderedPair]:
    map_id, x, y = fact.key.split()
    return map_id, OrderedPair(int(x), int(y))


def pruned(relevance: Relevance) -> Project:
    """What does not matter neither starts by itself nor by a step, and enemies drop none of it."""
    project = relevance.project

    def silenced(record: Record) -> Record:
        is_page = getattr(record, "trigger", Trigger.ACTION) is not Trigger.ACTION
        return record.swap(script=()) if is_page else record

    for game_map in project.maps.values():
        parts = {
            name: tuple(
                t if t.id in relevance.holders else rebuilt(t, silenced) for t in getattr(game_map, name)
            )
            for name in ("actors", "events")
        }
        project = project.put(game_map.swap(**parts))
    idle = (event for key, event in project.events.items() if key not in relevance.holders)
    enemies = (
        enemy.swap(drops=tuple(drop for drop in enemy.drops if relevance.has(Fact("item", drop.item))))
        for enemy in project.enemies.values()
    )
    return project.put(*(event.swap(condition=AnyOf()) for event in idle), *enemies)


class Situations:
    def __init__(self, relevance: Relevance, bounds: Bounds) -> None:
        self.project, self._relevance, self._bounds = pruned(relevance), relevance, bounds
        self.new_game = replace(parties_alone(self.project), playtest=True, policy=Assumptions())
        self._at_first = Transaction(self.project, self.new_game)

    def value(self, game: Transaction, fact: Fact) -> Hashable:
        party, key = game.party(0), fact.key
        match fact.about:
            case "switch":
                return int(game.switch(key))
            case "variable":
                return self._bounds.clamped(key, game.variable(key))
            case "item":
                return party.items.get(key, 0) + sum(key in member.equipment for member in party.members)
            case "member":
                return int(any(member.id == key for member in party.members))
        return game.alteration(*_cell_of(fact))

    def at_first(self, fact: Fact) -> Hashable:
        return self.value(self._at_first, fact)

    def whereabouts(self, state: GameState) -> Whereabouts:
        party = state.party()
        parked = tuple(
            (key, replace(parking, facing=Compass.SOUTH)) for key, parking in sorted(state.parked.items())
        )
        changed_entities = (
            self._changed_entity(state, entity) for _, entity in sorted(state.entities.items())
        )
        on_foot = party.ride.walking_power if party.ride else party.travel_power
        stalled = tuple(sorted(key for key, runs in state.autoruns.items() if runs >= STALLED))
        here = party.map_id, party.current_location
        return Whereabouts(
            *here, on_foot, party.ride, parked, tuple(filter(None, changed_entities)), party.hidden, stalled
        )

    def _changed_entity(self, state: GameState, entity: MapEntity) -> ChangedEntity | None:
        placement = (
            placement_of(self.project, entity) if entity.placement in self._relevance.holders else None
        )
        if placement is None or own_switch(entity.id, GONE) in state.switches:
            return None
        parking, spawned = (
            state.parked.get(entity.id),
            entity.id != entity_id(entity.home or "", placement.id),
        )
        usual = entity.page is None or entity.control == placement.pages[entity.page].control
        moved = entity.current_location != (parking.cell if parking else placement.position)
        if not (moved or spawned or entity.hidden or entity.removed or not usual):
            return None
        letters = "".join(
            letter for letter in "ABCD" * spawned if own_switch(entity.id, letter) in state.switches
        )
        control = None if usual else entity.control
        return ChangedEntity(
            entity.id, placement.id, entity.current_location, entity.hidden, entity.removed, control, letters
        )

    def game(
        self,
        where: Whereabouts,
        facts: Mapping[Fact, Hashable],
        entered: bool = True,
        within: Container[OrderedPair] | None = None,
    ) -> GameState:
        """In full health, with gold enough.

        Entities that stand elsewhere than `within` are left out if nothing could call on them.
        """
        game = Transaction(self.project, self.new_game)
        vehicle = self.project.vehicles[where.ride.vehicle] if where.ride else None
        game.change(
            game.party(0),
            map_id=where.map_id,
            current_location=where.cell,
            last_location=where.cell,
            ride=where.ride,
            hidden=where.hidden,
            travel_power=vehicle.travel_power if vehicle else where.on_foot,
            gold=max(self._bounds.gold, game.party(0).gold),
        )
        game.seats.change(0, entered=where.map_id if entered else None)
        # Someone who has joined may wear an item, whose count is then as it is stated, or as at first.
        worn = (
            Fact("item", key)
            for fact in facts
            if fact.about == "member" and fact.key in self.project.characters
            for key in self.project.characters[fact.key].equipment
        )
        facts = {**{fact: self.at_first(fact) for fact in worn}, **facts}
        for fact in sorted(facts, key=lambda fact: fact.about != "member"):
            self._make_true(game, fact, facts[fact])
        for key in where.stalled:
            game.autoruns.put(key, STALLED)
        for key, parking in where.parked:
            game.parked.put(key, parking)
        if within is not None:
            wanted = self._relevance.on_call.union(changed.placement for changed in where.changed_entities)
            actors = self.project.maps[where.map_id].actors
            add_missing(game, where.map_id, [a for a in actors if a.position in within or a.id in wanted])
            game.globals.running_maps = (where.map_id,)
            game.activity.invalidate_pages()
        settle(game)
        for changed in where.changed_entities:
            self._restore_changed(game, where.map_id, changed)
        settle(game)
        return game.commit()

    def _make_true(self, game: Transaction, fact: Fact, value: Hashable) -> None:
        members, key = game.party(0).members, fact.key
        if isinstance(value, Alteration):
            game.alter(value)
            return
        assert isinstance(value, int)
        if fact.about == "switch":
            game.set_switch(key, bool(value))
        elif fact.about == "variable":
            game.set_variable(key, value)
        elif fact.about == "item":
            set_members(
                game, 0, (m.swap(equipment=tuple(i for i in m.equipment if i != key)) for m in members)
            )
            add_items(game, 0, key, value - game.party(0).items.get(key, 0))
        elif key in self.project.characters:
            joining = [joined(self.project, self.project.characters[key])] * value
            set_members(game, 0, (*(member for member in members if member.id != key), *joining))

    def _restore_changed(self, game: Transaction, map_id: str, changed: ChangedEntity) -> None:
        found = self.project.find_placement(changed.placement)
        if found and changed.id != entity_id(found[0].id, changed.placement):
            for letter in changed.own_switches:
                game.set_switch(own_switch(changed.id, letter), True)
            if not game.entity(changed.id):  # a vehicle that was left here is back already
                game.add(MapEntity.without_page(changed.id, found[0].id, found[1], map_id, changed.cell))
            settle(game)
        if entity := game.entity(changed.id):
            cell, control = changed.cell, changed.control or entity.control
            game.change(
                entity, current_location=cell, last_location=cell, hidden=changed.hidden, control=control
            )
            if changed.removed:
                game.population.retire(entity)
