"""The start of the chapter that a departure leads into."""

from collections.abc import Container, Hashable

from editor.analysis.prover.counters import Span
from editor.analysis.prover.footprints import Fact
from editor.analysis.prover.search.cases import Circumstances, Possibilities
from editor.analysis.prover.search.milestones import Milestone
from editor.analysis.prover.search.starts import Adds, CarriedMilestone, ChapterStart, TallyStart
from editor.analysis.prover.search.steps import ChapterStep
from editor.analysis.prover.search.tallies import CountTally
from engine.model.frozen import FrozenMap


def start_after(
    possible: Possibilities, known: Circumstances, step: ChapterStep, left: Container[Milestone] = ()
) -> ChapterStart:
    """What the step needed is settled. What else may have been done before it is carried along."""
    assert step.spot
    milestones = possible.milestones
    facts: dict[Fact, Hashable] = dict(possible.start.facts)
    for fact in dict.fromkeys(each.fact for each in milestones.within(known.passed)):
        facts[fact] = milestones.latest(fact, known.passed).value
    facts |= step.changes
    overwritten = sum(map(milestones.of_fact, step.changes))
    optional = _optional(possible, known, overwritten)
    kept = sum(each.bit for each in optional)
    tallies, folded = {}, set()
    for fact in {*possible.tallies, *step.adds, *step.results}:
        tally = possible.tally(fact)
        start, is_folded = _tally_after(tally, possible.span(fact, known, left), known, step, kept, left)
        folded.update([fact] * is_folded)
        facts[fact] = None
        count = start.offset.low
        if start == (Span(count, count), tally.limits.low) and not tally.limits.distance(count):
            facts[fact] = None if count == possible.model.at_first(fact) else count
        else:
            tallies[fact] = start

    def without_folded(adds: Adds) -> Adds:
        return (
            adds if folded.isdisjoint(adds) else FrozenMap({f: n for f, n in adds.items() if f not in folded})
        )

    carried = frozenset(
        CarriedMilestone(
            each.fact,
            each.value,
            each.bit,
            each.parent.bit & kept if each.parent else 0,
            frozenset(need & kept for need in needs),
            frozenset((at_once & kept, without_folded(adds)) for at_once, adds in each.ways),
        )
        for each, needs in optional.items()
    )
    stated = FrozenMap({fact: value for fact, value in facts.items() if value is not None})
    choices = (
        frozenset(need & kept for need in needs if milestones.can_join(known.passed, known.barred, need))
        for needs in milestones.choices(known.passed)
    )
    open_choices = frozenset(needs for needs in choices if needs and all(needs))
    return ChapterStart(step.spot, stated, carried, FrozenMap(tallies), open_choices)


def _optional(possible: Possibilities, known: Circumstances, overwritten: int) -> dict[Milestone, list[int]]:
    """Those that may or may not have been passed, each with those of its needs that can have been met."""
    milestones, optional = possible.milestones, dict[Milestone, list[int]]()
    for milestone in milestones.by_bit.values():
        if milestone.bit & (known.passed | overwritten) or milestone.later & known.passed:
            continue
        parent = milestone.parent
        assert parent
        needs = [each for each in milestone.needs if milestones.can_join(known.passed, known.barred, each)]
        if needs and (parent in optional or parent is milestones.latest(milestone.fact, known.passed)):
            optional[milestone] = needs
    return optional


def _tally_after(
    tally: CountTally,
    span: Span,
    known: Circumstances,
    step: ChapterStep,
    kept: int,
    left: Container[Milestone],
) -> tuple[TallyStart, bool]:
    """With whether it is folded: it then has in it all that the carried milestones may have added."""
    fact, limits, amount = tally.fact, tally.limits, step.adds.get(tally.fact, 0)
    shares = list(tally.shares(known.passed, known.barred, left))
    result = step.results.get(fact) or Span(span.low + amount, span.high + amount)
    low, high = tally.start.offset
    carried_low = carried_high = 0
    for share in shares:
        children = share.milestone.children.values()
        if any(child.bit & kept for child in children):
            carried_low, carried_high = carried_low + min(0, share.low), carried_high + share.high
        else:
            low, high = low + share.low, high + share.high
    most = tally.start.offset.high + sum(max(0, share.high) for share in shares)
    overflows = most + max(0, amount) > limits.high and (amount < 0 or any(each.low < 0 for each in shares))
    is_cut = span.high < min(limits.high, high + carried_high)
    if tally.is_loose or fact in step.results or overflows or is_cut:
        # Spending from a purse that may be full leaves it so, or the chapters would have no end.
        is_full = (
            tally.is_loose
            and limits.high - limits.low > 2 * (limits.high - result.high)
            and fact.about == "gold"
        )
        ends = (
            max(limits.low, min(limits.high, each))
            for each in (result.low, limits.high if is_full else result.high)
        )
        return TallyStart(Span(*ends), limits.low), True
    offset = Span(low + amount, high + amount)
    if not (carried_low or carried_high):
        offset = Span(*(max(limits.low, min(limits.high, each)) for each in result))
    floor = min(limits.high, result.low)
    return TallyStart(offset, floor if floor > offset.low + carried_low else limits.low), False
