"""What a player can be sure to bring about in a chapter, whichever of its situations they are in.

The player is taken to do all that makes progress, until nothing does. A case in which something still would
is then ruled out, and whatever all the remaining cases allow is certain.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache, partial

from editor.analysis.prover.actions import PlayerAction, Spot
from editor.analysis.prover.footprints import Fact
from editor.analysis.prover.search.cases import ActionCase, Circumstances
from editor.analysis.prover.search.chapters import Chapter, Departure
from editor.analysis.prover.search.milestones import Milestone, common
from editor.analysis.prover.search.steps import ChapterStep
from editor.analysis.prover.search.supplies import Provisioning, Supplies, unit_steps

_DEPTH = 4  # of the arguments by which a case is ruled out
_MOST_IMPROVEMENTS = 20  # of the supplies at one spot


class Certainty:
    def __init__(self, chapter: Chapter) -> None:
        self._chapter, self._possible = chapter, chapter.possible
        self._provisioning = Provisioning(chapter.possible)
        self.passed = 0
        self.left: set[Milestone] = set()  # none of these stays the latest of its fact
        self.reached: dict[Spot, Supplies] = {chapter.start.spot: Supplies({})}
        self._improved: Counter[Spot] = Counter()
        self._choices = lru_cache(1)(chapter.milestones.choices)
        self._worths: dict[Spot, float] = {chapter.start.spot: 0}
        self._tried_with: dict[tuple[PlayerAction, Spot], object] = {}
        self._trades: dict[Spot, list[PlayerAction]] = defaultdict(list)
        self._traded_with: dict[Spot, tuple[Supplies, int]] = {}
        self._raising = {action for actions in chapter.trades.raising.values() for action in actions}
        for action in chapter.trades.actions:
            self._trades[action.spot].append(action)
        while self._sweep():
            pass

    def _sweep(self) -> bool:
        """Returns whether anything has become certain."""
        news = False
        for each in self._chapter.found:
            if isinstance(each, Spot):
                news |= self._come_to(each)
                news |= each in self.reached and self._trade_at(each)
            elif each.parent:
                news |= self._leave(each.parent)
                news |= bool(each.bit & self._chapter.milestones.reversible) and self._leave(each)
        return news

    def _known(self, supplies: Supplies, known: Circumstances | None = None) -> Circumstances:
        known = known or Circumstances()
        spans = {f: span for f, span in known.spans.items() if not self._provisioning.is_loose(f)}
        known = known._replace(passed=known.passed | self.passed, spans=spans | supplies.spans)
        for fact, tally in self._possible.tallies.items():
            if tally.floors:
                low = self._possible.span(fact, known, self.left).low
                floors = sum(bit for bit, count in tally.floors.items() if count <= low)
                known = known._replace(passed=known.passed | floors)
        return known

    def _cases(self, action: PlayerAction, supplies: Supplies) -> list[ActionCase]:
        """Those that are not ruled out."""
        cases = list(self._possible.cases(action, self._known(supplies), self.left))
        if len(cases) == 1:
            return cases
        return [case for case in cases if not self._is_ruled_out(case.circumstances, _DEPTH, ())]

    def _approaches(self, action: PlayerAction) -> Iterator[tuple[Supplies, list[ActionCase]]]:
        """With the cases that the player may then be in. Dials can be set in each way that it tells apart."""
        supplies = self.reached[action.spot]
        cases = self._cases(action, supplies)
        yield supplies, cases
        for case in cases if len(cases) > 1 else ():
            if dials := {f: span for f, span in case.circumstances.spans.items() if f in supplies.free}:
                chosen = Supplies(supplies.spans | dials, supplies.free.difference(dials))
                yield chosen, self._cases(action, chosen)

    def _improve(self, spot: Spot, supplies: Supplies) -> bool:
        worth = self._provisioning.worth(supplies)
        if spot in self.reached:
            if self._improved[spot] >= _MOST_IMPROVEMENTS or worth <= self._worths[spot]:
                return False
            self._improved[spot] += 1
        self.reached[spot], self._worths[spot] = supplies, worth
        return True

    def _come_to(self, spot: Spot) -> bool:
        news = False
        for action in self._chapter.leading_to.get(spot, ()):
            if action.spot not in self.reached:
                continue
            is_better = spot not in self.reached or self._worths[action.spot] > self._worths[spot]
            if not (is_better or action in self._raising):
                continue
            known = (self.passed, len(self.left), len(self.reached)) if action.facts else (self.passed,)
            now = self.reached[action.spot], known
            if self._tried_with.get((action, spot)) == now:
                continue
            self._tried_with[action, spot] = now
            for supplies, cases in self._approaches(action):
                moves = [(case, self._move_in(case, spot)) for case in cases]
                if moves and all(step for _, step in moves):
                    news |= self._improve(spot, self._provisioning.after(supplies, moves))
                    break
        return news

    def _move_in(self, case: ActionCase, spot: Spot) -> ChapterStep | None:
        if not self._chapter.holds(spot, case.circumstances.passed):
            return None
        moves = (step for step in case.steps if step.spot is spot and step.is_sure and not step.changes)
        return min(filter(self._chapter.can_hold, moves), key=lambda step: len(step.falls), default=None)

    def _trade_at(self, spot: Spot) -> bool:
        supplies, turns = self.reached[spot], set[tuple[Fact, int]]()
        if spot not in self._trades or self._traded_with.get(spot) == (supplies, self.passed):
            return False
        self._traded_with[spot] = supplies, self.passed
        for action in self._trades[spot]:
            if any(fact.about == "variable" for fact in action.needs.writes):
                turns |= unit_steps(self._cases(action, Supplies({})))
            if action in self._raising:
                supplies = self._provisioning.by_trading(supplies, partial(self._cases, action))
        if dials := {fact for fact, amount in turns if (fact, -amount) in turns}:
            spans = {fact: span for fact, span in supplies.spans.items() if fact not in dials}
            supplies = Supplies(spans, supplies.free | dials)
        return self._improve(spot, supplies)

    def _leave(self, milestone: Milestone) -> bool:
        if milestone not in self.left:
            if milestone.later & self.passed or not milestone.needs:
                return False
            known = Circumstances(common(milestone.needs), milestone.later, held=(milestone,))
            if not self._is_ruled_out(known, _DEPTH, ()):
                return False
            self.left.add(milestone)
            self._follow(milestone)
            return True
        return self._follow(milestone)

    def _follow(self, milestone: Milestone) -> bool:
        """If one that is left is sure to be passed, so is whatever all that can come after it need."""
        if milestone.bit & ~self.passed:
            return False
        children = (each for each in milestone.children.values() if each.later or each not in self.left)
        needs = [need for child in children for need in child.needs]
        if not needs or not common(needs) & ~self.passed:
            return False
        self.passed |= common(needs)
        return True

    def _is_ruled_out(self, known: Circumstances, depth: int, tried: tuple[PlayerAction, ...]) -> bool:
        """Whether some action always makes progress in these circumstances."""
        if known.barred & self.passed:
            return True
        milestones = self._chapter.milestones
        for needs in self._choices(self.passed):
            if not any(milestones.can_join(known.passed, known.barred, need) for need in needs):
                return True
        for milestone in reversed(known.held) if depth else ():
            for action in milestone.leavers:
                if action.spot in self.reached and action not in tried:
                    supplies = self.reached[action.spot]
                    cases = list(self._possible.cases(action, self._known(supplies, known), self.left))
                    open_ones = [case for case in cases if not self._makes_progress(case)]
                    if open_ones and len(open_ones) == len(cases) and depth < _DEPTH - 1:
                        continue
                    more = (*tried, action)
                    if all(self._is_ruled_out(case.circumstances, depth - 1, more) for case in open_ones):
                        return True
        return False

    def _makes_progress(self, case: ActionCase) -> bool:
        """Each step that does passes something for good or of use, or takes back something of no use."""
        chapter, passed = self._chapter, case.circumstances.passed
        useless = chapter.milestones.reversible & ~chapter.useful
        for step in case.steps:
            if not (step.is_sure and step.changes and step.spot and chapter.can_hold(step)):
                continue
            if undone := chapter.undone_by(step.changes, passed):
                if undone & useless and chapter.holds(step.spot, passed & ~undone):
                    return True
            elif all(made := chapter.made_by(step.changes, passed)):
                bits = sum(each.bit for each in made if each)
                counts = bits & ~chapter.milestones.reversible or not bits & useless
                if counts and (step.spot is case.action.spot or chapter.holds(step.spot, passed | bits)):
                    return True
        return False

    def _ways_out(self) -> dict[PlayerAction, set[object]]:
        """Those to an ending first."""
        ways: dict[PlayerAction, set[object]] = {}
        for action, _, step in sorted(self._chapter.departures, key=lambda each: each.step.spot is not None):
            if action.spot in self.reached:
                ways.setdefault(action, set()).add(step[:2])
        return ways

    def options(self) -> Iterator[list[list[Departure]]]:
        """For each way out: for each case that the player may then be in, the departures to choose from."""
        for action, effects in self._ways_out().items():
            for _, cases in self._approaches(action):
                choices = []
                for case in cases:
                    steps = (step for step in case.steps if step.is_sure and step[:2] in effects)
                    choices.append([Departure(action, case.circumstances, step) for step in steps])
                if choices and all(choices):
                    yield choices

    def failures(self) -> Iterator[Circumstances]:
        """Those in which something cannot be done that can in others, and that are not ruled out."""
        chapter = self._chapter
        for action, effects in self._ways_out().items():
            for case in self._cases(action, self.reached[action.spot]):
                if not any(step.is_sure and step[:2] in effects for step in case.steps):
                    yield case.circumstances
        for each in chapter.found:
            if isinstance(each, Spot) and each not in self.reached:
                for action in (action for action in chapter.leading_to[each] if action.spot in self.reached):
                    cases = self._cases(action, self.reached[action.spot])
                    yield from (case.circumstances for case in cases if not self._move_in(case, each))
            elif isinstance(each, Milestone) and each.parent and not each.bit & self.passed:
                for action in (action for action in each.parent.leavers if action.spot in self.reached):
                    cases = self._cases(action, self.reached[action.spot])
                    stuck = (case for case in cases if each.parent in case.circumstances.held)
                    yield from (case.circumstances for case in stuck if not self._makes_progress(case))
