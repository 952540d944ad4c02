"""Puts a game's questions to the search, more and more precisely until they are answered."""

import math
from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from editor.analysis.prover.actions import Transition
from editor.analysis.prover.counters import Span
from editor.analysis.prover.footprints import GOLD, Fact
from editor.analysis.prover.model import Model
from editor.analysis.prover.search.cases import Circumstances, TooManyValuesError
from editor.analysis.prover.search.chapters import Chapter, Departure
from editor.analysis.prover.search.explorer import ChapterTrail, Explorer, OverQuotaError, endings_of
from editor.analysis.prover.search.planner import Leg, leg_out, planned
from editor.analysis.prover.search.starts import ChapterStart, Precision, SearchRules
from engine.model.frozen import FrozenMap

Steps = list[Transition]
_FIRST_QUOTA = 2000  # of work, for each precision
_SMALL_GAME, _HEAD_START = (
    30,
    10,
)  # with more events that matter, the coarse search gets so many times as much
_MOST_FOR_A_SECOND_OPINION = 2000
_MOST_FAILURES = 12  # that are played out, of one chapter
_MOST_IN_VAIN = 30  # chapters in which nothing could be played, before the next precision is tried
_MOST_AFTER_THE_FIRST = 60  # chapters in which more softlocks are looked for
_MOST_DESPITE_DOUBTS = 1500  # chapters of the finer precisions, where a doubt may be all that is in the way


class Softlock(NamedTuple):
    steps: Steps  # to a situation from which no ending can be reached
    cause: Transition  # the one of them that has done it


class Analysis:
    """Whatever it calls possible comes with real steps, and whatever it calls impossible is so."""

    def __init__(self, model: Model, spend: Callable[[], None]) -> None:
        self.model, self._spend = model, spend
        self._unpooled: set[Fact] = set()
        self._explorers: dict[Precision, Explorer] = {}
        self._in_the_way: dict[str, None] = {}  # doubts
        self.is_settled = False  # whether the latest question has had its whole answer
        self.latest = self.explorer(Precision.COARSE)  # the one that was asked last

    @property
    def doubts(self) -> list[str]:
        """Why steps that it has come across may not be possible. First are those on a way to an ending."""
        met = {doubt: None for explorer in self._explorers.values() for doubt in explorer.doubts}
        return list(self._in_the_way | met)

    @property
    def unbounded(self) -> list[Fact]:
        """The counts that had to be followed value by value."""
        return sorted(self._unpooled)

    def explorer(self, precision: Precision) -> Explorer:
        if precision not in self._explorers:
            self._explorers[precision] = Explorer(
                self.model, SearchRules(precision, self._unpooled), self._spend
            )
        return self._explorers[precision]

    def openings(self, explorer: Explorer) -> list[ChapterTrail]:
        """One for each way in which the game's opening can turn out, but for endings."""
        trails = []
        for outcome in self.model.outcomes(self.model.start, FrozenMap[Fact, Hashable]().get):
            step = Transition(self.model.start, outcome)
            if outcome.spot:
                trails.append(
                    ChapterTrail(explorer.chapter(start_of([step])), step, doubts=bool(outcome.doubt))
                )
        return trails

    def each_precision(
        self, question: Callable[[Explorer], Iterator[Steps | Softlock]]
    ) -> Iterator[Steps | Softlock]:
        """Until the question says that it `is_settled`. They take turns, since any may be the quickest."""
        self.is_settled = False
        waiting = deque((precision, _FIRST_QUOTA) for precision in Precision)
        if len(self.model.relevance.holders) > _SMALL_GAME:
            waiting[0] = Precision.COARSE, _FIRST_QUOTA * _HEAD_START
        while waiting and not self.is_settled:
            precision, quota = waiting[0]
            self.latest = self.explorer(precision)
            try:
                self._allow(quota)
                for found in question(self.latest):
                    self._allow(math.inf)
                    yield found
                    self._allow(quota)
            except TooManyValuesError as error:
                self._unpooled.add(error.fact)
                self._explorers.clear()
                continue
            except OverQuotaError:
                waiting.append((precision, quota * 2))
            finally:
                self._allow(math.inf)
            waiting.popleft()

    def _allow(self, work: float) -> None:
        for explorer in self._explorers.values():
            explorer.quota = explorer.work + work

    def _is_spent(self, explorer: Explorer) -> bool:
        is_finer = explorer.rules.precision > Precision.COARSE
        return is_finer and explorer.size > _MOST_DESPITE_DOUBTS and bool(explorer.doubts)

    def walkthrough(self) -> Steps | None:
        """With None, `is_settled` tells that there is none."""
        found = next(self.each_precision(self._walkthroughs), None)
        assert not isinstance(found, Softlock)
        return found

    def _walkthroughs(self, explorer: Explorer) -> Iterator[Steps]:
        in_vain = 0
        for outcome in self.model.outcomes(self.model.start, FrozenMap[Fact, Hashable]().get):
            if outcome.spot is None and outcome.doubt:
                explorer.doubts[outcome.doubt], in_vain = None, 1
            elif outcome.spot is None:
                yield [Transition(self.model.start, outcome)]
        for trail in explorer.trails(self.openings(explorer), is_bold=True):
            for ending in endings_of(trail.chapter)[:_MOST_FAILURES]:
                is_real = not (trail.doubts or ending.step.doubt)
                if is_real and (
                    steps := planned(self.model, trail, leg_out(trail.chapter, ending), explorer.spend)
                ):
                    yield steps
                self._in_the_way |= dict.fromkeys(_doubts_along(trail, ending.step.doubt))
                in_vain += 1
            is_last = explorer.rules.precision is Precision.EXACT
            if (
                (in_vain > _MOST_IN_VAIN and not is_last)
                or (in_vain and trail.doubts)
                or self._is_spent(explorer)
            ):
                return
        self.is_settled = not in_vain

    def softlocks(self) -> Iterator[Softlock]:
        """When it has given them all and there were none, `is_settled` tells that there are none."""
        for found in self.each_precision(self._softlocks):
            assert isinstance(found, Softlock)
            yield found

    def _softlocks(self, explorer: Explorer) -> Iterator[Softlock]:
        lost, in_vain, since_the_first = set[Chapter](), 0, 0
        for trail in explorer.trails(
            self.openings(explorer), goes_on=lambda each: each.chapter not in lost, skips_the_won=True
        ):
            where = trail.chapter.start.spot.where
            since_the_first += self.is_settled
            if not (where.fleeting or explorer.must_win(trail.chapter)):
                in_vain += 1
                for softlock in islice(self._softlocks_in(explorer, trail), 2):
                    self.is_settled, in_vain = True, 0
                    yield softlock
                    if not explorer.may_win(trail.chapter):
                        lost.add(trail.chapter)
            is_last = explorer.rules.precision is Precision.EXACT
            if since_the_first > _MOST_AFTER_THE_FIRST or self._is_spent(explorer):
                return
            if in_vain > _MOST_IN_VAIN * (1 + 9 * explorer.rules.precision) and not is_last:
                return
        self.is_settled = self.is_settled or not in_vain

    def _softlocks_in(self, explorer: Explorer, trail: ChapterTrail) -> Iterator[Softlock]:
        if trail.doubts:
            return
        tried = set()
        for leg in _legs_to_try(explorer, trail.chapter):
            steps = planned(self.model, trail, leg, explorer.spend)
            if steps and (start := start_of(steps)) not in tried:
                tried.add(start)
                if self._is_lost(explorer, start):
                    yield self._shortened(explorer, steps)
                    if not explorer.may_win(trail.chapter):
                        return

    def _is_lost(self, explorer: Explorer, start: ChapterStart) -> bool:
        """For certain."""
        for coarser in (self.explorer(each) for each in Precision if each < explorer.rules.precision):
            quota, coarser.quota = (
                coarser.quota,
                min(coarser.quota, coarser.work + _MOST_FOR_A_SECOND_OPINION),
            )
            try:
                with suppress(OverQuotaError):
                    if not coarser.may_win(coarser.chapter(start)):
                        return True
            finally:
                coarser.quota = quota
        return not explorer.may_win(explorer.chapter(start))

    def _shortened(self, explorer: Explorer, steps: Steps) -> Softlock:
        """To the first step after which the game is known to be lost, and on until the party is free."""
        low, high = 0, len(steps)
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (low, middle) if self._is_lost(explorer, start_of(steps[:middle])) else (middle, high)
        while high < len(steps) and (spot := steps[high - 1].outcome.spot) and spot.where.fleeting:
            high += 1
        kept = steps[:high]
        while (start := start_of(kept)).spot.where.paused:
            leaving = (each for each in self.model.actions(start.spot) if each.kind == "leave")
            ways = (
                Transition(each, outcome)
                for each in leaving
                for outcome in self.model.outcomes(each, start.facts.get)
            )
            way = next((each for each in ways if not each.outcome.doubt and each.outcome.spot), None)
            if way is None or len(kept) > high + 8:
                break
            kept.append(way)
        return Softlock(kept, steps[low])


def _doubts_along(trail: ChapterTrail | None, last: str) -> list[str]:
    doubts = [last]
    while trail:
        doubts.append(trail.by.step.doubt if isinstance(trail.by, Departure) else trail.by.outcome.doubt)
        trail = trail.before
    return [doubt for doubt in reversed(doubts) if doubt]


def _legs_to_try(explorer: Explorer, chapter: Chapter) -> Iterator[Leg]:
    """Situations that may well be lost: the chapter's start, and those where something is not certain."""
    yield Leg(chapter, Circumstances())
    if explorer.rules.precision is Precision.EXACT:
        return
    failures = dict.fromkeys(
        (each.passed, each.barred, FrozenMap(each.spans)) for each in explorer.certainty(chapter).failures()
    )
    for passed, barred, spans in islice(failures, _MOST_FAILURES):
        yield Leg(chapter, Circumstances(passed, barred, spans), does_the_rest=True)
        # What was bought can be sold again, so the party may have to be much poorer than just too poor.
        poorest = {fact: Span(span.low, span.low) for fact, span in spans.items()}
        if poorest != spans:
            goods = (fact for fact, tally in chapter.possible.tallies.items() if tally.is_drained)
            poorest = {fact: Span(0, 0) for fact in goods if fact.about == "item" and GOLD in spans} | poorest
            yield Leg(
                chapter, Circumstances(passed, barred, poorest), does_the_rest=True, is_enough_to_try=True
            )


def start_of(steps: Sequence[Transition]) -> ChapterStart:
    """The one situation that they lead to, which must be no ending."""
    facts: dict[Fact, Hashable] = {}
    for step in steps:
        facts |= step.outcome.changes
    spot = steps[-1].outcome.spot
    assert spot
    return ChapterStart(spot, FrozenMap({fact: value for fact, value in facts.items() if value is not None}))
