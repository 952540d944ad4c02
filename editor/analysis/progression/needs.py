"""What has to have happened before each step, from all that the search has asked the engine.

Each thing that was tried needs a spot and some facts, and gives others. Whatever every way to a fact has
passed is needed for it. Nothing is ever taken to be undone, so a need that is found holds in real play.
"""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from editor.analysis.progression.noting_model import NotingModel, Tried, passed_by
from editor.analysis.prover.actions import Spot
from editor.analysis.prover.counters import Scale
from editor.analysis.prover.footprints import Fact

_FOLLOWED = ("switch", "variable", "item", "member", "cell")


class _Is(NamedTuple):
    fact: Fact
    value: Hashable


class _AtLeast(NamedTuple):
    fact: Fact
    least: int
    is_a_count: bool = True  # which tells it from an `_Is`


_Condition = Spot | _Is | _AtLeast


class _Rule(NamedTuple):
    wants: tuple[_Condition, ...]
    ran: set[int]
    gives: list[tuple[_Condition, int]]  # each with the steps that are passed on the way to it


class StepNeeds:
    """Sets of steps are the bits of a number. `maps` gives the numbers of the steps that are maps."""

    def __init__(self, model: NotingModel, maps: Mapping[str, int]) -> None:
        self._model, self._maps = model, maps
        self._thresholds: dict[Fact, set[int]] = defaultdict(set)
        scales = [model.slice(each.action, each.facts.get).scales for each in model.tried]
        wants = [tuple(self._wants(each, own)) for each, own in zip(model.tried, scales, strict=True)]
        self._rules = [
            _Rule(wanted, each.ran, list(self._gives(each, own)))
            for each, own, wanted in zip(model.tried, scales, wants, strict=True)
        ]
        self._before: dict[_Condition, int] = {}
        self.of: dict[int, int] = {}  # a step that is not here can never happen
        self._settle()

    def _wants(self, tried: Tried, scales: Mapping[Fact, Scale]) -> Iterator[_Condition]:
        if not (tried.action.portable or tried.action is self._model.start):
            yield tried.action.spot
        for fact in (fact for fact in {*tried.facts, *scales} if fact.about in _FOLLOWED):
            if fact not in scales:
                yield _Is(fact, tried.facts[fact])
                continue
            least = scales[fact].class_of(self._model.count(tried.facts, fact)).low
            if least > self._model.count({}, fact):
                self._thresholds[fact].add(least)
                yield _AtLeast(fact, least)

    def _gives(self, tried: Tried, scales: Mapping[Fact, Scale]) -> Iterator[tuple[_Condition, int]]:
        for outcome in tried.outcomes:
            passed = passed_by(outcome)
            if outcome.spot:
                yield outcome.spot, passed
            for fact in {*outcome.changes, *outcome.adds}:
                if fact not in scales:
                    yield _Is(fact, outcome.changes.get(fact)), passed
                    continue
                before = self._model.count(tried.facts, fact)
                low, high = scales[fact].class_of(before)
                if fact in outcome.adds:
                    most = high + outcome.adds[fact] if outcome.adds[fact] > 0 else low
                else:
                    after = self._model.count(outcome.changes, fact)
                    most = after if low == high else scales[fact].limits.high
                crossed = (least for least in self._thresholds.get(fact, ()) if low < least <= most)
                yield from ((_AtLeast(fact, least), passed) for least in crossed)

    def _passed_by(self, rule: _Rule) -> int | None:
        """None if it cannot be applied yet."""
        passed = 0
        for each in rule.wants:
            if each not in self._before:
                return None
            passed |= self._before[each]
            if isinstance(each, Spot) and each.where.map_id in self._maps:
                passed |= 1 << self._maps[each.where.map_id]
        return passed

    def _settle(self) -> None:
        wanting: dict[_Condition, list[int]] = defaultdict(list)
        for number, rule in enumerate(self._rules):
            for each in rule.wants:
                wanting[each].append(number)
        waiting = deque(range(len(self._rules)))
        due = set(waiting)
        while waiting:
            due.remove(number := waiting.popleft())
            if (passed := self._passed_by(rule := self._rules[number])) is None:
                continue
            for step in rule.ran:
                self.of[step] = self.of.get(step, -1) & passed
            for each, more in rule.gives:
                known = self._before.get(each, -1)
                if known & (passed | more) != known:
                    self._before[each] = known & (passed | more)
                    waiting.extend(fresh := [other for other in wanting[each] if other not in due])
                    due.update(fresh)
        for each, passed in self._before.items():
            if isinstance(each, Spot) and each.where.map_id in self._maps:
                step = self._maps[each.where.map_id]
                self.of[step] = self.of.get(step, -1) & passed
        self.of = {step: passed & ~(1 << step) for step, passed in self.of.items()}

    def helpers(self, own: Sequence[int]) -> dict[int, int]:
        """For each step, those that bring about something which it always asks for.

        `own` are, for each step, the others in its own event.
        """
        givers: dict[Hashable, int] = defaultdict(int)
        asked: dict[int, set[Hashable]] = {}

        def topic(each: _Condition) -> Hashable:
            return each.fact if isinstance(each, _AtLeast) else each

        for rule in (rule for rule in self._rules if self._passed_by(rule) is not None):
            for each, passed in rule.gives:
                givers[topic(each)] |= passed
            wanted = {topic(each) for each in rule.wants if not isinstance(each, Spot)}
            for step in rule.ran:
                asked[step] = asked.get(step, wanted) & wanted
        found = dict.fromkeys(asked, 0)
        for step, topics in asked.items():
            for given in (givers[each] for each in topics):
                if not given & self.of[step]:  # else one that is needed anyway gives it
                    found[step] |= given & ~own[step]
        return found
