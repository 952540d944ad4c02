"""Counts, such as gold: how an action goes by one, so that the engine need not be asked about each value."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from editor.analysis.prover.footprints import GOLD, Fact, Footprint, effects_in
from editor.analysis.prover.formula_reads import reads_in
from editor.analysis.scripts import own_parts
from engine.commands import effects
from engine.commands.conditions import Comparison, HasGold, HasItem, VariableIs
from engine.commands.party import ChangeGold
from engine.model.frozen import Record

POINTS = ("hp", "mp", "fitness", "trained")
COUNTED = ("gold", "item", "variable", *POINTS)
_MOST_SUMS = 64
_FLIPS_AT = {
    Comparison.AT_LEAST: (0,),
    Comparison.LESS_THAN: (0,),
    Comparison.AT_MOST: (1,),
    Comparison.MORE_THAN: (1,),
}


class Span(NamedTuple):
    """The values from one to the other."""

    low: int
    high: int

    def within(self, other: "Span") -> "Span":
        """Its `low` is above its `high` if they have none in common."""
        return Span(max(self.low, other.low), min(self.high, other.high))

    def distance(self, value: int) -> int:
        """0 for one of its own."""
        return max(0, self.low - value, value - self.high)


class CounterUse(NamedTuple):
    """What some commands do with one count."""

    tests: frozenset[int] = frozenset()  # they ask whether it is at least each of these
    adds: tuple[int, ...] = ()  # each at most once
    rises: bool = False  # by amounts that are not known
    falls: bool = False
    monotone: bool = False  # they go by it in some way in which more is never worse
    exact: bool = False  # or in any other way

    def plus(self, other: "CounterUse") -> "CounterUse":
        flags = (one or another for one, another in zip(self[2:], other[2:], strict=True))
        return CounterUse(self.tests | other.tests, self.adds + other.adds, *map(bool, flags))

    def repeated(self) -> "CounterUse":
        """Of the same commands in a loop."""
        rises, falls = any(each > 0 for each in self.adds), any(each < 0 for each in self.adds)
        return self._replace(adds=(), rises=self.rises or rises, falls=self.falls or falls)


EXACT, MONOTONE = CounterUse(exact=True), CounterUse(monotone=True)


def _tests(*numbers: int) -> CounterUse:
    return CounterUse(frozenset(numbers))


def tests_in(record: Record) -> Iterator[tuple[Fact, CounterUse]]:
    """Of a condition, or of a command's conditions and formulas."""
    for part in own_parts(record):
        match part:
            case HasGold():
                yield GOLD, _tests(part.at_least)
            case HasItem():
                yield Fact("item", part.item), _tests(part.at_least)
            case VariableIs(other=None):
                flips = (part.number + above for above in _FLIPS_AT.get(part.comparison, (0, 1)))
                yield Fact("variable", part.variable), _tests(*flips)
            case VariableIs(other=str(other)):
                yield from ((Fact("variable", key), EXACT) for key in (part.variable, other))
    for reads in reads_in(record):
        for each in reads.compared:
            fact = Fact(each.about, each.key)  # type: ignore[arg-type]
            if each.number is None:
                yield fact, EXACT
            else:
                yield fact, _tests(math.ceil(each.number), math.floor(each.number) + 1)


def _changes_by(footprint: Footprint) -> Iterator[tuple[Fact, CounterUse]]:
    command, either_way = footprint.command, CounterUse(rises=True, falls=True)
    if isinstance(command, ChangeGold):
        is_fixed = isinstance(command.amount, int) and command.times is None
        yield GOLD, CounterUse(adds=(int(command.amount),)) if is_fixed else either_way
    for effect in footprint.effects:
        match effect:
            case effects.ChangesGold(price_varies=True):
                yield GOLD, EXACT
            case effects.ChangesGold(price=int(price)):
                yield GOLD, CounterUse(frozenset([price]), (-price,))
            case effects.ChangesItem(amount=amount) if amount:
                yield Fact("item", effect.item), either_way if effect.varies else CounterUse(adds=(amount,))
            case effects.SetsVariable(operation="add" | "subtract", source="number"):
                number = effect.number if effect.operation == "add" else -effect.number
                yield Fact("variable", effect.variable), CounterUse(adds=(number,))
            case effects.SetsVariable(operation="add" | "subtract"):
                yield Fact("variable", effect.variable), either_way


def counter_uses(footprint: Footprint) -> dict[Fact, CounterUse]:
    """Of each count that the command reads or writes."""
    tests, changes = list(tests_in(footprint.command)), list(_changes_by(footprint))
    uses: dict[Fact, CounterUse] = defaultdict(CounterUse)
    for fact, use in (*tests, *changes):
        uses[fact] = uses[fact].plus(use)
    is_a_battle = footprint.has(effects.Fights)
    for fact in footprint.reads - {fact for fact, use in (*tests, *changes) if use.tests}:
        is_monotone = fact.about in POINTS or (is_a_battle and fact.about == "item")
        uses[fact] = uses[fact].plus(MONOTONE if is_monotone else EXACT)
    for fact in footprint.writes - {fact for fact, _ in changes}:
        if fact.about in POINTS or (is_a_battle and fact.about == "item"):
            uses[fact] = uses[fact].plus(CounterUse(rises=True, falls=True, monotone=True))
        else:
            only_rises = is_a_battle or footprint.has(effects.ChangesLineUp)
            leaves = any(each.leaves for each in effects_in([footprint], effects.ChangesLineUp))
            uses[fact] = uses[fact].plus(CounterUse(rises=True, falls=leaves) if only_rises else EXACT)
    return {fact: use for fact, use in uses.items() if fact.about in COUNTED}


class Scale:
    """Cuts a count's values into classes, in each of which an action takes one and the same course."""

    def __init__(self, use: CounterUse, limits: Span) -> None:
        sums = {0}
        for amount in use.adds:
            sums |= {each + amount for each in sums} if len(sums) <= _MOST_SUMS else set()
        varies = use.rises or use.falls
        self.use, self.limits, self.writes = use, limits, bool(use.adds) or varies
        self.exact = use.exact or len(sums) > _MOST_SUMS or bool(varies and use.tests and not use.monotone)
        self.monotone = use.monotone and not self.exact
        cuts = {test - each for test in use.tests for each in sums}
        # Within these values it never meets a limit on the way, so the action only shifts it.
        low, high = limits
        if limits.low == 0 and use.falls:
            low = limits.high + 1
        elif limits.low == 0 and min(sums) < 0:
            low = -min(sums)
            cuts |= {-each for each in sums}
            high -= max(sums)
            cuts.add(high + 1)
        self._shifted = Span(low, high)
        self.cuts = sorted(cut for cut in cuts if limits.low < cut <= limits.high)

    def is_uniform_at(self, value: int) -> bool:
        """Whether all the values of its class have the same outcomes, but for being shifted."""
        return not (self.exact or self.monotone or (self.writes and self._shifted.distance(value)))

    @property
    def is_trivial(self) -> bool:
        """Whether the count is only added to."""
        return not self.cuts and self.is_uniform_at(self.limits.low)

    def key(self, value: int) -> Hashable:
        """Equal for values about which the engine has to be asked only once."""
        return bisect_right(self.cuts, value) if self.is_uniform_at(value) else (value,)

    def class_of(self, value: int) -> Span:
        if self.exact:
            return Span(value, value)
        place = bisect_right(self.cuts, value)
        low = self.cuts[place - 1] if place else self.limits.low
        return Span(low, self.cuts[place] - 1 if place < len(self.cuts) else self.limits.high)

    def stand_in(self, value: int) -> int:
        """The value of its class that the engine is asked about."""
        if not self.is_uniform_at(value):
            return value
        low, high = self.class_of(value)
        return max(low, min(0, high))
