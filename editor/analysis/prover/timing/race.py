"""Finds all that a player can come to while time matters, to the tick, until it no longer does.

Where the party bears on nothing that goes on, it is known only when it can be at each gesture at the
soonest, since it can always wait. Among those who move it is followed key by key.
"""

from collections.abc import Hashable
from functools import partial
from typing import Any, NamedTuple

from editor.analysis.prover.background.cues import TimedMove
from editor.analysis.prover.branch import Branch
from editor.analysis.prover.timing.close_race import CloseRace
from editor.analysis.prover.timing.course import Course, Gesture
from editor.analysis.prover.timing.race_graph import RaceLeg, RaceNode
from editor.analysis.prover.timing.race_moves import RaceTrial, StandingAction
from editor.analysis.prover.timing.schedule import Interval, Stated, TooLongError
from engine.model.geometry import Compass, OrderedPair
from engine.state.game import GameState
from engine.state.rides import pace

_MOST_TRIALS = 40_000
_MOST_OFFSETS = 2  # between clocks that are otherwise alike


class _Runner(NamedTuple):
    """The party on its way to a gesture. It is there when so many ticks of the interval are `left`."""

    interval: Interval
    left: int  # below 0 where it gets there only later
    facts: Stated
    rest: Hashable  # stands for those facts that are not the interval's
    time: int  # in ticks since the race began
    leg: RaceLeg | None
    course: Course
    start: OrderedPair
    doubt: str
    early: bool = False
    answers: tuple[Any, ...] = ()  # to what has happened since it set out
    case: Hashable = None  # in which it has last made the gesture
    tried: RaceNode | None = None  # what came of that, if the same will for as long as the case lasts


class Race(CloseRace):
    def ends(self, first: Branch) -> tuple[list[Branch], str]:
        """Those where time no longer matters, endings and traps; and why there may be more, if so."""
        self._arrive(first, self._graph.node("start"), None, 0)
        try:
            for _, _, work in self._waiting:
                if self._trials > _MOST_TRIALS:
                    culprit = self.schedule.culprit(first.state)
                    raise TooLongError(f"there are too many ways to race against {culprit}")
                work()
        except TooLongError as error:
            return self._graph.exits(), str(error)
        return [*self._graph.exits(), *self._graph.traps()], ""

    def _arrive(
        self, branch: Branch, source: RaceNode, leg: RaceLeg | None, time: int, idly: bool = False
    ) -> None:
        """At the end of a trial, whose answers are in the leg."""
        branch = branch._replace(answers=())
        state, party = branch.state, branch.state.party()
        if state.ending is not None or branch.held:
            self._leave(branch, source, leg, time)
            return
        if party.map_id not in self.maps:
            for end in self.rules.settled(branch, self._facts):
                self._leave(end, source, leg, time)
            return
        if len(sleeping := self._clocks.sleeping(state)) > 1:
            self.clocks_at_once.update(sleeping)
        if self.schedule.running:
            state = self._clocks.with_one_running(state, self.schedule.running)
            branch = branch._replace(state=state)
        zone, facts = self._clocks.zone(state), self.model.stated(state, self._facts)
        if zone is None or party.current_location in zone:
            self._come_close(branch, facts, source, leg, time, idly)
            return
        interval, left = self.schedule.interval_of(state)
        self.schedule.explore(interval)
        course, cell = self.rules.course(interval.where, interval.zone), party.current_location
        rest = _rest(facts, interval, branch.doubt)
        runner = _Runner(interval, left, facts, rest, time, leg, course, cell, branch.doubt)
        if not self._has_come_to_rest(runner, cell, source):
            self._set_out(runner, branch, source, idly)

    def _has_come_to_rest(self, runner: _Runner, cell: OrderedPair, source: RaceNode) -> bool:
        """If so, the race is left there."""
        cycle = runner.interval.cycle
        if cycle and not cycle.is_steady and self.schedule.running:
            cycle = self.rules.steady_cycle(runner.interval.state)
        if not (cycle and cycle.is_steady):
            return False
        key = "rest", cycle, runner.rest, self.model.layout(runner.interval.where).landmark(cell)
        if self._graph.link(source, node := self._graph.node(key), runner.doubt).improves(0):
            state = self._state_of(runner, cell)
            end = self.rules.anchored(Branch(state, doubt=runner.doubt), cycle, runner.facts)
            self._leave(end, node, self._leg(runner, cell, TimedMove(runner.time)), runner.time)
        return True

    def _state_of(self, runner: _Runner, cell: OrderedPair, facing: Compass | None = None) -> GameState:
        if (key := (runner.interval, runner.rest)) not in self._states:
            if len(self._states) > 2000:
                self._states.clear()
            self._states[key] = self.schedule.state_in(runner.interval, runner.facts)
        return self.schedule.placed(self._states[key], runner.interval, max(0, runner.left), cell, facing)

    def _leg(self, runner: _Runner, cell: OrderedPair, move: TimedMove) -> RaceLeg:
        move = move._replace(early=move.early or runner.early, answers=(*runner.answers, *move.answers))
        return RaceLeg(runner.leg, move, partial(runner.course.path, runner.start, cell))

    def _set_out(self, runner: _Runner, branch: Branch, source: RaceNode, idly: bool) -> None:
        assert runner.interval.stretch
        (last, until), cell, party = runner.interval.stretch, runner.start, branch.state.party()
        facing = party.facing if runner.course.can_act(cell, party.facing) else None
        node = self._graph.node(("free", last, runner.rest, cell, facing))
        is_sooner = self._can_be_sooner(branch)
        if self._graph.link(source, node, runner.doubt, idly).improves(2 * (runner.left + until) + is_sooner):
            node.note(branch, runner.leg, runner.time)
            self._waiting.push(runner.time, partial(self._spread, runner, node, branch, facing, is_sooner))

    def _spread(
        self, runner: _Runner, node: RaceNode, branch: Branch, facing: Compass | None, is_sooner: bool
    ) -> None:
        course, cell, state = runner.course, runner.start, branch.state
        may_run = course.map.allows_running and "running" not in state.turned_off
        step = pace(self.model.project, state.party(), may_run)

        def after(steps: int) -> _Runner:
            early = is_sooner and steps > 0
            ticks = steps * step - early
            return runner._replace(left=runner.left - ticks, time=runner.time + ticks, early=early)

        acts = [(course.gesture(cell, facing, True), 0)] if facing else []
        for gesture, steps in (*acts, *course.within_a_run(cell)):
            self._reach(after(steps), gesture, node)
            if is_sooner and not steps:
                self._press(branch, gesture, node, runner.leg, runner.time, early=True)
        for standing in self._standing_actions(cell, state):
            self._reach(runner, standing, node)
        self._reach(runner, StandingAction(cell), node, idly=True)
        for other, steps in course.cells_from(cell) if runner.interval.leads_to_by_cell else ():
            self._reach(after(steps), StandingAction(other), node)

    def _reach(
        self, runner: _Runner, aim: Gesture | StandingAction, source: RaceNode, idly: bool = False
    ) -> None:
        assert runner.interval.stretch
        last, until = (runner.interval, 0) if aim.influence.is_timed else runner.interval.stretch
        node = self._graph.node((last, runner.rest, aim))
        if self._graph.link(source, node, runner.doubt, idly).improves(left := runner.left + until):
            self._waiting.push(runner.time, partial(self._get_there, runner, aim, node, last, left))

    def _get_there(
        self, runner: _Runner, aim: Gesture | StandingAction, node: RaceNode, last: Interval, left: int
    ) -> None:
        if node.best != left:
            return
        self.spend()
        stands = isinstance(aim, StandingAction) and not (aim.using or aim.wakes)
        while runner.interval is not last and runner.left < 0:
            runner = _passed(runner, 0)
        if left >= 0 and not stands:
            runner = self._make(runner, aim, node)
        while runner.interval is not last:
            runner = _passed(runner, 0)
        assert aim.cell
        if stands and last.is_eventful and (left >= 0 or not last.is_by_cell):
            self._stand_through(runner, aim.cell, node)
        elif stands and last.cycle and left >= 0:
            self._stay(runner, aim.cell, node)
            return
        for number in range(len(last.passages or ())):
            later = _passed(runner, number)
            if stands and later.left >= 0 and self._has_come_to_rest(later, aim.cell, node):
                continue
            if not later.interval.is_steady:
                self._reach(later, aim, node, idly=stands)

    def _stay(self, runner: _Runner, cell: OrderedPair, source: RaceNode) -> None:
        """Others go round and round, and the party could watch them from there for ever."""
        node = self._graph.node(("staying", runner.interval.cycle, runner.rest, cell))
        if self._graph.link(source, node, runner.doubt, idly=True).improves(0):
            branch = Branch(self._state_of(runner, cell), doubt=runner.doubt)
            leg = self._leg(runner, cell, TimedMove(runner.time))
            node.note(branch, leg, runner.time)
            self._graph.link(node, node, runner.doubt, idly=True)
            there = runner._replace(leg=leg, start=cell, early=False, answers=(), tried=None, case=None)
            self._spread(there, node, branch, None, False)

    def _stand_through(self, runner: _Runner, cell: OrderedPair, source: RaceNode) -> None:
        """The end of an interval that is eventful."""
        interval = runner.interval
        node = self._graph.node(("through", interval, runner.rest, cell if interval.is_by_cell else None))
        if self._graph.link(source, node, runner.doubt, idly=True).improves(0):
            cell = cell if runner.left >= 0 else runner.start
            runner = runner._replace(left=0, time=runner.time + runner.left)
            state = self._state_of(runner, cell)
            for end in self._played(Branch(state, doubt=runner.doubt)):
                leg = self._leg(runner, cell, TimedMove(runner.time, answers=end.answers))
                self._arrive(end, node, leg, runner.time + end.state.tick - state.tick, idly=True)

    def _make(self, runner: _Runner, aim: Gesture | StandingAction, node: RaceNode) -> _Runner:
        """Unless the same would come of it as when the party first got there."""
        influence, interval = aim.influence, runner.interval
        switches = (fact for fact in interval.facts if fact.about != "variable") if influence.stirs else ()
        case = interval.where, tuple(map(runner.facts.get, (*influence.reads, *switches)))
        if runner.tried and runner.case == case and not aim.meets_walkers:
            self._graph.link(node, runner.tried, runner.doubt)
            return runner
        results = self._graph.node(object())
        self._graph.link(node, results, runner.doubt)
        # Whoever dawdles at the first chance gets to all that a later start could dawdle to.
        trials = self._try(runner, aim, results, influence.is_late and runner.case != case)
        ends = [end for _, found, _ in trials for end in found]
        is_fatal = any(not found for _, found, _ in trials)
        has_stirred = bool(influence.stirs) and (is_fatal or any(map(self._depends_on_its_moment, ends)))
        is_late = influence.takes_time and (is_fatal or any(end.has_run for end in ends))
        is_close = interval.is_bustling and any(self._is_close(end.state) for end in ends)
        # The soonest start leaves the most time, unless it stops a clock or starts one beside another.
        is_offset = has_stirred and any(self._has_an_offset(interval, end.state) for end in ends)
        is_exact = (
            influence.by_the_clock or is_late or is_close or is_offset or (aim.meets_walkers and trials)
        )
        for left in range(min(2, runner.left)) if is_exact and interval.last is not None else ():
            self._try(runner._replace(left=left, time=runner.time + runner.left - left), aim, results, False)
        return runner._replace(tried=None if is_exact or has_stirred else results, case=case)

    def _depends_on_its_moment(self, end: Branch) -> bool:
        """Not where it ends the game, or stops all clocks and leaves nothing of how far they had got."""
        state, survey = end.state, self.model.survey
        if not end.has_counted or state.ending is not None:
            return False
        holders = (survey.background[id(each.frames[0].block)] for each in self._clocks.threads(state))
        if state.timer or self._clocks.walkers(state) or not survey.slow.isdisjoint(holders):
            return True
        return not survey.counted.issubset(self.model.relevance.countdowns)

    def _has_an_offset(self, interval: Interval, after: GameState) -> bool:
        is_paused = after.timer is not None and after.timer.paused_at is not None
        return is_paused or interval.is_bustling or len(self._clocks.sleeping(after)) > 1

    def _is_close(self, state: GameState) -> bool:
        zone = self._clocks.zone(state)
        return zone is None or state.party().current_location in zone

    def _try(
        self, runner: _Runner, aim: Gesture | StandingAction, node: RaceNode, dawdles: bool
    ) -> list[RaceTrial]:
        assert aim.cell
        if (key := (self._facts, runner.interval, runner.left, runner.rest, aim, dawdles)) not in self.known:
            state = self._state_of(runner, aim.cell, aim.way if isinstance(aim, Gesture) else None)
            begun = self._begun(Branch(state, doubt=runner.doubt), aim)
            self.known[key] = [(move, self._played(first, dawdles), state.tick) for first, move in begun]
        for move, ends, began in self.known[key]:
            for end in ends:
                if end.has_counted and aim.influence.stirs and self._is_one_too_many(end.state):
                    self._graph.pass_over(node)
                    continue
                leg = self._leg(runner, aim.cell, move._replace(at=runner.time, answers=end.answers))
                ticks = 0 if isinstance(aim, StandingAction) and aim.wakes else end.state.tick - began
                self._arrive(end, node, leg, runner.time + ticks)
        return self.known[key]

    def _is_one_too_many(self, state: GameState) -> bool:
        """Of the offsets between several clocks, only a few are tried."""
        if (
            state.ending is not None
            or self.schedule.running
            or len(names := self._clocks.sleeping(state)) < 2
        ):
            return False
        self.clocks_at_once.update(names)
        last = min(tick for tick in self._clocks.wakes(state) if tick > state.tick + 1)
        tried = self._offsets[self._essence(state), self._clocks.marks(state, None)]
        offset = self._clocks.marks(state, last)
        if len(tried) < _MOST_OFFSETS:
            tried.add(offset)
        return offset not in tried


def _rest(facts: Stated, interval: Interval, doubt: str) -> Hashable:
    stated = (item for item in facts.items() if item[1] is not None and item[0] not in interval.facts)
    return frozenset(stated), doubt


def _passed(runner: _Runner, number: int) -> _Runner:
    """In the interval that one of the passages leads to."""
    assert runner.interval.passages
    to, left, ticks, answers, changes = runner.interval.passages[number]
    facts = {**runner.facts, **changes}
    rest = runner.rest if to.facts.keys() == changes.keys() else _rest(facts, to, runner.doubt)
    return runner._replace(
        interval=to,
        left=left + min(runner.left + 1, 0),
        facts=facts,
        rest=rest,
        time=runner.time + max(runner.left + 1, 0) + ticks - 1,
        answers=(*runner.answers, *answers),
    )
