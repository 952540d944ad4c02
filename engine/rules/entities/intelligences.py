"""The Intelligences that an entity can be given."""

from abc import abstractmethod
from functools import cached_property
from typing import Annotated, NamedTuple

from pydantic import Field

from engine.commands.context import CommandError
from engine.model.actors import Intelligence
from engine.model.fields import Chance, Hint, Kind, Ref, Route
from engine.model.geometry import STRAIGHT, Compass, OrderedPair
from engine.model.limits import MAX_SEATS
from engine.model.routes import RouteSteps
from engine.model.tagged import StandIn, register
from engine.rules.entities.movement import RunningMap
from engine.rules.entities.paths import straight_way, way_to
from engine.state.entities import TICKS_PER_SECOND, MapEntity, entity_id
from engine.state.random import either_way
from engine.state.transaction import Transaction

_THINKING_TICKS = 15
IDLE_TICKS = TICKS_PER_SECOND * 3600

Sight = Annotated[int, Field(ge=1, le=64, description="It notices the party within so many steps.")]


class Intent(NamedTuple):
    direction: Compass | None = None  # to step in
    act: bool = False
    rest: int = 0  # ticks to wait afterwards
    memory: tuple[int, ...] | None = None  # replaces the entity's memory
    run: bool = False
    route: "OwnRoute | None" = None  # to take the next step of


WAIT = Intent(rest=_THINKING_TICKS)


class Mind(Intelligence):
    """Declares an Intelligence whole: its settings, help and decision. Every field needs a default."""

    @abstractmethod
    def decide(self, world: RunningMap, me: MapEntity) -> Intent:
        """Asked whenever the entity is ready. It may roll dice, and must change nothing else."""


def _seen_at(world: RunningMap, me: MapEntity, other: MapEntity) -> OrderedPair:
    return world.map.nearest_image(other.current_location, me.current_location)


def _nearest_party(world: RunningMap, me: MapEntity, sight: float) -> OrderedPair | None:
    cells = (_seen_at(world, me, party) for party in world.transaction.parties() if party.map_id == me.map_id)
    distance = me.current_location.distance
    return min((cell for cell in cells if distance(cell) <= sight), key=distance, default=None)


def _approach(world: RunningMap, me: MapEntity, goal: OrderedPair, within: int) -> Intent:
    if way := way_to(world, me, goal, within):
        return Intent(way[0])
    # A fruitless search is the dearest kind, so those who fail do not all try again on the same tick.
    return Intent(rest=_THINKING_TICKS + world.transaction.chance(0, "retry", 30, (0,)))


def _away_from(world: RunningMap, me: MapEntity, threat: OrderedPair) -> Intent | None:
    here = me.current_location
    for direction in (Compass.between(threat, here), *STRAIGHT):
        leads_away = here.towards(direction).distance(threat) > here.distance(threat)
        if leads_away and not world.check(me, direction):
            return Intent(direction)
    return None


def _make_way(world: RunningMap, me: MapEntity) -> Intent | None:
    """Whoever keeps close to a party gives way when it pushes, or it could be shut in a dead end for good."""
    if me.is_obstacle:
        for party in world.transaction.parties():
            pushing = world.transaction.inputs[party.seat].direction
            pushed = pushing and (party.map_id, world.map.beside(party.current_location, pushing))
            if pushed == (me.map_id, me.current_location):
                return _away_from(world, me, _seen_at(world, me, party))
    return None


@register
class Idle(Mind):
    """Stays where it is."""

    kind, title = "idle", "Idle"

    @property
    def roams(self) -> bool:
        return False

    def decide(self, world: RunningMap, me: MapEntity) -> Intent:
        return Intent(rest=IDLE_TICKS)


@register
class Wander(Mind):
    """Strolls about at random, near where it was placed."""

    kind, title = "wander", "Wander"
    has_a_home = True

    radius: int = Field(default=3, ge=1, le=4096, description="How many steps it may stray from its place.")
    pause: float = Field(default=1.0, ge=0, le=60, description="Seconds between steps, on average.")
    goes_straight: Annotated[Chance, Hint.RARE] = Field(
        default=0, le=90, description="So many of its steps keep to the way that it faces."
    )

    def decide(self, world: RunningMap, me: MapEntity) -> Intent:
        home = OrderedPair(*me.memory) if me.memory else me.current_location
        direction = STRAIGHT[world.transaction.chance(0, "wander", 4)]
        if self.goes_straight and world.transaction.chance(0, "wander", 100, (99,)) < self.goes_straight:
            direction = me.facing.parts[0]
        pause = round(self.pause * TICKS_PER_SECOND)
        rest = pause // 2 + world.transaction.chance(0, "wander", pause + 1, (pause, 0) if pause else (0,))
        here = world.map.nearest_image(me.current_location, home).distance(home)
        there = world.map.nearest_image(me.current_location.towards(direction), home).distance(home)
        # A script or an edit may have left it beyond its radius, and then it drifts back.
        strays = there > self.radius and there >= here
        return Intent(None if strays else direction, rest=rest, memory=tuple(home))


@register
class Patrol(Mind):
    """Walks from stop to stop of a route that you draw on the map, and then starts over."""

    kind, title = "patrol", "Patrol"
    has_a_home = True

    route: Route = Field(
        default=(), description="The stops after its own place. It finds the way between them."
    )
    back_and_forth: bool = Field(
        default=False, description="Return by the same stops, rather than in a loop."
    )

    @property
    def roams(self) -> bool:
        return bool(self.route)

    def decide(self, world: RunningMap, me: MapEntity) -> Intent:
        home_x, home_y, index = me.memory or (*me.current_location, 0)
        stops = [OrderedPair(home_x, home_y), *self.route]
        if self.back_and_forth:
            stops += stops[-2:0:-1]
        if me.current_location == stops[index % len(stops)]:
            index += 1
        index %= len(stops)
        intent = _approach(world, me, stops[index], 0)
        # A stop that it can get no nearer to is given up, or a wall would end the patrol for good.
        return intent._replace(memory=(home_x, home_y, index if intent.direction else index + 1))


@register
class OwnRoute(Mind):
    """Takes the steps that you list, as a Move route does: it can also turn, jump and change its look."""

    kind, title = "route", "Own route"

    steps: RouteSteps = Field(default=(), description="From top to bottom.")
    repeat: bool = Field(default=True, description="After the last step it starts over.")
    skip_blocked: bool = Field(
        default=False, description="Pass over a step that cannot be taken. Otherwise it waits for the way."
    )
    from_a_script: Annotated[bool, Hint.HIDDEN] = False  # a Move route that repeats, which the next one ends

    @cached_property
    def _moves(self) -> bool:
        return any(step.moves for step in self.steps)

    @property
    def roams(self) -> bool:
        return self._moves

    def decide(self, world: RunningMap, me: MapEntity) -> Intent:
        return Intent(route=self)


@register
class Chase(Mind):
    """Runs at the party when it comes near."""

    kind, title = "chase", "Chase"

    sight: Sight = 6
    wavers: Chance = Field(
        default=0,
        description="So many of its steps go any way. Above 0 it also strolls while it sees nobody.",
    )
    finds_the_way: Annotated[bool, Hint.RARE] = Field(
        default=True, description="Otherwise it heads straight for the party, and a wall can hold it up."
    )

    def decide(self, world: RunningMap, me: MapEntity) -> Intent:
        party = _nearest_party(world, me, self.sight)
        if self.wavers and (party is None or self._wavers_now(world)):
            return Intent(STRAIGHT[world.transaction.chance(0, "wander", 4)])
        if party is None:
            return WAIT
        here = me.current_location
        if party.distance(here) == 1:
            # One that blunders about will get out of the way by chance.
            giving_way = _make_way(world, me) if self.finds_the_way or not self.wavers else None
            return giving_way or Intent(Compass.between(here, party))
        if self.finds_the_way or party == here:
            return _approach(world, me, party, 1)
        return Intent(straight_way(world, me, here, party))

    def _wavers_now(self, world: RunningMap) -> bool:
        return world.transaction.chance(0, "wander", 100, either_way(self.wavers)) < self.wavers


@register
class Flee(Mind):
    """Runs away from the party when it comes near."""

    kind, title = "flee", "Flee"

    sight: Sight = 4

    def decide(self, world: RunningMap, me: MapEntity) -> Intent:
        party = _nearest_party(world, me, self.sight)
        return (_away_from(world, me, party) if party else None) or WAIT


@register
class Follow(Mind):
    """Keeps close to the party or to another entity."""

    kind, title = "follow", "Follow"

    leader: Annotated[str, Ref(Kind.ENTITY, none_means="The party")] | None = Field(
        default=None, description="Whom it follows, while they are on its map."
    )
    gap: int = Field(default=1, ge=1, le=64, description="How many steps it stays behind.")

    def decide(self, world: RunningMap, me: MapEntity) -> Intent:
        if self.leader is None:
            leader = _nearest_party(world, me, float("inf"))
        else:
            entity = world.transaction.entity(entity_id(me.map_id, self.leader))
            leader = _seen_at(world, me, entity) if entity else None
        if leader is None:
            return WAIT
        if leader.distance(me.current_location) <= self.gap:
            return _make_way(world, me) or Intent()
        return _approach(world, me, leader, self.gap)


@register
class Human(Mind):
    """Moves by the player's keys, as the party does."""

    kind, title = "human", "Human"

    def decide(self, world: RunningMap, me: MapEntity) -> Intent:
        return _by_the_keys(world.transaction, 0)


@register
class Networked(Mind):
    """Moves by the keys of a player who has joined over the network."""

    kind, title = "networked", "Networked player"

    seat: int = Field(default=1, ge=1, lt=MAX_SEATS, title="Guest", description="1 is the first to join.")

    def decide(self, world: RunningMap, me: MapEntity) -> Intent:
        return _by_the_keys(world.transaction, self.seat)


class MissingMind(StandIn, Mind):
    """It belongs to a plug-in that is not installed. It is kept as it is, and works again once that is."""

    def decide(self, world: RunningMap, me: MapEntity) -> Intent:
        raise CommandError(self.lack)


def _by_the_keys(transaction: Transaction, seat: int) -> Intent:
    if seat >= len(transaction.seats) or transaction.seats[seat].busy:
        return Intent()
    keys = transaction.inputs[seat]
    return Intent(act=True) if keys.action else Intent(keys.direction, run=keys.run)
