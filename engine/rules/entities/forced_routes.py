"""Takes the steps that a script has set an entity."""

from dataclasses import replace

from engine.model.routes import CHANGES, RouteStep
from engine.rules.entities.dispatch import describe
from engine.rules.entities.movement import RunningMap
from engine.rules.entities.paths import way_to
from engine.rules.entities.route_steps import take_step
from engine.state.entities import TICKS_PER_SECOND, ForcedRoute, MapEntity

_PATIENCE = 2 * TICKS_PER_SECOND
_RETRY_TICKS = 15
_SEARCH_BUDGET = 4000


def follow_route(world: RunningMap, me: MapEntity, forced_route: ForcedRoute) -> None:
    """It ends only once the last step has, so that a script which waits for it sees the entity arrive."""
    if forced_route.steps or forced_route.again:
        _take_steps(world, me, forced_route)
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


def _take_steps(world: RunningMap, me: MapEntity, forced_route: ForcedRoute) -> None:
    """All the changes that come next, and then one step that takes time."""
    steps = forced_route.steps or forced_route.again
    for number, step in enumerate(steps):
        reason = take_step(world, me, step, forced_route.place)
        if (now := world.transaction.entity(me.id)) is None:
            return
        me = now
        if reason and not forced_route.skips_blocked:
            _held_up(world, me, replace(forced_route, steps=steps[number:]), reason)
            return
        if step.go not in CHANGES:
            _go_on(world, me, replace(forced_route, steps=_after_one(steps[number:])))
            return
    _go_on(world, me, replace(forced_route, steps=()))


def _after_one(steps: tuple[RouteStep, ...]) -> tuple[RouteStep, ...]:
    step = steps[0]
    return (step.swap(times=step.times - 1), *steps[1:]) if step.times > 1 else steps[1:]


def _go_on(world: RunningMap, me: MapEntity, forced_route: ForcedRoute) -> None:
    world.transaction.change(me, forced_route=replace(forced_route, blocked_since=None))


def _held_up(world: RunningMap, me: MapEntity, forced_route: ForcedRoute, reason: str) -> None:
    """Whoever is in the way may yet step aside."""
    transaction = world.transaction
    since = transaction.tick if forced_route.blocked_since is None else forced_route.blocked_since
    if forced_route.keeps_trying or transaction.tick - since < _PATIENCE:
        blocked = replace(forced_route, blocked_since=since)
        transaction.change(me, forced_route=blocked, ready_at=transaction.tick + _RETRY_TICKS)
        return
    x, y = me.current_location
    transaction.report(forced_route.place, f"{describe(transaction, me)} is blocked at ({x}, {y}): {reason}")
    transaction.change(me, forced_route=None)
