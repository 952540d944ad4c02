"""A chapter is all that can be done from a start while the party can always walk back to that spot.

Its steps are not tried in every order. Each is found once, with the milestones that it needs, and so quests
that do not touch each other cost their sum. A chapter may stand for more situations than play can come to,
but never for fewer. What does not fit into it is a departure, which starts another.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator
from itertools import product
from typing import NamedTuple

from editor.analysis.prover.actions import PlayerAction, Spot
from editor.analysis.prover.footprints import Fact
from editor.analysis.prover.model import Model
from editor.analysis.prover.search.cases import ActionCase, Circumstances, Possibilities
from editor.analysis.prover.search.milestones import Bits, Milestone, is_covered, keep_least
from editor.analysis.prover.search.returning import ClosedWayError, Unsteady, WaysBack
from editor.analysis.prover.search.starts import ChapterStart, Precision, SearchRules
from editor.analysis.prover.search.steps import ChapterStep
from editor.analysis.prover.search.trades import ChapterTrades
from editor.analysis.prover.situations import Facts
from engine.model.frozen import FrozenMap

_LONGEST_CHAIN = 30  # of one fact's values, which may have no end, so that the chapter has one
_Visit = tuple[PlayerAction, int]  # with the milestones that it takes to get to its spot


class Departure(NamedTuple):
    """A step out of a chapter, or to an ending."""

    action: PlayerAction
    circumstances: Circumstances
    step: ChapterStep


class _RulesChangedError(Exception):
    pass


class Chapter:
    def __init__(self, possible: Possibilities, ways_back: WaysBack) -> None:
        self.possible, self.milestones, self.ways_back = possible, possible.milestones, ways_back
        self.start, self._rules = possible.start, possible.rules
        self.spots: dict[Spot, list[int]] = {}  # each with what it takes to get there
        self.found: list[Spot | Milestone] = []  # in an order in which they can be come to
        self.leading_to: dict[Spot, dict[PlayerAction, None]] = defaultdict(dict)
        self.trades = ChapterTrades(possible)
        self.useful = 0  # reversible milestones that something else needs
        self.doubts: dict[str, None] = {}
        self.departures: list[Departure] = []

        self._waiting: deque[_Visit] = deque()
        self._stale: dict[_Visit, None] = {}
        self._readers: dict[Fact, dict[_Visit, None]] = defaultdict(dict)
        self._departures: dict[_Visit, list[Departure]] = {}
        self._portable: dict[Hashable, list[int]] = defaultdict(list)
        self._has_learnt = False

    def explore(self) -> None:
        self._arrive(self.start.spot, 0)
        while self._waiting or self._stale:
            if not self._waiting:
                self._waiting, self._stale = deque(self._stale), {}
            self._visit(self._waiting.popleft())
            if not self._waiting:
                self._note_change(*self.trades.set_ceilings())
        if self._has_learnt or not self.ways_back.stay_open():
            raise _RulesChangedError
        current = (visit for visit in self._departures if visit[1] in self.spots[visit[0].spot])
        self.departures = [each for visit in current for each in self._departures[visit]]

        self._readers.clear()
        self._departures.clear()

    def _arrive(self, spot: Spot, passed: int) -> None:
        if spot not in self.spots:
            self.found.append(spot)
        if (least := keep_least(self.spots.setdefault(spot, []), passed)) is None:
            return
        passed = least
        self.useful |= passed
        for action in self.possible.model.actions(spot):
            if (
                not action.portable
                or keep_least(self._portable[action.kind, action.what], passed) is not None
            ):
                self._waiting.append((action, passed))

    def _note_change(self, *facts: Fact) -> None:
        for fact in facts:
            self._stale.update(self._readers.get(fact, ()))

    def _visit(self, visit: _Visit) -> None:
        action, passed = visit
        self._stale.pop(visit, None)
        if passed not in self.spots[action.spot]:
            return
        cases, departures = list(self.possible.cases(action, Circumstances(passed))), []
        for case in cases:
            for fact in (
                *case.needed.facts,
                *case.also_read,
                *(each.fact for each in case.circumstances.held),
            ):
                self._readers[fact][visit] = None
        for case in cases:
            for step in case.steps:
                if step.doubt:
                    self.doubts[step.doubt] = None
                if not self._absorbs(case, step):
                    departures.append(Departure(action, case.circumstances, step))
        if departures or visit in self._departures:
            self._departures[visit] = _merged(departures, cases)
            for each in self._departures[visit]:
                self.useful |= each.circumstances.passed

    def can_hold(self, step: ChapterStep) -> bool:
        """Whether steps of its kind belong in a chapter, provided that the party can get back."""
        precision = self._rules.precision
        if step.spot is None or (step.changes and precision is Precision.EXACT):
            return False
        if precision is Precision.FINE and (step.falls or step.results):
            return False
        return self._rules.separate.isdisjoint(step.changes.items())

    def undone_by(self, changes: Facts, passed: int) -> int:
        """The milestones that they take back, if they do nothing else."""
        undone = 0
        for fact, value in changes.items():
            latest = self.milestones.latest(fact, passed)
            earlier = latest.parent
            while earlier and earlier.value != value:
                earlier = earlier.parent
            if earlier is None:
                return 0
            undone |= latest.path & ~earlier.path
        return undone

    def made_by(self, changes: Facts, passed: int) -> list[Milestone | None]:
        """One for each fact. None is one that the chapter does not have."""
        return [self.milestones.latest(f, passed).children.get(value) for f, value in changes.items()]

    def _absorbs(self, case: ActionCase, step: ChapterStep) -> bool:
        """Whether the step stays within the chapter, which then has what it leads to."""
        if not (step.spot and self.can_hold(step)):
            return False
        action, passed = case.action, case.circumstances.passed
        undone = self.undone_by(step.changes, passed)
        if not self._is_in_order(step, passed, undone):
            return False
        after = passed & ~undone
        for milestone in filter(None, () if undone else self.made_by(step.changes, passed)):
            after |= milestone.bit
        moves = step.spot is not action.spot
        way_back = self.ways_back.find(case, step, after) if moves or undone else ()
        if way_back is None:
            return False
        for fact in step.changes:
            self.milestones.latest(fact, passed).leavers[action] = None
        if step.changes and not undone:
            after = self._pass(case, step)
        else:
            for each in self._round_trips(step, undone):
                self._note_change(*self.trades.add(case, each))
        if moves or undone:
            self.ways_back.keep(after, way_back)
            self._arrive(step.spot, after)
        if moves and not step.changes:
            self.leading_to[step.spot][action] = None
        return True

    def _round_trips(self, step: ChapterStep, undone: int) -> Iterator[ChapterStep]:
        """The step, with what the milestones that it takes back had added: only the rest can be repeated."""
        amounts = [{adds for _, adds in each.ways} for each in self.milestones.within(undone)]
        for earlier in product(*amounts) if undone else ():
            net = Counter(step.adds)
            for adds in earlier:
                net.update(adds)
            falls = {fact for fact, n in net.items() if n < 0} | (step.falls - step.adds.keys())
            rises = {fact for fact, n in net.items() if n > 0} | (step.rises - step.adds.keys())
            adds = FrozenMap({fact: amount for fact, amount in net.items() if amount})
            changes = FrozenMap[Fact, Hashable]() if adds == step.adds else step.changes
            yield step._replace(changes=changes, adds=adds, falls=frozenset(falls), rises=frozenset(rises))
        if not undone:
            yield step

    def _is_in_order(self, step: ChapterStep, passed: int, undone: int) -> bool:
        """Whether it can share a chapter with the other steps that change its facts."""
        rules, is_coarse = self._rules, self._rules.precision is Precision.COARSE
        if undone & ~self.milestones.reversible:
            changes = ((each.fact, each.value) for each in self.milestones.within(undone))
            (rules.reversible if is_coarse else rules.separate).update(changes)
            self._has_learnt = True
            return False
        for fact, value in () if undone else step.changes.items():
            latest = self.milestones.latest(fact, passed)
            if value in latest.children:
                continue
            if latest.path.bit_count() >= _LONGEST_CHAIN:
                return False
            # Values that can follow each other in any order would make the tree grow without end.
            repeats = sum(each.value == value for each in self.milestones.trees[fact])
            if repeats > 3 or (latest.children and not is_coarse):
                rules.separate.update((fact, each) for each in (value, *latest.children))
                self._has_learnt = True
                return False
        return True

    def _pass(self, case: ActionCase, step: ChapterStep) -> int:
        """Adds the milestones that the step leads to, and returns all that have then been passed."""
        milestones, (passed, barred, *_) = self.milestones, case.circumstances
        made = []
        for fact, value in step.changes.items():
            latest = milestones.latest(fact, passed)
            made.append(latest.children.get(value) or milestones.add(latest, value))
        at_once = sum(each.bit for each in made)
        lasting = [each for each in made if not each.bit & milestones.reversible]
        givers = {fact: self._giver(case.action, fact, lasting or made) for fact in step.adds}
        for milestone in made:
            if milestone.before == -1:
                self.found.append(milestone)
                milestone.wants = dict(step.wants)
            milestone.before &= barred & ~at_once
            need = (passed | at_once) & ~milestones.reversible | milestone.path
            way = at_once, FrozenMap({f: step.adds[f] for f, giver in givers.items() if giver is milestone})
            if keep_least(milestone.needs, need) is not None or way not in milestone.ways:
                self.useful |= passed if lasting else 0
                milestone.ways.add(way)
                for fact in way[1]:
                    assert milestone.parent
                    self.possible.tally(fact).sources[milestone.parent] = None
                others = {
                    f for each in milestones.trees[milestone.fact] for _, adds in each.ways for f in adds
                }
                self._note_change(milestone.fact, *others)
        self._note_change(*self.trades.add(case, step, is_summed=True))
        return passed | at_once

    def _giver(self, action: PlayerAction, count: Fact, passed: list[Milestone]) -> Milestone:
        """The one that a step's amount is put down to: at best the own switch of the event that gives it."""
        if len(passed) == 1:
            return passed[0]
        uses = map(self.possible.model.dependence.alone, action.needs.sites)
        own = {fact for each in uses if count in each.writes for fact in each.writes}
        return min(passed, key=lambda each: (each.fact not in own, "#" not in each.fact.key, each.fact))

    def holds(self, spot: Spot, passed: int) -> bool:
        """Whether the party can get back from there, once it has passed these."""
        return is_covered(self.ways_back.known.get(spot, ()), passed)


def _merged(departures: list[Departure], cases: list[ActionCase]) -> list[Departure]:
    """One for all the cases in which a step is the same, where no other case would fit its circumstances."""
    groups: dict[Hashable, list[Departure]] = defaultdict(list)
    for each in departures:
        groups[each.step[:4], each.step.doubt, FrozenMap(each.circumstances.spans)].append(each)
    return [each for group in groups.values() for each in _as_one(group, cases)]


def _as_one(group: list[Departure], cases: list[ActionCase]) -> Iterator[Departure]:
    passed, barred, spans, _ = group[0].circumstances
    for each in group:
        passed, barred = passed & each.circumstances.passed, barred & each.circumstances.barred
    own = {id(each.circumstances) for each in group}

    def is_apart(other: Circumstances) -> bool:
        differ = any(spans[fact] != span for fact, span in other.spans.items() if fact in spans)
        return bool(other.passed & barred or other.barred & passed or differ)

    if all(id(case.circumstances) in own or is_apart(case.circumstances) for case in cases):
        yield group[0]._replace(circumstances=Circumstances(passed, barred, spans))
    else:
        yield from group


def chapter_from(
    model: Model, start: ChapterStart, bits: Bits, rules: SearchRules, spend: Callable[[], None]
) -> Chapter:
    """It is explored anew whenever it has taught the rules something. Raises TooManyValuesError."""
    unsteady: Unsteady = {}
    while True:
        possible = Possibilities(model, start, bits, rules, spend)
        chapter = Chapter(possible, WaysBack(possible, unsteady, spend))
        try:
            chapter.explore()
        except (_RulesChangedError, ClosedWayError):
            continue
        return chapter
