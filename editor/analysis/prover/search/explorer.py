"""The graph of chapters, and the two questions that are put to it: may an ending be reached, and must it?"""

import math
from collections import defaultdict
from collections.abc import Callable, Container, Generator, Hashable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from editor.analysis.prover.actions import Spot, Transition
from editor.analysis.prover.model import Model
from editor.analysis.prover.search.certainty import Certainty
from editor.analysis.prover.search.chapters import Chapter, Departure, chapter_from
from editor.analysis.prover.search.covering import covers
from editor.analysis.prover.search.departures import start_after
from editor.analysis.prover.search.milestones import Bits
from editor.analysis.prover.search.starts import ChapterStart, Precision, SearchRules
from engine.model.search import PriorityQueue

_MOST_COMPARED = 300


class OverQuotaError(Exception):
    """All that it has found out stays true, so it can go on when it is given more."""


class ChapterTrail(NamedTuple):
    """A chapter, with how it was come to."""

    chapter: Chapter
    by: Departure | Transition  # the first one comes by the game's opening
    before: "ChapterTrail | None" = None
    length: int = 0
    doubts: int = 0  # how many of its departures may not be possible in real play


class Explorer:
    def __init__(self, model: Model, rules: SearchRules, spend: Callable[[], None]) -> None:
        self.model, self.rules, self._tell = model, rules, spend
        self._bits = Bits()
        self._chapters: dict[Hashable, dict[Spot, Chapter]] = {}
        self._following: dict[Chapter, list[tuple[Departure, ChapterStart]]] = {}
        self._certainties: dict[Chapter, Certainty] = {}
        self._may_win: dict[Chapter, bool] = {}
        self._must_win: dict[Chapter, bool] = {}
        self._winners: dict[Spot, list[Chapter]] = defaultdict(list)  # that must win, by each of their spots
        self.doubts: dict[str, None] = {}  # of all the steps that it has come across
        self.size = 0  # in chapters
        self.work = 0  # as a count of small tasks
        self.quota = math.inf  # of work, past which it raises OverQuotaError instead of beginning a chapter

    def spend(self) -> None:
        """For each small task."""
        self.work += 1
        self._tell()

    def chapter(self, start: ChapterStart) -> Chapter:
        """One and the same from all the spots that it can walk to at first."""
        alike = self._chapters.setdefault(start[1:], {})
        if start.spot not in alike:
            if self.work >= self.quota:
                raise OverQuotaError
            chapter = chapter_from(self.model, start, self._bits, self.rules, self.spend)
            self.size += 1
            self.doubts |= chapter.doubts
            alike[start.spot] = chapter
            if not chapter.trades.actions and not chapter.doubts:  # or the walk might change something
                for spot in (spot for spot, needs in chapter.spots.items() if needs == [0]):
                    alike.setdefault(spot, chapter)
        return alike[start.spot]

    def is_won(self, start: ChapterStart, among: Container[Chapter] | None = None) -> bool:
        """Whether its situations are all in another chapter, perhaps one of those given, that must win."""
        if self.rules.precision is Precision.EXACT or start.spot in self._chapters.get(start[1:], ()):
            return False
        latest = islice(
            (each for each in reversed(self._winners[start.spot]) if among is None or each in among),
            _MOST_COMPARED,
        )
        return any(covers(each, start) for each in latest)

    def following(self, chapter: Chapter) -> list[tuple[Departure, ChapterStart]]:
        """Its departures but those to an ending, and of those that lead to the same the first real one."""
        if chapter not in self._following:
            starts: dict[ChapterStart, Departure] = {}
            for each in sorted(chapter.departures, key=lambda each: bool(each.step.doubt)):
                if each.step.spot:
                    self.spend()
                    starts.setdefault(start_after(chapter.possible, each.circumstances, each.step), each)
            self._following[chapter] = [(each, start) for start, each in starts.items()]
        return self._following[chapter]

    def trails(
        self,
        firsts: Iterable[ChapterTrail],
        is_bold: bool = False,
        goes_on: Callable[[ChapterTrail], bool] = lambda _: True,
        skips_the_won: bool = False,
    ) -> Iterator[ChapterTrail]:
        """Each chapter once: the nearest first, or if `is_bold` the one that has got furthest.

        Those that only a doubtful step leads to come last. `goes_on` is asked after each is given.
        With `skips_the_won`, it leaves out those that lie within one which it has given, and which must win.
        """
        waiting = PriorityQueue[ChapterTrail, ChapterStart | None, Departure | None]()
        seen = set[Chapter]()
        for first in firsts:
            waiting.push((first.doubts, 0), first, None, None)
        for _, _, trail, start, departure in waiting:
            if start and skips_the_won and self.is_won(start, seen):
                continue
            if start and departure:
                doubts = trail.doubts + bool(departure.step.doubt)
                trail = ChapterTrail(self.chapter(start), departure, trail, trail.length + 1, doubts)
            if trail.chapter in seen:
                continue
            seen.add(trail.chapter)
            yield trail
            for departure, start in self.following(trail.chapter) if goes_on(trail) else ():
                rank = -_progress(start) if is_bold else trail.length
                waiting.push((bool(trail.doubts or departure.step.doubt), rank), trail, start, departure)

    def may_win(self, chapter: Chapter) -> bool:
        """If not, no play and no luck reaches an ending from any of its situations."""
        if chapter not in self._may_win:
            seen = []
            first = ChapterTrail(chapter, None)  # type: ignore[arg-type]
            for trail in self.trails([first], True, lambda each: each.chapter not in self._may_win):
                seen.append(trail.chapter)
                if self._may_win.get(trail.chapter) or endings_of(trail.chapter):
                    way: ChapterTrail | None = trail
                    while way:
                        self._may_win[way.chapter], way = True, way.before
                    return True
            self._may_win |= dict.fromkeys(seen, False)
        return self._may_win[chapter]

    def certainty(self, chapter: Chapter) -> Certainty:
        if chapter not in self._certainties:
            self._certainties[chapter] = Certainty(chapter)
        return self._certainties[chapter]

    def must_win(self, chapter: Chapter) -> bool:
        """If so, real play reaches an ending from each of its situations."""
        while chapter not in self._must_win:
            proved, visited = len(self._must_win), {chapter}
            stack, answer = [(chapter, self._wins_if(chapter))], None
            while stack:
                try:
                    start = stack[-1][1].send(answer)  # type: ignore[arg-type]
                except StopIteration as stop:
                    answer, (done, _) = stop.value, stack.pop()
                    if answer:
                        self._note_winner(done)
                    continue
                if answer := self.is_won(start):
                    continue
                other = self.chapter(start)
                answer = self._must_win.get(other, False if other in visited else None)
                if answer is None:
                    visited.add(other)
                    stack.append((other, self._wins_if(other)))
            if len(self._must_win) == proved:  # else one may have failed for a chapter that was still open
                self._must_win |= dict.fromkeys(visited, False)
        return self._must_win[chapter]

    def _note_winner(self, chapter: Chapter) -> None:
        self._must_win[chapter] = True
        for spot in chapter.spots:
            self._winners[spot].append(chapter)

    def _wins_if(self, chapter: Chapter) -> Generator[ChapterStart, bool, bool]:
        """Asks whether other chapters must win, and tells whether this one does."""
        certainty, options = self.certainty(chapter), []
        for cases in certainty.options():
            open_ones = [choices for choices in cases if all(each.step.spot for each in choices)]
            if not open_ones:
                return True
            starts = [
                [
                    start_after(chapter.possible, each.circumstances, each.step, certainty.left)
                    for each in choices
                ]
                for choices in open_ones
            ]
            options.append([sorted(choices, key=self._promise, reverse=True) for choices in starts])
        for starts in sorted(options, key=lambda each: self._promise(each[0][0]), reverse=True):
            for alternatives in starts:
                for start in alternatives:
                    if (yield start):
                        break
                else:
                    break
            else:
                return True
        return False

    def _promise(self, start: ChapterStart) -> tuple[bool, int]:
        known = self._chapters.get(start[1:], {}).get(start.spot)
        return bool(known and self._must_win.get(known)), _progress(start)


def _progress(start: ChapterStart) -> int:
    return sum(fact.about in ("switch", "variable", "cell") for fact in start.facts) + len(start.carried)


def endings_of(chapter: Chapter) -> list[Departure]:
    """The real ones first."""
    endings = (each for each in chapter.departures if each.step.spot is None)
    return sorted(endings, key=lambda each: bool(each.step.doubt))
