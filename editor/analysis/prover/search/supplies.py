"""What a party can be sure to have at a spot, by buying, resting and hunting on its way there."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from editor.analysis.prover.counters import POINTS, Span
from editor.analysis.prover.footprints import GOLD, Fact
from editor.analysis.prover.search.cases import ActionCase, Possibilities
from editor.analysis.prover.search.steps import ChapterStep

_MOST_ROUNDS = 60


class Supplies(NamedTuple):
    spans: dict[Fact, Span]  # of counts that can change again and again
    free: frozenset[Fact] = frozenset()  # those that it can bring to any value, as with a dial


class Provisioning:
    def __init__(self, possible: Possibilities) -> None:
        self._possible = possible
        self._loose = {fact: tally.span(0, 0) for fact, tally in possible.tallies.items() if tally.is_loose}

    def is_loose(self, fact: Fact) -> bool:
        return fact in self._loose

    def worth(self, supplies: Supplies) -> float:
        """For choosing between them. Gold comes first, since it buys the rest."""
        worth = 100.0 * len(supplies.free)
        for fact, span in supplies.spans.items():
            least = self._loose[fact].low
            if fact.about in POINTS:
                worth += (math.log1p(-least) - math.log1p(-span.low)) / 20
            else:
                worth += math.log1p(max(0, span.low - least)) * (3 if fact == GOLD else 1)
        return worth

    def after(self, supplies: Supplies, taken: Sequence[tuple[ActionCase, ChapterStep | None]]) -> Supplies:
        """What is sure, whichever of the cases it is. None is doing nothing."""
        return self._least([self._after(supplies, case, step, 1) for case, step in taken])

    def _least(self, options: list[Supplies]) -> Supplies:
        spans = {}
        for fact in set(options[0].spans).intersection(*(each.spans for each in options)):
            own = [each.spans[fact] for each in options]
            spans[fact] = Span(min(each.low for each in own), max(each.high for each in own))
        return Supplies(spans, frozenset.intersection(*(each.free for each in options)))

    def _after(self, supplies: Supplies, case: ActionCase, step: ChapterStep | None, times: int) -> Supplies:
        tested = {f: span for f, span in case.circumstances.spans.items() if f in self._loose}
        spans = supplies.spans | tested
        for fact in (fact for fact in (*step.adds, *step.results) if fact in self._loose) if step else ():
            assert step
            limits, span = self._possible.tally(fact).limits, spans.get(fact, self._loose[fact])
            low = step.results[fact].low if fact in step.results else span.low + step.adds[fact] * times
            if times > 1 and fact in step.adds:
                low = min(low, span.high + 1)
            spans[fact] = Span(max(limits.low, min(limits.high, low)), limits.high)
        touched = (*tested, *(step.rises | step.falls if step else ()))
        return Supplies(spans, supplies.free.difference(touched))

    def _times(self, supplies: Supplies, case: ActionCase, step: ChapterStep) -> int:
        """How often it can be repeated within its case, for at most half of what it takes."""
        spans, times = self._loose | supplies.spans | dict(case.circumstances.spans), []
        if any(result.low < spans[fact].low for fact, result in step.results.items()):
            return 1
        rising = [fact for fact, amount in step.adds.items() if amount > 0 and fact in spans]
        if len(rising) != 1 and any(fact in case.circumstances.spans for fact in rising):
            return 1
        for fact, amount in step.adds.items():
            scale, low = case.needed.scales[fact], spans[fact].low
            if not scale.is_uniform_at(low):
                return 1
            if amount < 0:
                times.append((low - scale.class_of(low).low) // -amount // 2)
        most = max(
            ((spans[fact].high - spans[fact].low) // step.adds[fact] + 1 for fact in rising), default=1
        )
        return max(1, min([most, *times]))

    def by_trading(self, supplies: Supplies, cases_with: Callable[[Supplies], list[ActionCase]]) -> Supplies:
        """The best that repeating one action is sure to give, also at the cost of the members' health."""
        unrested = {fact: span for fact, span in supplies.spans.items() if fact.about not in POINTS}
        starts = [supplies] + [supplies._replace(spans=unrested)] * (unrested != supplies.spans)
        return max((supplies, *(self._repeated(each, cases_with) for each in starts)), key=self.worth)

    def _repeated(self, supplies: Supplies, cases_with: Callable[[Supplies], list[ActionCase]]) -> Supplies:
        for _ in range(_MOST_ROUNDS):
            best = []
            for case in cases_with(supplies):
                options = [self._after(supplies, case, None, 1)]
                for step in filter(lambda step: _is_a_trade(case, step), case.steps):
                    options.append(self._after(supplies, case, step, self._times(supplies, case, step)))
                best.append(max(options, key=self.worth))
            if not best or self.worth(better := self._least(best)) <= self.worth(supplies):
                break
            supplies = better
        return supplies


def _is_a_trade(case: ActionCase, step: ChapterStep) -> bool:
    return step.spot is case.action.spot and not step.changes and step.is_real_at_worst


def unit_steps(cases: list[ActionCase]) -> set[tuple[Fact, int]]:
    """The variables that the action can always turn by one, up or down, with nothing else changing."""
    found = []
    for case in cases:
        plain = (step for step in case.steps if _is_a_trade(case, step) and step.is_sure and not step.results)
        found.append({turn for step in plain if len(step.adds) == 1 for turn in step.adds.items()})
    return {turn for turn in set.intersection(*found) if abs(turn[1]) == 1} if found else set()
