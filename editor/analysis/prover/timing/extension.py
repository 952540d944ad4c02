"""Gives a proof its sense of time.

A free party is *steady* if standing still only brings the game back to where it is. Then nothing is lost by
waiting, so the search takes its time, and keeps a cycle's facts at one phase. Wherever an action leaves the
party otherwise, the only thing to do is a *race*, whose outcomes are the steady states that it can come to.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property

from editor.analysis.prover.actions import Extension, PlayerAction, Spot
from editor.analysis.prover.background.cues import AwaitPhase, TimedMove
from editor.analysis.prover.background.terrain import Cells
from editor.analysis.prover.branch import Branch, anything_after
from editor.analysis.prover.dependence import FactUse
from editor.analysis.prover.footprints import Fact
from editor.analysis.prover.model import Model
from editor.analysis.prover.situations import Whereabouts
from editor.analysis.prover.timing.course import Course
from editor.analysis.prover.timing.influence import Influence, Influences
from editor.analysis.prover.timing.phases import case_in, phases_of
from editor.analysis.prover.timing.race import Race
from editor.analysis.prover.timing.race_moves import RaceTrial
from editor.analysis.prover.timing.schedule import Cycle, Interval, Schedule, Stated, TooLongError
from editor.analysis.prover.timing.stakes import RaceStakes
from engine.state.game import GameState
from engine.state.transaction import Transaction

_Essence = Callable[[GameState], Hashable]


@dataclass(frozen=True)
class ClockState:
    """What goes on by itself at a spot, and for a race just where the party stands."""

    key: Hashable
    state: GameState = field(compare=False)
    had_a_turn: bool = False
    facts: tuple[tuple[Fact, Hashable], ...] = ()  # that the background has written when a race begins


class Timing(Extension):
    def __init__(self, model: Model) -> None:
        self._model, self._clocks = model, model.clocks
        self.schedule = Schedule(model, model.clocks)
        self._loose = cache(lambda name: Schedule(model, model.clocks, name))
        self.course: Callable[[Whereabouts, Cells], Course] = cache(self._course)
        self._known: dict[Hashable, list[RaceTrial]] = {}
        self._rests: dict[Hashable, tuple[Cycle | None, bool]] = {}
        self._moments: dict[Cycle, ClockState | None] = {}

    @cached_property
    def _influences(self) -> Influences:
        return Influences(self._model.relevance, self._model.dependence, self._model.survey)

    @cached_property
    def _stakes(self) -> RaceStakes:
        return RaceStakes(self._model, self._influences, self.schedule)

    def _course(self, where: Whereabouts, zone: Cells) -> Course:
        return Course(self._model, self._influences, where, zone)

    def actions(self, spot: Spot) -> Iterable[PlayerAction]:
        if risk := self._model.survey.movers.risks.get(spot.where.map_id):
            yield PlayerAction(spot, "risk", spot.where.cell, FactUse(), what=risk, by=self)

    def races(self, spot: Spot) -> Iterable[PlayerAction]:
        moment = spot.where.moment
        assert isinstance(moment, ClockState)
        cell = self._model.project.maps[spot.where.map_id].nearest_cell(moment.state.party().current_location)
        yield PlayerAction(spot, "race", cell, self._stakes.needs(spot, moment.state), by=self)

    def words(self, action: PlayerAction) -> str:
        moment, where = action.spot.where.moment, self._model.project.maps[action.spot.where.map_id].label
        if not isinstance(moment, ClockState):
            return f"walking about on {where}"
        if self._clocks.timer(moment.state):
            return f"the timer that starts on {where}"
        if self._clocks.bustling(moment.state):
            return f"meeting {self.schedule.culprit(moment.state)}"
        return f"{self.schedule.culprit(moment.state)} has run on by itself"

    def ends(self, action: PlayerAction, state: GameState, essence: _Essence) -> Iterable[Branch] | None:
        if action.by is self and action.kind == "risk":
            return [Branch(state, held=True, doubt=action.what)]
        if not self._model.survey.has_clocks or action.portable:
            return None
        if action.spot.where.paused:
            ends = (
                end
                for each in self._model.begun(action, Branch(state))
                for end in self._model.trials.play(each, essence)
            )
            return [each for end in ends for each in self.settled(end, action.facts)]
        if isinstance(moment := action.spot.where.moment, ClockState):
            state = self._clocks.transplanted(moment.state, state)
            if action.by is self:
                return self._raced(action, state, moment)
        return self._tried(action, state, essence)

    def _tried(self, action: PlayerAction, state: GameState, essence: _Essence) -> Iterator[Branch]:
        """At each phase of the cycle that can make a difference."""
        model, influence = self._model, self._influence_of(action)
        cycle, is_possible = (
            (None, True) if action.kind == "start" else self._rest_at(state, action.spot.where.moment)
        )
        if not is_possible or self._clocks.timer(state):
            return  # the search has put facts together that are met only in a race
        is_shared = bool(cycle and self._stakes.is_shared(cycle, influence))
        dawdled: set[Hashable] = set()
        idle: set[Hashable] = set()  # the cases in which it does nothing that the cycle could notice
        for interval, left in phases_of(cycle, influence, is_shared) if cycle else [(None, 0)]:
            if (case := interval and case_in(interval, influence)) in idle:
                continue
            first = self._state_at(state, action.facts, interval, left) if interval else state
            dawdles = influence.is_late and case not in dawdled
            dawdled.add(case)
            begun = model.begun(action, Branch(first))
            ends = [end for each in begun for end in model.trials.play(each, essence, dawdles)]
            only_stirs = influence.stirs and not (influence.reads or influence.by_the_clock)
            if only_stirs and ends and not any(end.has_counted for end in ends):
                idle.add(case)
            cue = AwaitPhase(interval, left) if interval and interval.last is not None else None
            for end in ends:
                for each in self.settled(end, action.facts):
                    is_cued = cue and (influence.is_timed or each.racing or each.answers)
                    yield each._replace(answers=(cue, *each.answers)) if is_cued else each

    def _influence_of(self, action: PlayerAction) -> Influence:
        map_id, influences = action.spot.where.map_id, self._influences
        if action.kind not in ("push", "act"):
            return influences.of_anything(map_id, action.needs)
        game_map = self._model.project.maps[map_id]
        assert action.way
        ground = frozenset(fact for fact in action.facts if fact.about == "cell")
        influence = influences.of(map_id, action.sites, ground)
        crosses = not game_map.contains(game_map.beside(action.cell, action.way)) and game_map.world
        return influences.of_leaving(map_id, influence) if crosses else influence

    def _state_at(
        self, state: GameState, facts: tuple[Fact, ...], interval: Interval, left: int
    ) -> GameState:
        cell = state.party().current_location
        if interval.cycle and interval is interval.cycle.intervals[0]:
            state = self._clocks.transplanted(interval.state, state)
        else:
            state = self.schedule.state_in(interval, self._model.stated(state, facts))
        return self.schedule.placed(state, interval, left, cell)

    def _cycle_at(self, state: GameState, moment: Hashable) -> Cycle | None:
        """The one that the state's facts stand for. Without a moment, its scripts start from their tops."""
        return self._rest_at(state, moment)[0]

    def _rest_at(self, state: GameState, moment: Hashable) -> tuple[Cycle | None, bool]:
        """With whether the party can be steady with such facts at all."""
        if not (moment or self._model.survey.has_a_background(state.party().map_id)):
            return None, True
        scene = where, facts = self.schedule.scene(state)
        if (key := (where, tuple(facts.values()), moment)) not in self._rests:
            cycles = self._cycles_after(
                self.schedule.built(state, where, facts, state.party().current_location)
            )
            steady = [cycle for cycle in cycles if cycle and cycle.is_steady]
            is_possible = any(each.facts == facts for cycle in steady for each in cycle.intervals)
            anchor = steady[0].intervals[0] if steady and len(cycles) == 1 else None
            self._rests[key] = (
                steady[0] if anchor and (anchor.where, anchor.facts) == scene else None,
                is_possible,
            )
        return self._rests[key]

    def _cycles_after(self, state: GameState) -> set[Cycle | None]:
        """That standing still leads to, with None for anything else."""
        cycles = set[Cycle | None]()
        for end in self.schedule.idled(state):
            if end.state.ending is not None or end.held or self._clocks.zone(end.state) != frozenset():
                return {None}
            try:
                interval, left = self.schedule.interval_of(end.state)
                self.schedule.explore(interval)
            except TooLongError:
                return {None}
            ahead = self.schedule.ahead(interval, left)
            cycles |= {each.cycle for each, *_ in ahead if each.cycle or not each.passages}
        return cycles

    def steady_cycle(self, state: GameState, whatever_runs: bool = False) -> Cycle | None:
        """The one that the state lies on, if clocks that stand still were running."""
        names = self._clocks.standing_still(state)
        if (
            not whatever_runs
            and len(names) + len(self._clocks.sleeping(state)) > self.schedule.most_steady_clocks
        ):
            return None
        for name in names:
            state = self._clocks.woken(state, name, after=2)
        if self._clocks.zone(state) != frozenset() or self._clocks.timer(state):
            return None
        interval, _ = self.schedule.interval_of(state)
        self.schedule.explore(interval)
        return interval.cycle if interval.is_steady else None

    def settled(self, branch: Branch, facts: tuple[Fact, ...]) -> Iterator[Branch]:
        """The end of a trial as the search is to have it: steady, or else at the start of a race."""
        state = branch.state
        if state.ending is not None or branch.held or branch.paused or self._clocks.are_stopped(state):
            yield branch
            return
        if not self._stakes.may_be_waited_out(state):
            yield self._racing(branch)
            return
        try:
            interval, left = self.schedule.interval_of(state)
            self.schedule.explore(interval)
        except TooLongError as error:
            yield from anything_after(branch, str(error))
            return
        if interval.cycle and interval.is_steady:
            yield self.anchored(branch, interval.cycle, self._model.stated(state, facts))
        elif self._stakes.is_worth_racing(state, interval, left):
            yield self._racing(branch)
        else:
            stated = self._model.stated(state, facts)
            for each, ticks, answers, changes in self.schedule.ahead(interval, left):
                if each.cycle:
                    waited = branch._replace(answers=(*branch.answers, TimedMove(ticks, answers=answers)))
                    yield self.anchored(waited, each.cycle, {**stated, **changes})

    def anchored(self, branch: Branch, cycle: Cycle, facts: Stated) -> Branch:
        """At the phase that stands for the cycle, with these facts beside the cycle's own."""
        anchor, state = cycle.intervals[0], branch.state
        cell = state.party().current_location
        if cycle not in self._moments:
            stated = {fact: value for fact, value in anchor.facts.items() if value is not None}
            afresh = self._model.situations.game(anchor.where._replace(cell=cell), stated)
            is_as_new = self._cycle_at(afresh, None) is cycle or self._clocks.are_stopped(anchor.state)
            self._moments[cycle] = None if is_as_new else ClockState(anchor.key, anchor.state)
        if self.schedule.scene(state) != (anchor.where, anchor.facts):
            built = self.schedule.state_in(anchor, facts)
            state = self.schedule.placed(built, anchor, 0, cell, state.party().facing)
        return branch._replace(state=state, moment=self._moments[cycle])

    def _racing(self, branch: Branch) -> Branch:
        state, party = branch.state, branch.state.party()
        key = self._clocks.marks(state, state.tick), party.current_location, party.facing
        moment = ClockState(key, state, branch.had_a_turn, self._stakes.wound_up(state))
        return branch._replace(moment=moment, racing=True, fleeting=self._stakes.is_about_to_be_lost(state))

    def _raced(self, action: PlayerAction, state: GameState, moment: ClockState) -> Iterator[Branch]:
        if self._stakes.wound_up(state) != moment.facts:
            return  # the search has put facts together that never come to this race
        game, party = Transaction(self._model.project, state), moment.state.party()
        game.population.place(party, party.current_location, facing=party.facing)
        first = Branch(game.commit(), had_a_turn=moment.had_a_turn)
        race = self._race(action, moment, self.schedule)
        ends, doubt = race.ends(first)
        yield from ends
        if doubt:
            yield from anything_after(first, doubt)
            return
        if doubt := self._stakes.left_out(action):
            yield next(anything_after(first, doubt))
        if race.clocks_at_once:
            yield from self._at_other_offsets(action, moment, first, race.clocks_at_once, ends)

    def _race(self, action: PlayerAction, moment: ClockState, schedule: Schedule) -> Race:
        maps, uses = self._stakes.maps(action.spot, moment.state), self._stakes.uses(action.spot)
        return Race(self._model, self, schedule, action, maps, uses, self._model.spend, self._known)

    def _at_other_offsets(
        self, action: PlayerAction, moment: ClockState, first: Branch, names: set[str], found: list[Branch]
    ) -> Iterator[Branch]:
        """A second clock is started only at a few moments. What else might come of it is doubted.

        That is what is possible against each clock alone, while the others run down whenever it suits.
        """
        model = self._model
        doubt = f"it depends on just when {self.schedule.culprit(first.state)} runs beside another clock"

        def key_of(end: Branch) -> Hashable:
            if end.state.ending is not None:
                return None
            where = model.situations.whereabouts(end.state)
            where = where._replace(cell=model.layout(where).landmark(where.cell), held=end.held)
            return tuple(model.stated(end.state, action.facts).values()), where

        more: dict[Hashable, Branch] | None = None
        for name in sorted(names):
            ends, too_many = self._race(action, moment, self._loose(name)).ends(first)
            if not too_many:
                # Where a clock stands still the party can always stay, so being trapped tells nothing.
                known = {key_of(end) for end in found}
                news = {key: end for end in ends if not end.held and (key := key_of(end)) not in known}
                more = news if more is None else {key: end for key, end in more.items() if key in news}
                if not more:
                    return
        if more is None:
            yield from anything_after(first, doubt)
        else:
            yield from (end._replace(doubt=doubt) for end in more.values())
