"""Takes the steps of a route that is an entity's own way of moving."""

from engine.model.routes import CHANGES, Gait
from engine.rules.entities.dispatch import describe
from engine.rules.entities.intelligences import IDLE_TICKS, OwnRoute
from engine.rules.entities.movement import RunningMap
from engine.rules.entities.route_steps import take_step
from engine.state.entities import MapEntity
from engine.state.threads import Origin

_RETRY_TICKS = 6


def follow_own_route(world: RunningMap, me: MapEntity, route: OwnRoute) -> bool:
    """All the changes that come next, and then one step that takes time.

    The entity's `memory` is the number of its next step, and how often that has been taken.
    Returns whether that step is one to rest after, which a pause is not.
    """
    transaction, steps = world.transaction, route.steps
    number, taken = me.memory if len(me.memory) == 2 else (0, 0)
    if not 0 <= number < len(steps):
        if not (route.repeat and steps):
            transaction.change(me, ready_at=transaction.tick + IDLE_TICKS)
            return False
        number = taken = 0
    origin = Origin(describe(transaction, me), me.map_id, me.current_location, me.id)
    for step in steps[number:]:
        place = origin.place(transaction.project) if step.go in CHANGES else ""
        is_blocked = take_step(world, me, step, place)
        if (now := transaction.entity(me.id)) is None:
            return False
        me = now
        if is_blocked and not route.skip_blocked:
            transaction.change(me, ready_at=transaction.tick + _RETRY_TICKS)
            break
        number, taken = (number, taken + 1) if taken + 1 < step.count else (number + 1, 0)
        if step.go not in CHANGES:
            break
    transaction.change(me, memory=(number, taken))
    return step.go is not Gait.PAUSE and step.go not in CHANGES
