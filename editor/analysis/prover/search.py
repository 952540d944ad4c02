"""Looks for an ending with every gain taken, and for a softlock with as few as it takes."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple, cast

from editor.analysis.prover.footprints import Fact
from editor.analysis.prover.gains import Gain, Gains
from editor.analysis.prover.hauls import Haul, Hauls
from editor.analysis.prover.loans import Loan, collects, debts, forgiven, lent, most_to_lend
from editor.analysis.prover.model import Model, Spot, after
from editor.analysis.prover.realms import Realm, Step, realm_of, way_between
from editor.analysis.prover.situations import Facts
from engine.model.frozen import FrozenMap
from engine.rules.search import PriorityQueue

Plan = tuple[Step | Gain | Loan, ...]  # the ways in between are left out
_Key = tuple[Facts, int]  # with the number of a realm


class MisplacedTrustError(Exception):
    """A gain could be taken twice. It is no longer trusted, and the search must begin again."""


class Bygone(NamedTuple):
    """A gain that was passed by, after those that it needs. It may be needed for a softlock further on."""

    haul: Haul
    steps_before: int


class Situation(NamedTuple):
    facts: Facts
    spot: Spot | None  # None at an ending
    plan: Plan  # from the start
    bygones: tuple[Bygone, ...] = ()

    def then(self, step: Step) -> "Situation":
        return Situation(after(self.facts, step.outcome), step.outcome.spot, (*self.plan, step), self.bygones)

    def having_taken(self, haul: Haul, facts: Facts, supplies: Sequence[Haul]) -> "Situation":
        """Its bygones go back into the plan where they were to be had. The other supplies become bygones."""
        held, early = set(haul), dict[Gain | Loan, int]()
        for bygone in self.bygones:
            if held.issuperset(bygone.haul):
                early |= {gain: bygone.steps_before for gain in bygone.haul if gain not in early}
        plan: list[Step | Gain | Loan] = []
        steps = 0
        for part in self.plan:
            if isinstance(part, Step):
                plan += (gain for gain, before in early.items() if before == steps)
                steps += 1
            plan.append(part)
        left = (
            Bygone(tuple(gain for gain in each.haul if gain not in held), each.steps_before)
            for each in (*self.bygones, *(Bygone(supply, steps) for supply in supplies))
            if each.haul[-1] not in held
        )
        return Situation(facts, self.spot, (*plan, *(g for g in haul if g not in early)), tuple(left))


class Search:
    def __init__(self, model: Model, gains: Gains, spend: Callable[[], None]) -> None:
        self._model, self._gains, self._spend = model, gains, spend
        self._wins: dict[_Key, bool] = {}
        self._realms: dict[tuple[Facts, Spot], Realm] = {}
        self._in_doubt = False  # whether loans have left a question open
        self.judged = 0
        self.walkthrough: Plan | None = None
        self.dead_ends: list[tuple[Situation, Realm]] = []  # all that the last lost search came to

    def beginnings(self) -> list[Situation]:
        nothing, port = Situation(FrozenMap(), self._model.start.spot, ()), self._model.start
        return [nothing.then(Step(port, outcome)) for outcome in self._model.outcomes(port, nothing.facts)]

    def _realm(self, facts: Facts, spot: Spot) -> Realm:
        self._spend()
        if (facts, spot) not in self._realms:
            if len(self._realms) > 2000:
                self._realms.clear()
            self._realms[facts, spot] = realm_of(self._model, facts, spot)
        return self._realms[facts, spot]

    def _allowed(self, facts: Facts, realm: Realm) -> Realm:
        owed = debts(facts)
        offers = (
            s for s in realm.offers if not any(collects(self._model, facts, s, token) for token in owed)
        )
        return realm._replace(offers=list(offers)) if owed else realm

    def _distrust(self, gain: Gain) -> MisplacedTrustError:
        gain.trusted = False
        return MisplacedTrustError()

    def _enriched(self, situation: Situation) -> tuple[Situation, Realm]:
        facts, spot, plan, _ = situation
        assert spot
        haul: dict[Gain, None] = {}
        while True:
            realm = self._allowed(facts, self._realm(facts, spot))
            offered = dict.fromkeys(self._gains.offered_by(step, facts, realm) for step in realm.offers)
            if not any(offered):
                return Situation(facts, spot, (*plan, *haul)), realm
            for gain in filter(None, offered):
                if gain in haul:
                    raise self._distrust(gain)
                haul[gain], facts = None, self._gains.taken(gain, facts)

    def wins(self, start: Situation, afresh: bool = False) -> bool:
        """Whether an ending can be reached from it. `afresh` fills `dead_ends` even with what is known."""
        visited: dict[_Key, tuple[Situation, Realm]] = {}
        # The one that has got furthest first, each with the keys of those that led to it.
        frontier = PriorityQueue[Situation, tuple[_Key, ...]]([(0, 0, start, ())])
        queued = set()
        for _, _, situation, trail in frontier:
            if situation.spot:
                situation, realm = self._enriched(situation)
                key = situation.facts, realm.number
                if key in visited or (self._wins.get(key) is False and not afresh):
                    continue
                visited[key], trail = (situation, realm), (*trail, key)
            if situation.spot is None or self._wins.get(trail[-1]):
                self._wins |= dict.fromkeys(trail, True)
                self.walkthrough = self.walkthrough or (None if situation.spot else situation.plan)
                return True
            for following in map(situation.then, realm.offers):
                if following[:2] not in queued:
                    queued.add(following[:2])
                    far = len(realm.spots) + len(following.facts) if following.spot else 1 << 30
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
            earlier = seen[situation.facts, self._realm(situation.facts, situation.spot).number]
            bygones: set[Hashable] = {(each.haul[-1], frozenset(each.haul)) for each in situation.bygones}
            if not any(bygones <= other for other in earlier):
                earlier.append(bygones)
                self.judged += 1
                if self.wins(situation):
                    waiting += self._leanest_steps(situation, tokens)
                    yield None
                elif debts(situation.facts):
                    self._in_doubt = True
                    yield self._lost_without_loans(situation.plan)
                else:
                    yield situation

    def _leanest_steps(self, situation: Situation, tokens: list[Fact]) -> Iterator[Situation]:
        """Each step that is no gain, after each least haul of gains with which it can be taken."""
        assert situation.spot
        hauls, supplies, steps = (
            self._first_hauls(situation, tokens),
            list[Haul](),
            list[tuple[Haul, Facts, Step]](),
        )
        while (haul := hauls.next(self._spend)) is not None:
            facts, held = situation.facts, frozenset(haul)
            for part in haul:
                if isinstance(part, Loan):
                    facts = lent(self._model, facts, part.token)
                else:
                    facts = self._gains.taken(part, facts)
            realm = self._realm(facts, situation.spot)
            for spot in realm.spots:
                if hauls.is_least_for(spot, held):
                    for asked in dict.fromkeys(port.heeds for port in self._model.ports(spot)):
                        hauls.add_reader(asked, haul)
            for step in realm.offers:
                if not (found := self._gains.offered_by(step, facts, realm)):
                    if hauls.is_least_for(_likeness(step), held):
                        self._in_doubt |= _may_count_twice(situation, haul, step)
                        steps.append((haul, facts, step))
                elif found in held:
                    raise self._distrust(found)
                elif hauls.is_least_for(found, held):
                    supplies.append((*haul, found))
                    hauls.add_supply(_supplied_by(found, tokens), supplies[-1])
        for haul, facts, step in steps:
            yield situation.having_taken(haul, facts, supplies).then(step)

    def _first_hauls(self, situation: Situation, tokens: list[Fact]) -> Hauls:
        """Supplied with the gains that were passed by, and with a loan for each token that can be had."""
        hauls = Hauls()
        for bygone in situation.bygones:
            *needed, gain = bygone.haul
            if isinstance(gain, Gain) and hauls.is_least_for(gain, frozenset(needed)):
                hauls.add_supply(_supplied_by(gain, tokens), bygone.haul)
        history = self._with_every_gain(situation) if tokens else []
        for token in tokens:
            most = most_to_lend(self._model, history, token)
            self._in_doubt |= most is None
            loans: Haul = ()
            for number in range(most or 0):
                hauls.add_supply(frozenset([token]), loans := (*loans, Loan(token, number)))
        return hauls

    def _with_every_gain(self, situation: Situation) -> list[Facts]:
        """Its facts as they are, and after each gain that it can take or has passed by."""
        passed = dict.fromkeys(part for each in situation.bygones for part in each.haul)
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
        now = Situation(FrozenMap(), self._model.start.spot, ()).then(cast(Step, plan[0]))
        for part in plan[1:]:
            assert now.spot
            if isinstance(part, Step):
                offers = self._realm(now.facts, now.spot).offers
                step = next((each for each in offers if _likeness(each) == _likeness(part)), None)
                following = now.then(step) if step else None
            else:
                following = (
                    self._with_one_more(now, part.token) if isinstance(part, Loan) else self._with(now, part)
                )
            if following is None or (isinstance(part, Step) and not self.wins(following)):
                return following
            now = following
        return None

    def _offered(self, situation: Situation) -> list[Gain]:
        assert situation.spot
        realm = self._realm(situation.facts, situation.spot)
        return list(
            filter(None, (self._gains.offered_by(step, situation.facts, realm) for step in realm.offers))
        )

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

    def steps_of(self, plan: Plan) -> list[Step] | None:
        """With the ways in between."""
        steps: list[Step] = []
        facts, spot = FrozenMap[Fact, Hashable](), self._model.start.spot
        for part in plan:
            if isinstance(part, Gain):
                realm = realm_of(self._model, facts, spot)
                offers = (s for s in realm.offers if self._gains.offered_by(s, facts, realm) is part)
                if (step := next(offers, None)) is None:
                    continue  # another has done its work
            else:
                assert isinstance(part, Step), "no plan with a loan is played"
                step = part if part is plan[-1] else self._as_it_goes(part, facts)
            way = [] if step.port.spot is spot else way_between(self._model, facts, spot, {step.port.spot})
            if way is None:
                return None
            steps += (*way, step)
            facts, spot = after(facts, step.outcome), step.outcome.spot or spot
        return steps

    def _as_it_goes(self, step: Step, facts: Facts) -> Step:
        """A bygone that was put back before it may have changed the counts that it leaves."""
        outcomes = self._model.outcomes(step.port, facts)
        alike = (Step(step.port, outcome) for outcome in outcomes)
        if step.outcome in outcomes:
            return step
        return next((each for each in alike if _likeness(each) == _likeness(step)), step)


def _supplied_by(gain: Gain, tokens: list[Fact]) -> frozenset[Fact]:
    """A loan stands in for collecting a token, but not for spending one."""
    return gain.changed.difference(tokens).union(gain.spends)


def _may_count_twice(situation: Situation, haul: Haul, step: Step) -> bool:
    """Whether it takes a gain which an earlier loan may have stood for."""
    owed = debts(situation.facts)
    return bool(step.outcome.spot) and any(isinstance(part, Gain) and part.changed & owed for part in haul)


def _likeness(step: Step) -> Hashable:
    """Equal for the same step with and without a gain."""
    return step.port, step.outcome.answers, step.outcome.spot, frozenset(step.outcome.changes)
