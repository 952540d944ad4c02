"""Looks for an ending with every gain taken, and for a softlock with as few as it takes."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple, cast

from editor.analysis.prover.actions import Spot, Transition, after
from editor.analysis.prover.areas import Area, area_of, way_between
from editor.analysis.prover.footprints import Fact
from editor.analysis.prover.gain_sets import GainSet, GainSets
from editor.analysis.prover.gains import Gain, Gains
from editor.analysis.prover.loans import Loan, collects, debts, forgiven, lent, most_to_lend
from editor.analysis.prover.model import Model
from editor.analysis.prover.situations import Facts
from engine.model.frozen import FrozenMap
from engine.model.search import PriorityQueue

Plan = tuple[Transition | Gain | Loan, ...]  # the ways in between are left out
_Key = tuple[Facts, int]  # with the number of an area


class MisplacedTrustError(Exception):
    """A gain could be taken twice. It is no longer trusted, and the search must begin again."""


class SkippedGain(NamedTuple):
    """A gain that was passed by, after those that it needs. It may be needed for a softlock further on."""

    gains: GainSet
    steps_before: int


class Situation(NamedTuple):
    facts: Facts
    spot: Spot | None  # None at an ending
    plan: Plan  # from the start
    skipped: tuple[SkippedGain, ...] = ()

    def then(self, step: Transition) -> "Situation":
        return Situation(after(self.facts, step.outcome), step.outcome.spot, (*self.plan, step), self.skipped)

    def having_taken(self, gains: GainSet, facts: Facts, supplies: Sequence[GainSet]) -> "Situation":
        """Skipped gains go back into the plan where they were to be had. The other supplies are skipped."""
        held, early = set(gains), dict[Gain | Loan, int]()
        for skipped_gain in self.skipped:
            if held.issuperset(skipped_gain.gains):
                early |= {gain: skipped_gain.steps_before for gain in skipped_gain.gains if gain not in early}
        plan: list[Transition | Gain | Loan] = []
        steps = 0
        for part in self.plan:
            if isinstance(part, Transition):
                plan += (gain for gain, before in early.items() if before == steps)
                steps += 1
            plan.append(part)
        left = (
            SkippedGain(tuple(gain for gain in each.gains if gain not in held), each.steps_before)
            for each in (*self.skipped, *(SkippedGain(supply, steps) for supply in supplies))
            if each.gains[-1] not in held
        )
        return Situation(facts, self.spot, (*plan, *(g for g in gains if g not in early)), tuple(left))


class Search:
    def __init__(self, model: Model, gains: Gains, spend: Callable[[], None]) -> None:
        self._model, self._gains, self._spend = model, gains, spend
        self._wins: dict[_Key, bool] = {}
        self._areas: dict[tuple[Facts, Spot], Area] = {}
        self._in_doubt = False  # whether loans have left a question open
        self.judged = 0
        self.walkthrough: Plan | None = None
        self.dead_ends: list[tuple[Situation, Area]] = []  # all that the last lost search came to

    def beginnings(self) -> list[Situation]:
        """One for each way in which the game's opening can turn out."""
        nothing, action = Situation(FrozenMap(), self._model.start.spot, ()), self._model.start
        outcomes = self._model.outcomes(action, nothing.facts)
        return [nothing.then(Transition(action, outcome)) for outcome in outcomes]

    def _area(self, facts: Facts, spot: Spot) -> Area:
        self._spend()
        if (facts, spot) not in self._areas:
            if len(self._areas) > 2000:
                self._areas.clear()
            self._areas[facts, spot] = area_of(self._model, facts, spot)
        return self._areas[facts, spot]

    def _allowed(self, facts: Facts, area: Area) -> Area:
        owed = debts(facts)
        offers = (s for s in area.offers if not any(collects(self._model, facts, s, token) for token in owed))
        return area._replace(offers=list(offers)) if owed else area

    def _distrust(self, gain: Gain) -> MisplacedTrustError:
        gain.trusted = False
        return MisplacedTrustError()

    def _enriched(self, situation: Situation) -> tuple[Situation, Area]:
        facts, spot, plan, _ = situation
        assert spot
        gains: dict[Gain, None] = {}
        while True:
            area = self._allowed(facts, self._area(facts, spot))
            offered = dict.fromkeys(self._gains.offered_by(step, facts, area) for step in area.offers)
            if not any(offered):
                return Situation(facts, spot, (*plan, *gains)), area
            for gain in filter(None, offered):
                if gain in gains:
                    raise self._distrust(gain)
                gains[gain], facts = None, self._gains.taken(gain, facts)

    def wins(self, start: Situation, afresh: bool = False) -> bool:
        """Whether an ending can be reached from it. `afresh` fills `dead_ends` even with what is known."""
        visited: dict[_Key, tuple[Situation, Area]] = {}
        # The one that has got furthest first, each with the keys of those that led to it.
        frontier = PriorityQueue[Situation, tuple[_Key, ...]]([(0, 0, start, ())])
        queued = set()
        for _, _, situation, trail in frontier:
            if situation.spot:
                situation, area = self._enriched(situation)
                key = situation.facts, area.number
                if key in visited or (self._wins.get(key) is False and not afresh):
                    continue
                visited[key], trail = (situation, area), (*trail, key)
            if situation.spot is None or self._wins.get(trail[-1]):
                self._wins |= dict.fromkeys(trail, True)
                self.walkthrough = self.walkthrough or (None if situation.spot else situation.plan)
                return True
            for following in map(situation.then, area.offers):
                if following[:2] not in queued:
                    queued.add(following[:2])
                    far = len(area.spots) + len(following.facts) if following.spot else 1 << 30
                    frontier.push(-far, following, trail)
        self._wins |= dict.fromkeys(visited, False)
        self.dead_ends = list(visited.values())
        return False

    def softlocks(self) -> Iterator[Situation | None]:
        """Each was come to by one step from where an ending could be reached. None is given in between."""
        self._in_doubt = found = False
        for situation in self._softlocks(self._gains.tokens()):
            found = found or situation is not None
            yield situation
        if self._in_doubt and not found:
            yield from self._softlocks([])

    def _softlocks(self, tokens: list[Fact]) -> Iterator[Situation | None]:
        waiting, shortest = deque(self.beginnings()), None
        seen: dict[_Key, list[set[Hashable]]] = defaultdict(list)
        while waiting:
            situation = waiting.popleft()
            if situation.spot is None:
                if not debts(situation.facts):
                    self.walkthrough = shortest = shortest or situation.plan
                continue
            earlier = seen[situation.facts, self._area(situation.facts, situation.spot).number]
            skipped: set[Hashable] = {(each.gains[-1], frozenset(each.gains)) for each in situation.skipped}
            if not any(skipped <= other for other in earlier):
                earlier.append(skipped)
                self.judged += 1
                if situation.spot.where.fleeting or self.wins(situation):
                    waiting += self._leanest_steps(situation, tokens)
                    yield None
                elif debts(situation.facts):
                    self._in_doubt = True
                    yield self._lost_without_loans(situation.plan)
                else:
                    yield situation

    def _leanest_steps(self, situation: Situation, tokens: list[Fact]) -> Iterator[Situation]:
        """Each step that is no gain, after each least set of gains with which it can be taken."""
        assert situation.spot
        gain_sets = self._first_gain_sets(situation, tokens)
        supplies: list[GainSet] = []
        steps: list[tuple[GainSet, Facts, Transition]] = []
        while (gains := gain_sets.next(self._spend)) is not None:
            facts, held = situation.facts, frozenset(gains)
            for part in gains:
                if isinstance(part, Loan):
                    facts = lent(self._model, facts, part.token)
                else:
                    facts = self._gains.taken(part, facts)
            area = self._area(facts, situation.spot)
            for spot in area.spots:
                if gain_sets.is_least_for(spot, held):
                    for asked in dict.fromkeys(action.heeds for action in self._model.actions(spot)):
                        gain_sets.add_reader(asked, gains)
            for step in area.offers:
                if not (found := self._gains.offered_by(step, facts, area)):
                    if gain_sets.is_least_for(_step_key(step), held):
                        self._in_doubt |= _may_count_twice(situation, gains, step)
                        steps.append((gains, facts, step))
                elif found in held:
                    raise self._distrust(found)
                elif gain_sets.is_least_for(found, held):
                    supplies.append((*gains, found))
                    gain_sets.add_supply(_supplied_by(found, tokens), supplies[-1])
        for gains, facts, step in steps:
            yield situation.having_taken(gains, facts, supplies).then(step)

    def _first_gain_sets(self, situation: Situation, tokens: list[Fact]) -> GainSets:
        """Supplied with the gains that were passed by, and with a loan for each token that can be had."""
        gain_sets = GainSets()
        for skipped_gain in situation.skipped:
            *needed, gain = skipped_gain.gains
            if isinstance(gain, Gain) and gain_sets.is_least_for(gain, frozenset(needed)):
                gain_sets.add_supply(_supplied_by(gain, tokens), skipped_gain.gains)
        history = self._with_every_gain(situation) if tokens else []
        for token in tokens:
            most = most_to_lend(self._model, history, token)
            self._in_doubt |= most is None
            loans: GainSet = ()
            for number in range(most or 0):
                gain_sets.add_supply(frozenset([token]), loans := (*loans, Loan(token, number)))
        return gain_sets

    def _with_every_gain(self, situation: Situation) -> list[Facts]:
        """Its facts as they are, and after each gain that it can take or has passed by."""
        passed = dict.fromkeys(part for each in situation.skipped for part in each.gains)
        history, length = [forgiven(situation.facts)], 0
        while length != (length := len(history)):
            for gain in [part for part in passed if isinstance(part, Gain)]:
                if (taken := self._gains.taken(gain, history[-1])) is not history[-1]:
                    history.append(taken)
                    del passed[gain]
            for part in self._enriched(Situation(history[-1], situation.spot, ()))[0].plan:
                history.append(self._gains.taken(cast(Gain, part), history[-1]))
        return history

    def _lost_without_loans(self, plan: Plan) -> Situation | None:
        """The same plan with the nearest tokens collected instead, if that can be done and is lost too."""
        now = Situation(FrozenMap(), self._model.start.spot, ()).then(cast(Transition, plan[0]))
        for part in plan[1:]:
            assert now.spot
            if isinstance(part, Transition):
                offers = self._area(now.facts, now.spot).offers
                step = next((each for each in offers if _step_key(each) == _step_key(part)), None)
                following = now.then(step) if step else None
            elif isinstance(part, Loan):
                following = self._with_one_more(now, part.token)
            else:
                following = self._with(now, part)
            if following is None or (isinstance(part, Transition) and not self.wins(following)):
                return following
            now = following
        return None

    def _offered(self, situation: Situation) -> list[Gain]:
        assert situation.spot
        area = self._area(situation.facts, situation.spot)
        gains = (self._gains.offered_by(step, situation.facts, area) for step in area.offers)
        return list(filter(None, gains))

    def _with(self, situation: Situation, gain: Gain) -> Situation:
        if gain not in self._offered(situation):
            return situation
        return Situation(self._gains.taken(gain, situation.facts), situation.spot, (*situation.plan, gain))

    def _with_one_more(self, situation: Situation, token: Fact) -> Situation | None:
        had = self._model.count(situation.facts, token)
        while self._model.count(situation.facts, token) <= had:
            if not (fresh := [gain for gain in self._offered(situation) if gain not in situation.plan]):
                return None
            situation = self._with(situation, min(fresh, key=lambda gain: token not in gain.changed))
        return situation

    def steps_of(self, plan: Plan) -> list[Transition] | None:
        """With the ways in between."""
        steps: list[Transition] = []
        facts, spot = FrozenMap[Fact, Hashable](), self._model.start.spot
        for part in plan:
            if isinstance(part, Gain):
                area = area_of(self._model, facts, spot)
                offers = (s for s in area.offers if self._gains.offered_by(s, facts, area) is part)
                if (step := next(offers, None)) is None:
                    continue  # another has done its work
            else:
                assert isinstance(part, Transition), "no plan with a loan is played"
                step = part if part is plan[-1] else self._as_it_goes(part, facts)
            way = way_between(self._model, facts, spot, {step.action.spot})
            if way is None:
                return None
            steps += (*way, step)
            facts, spot = after(facts, step.outcome), step.outcome.spot or spot
        return steps

    def _as_it_goes(self, step: Transition, facts: Facts) -> Transition:
        """A skipped gain that was put back before it may have changed the counts that it leaves."""
        outcomes = self._model.outcomes(step.action, facts)
        alike = (Transition(step.action, outcome) for outcome in outcomes)
        if step.outcome in outcomes:
            return step
        return next((each for each in alike if _step_key(each) == _step_key(step)), step)


def _supplied_by(gain: Gain, tokens: list[Fact]) -> frozenset[Fact]:
    """A loan stands in for collecting a token, but not for spending one."""
    return gain.changed.difference(tokens).union(gain.spends)


def _may_count_twice(situation: Situation, gains: GainSet, step: Transition) -> bool:
    """Whether it takes a gain which an earlier loan may have stood for."""
    owed = debts(situation.facts)
    return bool(step.outcome.spot) and any(isinstance(part, Gain) and part.changed & owed for part in gains)


def _step_key(step: Transition) -> Hashable:
    """Equal for the same step with and without a gain."""
    return step.action, step.outcome.answers, step.outcome.spot, frozenset(step.outcome.changes)
