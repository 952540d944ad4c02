"""The least and the most that a count, such as the gold, can come to in a chapter."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from editor.analysis.prover.counters import Span
from editor.analysis.prover.footprints import Fact
from editor.analysis.prover.search.milestones import Milestone, Milestones, common
from editor.analysis.prover.search.starts import TallyStart


class Share(NamedTuple):
    """What the one step that leaves a milestone, if any does, adds to a count."""

    milestone: Milestone
    low: int
    high: int


class CountTally:
    """Steps that can be taken once are summed. One that can be repeated takes away a bound."""

    def __init__(self, fact: Fact, start: TallyStart, limits: Span, milestones: Milestones) -> None:
        self.fact, self.start, self.limits, self._milestones = fact, start, limits, milestones
        self.sources: dict[Milestone, None] = {}  # a step that leaves one of these changes it
        self.floors: dict[int, int] = {}  # by a bit that stands for having had so much
        self.is_drained = False
        self.ceiling: int | None = None  # if it can rise again and again

    @property
    def is_loose(self) -> bool:
        """Whether it can change while no milestone is passed."""
        return self.is_drained or self.ceiling is not None

    def shares(self, mask: int, barred: int, left: Container[Milestone] = ()) -> Iterator[Share]:
        """`left` are milestones that are known not to be the latest of their facts."""
        for source in self.sources:
            if passed := source.later & mask:
                children = [child for child in source.children.values() if child.bit & passed]
                amounts = [adds.get(self.fact, 0) for child in children for _, adds in child.ways]
            else:
                amounts = [] if source in left and source.path & mask == source.path else [0]
                for child in source.children.values():
                    if not self._milestones.rivals(child) & mask:
                        amounts += (
                            adds.get(self.fact, 0) for at_once, adds in child.ways if not at_once & barred
                        )
            yield Share(source, min(amounts, default=0), max(amounts, default=0))

    def span(self, mask: int, barred: int, left: Container[Milestone] = ()) -> Span:
        """Once `mask` has been passed, and none of `barred`."""
        low, high = self.start.offset
        gains = losses = 0
        for share in self.shares(mask, barred, left):
            low, high = low + share.low, high + share.high
            gains, losses = gains + max(0, share.high), losses + min(0, share.low)
            if share.milestone.later & self._milestones.reversible:
                losses -= max(0, share.high)
        floor = max([self.start.floor, *(count for bit, count in self.floors.items() if bit & mask)])
        low = max(low, floor + losses)
        most = self.start.offset.high + gains if self.ceiling is None else self.limits.high + 1
        if self.is_drained or (losses and most > self.limits.high):  # some may have been lost at the limit
            low = self.limits.low
        high = high if self.ceiling is None else self.ceiling
        least, top = self.limits
        return Span(max(least, min(top, low)), max(least, min(top, high)))

    def needed_for(self, count: int, mask: int, barred: int) -> int:
        """The milestones without which it cannot be so high."""
        if self.ceiling is not None:
            return 0
        shares, needed = list(self.shares(mask, barred)), 0
        high = self.start.offset.high + sum(share.high for share in shares)
        for source, _, most in shares:
            if most > 0 and high - most < count and not source.later & mask:
                giving = (child for child in source.children.values() if self._most_by(child) > 0)
                needed |= common(need for child in giving for need in child.needs)
        return needed

    def ruled_out_by(self, count: int, mask: int, barred: int) -> list[Milestone]:
        """Those after which it would be higher than that."""
        if self.is_loose:
            return []
        shares = list(self.shares(mask, barred))
        low = self.start.offset.low + sum(share.low for share in shares)
        overflows = self.start.offset.high + sum(max(0, share.high) for share in shares) > self.limits.high
        if overflows and (count >= self.limits.high or any(share.low < 0 for share in shares)):
            return []
        return [
            child
            for source, least, _ in shares
            if not source.later & mask
            for child in source.children.values()
            if low - least + min((adds.get(self.fact, 0) for _, adds in child.ways), default=0) > count
        ]

    def _most_by(self, milestone: Milestone) -> int:
        return max((adds.get(self.fact, 0) for _, adds in milestone.ways), default=0)
