"""The cases in which an action can be taken in a chapter, and the steps that it offers in each."""

from collections.abc import Callable, Container, Hashable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from editor.analysis.prover.actions import PlayerAction
from editor.analysis.prover.clauses import Clause
from editor.analysis.prover.counters import Span
from editor.analysis.prover.footprints import Fact
from editor.analysis.prover.model import Model
from editor.analysis.prover.search.milestones import Bits, Milestone, Milestones, common
from editor.analysis.prover.search.starts import ChapterStart, Precision, SearchRules, TallyStart
from editor.analysis.prover.search.steps import ChapterStep, steps_within
from editor.analysis.prover.search.tallies import CountTally
from editor.analysis.prover.slicing import Slice
from engine.model.frozen import FrozenMap

_MOST_VALUES = 32  # of a count whose every value has to be tried
_MOST_HISTORIES = 12  # in one case; beyond that, only what they share is kept
Spans = Mapping[Fact, Span]


class TooManyValuesError(Exception):
    """The search has to begin again, and follow that count value by value."""

    def __init__(self, fact: Fact) -> None:
        self.fact = fact


class Circumstances(NamedTuple):
    """Some of a chapter's situations: those with all of `passed`, none of `barred`, and such counts."""

    passed: int = 0
    barred: int = 0
    spans: Spans = FrozenMap()
    held: tuple[Milestone, ...] = ()  # that are the latest of their facts


class ActionCase(NamedTuple):
    """Circumstances in which an action always offers the same."""

    action: PlayerAction
    circumstances: Circumstances
    steps: tuple[ChapterStep, ...]
    needed: Slice
    also_read: tuple[Fact, ...]


# Circumstances, how many ways to them are told apart, and the values that stand in for those of clauses.
_Lead = tuple[Circumstances, int, dict[Fact, Hashable]]


def _pinned_or(pinned: dict[Fact, Hashable], stated: Callable[[Fact], Hashable], fact: Fact) -> Hashable:
    return pinned[fact] if fact in pinned else stated(fact)


class Possibilities:
    """What the facts can be in one chapter, as far as that has been found out."""

    def __init__(
        self, model: Model, start: ChapterStart, bits: Bits, rules: SearchRules, spend: Callable[[], None]
    ) -> None:
        self.model, self.start, self.rules = model, start, rules
        self._bits, self._spend = bits, spend
        self.milestones = Milestones(start, bits, rules)
        self.tallies: dict[Fact, CountTally] = {}
        self._pooled: dict[Fact, bool] = {}
        for fact in start.tallies:
            self.tally(fact)
        for milestone in self.milestones.by_bit.values():
            for fact in (fact for _, adds in milestone.ways for fact in adds):
                assert milestone.parent
                self.tally(fact).sources[milestone.parent] = None

    def is_pooled(self, fact: Fact) -> bool:
        """Whether it is a count with a tally, and no milestones."""
        pooled = self._pooled.get(fact)
        if pooled is None:
            pools = self.rules.precision < Precision.EXACT and fact not in self.rules.unpooled
            pooled = self._pooled[fact] = pools and self.model.bounds.is_only_added_to(fact)
        return pooled

    def tally(self, fact: Fact) -> CountTally:
        if fact not in self.tallies:
            count, limits = self.model.count(self.start.facts, fact), self.model.bounds.limits(fact)
            start = self.start.tallies.get(fact) or TallyStart(Span(count, count), limits.low)
            self.tallies[fact] = CountTally(fact, start, limits, self.milestones)
        return self.tallies[fact]

    def span(self, fact: Fact, known: Circumstances, left: Container[Milestone] = ()) -> Span:
        span = self.tally(fact).span(known.passed, known.barred, left)
        return span.within(known.spans[fact]) if fact in known.spans else span

    def leanest(self, known: Circumstances, left: Container[Milestone] = ()) -> Callable[[Fact], Hashable]:
        """The facts with no further milestone passed, and each count at its least."""

        def stated(fact: Fact) -> Hashable:
            if self.is_pooled(fact):
                return self.span(fact, known, left).low
            return self.milestones.latest(fact, known.passed).value

        return stated

    def cases(
        self, action: PlayerAction, known: Circumstances, left: Container[Milestone] = ()
    ) -> Iterator[ActionCase]:
        """They cover all of the circumstances, but for those with one of `left` as its fact's latest."""
        if not action.facts:  # as most have not
            needed = self.model.slice(action, self.start.facts.get)
            yield ActionCase(action, known, self._steps(action, needed, {}, {})[0], needed, ())
            return
        waiting: list[_Lead] = [(known, 1, {})]
        while waiting:
            self._spend()
            known, histories, pinned = lead = waiting.pop()
            leanest = self.leanest(known, left)
            needed = self.model.slice(action, partial(_pinned_or, pinned, leanest) if pinned else leanest)
            free = (fact for fact in needed.facts if not (self.is_pooled(fact) or fact in pinned))
            plain = [self.milestones.latest(fact, known.passed) for fact in free]
            if undecided := next((each for each in plain if each.later & ~known.barred), None):
                clause = self.model.clauses(action.needs).get(undecided.fact)
                if clause and not any(map(self.is_pooled, clause.facts)):
                    waiting += reversed(self._by_clause(clause, lead, left))
                else:
                    waiting += reversed(list(self._by_value(undecided, lead, left)))
            elif not any(each in left for each in plain):
                values = pinned | {each.fact: each.value for each in plain}
                spans = self._spans(needed, values, known, left)
                if any(span.low > span.high for span in spans.values()):
                    continue
                if (split := self._by_class(needed, spans, known, left)) is not None:
                    waiting += ((each, histories, pinned) for each in reversed(split))
                    continue
                held = tuple(dict.fromkeys((*known.held, *plain)))
                case = known._replace(spans={**known.spans, **spans}, held=held)
                for steps in self._steps(action, needed, values, spans):
                    yield ActionCase(action, case, steps, needed, tuple(pinned))

    def _steps(
        self, action: PlayerAction, needed: Slice, values: dict[Fact, Hashable], spans: Spans
    ) -> list[tuple[ChapterStep, ...]]:
        key = action, id(needed), *values.items(), *spans.values()
        if (found := self.rules.steps.get(key)) is None:
            found = self.rules.steps[key] = list(steps_within(self.model, action, needed, values, spans))
        return found

    def _spans(
        self, needed: Slice, values: dict[Fact, Hashable], known: Circumstances, left: Container[Milestone]
    ) -> Spans:
        """Of the counts that the action does more with than to add to them."""
        spans = {}
        for fact, scale in needed.scales.items():
            if self.is_pooled(fact) and not scale.is_trivial:
                spans[fact] = self.span(fact, known, left)
                if scale.exact and fact.about in ("hp", "mp"):
                    spans[fact] = spans[fact].within(Span(self.model.least_points(fact, values), 0))
        return spans

    def _by_clause(self, clause: Clause, lead: _Lead, left: Container[Milestone]) -> list[_Lead]:
        """All the ways in which it holds are one case, with only what they share. One of them stands in."""
        leads = [lead]
        for fact in clause.facts:
            leads = [
                following
                for each in leads
                for following in self._by_value(self.milestones.latest(fact, each[0].passed), each, left)
            ]

        def values(known: Circumstances) -> dict[Fact, Hashable]:
            return {fact: self.milestones.latest(fact, known.passed).value for fact in clause.facts}

        def holds(known: Circumstances) -> bool | None:
            stated = values(known)
            return clause.holds(
                lambda fact: self.model.at_first(fact) if stated[fact] is None else stated[fact]
            )

        ways = [known for known, *_ in leads if holds(known)]
        if len(ways) < 2:
            return leads
        known, histories, pinned = lead
        shared = known._replace(
            passed=common(each.passed for each in ways), barred=common(each.barred for each in ways)
        )
        return [
            *(each for each in leads if not holds(each[0])),
            (shared, histories, pinned | values(ways[0])),
        ]

    def _by_value(self, latest: Milestone, lead: _Lead, left: Container[Milestone]) -> Iterator[_Lead]:
        known, histories, pinned = lead
        for milestone in (latest, *self.milestones.within(latest.later & ~known.barred)):
            if milestone in left:
                continue
            needs = [0] if milestone is latest else milestone.needs
            needs = [each for each in needs if self.milestones.can_join(known.passed, known.barred, each)]
            if histories * len(needs) > _MOST_HISTORIES:
                needs = [common(needs)]
            for need in needs:
                passed, barred = known.passed | need, known.barred | milestone.later
                yield (
                    Circumstances(passed, barred, known.spans, (*known.held, milestone)),
                    histories * len(needs),
                    pinned,
                )

    def _by_class(
        self, needed: Slice, spans: Spans, known: Circumstances, left: Container[Milestone]
    ) -> list[Circumstances] | None:
        """By the first count that can be in several of its classes, if any can."""
        for fact, span in spans.items():
            scale, classes = needed.scales[fact], list[Span]()
            if scale.exact and span.high - span.low >= _MOST_VALUES:
                raise TooManyValuesError(fact)
            while not classes or classes[-1].high < span.high:
                classes.append(scale.class_of(classes[-1].high + 1 if classes else span.low).within(span))
            if len(classes) > 1:
                return list(filter(None, (self._narrowed(known, fact, each, span) for each in classes)))
        return None

    def _narrowed(self, known: Circumstances, fact: Fact, part: Span, whole: Span) -> Circumstances | None:
        """With what follows from the count's being within that part. None if it cannot be."""
        tally, (passed, barred, _, held) = self.tally(fact), known
        if part.high < whole.high:
            for milestone in tally.ruled_out_by(part.high, passed, barred):
                barred |= milestone.bit | milestone.later
                if milestone.parent and not milestone.parent.later & ~barred:
                    held = (*held, milestone.parent)
        if part.low > whole.low:
            needed = tally.needed_for(part.low, passed, barred)
            if not self.milestones.can_join(passed, barred, needed):
                return None
            passed |= needed
            if tally.span(passed, barred).low < part.low and not tally.is_drained:
                passed |= (bit := self._bits.of((fact, "at least", part.low)))
                tally.floors[bit] = part.low
        return Circumstances(passed, barred, {**known.spans, fact: part}, held)

    def floors_within(self, mask: int) -> Iterator[tuple[Fact, int]]:
        """The counts that its bits say the party has had."""
        if mask & ~self.milestones.all:
            for fact, tally in self.tallies.items():
                yield from ((fact, count) for bit, count in tally.floors.items() if bit & mask)
