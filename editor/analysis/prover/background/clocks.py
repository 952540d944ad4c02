"""What goes on by itself in a state of the game: scripts in the background, walkers and the timer."""

from collections.abc import Hashable, Iterator
from dataclasses import replace

from editor.analysis.prover.background.movers import heeds_the_party
from editor.analysis.prover.background.survey import BackgroundSurvey
from editor.analysis.prover.background.terrain import Cells
from editor.analysis.prover.footprints import TIMER
from editor.analysis.prover.relevance import Relevance
from engine.model.ground import ground_allows
from engine.model.maps import Map
from engine.model.routes import COMPASS_STEPS, Gait, count_of
from engine.rules.entities.intelligences import OwnRoute
from engine.rules.entities.population import settle
from engine.state.copying import changed
from engine.state.entities import TICKS_PER_SECOND, MapEntity, Party, awaited_walkers
from engine.state.game import GameState
from engine.state.threads import Thread
from engine.state.timer import Timer
from engine.state.transaction import Transaction

THE_TIMER = "@timer"  # beside the run keys of threads, as the name of a clock
NEVER = 1 << 50  # a tick


def place_of(thread: Thread) -> Hashable:
    """How far it has got."""
    frames = tuple((id(frame.block), frame.index, frame.arguments) for frame in thread.frames)
    return thread.run_key, frames, thread.waits_for, thread.finishing


class Clocks:
    def __init__(self, relevance: Relevance, survey: BackgroundSurvey) -> None:
        self._relevance, self._survey = relevance, survey
        self._has_a_timer = TIMER in relevance.facts

    def threads(self, state: GameState) -> list[Thread]:
        """The parallel ones that matter."""
        return [
            each for each in state.seats[0].parallel if id(each.frames[0].block) in self._survey.background
        ]

    def timer(self, state: GameState) -> Timer | None:
        """Only while it matters, and is running or has its event yet to call."""
        timer = state.timer if self._has_a_timer else None
        return timer if timer and timer.paused_at is None and (timer.event or not timer.ran_out) else None

    def walkers(self, state: GameState) -> list[MapEntity]:
        """The entities that have a route or a way of moving which is followed, or are waited for."""
        moving, holders = self._relevance.moving, self._relevance.holders
        found = {
            key: entity
            for key, entity in state.entities.items()
            if (entity.forced_route and entity.placement in holders)
            or (entity.placement in moving and _has_a_habit(entity))
        }
        for thread in state.seats[0].all_threads:
            if thread.waits_for:
                found |= {each.id: each for each in awaited_walkers(state.entities, thread.waits_for)}
        return [found[key] for key in sorted(found) if not isinstance(found[key], Party)]

    def is_under_way(self, state: GameState, entity: MapEntity) -> bool:
        """Whether one of the `walkers` will yet do something. A route may be done, or run into a wall."""
        route = entity.control
        if entity.forced_route or not isinstance(route, OwnRoute):
            return True
        number = entity.memory[0] if entity.memory else 0
        if number >= len(route.steps) and not (route.repeat and route.steps):
            return False
        way = COMPASS_STEPS.get(route.steps[number if number < len(route.steps) else 0].go)
        if way is None or way.diagonal or route.skip_blocked or entity.options.through:
            return True
        project = Transaction(self._relevance.project, state).project
        game_map, cell = project.maps[entity.map_id], entity.current_location
        if not game_map.contains(game_map.beside(cell, way)):
            return entity.facing is not way
        return not ground_allows(project, game_map, cell, way, entity.travel_power)

    def bustling(self, state: GameState) -> list[MapEntity]:
        """The walkers that may yet come to another cell, turn a switch or let others through."""
        return [each for each in self.walkers(state) if self.is_under_way(state, each) and _may_change(each)]

    def zone(self, state: GameState) -> Cells | None:
        """The cells on which the party would bear on what goes on. None if it does so wherever it is."""
        if self.is_watched(state):
            return None
        cells: Cells = frozenset()
        for entity in self.bustling(state):
            if entity.forced_route:
                own = _path_of(self._relevance.project.maps[entity.map_id], entity)
            else:
                own = self._survey.movers.ranges.get(entity.placement or "")
                is_within = own is not None and (entity.current_location in own or not entity.control.roams)
                own = own if is_within and not heeds_the_party(entity.control) else None
            if own is None:
                return None
            cells = cells | own if cells else own
        return cells

    def is_watched(self, state: GameState) -> bool:
        """Whether something that matters looks where the party is at every tick."""
        if not self._survey.by_position:
            return False
        survey, map_id = self._survey, state.party().map_id
        if any(thread.frames[0].source in survey.by_position for thread in self.threads(state)):
            return True
        paged = (self._relevance.every[key] for key in survey.paged_by_position)
        return any(holder.home is None or holder.home.id == map_id for holder in paged)

    def is_facing_watched(self, state: GameState) -> bool:
        """Whether it may also look which way the party faces."""
        return self._survey.looks_at_facing and self.is_watched(state)

    def are_stopped(self, state: GameState) -> bool:
        """Whether nothing that matters can happen until the player does something."""
        return not (self._survey.play_time or self.threads(state) or self.timer(state) or self.walkers(state))

    def wakes(self, state: GameState) -> Iterator[int]:
        """The ticks at which something is due. Those that are past belong to what looks at every tick."""
        yield from (thread.waits_until for thread in self.threads(state) if not thread.waits_for)
        yield from (each.ready_at for each in self.walkers(state) if self.is_under_way(state, each))
        if (timer := self.timer(state)) and not timer.ran_out:
            left = timer.ends_at - state.tick
            if self._survey.reads_seconds and 0 < left < NEVER // 2:
                yield state.tick + left % TICKS_PER_SECOND
                yield state.tick + (left - 1) % TICKS_PER_SECOND + 1
            yield timer.ends_at
        if self._survey.play_time:
            played = state.tick - state.began
            changes = map(self._survey.play_time.next_change, (played - 1, played))
            yield from (state.began + change for change in changes if change is not None)

    def sleeping(self, state: GameState) -> list[str]:
        """The names of the threads, and of the timer, that have more than a tick to wait."""
        names = [thread.run_key for thread in self.threads(state) if thread.waits_until > state.tick + 1]
        timer = self.timer(state)
        return names + [THE_TIMER] * bool(timer and timer.ends_at > state.tick + 1)

    def marks(self, state: GameState, at: int | None) -> Hashable:
        """How far each has got, with its time as counted from that tick. With None, times are left out."""

        def due(tick: int) -> int | None:
            if tick >= NEVER // 2:
                return NEVER
            return None if at is None or tick <= state.tick else tick - at

        threads = tuple((place_of(thread), due(thread.waits_until)) for thread in self.threads(state))
        walkers = []
        for entity in self.walkers(state):
            route, turns = entity.forced_route, entity.placement in self._relevance.go_by_facing
            blocked = (
                None if not route or route.blocked_since is None or at is None else route.blocked_since - at
            )
            steps = route and (
                count_of(route.steps),
                route.place,
                route.goal,
                None if route.keeps_trying else blocked,
            )
            ready = due(entity.ready_at) if self.is_under_way(state, entity) else None
            facing = entity.facing if turns else None
            look = entity.page, entity.step_ticks, entity.options.through, facing
            walkers.append((entity.id, entity.current_location, entity.memory, steps, ready, look))
        timer, played = self.timer(state), self._survey.play_time
        time = played.kept((state.tick if at is None else at) - state.began) if played else 0
        if at is None and played:
            time //= TICKS_PER_SECOND
        return threads, tuple(walkers), timer and due(timer.ends_at), time

    def transplanted(self, source: GameState, state: GameState) -> GameState:
        """The state with the clocks of the source, which has its party on the same map."""
        game = Transaction(self._relevance.project, changed(state, tick=source.tick, began=source.began))
        threads = tuple(
            thread if thread.waits_until > source.tick else changed(thread, waits_until=0)
            for thread in self.threads(source)
        )
        game.seats.change(0, parallel=threads)
        if timer := self.timer(source):
            game.globals.timer = timer
        for entity in self.walkers(source):
            game.population.put(entity.id, entity)
        if timer or self._survey.play_time:
            game.activity.invalidate_pages()
            settle(game)
        return game.commit()

    def with_one_running(self, state: GameState, name: str) -> GameState:
        """All other clocks that are `sleeping` stand still, until they are `woken`."""
        for other in self.sleeping(state):
            if other != name:
                state = _set(state, other, NEVER)
        return state

    def standing_still(self, state: GameState) -> list[str]:
        """The names of the clocks that `with_one_running` has stopped."""
        names = [thread.run_key for thread in self.threads(state) if thread.waits_until >= NEVER // 2]
        return names + [THE_TIMER] * bool((timer := self.timer(state)) and timer.ends_at >= NEVER // 2)

    def woken(self, state: GameState, name: str, after: int = 0) -> GameState:
        """That clock is due after so many ticks."""
        return _set(state, name, state.tick + after)


def _set(state: GameState, name: str, tick: int) -> GameState:
    if name == THE_TIMER:
        assert state.timer
        return changed(state, timer=replace(state.timer, ends_at=tick))
    seat = state.seats[0]
    threads = tuple(
        changed(each, waits_until=tick) if each.run_key == name else each for each in seat.parallel
    )
    return changed(state, seats=(changed(seat, parallel=threads),))


def _has_a_habit(entity: MapEntity) -> bool:
    if isinstance(entity.control, OwnRoute):
        return entity.page is not None or entity.control.from_a_script
    return entity.page is not None and entity.control.roams


def _may_change(entity: MapEntity) -> bool:
    route = entity.forced_route
    if route is None or (route.goal and route.goal != entity.current_location):
        return True
    return any(step.moves or step.go in (Gait.SWITCH, Gait.THROUGH) for step in (*route.steps, *route.again))


def _path_of(game_map: Map, entity: MapEntity) -> Cells | None:
    """What is left of a script's route for it, if that can be told."""
    route, cells = entity.forced_route, [entity.current_location]
    assert route
    if route.again or (route.goal and not route.way):
        return None
    ways = list(route.way)
    for step in (step for step in route.steps if step.moves):
        if step.go not in COMPASS_STEPS or COMPASS_STEPS[step.go].diagonal:
            return None
        ways += [COMPASS_STEPS[step.go]] * step.count
    for way in ways:
        cells.append(game_map.beside(cells[-1], way))
    return frozenset(cells)
