"""An action's outcomes, for counts that are known only to lie within spans."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import NamedTuple

from editor.analysis.prover.actions import ActionOutcome, PlayerAction, Spot
from editor.analysis.prover.counters import Span
from editor.analysis.prover.footprints import Fact
from editor.analysis.prover.model import Model
from editor.analysis.prover.search.starts import Adds
from editor.analysis.prover.situations import Facts
from editor.analysis.prover.slicing import Slice
from engine.model.frozen import FrozenMap

_Counts = dict[Fact, int]


class ChapterStep(NamedTuple):
    spot: Spot | None  # None for an ending
    changes: Facts  # of the facts that have milestones
    adds: Adds
    results: FrozenMap[Fact, Span]  # of the counts that it changes in another way
    falls: frozenset[Fact]  # the counts that it may lower
    rises: frozenset[Fact]
    wants: Mapping[Fact, Span]  # with these counts it can be taken
    doubt: str
    is_real_at_worst: bool  # with the least counts of its case
    is_sure: bool  # and it can be taken with any others too


class _Trial(NamedTuple):
    outcome: ActionOutcome
    changes: Facts
    before: _Counts
    after: _Counts

    @property
    def effect(self) -> Hashable:
        return self.outcome.spot, self.changes


def steps_within(
    model: Model, action: PlayerAction, needed: Slice, plain: dict[Fact, Hashable], spans: Mapping[Fact, Span]
) -> Iterator[tuple[ChapterStep, ...]]:
    """Each span lies in one class. The engine is asked about its two ends, unless the class is uniform.

    A party can be at its worst in several ways, each with another member left standing: hence several cases.
    """
    lows = {fact: spans[fact].low if fact in spans else 0 for fact in needed.facts if fact not in plain}
    rough = [fact for fact, span in spans.items() if not needed.scales[fact].is_uniform_at(span.low)]
    highs = lows | {fact: spans[fact].high for fact in rough}

    def tried(counts: _Counts) -> list[_Trial]:
        trials = []
        for outcome in model.outcomes_in(action, needed, {**plain, **counts}):
            changes = FrozenMap({f: value for f, value in outcome.changes.items() if f in plain})
            after = {f: count + outcome.adds.get(f, 0) for f, count in counts.items()}
            after |= {f: model.count(outcome.changes, f) for f in rough if f in outcome.changes}
            trials.append(_Trial(outcome, changes, counts, after))
        return trials

    if lows == highs:
        yield tuple(_step(model, each, each, [], spans) for each in tried(lows))
        return
    written = [fact for fact in rough if needed.scales[fact].writes]
    best = tried(highs)
    for counts in model.at_their_worst(plain, lows, highs):
        worst, steps = tried(counts), []
        for low in worst:
            steps.append(_step(model, low, _counterpart(low, best, max), written, spans))
        for high in best:
            if not any(
                low.outcome.answers == high.outcome.answers and low.effect == high.effect for low in worst
            ):
                steps.append(_step(model, _counterpart(high, worst, min), high, written, spans))
        yield tuple(steps)


def _counterpart(
    trial: _Trial, others: list[_Trial], extreme: Callable[[Iterator[int]], int]
) -> _Trial | None:
    """The one with the same answers, or else what those with the same effect come to at the most or least."""
    alike = [other for other in others if other.effect == trial.effect]
    same = [other for other in alike if other.outcome.answers == trial.outcome.answers]
    if same or not alike:
        return next(iter(same), None)
    after = {fact: extreme(other.after[fact] for other in alike) for fact in trial.after}
    return min(alike, key=lambda other: other.outcome.doubt)._replace(after=after)


def _step(
    model: Model, low: _Trial | None, high: _Trial | None, rough: list[Fact], spans: Mapping[Fact, Span]
) -> ChapterStep:
    """From the trials at the two ends, of which one may be lacking."""
    trials = [each for each in (low, high) if each]
    first, adds, results = trials[0], {}, {}
    falls = frozenset(f for each in trials for f, count in each.after.items() if count < each.before[f])
    rises = frozenset(f for each in trials for f, count in each.after.items() if count > each.before[f])
    for fact in sorted(falls.union(rises, rough)):
        amounts = {each.after[fact] - each.before[fact] for each in trials}
        if len(amounts) > 1 or (fact in rough and len(trials) == 1 and spans[fact].low < spans[fact].high):
            least, most = model.bounds.limits(fact)
            if fact not in rough:
                ends = Span(spans[fact].low, spans[fact].high) if fact in spans else Span(least, most)
                results[fact] = Span(ends.low + min(amounts), ends.high + max(amounts)).within(
                    Span(least, most)
                )
                continue
            if fact not in rises:
                most = spans[fact].high
            if fact not in falls and low:
                least = spans[fact].low
            ends = Span(low.after[fact] if low else least, high.after[fact] if high else most)
            results[fact] = Span(min(ends), max(ends))
        elif amount := amounts.pop():
            adds[fact] = amount
    real = next((each for each in trials if not each.outcome.doubt), first)
    wants = (
        spans
        if real is low
        else {**spans, **{f: Span(n, n) for f, n in real.before.items() if f in spans and n > spans[f].low}}
    )
    is_real = bool(low and not low.outcome.doubt)
    spot, doubt = first.outcome.spot, real.outcome.doubt
    return ChapterStep(
        spot,
        first.changes,
        FrozenMap(adds),
        FrozenMap(results),
        falls,
        rises,
        wants,
        doubt,
        is_real,
        is_real and bool(high),
    )
