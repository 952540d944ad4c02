"""The steps of a chapter that change counts and can be repeated: buying, selling, resting, hunting."""

from collections.abc import Iterator

from editor.analysis.prover.actions import PlayerAction
from editor.analysis.prover.footprints import GOLD, Fact
from editor.analysis.prover.search.cases import ActionCase, Possibilities
from editor.analysis.prover.search.starts import Adds
from editor.analysis.prover.search.steps import ChapterStep
from engine.model.limits import MAX_NUMBER


class ChapterTrades:
    def __init__(self, possible: Possibilities) -> None:
        self._possible = possible
        self.actions: dict[PlayerAction, None] = {}  # those that change nothing else
        self.raising: dict[Fact, dict[PlayerAction, ChapterStep]] = {}
        self._exchanges: set[Adds] = set()
        self._unbounded: set[Fact] = set()
        self._highest: dict[Fact, int] = {}  # to which a trade can bring each count

    def add(self, case: ActionCase, step: ChapterStep, is_summed: bool = False) -> Iterator[Fact]:
        """Gives the counts whose bounds it has changed. What a step `is_summed` with adds only once."""
        for fact in step.falls:
            tally = self._possible.tally(fact)
            if not tally.is_drained and not (is_summed and fact in step.adds):
                tally.is_drained = True
                yield fact
        for fact in step.rises:
            if not (is_summed and fact in step.adds):
                self.raising.setdefault(fact, {}).setdefault(case.action, step)
                self._highest[fact] = max(
                    self._highest.get(fact, -MAX_NUMBER), _highest_after(case, step, fact)
                )
        self._unbounded.update(step.rises.intersection(step.results))
        if step.adds and not is_summed:
            self._exchanges.add(step.adds)
        if (step.rises or step.falls) and not step.changes:
            self.actions[case.action] = None

    def set_ceilings(self) -> Iterator[Fact]:
        """Gives the counts whose ceilings it has raised. Trading at a loss cannot make the party richer."""
        if not self.raising:
            return
        worth, possible = self._worth(), self._possible
        wealth = 0
        for fact, price in worth.items():
            tally = possible.tally(fact)
            wealth += price * (
                tally.start.offset.high + sum(max(0, each.high) for each in tally.shares(0, 0))
            )
        for fact in self.raising:
            tally = possible.tally(fact)
            ceiling = min(tally.limits.high, wealth // worth[fact]) if worth.get(fact) else tally.limits.high
            gains = sum(max(0, each.high) for each in tally.shares(0, 0))
            gains -= sum(
                min(0, each.low)
                for each in tally.shares(0, 0)
                if each.milestone.later & possible.milestones.reversible
            )
            ceiling = min(ceiling, max(self._highest[fact], tally.start.offset.high) + gains)
            if tally.ceiling is None or ceiling > tally.ceiling:
                tally.ceiling = ceiling
                yield fact

    def _worth(self) -> dict[Fact, int]:
        """In gold, so that no trade adds to the sum. It is empty if there is no such measure."""
        bought, sold = dict[Fact, int](), dict[Fact, int]()
        for adds in self._exchanges:
            goods = [(fact, amount) for fact, amount in adds.items() if fact.about == "item"]
            if len(goods) == 1 and (gold := adds.get(GOLD, 0)):
                ((fact, amount),) = goods
                if amount < 0 < gold:
                    sold[fact] = max(sold.get(fact, 0), -(gold // amount))
                elif gold < 0 < amount:
                    bought[fact] = min(bought.get(fact, -gold), -gold // amount)
        worth = {GOLD: 1, **bought, **sold}
        gains = (
            sum(worth.get(fact, 0) * amount for fact, amount in adds.items()) for adds in self._exchanges
        )
        return {} if any(each > 0 for each in gains) or not self._unbounded.isdisjoint(worth) else worth


def _highest_after(case: ActionCase, step: ChapterStep, fact: Fact) -> int:
    """A gift that is only for those who have none cannot be piled up."""
    span = case.circumstances.spans.get(fact)
    if span is None or step.changes or fact not in step.adds or case.needed.scales[fact].monotone:
        return MAX_NUMBER
    return case.needed.scales[fact].class_of(span.high).high + step.adds[fact]
