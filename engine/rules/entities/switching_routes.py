"""Routes that turn a switch, and so may yet end a script that waits for it."""

from collections.abc import Iterable

from engine.model.routes import Gait, RouteStep
from engine.rules.entities.intelligences import OwnRoute
from engine.state.entities import MapEntity


def _steps_to_come(entity: MapEntity) -> tuple[RouteStep, ...]:
    steps = entity.forced_route.steps + entity.forced_route.again if entity.forced_route else ()
    if type(route := entity.control) is OwnRoute and entity.page is not None:
        done = entity.memory[0] if entity.memory and not route.repeat else 0
        steps += route.steps[done:]
    return steps


def switching_walkers(entities: Iterable[MapEntity]) -> list[MapEntity]:
    """Those that still have a switch among their steps."""
    walkers = (each for each in entities if each.forced_route or type(each.control) is OwnRoute)
    return [each for each in walkers if any(step.go is Gait.SWITCH for step in _steps_to_come(each))]
