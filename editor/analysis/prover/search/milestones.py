"""A milestone is a value that a fact can take in a chapter. Sets of them are the bits of a number."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import reduce
from operator import and_

from editor.analysis.prover.actions import PlayerAction
from editor.analysis.prover.counters import Span
from editor.analysis.prover.footprints import Fact
from editor.analysis.prover.search.starts import ChapterStart, SearchRules, Way

_MOST_NEEDS = 6


class Bits:
    """Gives a thing the same bit in every chapter, so that their starts can be compared."""

    def __init__(self) -> None:
        self._known: dict[Hashable, int] = {}

    def of(self, thing: Hashable, taken: int = 0) -> int:
        """The first of its own that is not taken."""
        number = 0
        while (bit := self._known.setdefault((thing, number), 1 << len(self._known))) & taken:
            number += 1
        return bit


def each_bit(mask: int) -> Iterator[int]:
    while mask:
        yield (bit := mask & -mask)
        mask ^= bit


def common(masks: Iterable[int]) -> int:
    """There must be some."""
    return reduce(and_, masks)


def is_covered(least: Iterable[int], mask: int) -> bool:
    """Whether one of them is a part of the mask."""
    return any(each & mask == each for each in least)


def keep_least(least: list[int], mask: int, most: int = _MOST_NEEDS) -> int | None:
    """Adds the mask unless it is covered, and returns what was added. Too many become what they share."""
    if is_covered(least, mask):
        return None
    least[:] = [*(each for each in least if each & mask != mask), mask]
    if len(least) > most:
        least[:] = [common(least)]
    return least[-1]


@dataclass(eq=False)
class Milestone:
    """A fact's milestones form a tree, whose root has the value at the chapter's start and no bit."""

    fact: Fact
    value: Hashable
    bit: int = 0
    parent: "Milestone | None" = None
    path: int = 0  # its own bit, and those from the root to it
    later: int = 0  # those that can follow it
    children: "dict[Hashable, Milestone]" = field(default_factory=dict)
    needs: list[int] = field(default_factory=list)  # once it is passed, so are all of one of these
    ways: set[Way] = field(default_factory=set)
    leavers: dict[PlayerAction, None] = field(default_factory=dict)  # those that can change its fact
    before: int = -1  # no way to it is open after one of these
    wants: dict[Fact, Span] = field(default_factory=dict)  # the counts with which it was first passed


class Milestones:
    def __init__(self, start: ChapterStart, bits: Bits, rules: SearchRules) -> None:
        self._facts, self._bits, self._rules = start.facts, bits, rules
        self.trees: dict[Fact, list[Milestone]] = {}  # parents first
        self.by_bit: dict[int, Milestone] = {}
        self.all = self.reversible = 0
        self.forked = 0  # those of facts that can go more ways than one
        self._of_fact: dict[Fact, int] = {}
        waiting = sorted(start.carried, key=lambda each: each.bit)
        for each in waiting:
            if each.parent and each.parent not in self.by_bit:
                waiting.append(each)
                continue
            parent = self.by_bit[each.parent] if each.parent else self.latest(each.fact, 0)
            milestone = self.add(parent, each.value, each.bit)
            milestone.needs, milestone.ways = sorted(each.needs), set(each.ways)
        self.carried, self._choices = self.all, start.choices

    def latest(self, fact: Fact, mask: int) -> Milestone:
        """The one whose value the fact has, once these have been passed."""
        tree = self.trees.get(fact)
        if tree is None:
            tree = self.trees[fact] = [Milestone(fact, self._facts.get(fact), needs=[0])]
        for milestone in reversed(tree):
            if milestone.bit & mask:
                return milestone
        return tree[0]

    def add(self, parent: Milestone, value: Hashable, bit: int = 0) -> Milestone:
        fact = parent.fact
        bit = bit or self._bits.of((fact, value), self.all)
        milestone = parent.children[value] = Milestone(fact, value, bit, parent, parent.path | bit)
        self.trees[fact].append(milestone)
        self.by_bit[bit] = milestone
        self.all |= bit
        self._of_fact[fact] = self._of_fact.get(fact, 0) | bit
        if len(parent.children) > 1 or parent.path & self.forked:
            self.forked |= self._of_fact[fact]
        if (fact, value) in self._rules.reversible:
            self.reversible |= bit
        earlier: Milestone | None = parent
        while earlier:
            earlier.later |= bit
            earlier = earlier.parent
        return milestone

    def of_fact(self, fact: Fact) -> int:
        return self._of_fact.get(fact, 0)

    def rivals(self, milestone: Milestone) -> int:
        """Those that cannot have been passed if it has."""
        return self.of_fact(milestone.fact) & ~(milestone.path | milestone.later)

    def can_join(self, mask: int, barred: int, more: int) -> bool:
        """Whether `more` can have been passed as well as `mask`, and none of `barred`."""
        if more & barred:
            return False
        forks = more & self.forked & ~mask
        return not (forks and any(self.rivals(self.by_bit[bit]) & mask for bit in each_bit(forks)))

    def choices(self, passed: int) -> list[list[int]]:
        """Of each list, all of one set have been passed if these have."""
        own = (each.needs for each in self.within(passed) if len(each.needs) > 1)
        return [[need & ~self.reversible for need in needs] for needs in (*self._choices, *own)]

    def within(self, mask: int) -> Iterator[Milestone]:
        return (self.by_bit[bit] for bit in each_bit(mask & self.all))
