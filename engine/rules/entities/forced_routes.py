"""Takes the steps that a script has set an entity."""

from dataclasses import replace

from engine.model.geometry import STRAIGHT, Compass
from engine.model.routes import Gait
from engine.rules.entities.dispatch import describe
from engine.rules.entities.movement import RunningMap
from engine.rules.entities.paths import way_to
from engine.state.entities import TICKS_PER_SECOND, ForcedRoute, MapEntity

_PATIENCE = 2 * TICKS_PER_SECOND
_RETRY_TICKS = 15
_SEARCH_BUDGET = 4000


def follow_route(world: RunningMap, me: MapEntity, forced_route: ForcedRoute) -> None:
    """It ends only once the last step has, so that a script which waits for it sees the entity arrive."""
    if forced_route.steps:
        _take_step(world, me, forced_route)
    elif forced_route.goal and forced_route.goal != me.current_location:
        way = forced_route.way or way_to(world, me, forced_route.goal, budget=_SEARCH_BUDGET)
        refusal = world.move(me, way[0]) if way else None
        if way and not refusal:
            _go_on(world, me, replace(forced_route, way=way[1:]))
        else:
            reason = refusal.reason if refusal else "there is no way there"
            _held_up(world, me, replace(forced_route, way=()), reason)
    else:
        world.transaction.change(me, forced_route=None)


def _take_step(world: RunningMap, me: MapEntity, forced_route: ForcedRoute) -> None:
    step, *later = forced_route.steps
    again = (step.swap(times=step.times - 1),) if step.times > 1 else ()
    rest, transaction = replace(forced_route, steps=(*again, *later)), world.transaction
    if step.go in (Gait.PAUSE, Gait.TURN_LEFT, Gait.TURN_RIGHT):
        quarters = {Gait.TURN_LEFT: -1, Gait.TURN_RIGHT: 1}.get(step.go, 0)
        facing = STRAIGHT[(STRAIGHT.index(me.facing.parts[0]) + quarters) % 4]
        transaction.change(me, facing=facing, ready_at=transaction.tick + me.step_ticks, forced_route=rest)
        return
    refusal = world.move(me, _direction(world, me, step.go))
    if refusal and not forced_route.skips_blocked:
        _held_up(world, me, forced_route, refusal.reason)
    else:
        _go_on(world, me, rest)


def _direction(world: RunningMap, me: MapEntity, gait: Gait) -> Compass:
    if gait is Gait.FORWARD:
        return me.facing
    if gait is Gait.AT_RANDOM:
        return STRAIGHT[world.transaction.roll("route", 4)]
    if gait in (Gait.TOWARDS_THE_PARTY, Gait.AWAY_FROM_THE_PARTY):
        here = me.current_location
        parties = (p for p in world.transaction.parties() if p.map_id == me.map_id)
        cell = min((world.map.nearest_image(p.current_location, here) for p in parties), key=here.distance)
        return Compass.between(here, cell) if gait is Gait.TOWARDS_THE_PARTY else Compass.between(cell, here)
    return Compass(gait)


def _go_on(world: RunningMap, me: MapEntity, forced_route: ForcedRoute) -> None:
    world.transaction.change(me, forced_route=replace(forced_route, blocked_since=None))


def _held_up(world: RunningMap, me: MapEntity, forced_route: ForcedRoute, reason: str) -> None:
    """Whoever is in the way may yet step aside."""
    transaction = world.transaction
    since = transaction.tick if forced_route.blocked_since is None else forced_route.blocked_since
    if transaction.tick - since < _PATIENCE:
        blocked = replace(forced_route, blocked_since=since)
        transaction.change(me, forced_route=blocked, ready_at=transaction.tick + _RETRY_TICKS)
        return
    x, y = me.current_location
    transaction.report(forced_route.place, f"{describe(transaction, me)} is blocked at ({x}, {y}): {reason}")
    transaction.change(me, forced_route=None)
