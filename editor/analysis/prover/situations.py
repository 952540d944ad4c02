"""A game state, cut down to what matters, and a whole state made from that again."""

from collections.abc import Container, Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Protocol

from editor.analysis.debugging.supposing import StateValue, suppose
from editor.analysis.formula_mistakes import text_variables_of
from editor.analysis.prover.bounds import Bounds
from editor.analysis.prover.footprints import Fact
from editor.analysis.prover.party_facts import OF_THE_PARTY, most_points, party_value, restore_party
from editor.analysis.prover.relevance import Relevance
from engine.commands.conditions import AnyOf
from engine.model.actors import Intelligence, Placement
from engine.model.alterations import Alteration
from engine.model.frozen import FrozenMap, Record, rebuilt
from engine.model.geometry import ORIGIN, Compass, OrderedPair
from engine.model.ids import Named
from engine.model.project import Project
from engine.model.scripts import Trigger
from engine.rules.entities.population import add_missing, parties_alone, settle
from engine.rules.events import pages, triggers
from engine.state.entities import MapEntity, ParkedVehicle, Ride, entity_id, step_ticks
from engine.state.game import GameState, Seat
from engine.state.policy import Assumptions
from engine.state.threads import GONE, own_switch
from engine.state.timer import Timer
from engine.state.transaction import Transaction

_FIRST_TICK = 1 << 32  # so that a state can be turned back to an earlier tick
_PLENTY = 2 * _FIRST_TICK
Facts = FrozenMap[Fact, Hashable]  # only those that differ from a new game's


class Bearing(NamedTuple):
    """What a route may have changed of an entity, and a later one goes by."""

    through: bool
    step_ticks: int
    direction_fix: bool
    facing: Compass


class ChangedEntity(NamedTuple):
    """An entity that a script has changed, until its map is left."""

    id: str
    placement: str
    cell: OrderedPair
    hidden: bool
    removed: bool
    control: Intelligence | None
    own_switches: str  # the letters that are on, if it was spawned
    bearing: Bearing | None = None


@dataclass(frozen=True)
class PausedScript:
    """One that has opened a shop or the party menu, in which the player can stay as long as they like."""

    place: Hashable  # the same for all that go on alike
    name: str = field(compare=False)
    state: GameState = field(compare=False)  # in which it was first met

    @property
    def seat(self) -> Seat:
        return self.state.seats[0]


def paused_script(state: GameState, goes_by_the_cell: bool) -> PausedScript:
    """Of a state in which a script's menu is open."""
    seat, party = state.seats[0], state.party()
    asking = next(thread for thread in seat.all_threads if thread.asking)
    threads = seat.all_threads
    frames = tuple((t.origin.owner, id(f.block), f.index, f.arguments) for t in threads for f in t.frames)
    stance = (party.current_location, party.facing) if goes_by_the_cell else None
    menu = seat.menus[0]
    return PausedScript((frames, menu.words, menu.numbers, stance), asking.origin.name, state)


class Whereabouts(NamedTuple):
    map_id: str
    cell: OrderedPair
    on_foot: int  # travel power
    ride: Ride | None = None
    parked: tuple[tuple[str, ParkedVehicle], ...] = ()
    changed_entities: tuple[ChangedEntity, ...] = ()
    hidden: bool = False  # and so in nobody's way
    stalled: tuple[str, ...] = ()  # scripts that have failed, and do not start by themselves again
    paused: PausedScript | None = None
    stance: tuple[OrderedPair, Compass] | None = None  # as a script has left the party, if no walk could
    speed: float | None = None  # if a route has changed it, and time matters
    held: bool = False  # by scripts or by others, for ever
    moment: Hashable = None  # what goes on by itself, if that is more than the facts say
    racing: bool = False  # time matters from here on
    fleeting: bool = False  # a game over is seconds away, so that it is no softlock itself

    @property
    def placed(self) -> tuple[tuple[str, OrderedPair], ...]:
        """The placements that may stand elsewhere on this map than they were put."""
        moored = ((each.placement, each.cell) for _, each in self.parked if each.map_id == self.map_id)
        return (*moored, *((changed.placement, changed.cell) for changed in self.changed_entities))


def cell_fact(map_id: str, cell: OrderedPair) -> Fact:
    return Fact("cell", f"{map_id} {cell.x} {cell.y}")


def _cell_of(fact: Fact) -> tuple[str, OrderedPair]:
    map_id, x, y = fact.key.split()
    return map_id, OrderedPair(int(x), int(y))


def _timeless(timer: Timer, tick: int) -> Timer:
    """One that is paused keeps its time. That of one which runs is not a fact, but a race's."""
    origin = timer.origin
    is_of_a_cell = origin.entity is None and origin.owner.startswith(entity_id(origin.map_id, ""))
    origin = replace(origin, name="", position=origin.position if is_of_a_cell else ORIGIN)
    ends_at = _PLENTY if timer.is_running else timer.ticks_left(tick)
    paused_at = None if timer.paused_at is None else 0
    return replace(timer, ends_at=ends_at, paused_at=paused_at, origin=origin, shown=True)


def _resumed(game: Transaction, paused: PausedScript) -> GameState:
    was, seat = paused.state.party(), paused.seat
    game.population.place(game.party(0), was.current_location, facing=was.facing)
    game.seats.change(
        0, threads=seat.threads, parallel=seat.parallel, menus=seat.menus[:1], entered=seat.entered
    )
    return replace(game.commit(), tick=paused.state.tick)


def _pruned(relevance: Relevance) -> Project:
    """What does not matter neither starts by itself nor by a step, and enemies drop none of it."""
    project = relevance.project

    def silenced(record: Record) -> Record:
        is_page = getattr(record, "trigger", Trigger.ACTION) is not Trigger.ACTION
        return record.swap(script=()) if is_page else record

    def calmed(thing: Any) -> Any:
        holder = relevance.holders[thing.id]
        if Trigger.PARALLEL not in holder.triggers:
            return thing
        is_idle = [
            p.trigger is Trigger.PARALLEL and not relevance.script_counts(holder, p.script)
            for p in thing.pages
        ]
        pages = (
            page.swap(script=()) if idle else page for page, idle in zip(thing.pages, is_idle, strict=True)
        )
        return thing.swap(pages=tuple(pages))

    def muted(things: tuple[Named, ...]) -> tuple[Named, ...]:
        return tuple(
            calmed(each) if each.id in relevance.holders else rebuilt(each, silenced) for each in things
        )

    for game_map in project.maps.values():
        project = project.put(game_map.swap(actors=muted(game_map.actors), events=muted(game_map.events)))
    idle = (event for key, event in project.events.items() if key not in relevance.holders)
    counts_experience = any(fact.about == "growth" for fact in relevance.facts)
    enemies = (
        enemy.swap(
            drops=tuple(drop for drop in enemy.drops if relevance.has(Fact("item", drop.item))),
            experience=enemy.experience * counts_experience,
        )
        for enemy in project.enemies.values()
    )
    project = project.swap(hud=FrozenMap())
    return project.put(*(event.swap(condition=AnyOf()) for event in idle), *enemies)


class FactKeeper(Protocol):
    """Reads and restores the facts that are about certain things."""

    abouts: tuple[str, ...]

    def value(self, game: Transaction, fact: Fact) -> Hashable: ...

    def restore(self, game: Transaction, fact: Fact, value: Hashable) -> None: ...


class Situations:
    def __init__(self, relevance: Relevance, bounds: Bounds, extensions: Iterable[FactKeeper]) -> None:
        self._keepers = {about: extension for extension in extensions for about in extension.abouts}
        self.project, self._relevance, self._bounds = _pruned(relevance), relevance, bounds
        policy, alone = (
            Assumptions(wins_battles=False, movers=tuple(sorted(relevance.moving))),
            parties_alone(self.project),
        )
        self.new_game = replace(alone, playtest=True, policy=policy, tick=_FIRST_TICK, began=_FIRST_TICK)
        self._text_variables = text_variables_of(self.project)
        self._texts: list[str] = []  # a variable's text is known by its place here
        self._at_first = Transaction(self.project, self.new_game)

    def value(self, game: Transaction, fact: Fact) -> Hashable:
        """As far as it matters: a counter that has passed all its tests is cut short."""
        if keeper := self._keepers.get(fact.about):
            return keeper.value(game, fact)
        if fact.about in OF_THE_PARTY:
            return party_value(game, fact, self._relevance.party.dressed)
        key = fact.key
        match fact.about:
            case "switch":
                return int(game.switch(key))
            case "forbidden":
                return key in game.globals.turned_off
            case "timer":
                return game.globals.timer and _timeless(game.globals.timer, game.tick)
            case "variable" if key in self._text_variables:
                text = game.globals.texts.get(key, self.project.variables[key].start_text)
                text = self._bounds.texts.standing_for(text)
                if text not in self._texts:
                    self._texts.append(text)
                return self._texts.index(text)
            case "variable" if key in self._relevance.countdowns and not self._is_counting_down(game, key):
                return self._bounds.clamped(key, self.project.variables[key].start)
            case "variable":
                return self._bounds.clamped(key, game.variable(key))
        return game.alteration(*_cell_of(fact)).swap(by_entity=None)  # that follows from a page

    def _is_counting_down(self, game: Transaction, variable: str) -> bool:
        switch, event = self._relevance.countdowns[variable]
        return game.switch(switch) or any(each.frames[0].source == event for each in game.seats[0].parallel)

    def at_first(self, fact: Fact) -> Hashable:
        return self.value(self._at_first, fact)

    def most_points(self, fact: Fact, facts: Facts) -> int:
        """The maximum of a member's HP or MP, with these facts about them."""
        game = Transaction(self.project, self.new_game)
        restore_party(game, facts, self._relevance.party.dressed)
        return most_points(game, fact)

    def whereabouts(self, state: GameState) -> Whereabouts:
        party = state.party()
        parked = tuple((key, replace(p, facing=Compass.SOUTH)) for key, p in sorted(state.parked.items()))
        entities = (self._changed_entity(state, entity) for _, entity in sorted(state.entities.items()))
        changed = tuple(filter(None, entities))
        stopped = (key for key, runs in state.autoruns.items() if runs >= triggers.STALLED)
        stalled = tuple(sorted(filter(self._is_a_holders, stopped)))
        # A jump may have left it outside, which is a blind spot.
        here = party.map_id, self.project.maps[party.map_id].nearest_cell(party.current_location)
        where = Whereabouts(*here, party.walking_power, party.ride, parked, changed, party.hidden, stalled)
        is_timed = self._relevance.timed_maps or self._relevance.moving
        is_changed = party.speed not in (None, self.project.settings.party.speed)
        return where._replace(speed=party.speed) if is_timed and is_changed else where

    def _is_a_holders(self, run_key: str) -> bool:
        """Whether it may name a page of something that matters."""
        key = run_key.rpartition(":")[0].rpartition("/")[2]
        return key in self._relevance.holders or key not in self._relevance.every

    def _changed_entity(self, state: GameState, entity: MapEntity) -> ChangedEntity | None:
        placement = pages.placement_of(self.project, entity)
        if placement is None or placement.id not in self._relevance.holders:
            return None
        if own_switch(entity.id, GONE) in state.switches:
            return None
        parking = state.parked.get(entity.id)
        spawned = entity.id != entity_id(entity.home or "", placement.id)
        usual = entity.page is None or entity.control == placement.pages[entity.page].control
        moved = entity.current_location != (parking.cell if parking else placement.position)
        bearing = self._bearing(entity, placement) if placement.id in self._relevance.routed else None
        if not (moved or bearing or spawned or entity.hidden or entity.removed or not usual):
            return None
        letters = "".join(key for key in "ABCD" if spawned and own_switch(entity.id, key) in state.switches)
        control = None if usual else entity.control
        cell = entity.current_location
        return ChangedEntity(
            entity.id, placement.id, cell, entity.hidden, entity.removed, control, letters, bearing
        )

    def _bearing(self, entity: MapEntity, placement: Placement) -> Bearing | None:
        """None while it is as its page has it."""
        if (page := placement.page(entity.page)) is None:
            return None
        usual = Bearing(page.options.through, step_ticks(page.speed), page.options.direction_fix, page.facing)
        now = usual._replace(through=entity.options.through, step_ticks=entity.step_ticks)
        if placement.id in self._relevance.go_by_facing:
            now = now._replace(direction_fix=entity.options.direction_fix, facing=entity.facing)
        return None if now == usual else now

    def game(
        self,
        where: Whereabouts,
        facts: Mapping[Fact, Hashable],
        entered: bool = True,
        within: Container[OrderedPair] | None = None,
        tracked: Iterable[Fact] = (),
    ) -> GameState:
        """Facts that are not stated are as in a new game, but only `tracked` items are kept so.

        Entities that stand elsewhere than `within` are left out if nothing could call on them.
        """
        game = Transaction(self.project, self.new_game)
        vehicle = self.project.vehicles[where.ride.vehicle] if where.ride else None
        party = game.change(game.party(0), ride=where.ride)
        power = vehicle.travel_power if vehicle else where.on_foot
        game.population.place(party, where.cell, map_id=where.map_id, hidden=where.hidden, travel_power=power)
        if where.speed:
            game.change(party, speed=where.speed)
        game.seats.change(0, entered=where.map_id if entered else None)
        # Someone who has joined may wear an item, whose count is then as it is stated, or as at first.
        restore_party(
            game,
            {fact: self.at_first(fact) for fact in tracked if fact.about == "item"} | dict(facts),
            self._relevance.party.dressed,
        )
        for fact in sorted(facts, key=lambda fact: fact.about in self._keepers):
            if fact.about in OF_THE_PARTY:
                continue
            if keeper := self._keepers.get(fact.about):
                keeper.restore(game, fact, facts[fact])
            elif isinstance(value := facts[fact], Alteration):
                game.alter(value)
            elif fact.about == "forbidden":
                game.globals.turned_off += (fact.key,) if value else ()
            elif isinstance(value, Timer):
                game.globals.timer = value
            elif fact.about == "variable" and fact.key in self._text_variables and isinstance(value, int):
                game.globals.texts = game.globals.texts.set(fact.key, self._texts[value])
            else:
                assert isinstance(value, int)
                suppose(game, StateValue._make(fact), value)
        for key in where.stalled:
            game.autoruns.put(key, triggers.STALLED)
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
        if where.paused:
            return _resumed(game, where.paused)
        return game.commit()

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
            game.population.place(entity, cell, hidden=changed.hidden, control=control)
            if bearing := changed.bearing:
                options = entity.options.swap(through=bearing.through, direction_fix=bearing.direction_fix)
                game.change(entity, options=options, step_ticks=bearing.step_ticks, facing=bearing.facing)
            if changed.removed:
                game.population.retire(entity)
