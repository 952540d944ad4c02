"""What the runs of one measuring share: a way to report progress, and the routes that have been found."""

from collections.abc import Callable

from engine.model.geometry import Compass, OrderedPair
from engine.model.project import Project
from engine.model.recordings import Recording, SetOff, Walk
from engine.rules.entities.pushes import Push
from engine.session.playtesting.playtest import Playtest
from engine.session.replay.navigator import Navigator
from engine.session.replay.replayer import Replayer
from engine.session.replay.routes import Route, RouteFinder
from engine.state.game import GameState

_MOST_ROUTES = 20_000


class _RememberingFinder(RouteFinder):
    def __init__(self, project: Project, state: GameState, step: Walk | SetOff, work: "Workload") -> None:
        super().__init__(project, state)
        party, self._work, self._known = self.party, work, work.routes
        here = tuple(
            (key, each.current_location, each.page, each.is_obstacle, each.hidden)
            for key, each in state.entities.items()
            if each.map_id == party.map_id
        )
        target = (step.source, step.standing) if isinstance(step, SetOff) else None
        facts = (frozenset(table.items()) for table in (state.switches, state.variables, state.alterations))
        self._situation = step.map, step.cell, target, party.ride, party.travel_power, here, *facts

    def push(self, source: OrderedPair, aboard: bool, direction: Compass) -> Push:
        self._work.effort += 1
        return super().push(source, aboard, direction)

    def route(self, goal: OrderedPair, ends: Callable[[Push], bool], aboard: bool, budget: int) -> Route:
        key = self._situation, goal, aboard, budget
        if route := self._known.get(key):
            return route
        route = super().route(goal, ends, aboard, budget)
        if len(self._known) < _MOST_ROUTES:
            self._known[key] = route
        return route


class _RememberingNavigator(Navigator):
    def __init__(self, run: Playtest, work: "Workload") -> None:
        super().__init__(run, leisurely=False)
        self._work = work

    def _finder(self, step: Walk | SetOff) -> RouteFinder:
        if self._run.state.party().map_id != step.map:
            return super()._finder(step)  # which says so
        return _RememberingFinder(self._run.project, self._run.state, step, self._work)


class _RememberingReplayer(Replayer):
    def __init__(self, run: Playtest, recording: Recording, work: "Workload") -> None:
        super().__init__(run, recording)
        self._navigator = _RememberingNavigator(run, work)


class Workload:
    """`spend` is called often, and may raise to cancel."""

    def __init__(self, spend: Callable[[], None] = lambda: None) -> None:
        self.spend = spend
        self.effort = 0  # in cells looked at. Searches are bounded by it, as time would not repeat
        self.routes: dict[object, Route] = {}

    def replayer(self, run: Playtest, recording: Recording) -> Replayer:
        """One that searches for no route twice, as all runs walk much the same ones."""
        return _RememberingReplayer(run, recording, self)
