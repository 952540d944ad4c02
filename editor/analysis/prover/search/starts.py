"""What a chapter begins with, and how closely chapters follow the game."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple

from editor.analysis.prover.actions import Spot
from editor.analysis.prover.counters import Span
from editor.analysis.prover.footprints import Fact
from editor.analysis.prover.situations import Facts
from engine.model.frozen import FrozenMap

Adds = FrozenMap[Fact, int]
Way = tuple[int, Adds]  # a step to a milestone: all that it passes at once, and what it adds to counts
Change = tuple[Fact, Hashable]


class Precision(IntEnum):
    """Each is sound. A verdict that one leaves open is put to the next, whose chapters are smaller."""

    COARSE = 0  # steps that rule each other out, that can be undone or that spend something share a chapter
    FINE = 1  # only those that do none of that
    EXACT = 2  # each change of a fact begins a chapter


@dataclass
class SearchRules:
    """What the chapters of one search go by. They add to it as they learn."""

    precision: Precision
    unpooled: set[Fact]  # counts that are followed value by value
    separate: set[Change] = field(default_factory=set)  # a step that makes one of these ends its chapter
    reversible: set[Change] = field(default_factory=set)
    steps: dict[Hashable, Any] = field(default_factory=dict)  # of the cases that have been met


class CarriedMilestone(NamedTuple):
    """One that may have been passed in an earlier chapter."""

    fact: Fact
    value: Hashable
    bit: int
    parent: int
    needs: frozenset[int]
    ways: frozenset[Way]


class TallyStart(NamedTuple):
    """A count is within `offset` but for what carried milestones have added, and at least `floor`."""

    offset: Span
    floor: int


class ChapterStart(NamedTuple):
    """With nothing but a spot and facts, it is one situation."""

    spot: Spot
    facts: Facts  # without the counts that have a tally
    carried: frozenset[CarriedMilestone] = frozenset()
    tallies: FrozenMap[Fact, TallyStart] = FrozenMap()
    choices: frozenset[frozenset[int]] = frozenset()  # in each, all of one set of milestones were passed
