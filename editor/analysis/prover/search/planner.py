"""Turns a trail of chapters into real steps, each as the engine gives it for the facts as they then are."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from editor.analysis.prover.actions import Spot, Transition
from editor.analysis.prover.counters import POINTS, Span
from editor.analysis.prover.footprints import Fact
from editor.analysis.prover.model import Model
from editor.analysis.prover.search.cases import Circumstances
from editor.analysis.prover.search.chapters import Chapter, Departure
from editor.analysis.prover.search.explorer import ChapterTrail
from editor.analysis.prover.search.milestones import Milestone, common
from editor.analysis.prover.search.steps import ChapterStep
from engine.model.frozen import FrozenMap

_MOST_ATTEMPTS = 40
_MOST_STEPS = 20_000  # in one chapter, of which most would be one trade over and over
_MOST_ERRANDS = 600  # in one chapter, for nothing but counts
_MOST_RECOVERIES = 20  # in one chapter
Wants = dict[Fact, Span]


@dataclass
class Leg:
    """What is to be done in one chapter."""

    chapter: Chapter
    goal: Circumstances
    last_step: ChapterStep | None = None
    spot: Spot | None = None  # to end at, if there is no last step
    does_the_rest: bool = False  # also all else that the goal allows
    is_enough_to_try: bool = False  # to bring the counts within the goal's spans
    later_wants: Wants = field(default_factory=dict)  # of the chapters that follow


def leg_out(chapter: Chapter, departure: Departure) -> Leg:
    return Leg(chapter, departure.circumstances._replace(spans=departure.step.wants), departure.step)


class _Progress(NamedTuple):
    facts: dict[Fact, Hashable]
    spot: Spot | None
    passed: int
    steps: list[Transition]


class _Offer(NamedTuple):
    way: tuple[Transition, ...]  # its last is the step
    changes: FrozenMap[Fact, Hashable]  # by the last, of facts that have milestones
    made: int  # the milestones that it passes, or -1 if it leaves the chapter
    undone: int
    counts: Mapping[Fact, Hashable]  # that have changed, by its end


def planned(
    model: Model, trail: ChapterTrail, last: Leg, spend: Callable[[], None]
) -> list[Transition] | None:
    """From the game's opening. None says only that no way was found."""
    legs = [last]
    while trail.before:
        assert isinstance(trail.by, Departure)
        legs.append(_with_what_is_carried(leg_out(trail.before.chapter, trail.by), legs[-1]))
        trail = trail.before
    opening = trail.by
    assert isinstance(opening, Transition)
    if opening.outcome.doubt:
        return None
    legs.reverse()
    facts = {fact: value for fact, value in opening.outcome.changes.items() if value is not None}
    done, attempts = [_Progress(facts, opening.outcome.spot, 0, [opening])], 0
    while len(done) <= len(legs):
        number = len(done) - 1
        walker = _Walker(model, legs[number], done[-1], spend)
        if walker.walk():
            done.append(walker.progress)
        elif number and (attempts := attempts + 1) <= _MOST_ATTEMPTS and (lacking := walker.lacking):
            # What cannot be had here has to be brought along.
            for fact, by in lacking.items():
                count, (least, most) = model.count(done[-1].facts, fact) + by, model.bounds.limits(fact)
                legs[number - 1].later_wants[fact] = (
                    Span(min(count, most), most) if by > 0 else Span(least, count)
                )
            done.pop()
        else:
            return None
    return [step for each in done for step in each.steps]


def _with_what_is_carried(leg: Leg, following: Leg) -> Leg:
    """Milestones that the following leg wants passed or not, and that were to be had in this one."""
    carried, milestones = following.chapter.milestones.carried, leg.chapter.milestones
    passed, barred, *_ = leg.goal
    barred |= following.goal.barred & carried
    for each in milestones.within(following.goal.passed & carried):
        needs = (need for need in each.needs if milestones.can_join(passed, barred, need))
        passed |= min(needs, key=lambda need: (need & ~passed).bit_count(), default=common(each.needs))
    leg.goal = leg.goal._replace(passed=passed, barred=barred)
    return leg


class _Walker:
    """Always does the nearest thing that is wanted."""

    def __init__(self, model: Model, leg: Leg, before: _Progress, spend: Callable[[], None]) -> None:
        self._model, self._leg, self._spend = model, leg, spend
        self._chapter, self._milestones = leg.chapter, leg.chapter.milestones
        self._facts, self._spot, self._steps = dict(before.facts), before.spot, list[Transition]()
        self._passed = before.passed & self._milestones.carried
        self._missing = list(self._milestones.within(leg.goal.passed & ~self._passed))
        self._avoided = leg.goal.barred
        for each in self._missing:
            self._avoided |= self._milestones.rivals(each)
        self._recoveries = 0
        self.lacking: dict[Fact, int] = {}  # once it has failed: by how much each count is off

    @property
    def progress(self) -> _Progress:
        return _Progress(self._facts, self._spot, self._passed, self._steps)

    def walk(self) -> bool:
        """Returns whether it has done all that the leg says."""
        errands = 0
        while errands < _MOST_ERRANDS and (len(self._steps) < _MOST_STEPS or self._missing):
            self._missing = [each for each in self._missing if not each.bit & self._passed]
            if not self._missing and self._finish():
                return True
            if self._missing and any(
                self._take(each, self._nearness) for each in (self._is_wanted_now, self._is_wanted)
            ):
                continue
            errands += 1
            wants = self._unmet()
            if self._fetch(wants) or self._fetch(self._prices(wants)) or self._take(self._is_allowed):
                continue
            if not self._recovers():
                break
        if self._leg.is_enough_to_try and not self._missing:
            return True
        counts = ((fact, span, self._count(fact)) for fact, span in self._unmet().items())
        self.lacking = {f: span.low - n if n < span.low else span.high - n for f, span, n in counts}
        return False

    def _recovers(self) -> bool:
        """Heals or trains the party, since a battle on the way may take that. It gives up in the end."""
        self._recoveries += 1
        points = (fact for fact in self._chapter.possible.tallies if fact.about in POINTS)
        wants = {fact: Span(0, 0) for fact in points if self._count(fact)}
        return self._recoveries <= _MOST_RECOVERIES and self._fetch(wants)

    def _count(self, fact: Fact, changed: Mapping[Fact, Hashable] = FrozenMap()) -> int:
        return self._model.count(changed if fact in changed else self._facts, fact)

    def _finish(self) -> bool:
        leg = self._leg
        if self._passed & leg.goal.barred & self._milestones.reversible:
            self._take(lambda offer: bool(offer.undone & leg.goal.barred))
        if leg.last_step:
            return self._take(self._is_the_last_step)
        if self._unmet():
            return False
        while leg.does_the_rest and self._take(lambda offer: self._is_allowed(offer) and self._keeps(offer)):
            pass
        return leg.spot in (None, self._spot) or self._take(self._is_the_last_move)

    def _is_the_last_step(self, offer: _Offer) -> bool:
        step, later = self._leg.last_step, self._leg.later_wants
        assert step
        if offer.way[-1].outcome.spot is not step.spot:
            return False
        if step.spot is None:
            return True
        result = self._facts | offer.changes
        same = offer.changes.keys() <= step.changes.keys() and all(
            result.get(f) == v for f, v in step.changes.items()
        )
        moves = step.spot is not offer.way[-1].action.spot
        counts = (step.rises | step.falls) & offer.way[-1].outcome.changes.keys()
        is_alike = bool(moves or step.changes or counts)
        if same and not (step.changes or moves or step.results):
            is_alike = self._amounts(offer) == step.adds
        return bool(same and is_alike) and not any(
            span.distance(self._count(f, offer.counts)) for f, span in later.items()
        )

    def _amounts(self, offer: _Offer) -> dict[Fact, int]:
        return {
            fact: self._count(fact, offer.counts) - self._count(fact)
            for fact in offer.way[-1].outcome.changes
        }

    def _is_the_last_move(self, offer: _Offer) -> bool:
        return offer.way[-1].outcome.spot is self._leg.spot and not offer.changes and offer.made == 0

    def _is_allowed(self, offer: _Offer) -> bool:
        return offer.made > 0 and not offer.made & self._avoided

    def _is_wanted(self, offer: _Offer) -> bool:
        return self._is_allowed(offer) and bool(offer.made & self._leg.goal.passed)

    def _is_wanted_now(self, offer: _Offer) -> bool:
        """Not if it would close the way to another that is wanted."""
        if not self._is_wanted(offer):
            return False
        others = (each for each in self._missing if each.before != -1 and not each.bit & offer.made)
        return not any(each.before & offer.made for each in others)

    def _nearness(self, offer: _Offer) -> int:
        """Of the counts to what the leg wants of them in the end."""
        spans = (*self._leg.goal.spans.items(), *self._leg.later_wants.items())
        return -sum(span.distance(self._count(fact, offer.counts)) for fact, span in spans)

    def _keeps(self, offer: _Offer) -> bool:
        return not any(
            span.distance(self._count(f, offer.counts)) for f, span in self._leg.goal.spans.items()
        )

    def _unmet(self) -> Wants:
        """The counts that whatever is next may be waiting for."""
        leg, wants = self._leg, Wants()
        for fact, count in self._chapter.possible.floors_within(leg.goal.passed & ~self._passed):
            wants[fact] = Span(count, self._model.bounds.limits(fact).high)
        if not self._missing:
            wants |= leg.goal.spans
            for fact, span in leg.later_wants.items():
                amount = leg.last_step.adds.get(fact, 0) if leg.last_step else 0
                before = Span(span.low - amount, span.high - amount)
                wants[fact] = before.within(wants.get(fact, before))
        for each in reversed(self._missing):
            if self._is_next(each):
                wants |= {f: span for f, span in each.wants.items() if span.distance(self._count(f))}
        return {fact: span for fact, span in wants.items() if span.distance(self._count(fact))}

    def _is_next(self, milestone: Milestone) -> bool:
        at_once = sum({at_once for at_once, _ in milestone.ways})
        return any(
            not need & self._milestones.all & ~(self._passed | at_once | milestone.bit)
            for need in milestone.needs
        )

    def _prices(self, wants: Wants) -> Wants:
        """What it would take to trade for these."""
        prices = Wants()
        for fact, span in wants.items():
            for step in (
                self._chapter.trades.raising.get(fact, {}).values() if self._count(fact) < span.low else ()
            ):
                prices |= {
                    f: each for f, each in step.wants.items() if f != fact and self._count(f) < each.low
                }
            for source in self._chapter.possible.tally(fact).sources:
                for child in (each for each in source.children.values() if not each.bit & self._passed):
                    prices |= {
                        f: each for f, each in child.wants.items() if f != fact and self._count(f) < each.low
                    }
        return prices

    def _fetch(self, wants: Wants) -> bool:
        """Takes a step that brings one of the counts nearer. What is there only once comes before a trade."""
        for fact in sorted(wants, key=lambda fact: (fact.about not in POINTS, fact)):

            def gain(offer: _Offer, fact: Fact = fact) -> int:
                return wants[fact].distance(self._count(fact)) - wants[fact].distance(
                    self._count(fact, offer.counts)
                )

            def is_a_trade(offer: _Offer) -> bool:
                return offer.made == 0 and not offer.changes and gain(offer) > 0

            tally = self._chapter.possible.tally(fact)
            spare = self._passed & self._milestones.reversible & ~self._leg.goal.passed
            if spare and self._take(lambda offer: bool(offer.undone) and gain(offer) > 0):
                return True
            is_left = any(not source.later & self._passed for source in tally.sources)
            if is_left and self._take(lambda offer: self._is_allowed(offer) and gain(offer) > 0):
                return True
            if tally.is_loose and self._take(is_a_trade, gain):
                self._repeat(fact, wants[fact])
                return True
        return False

    def _repeat(self, fact: Fact, wanted: Span) -> None:
        """The last step, for as long as it brings that count nearer and does nothing else."""
        action, first = self._steps[-1]
        while action.spot is self._spot and len(self._steps) < _MOST_STEPS:
            self._spend()
            alike = (
                each for each in self._model.outcomes(action, self._facts.get) if each.spot is self._spot
            )
            again = next(
                (
                    each
                    for each in alike
                    if each.adds == first.adds and each.changes.keys() == first.adds.keys()
                ),
                None,
            )
            if (
                not again
                or again.doubt
                or wanted.distance(self._count(fact, again.changes)) >= wanted.distance(self._count(fact))
            ):
                return
            self._facts |= again.changes
            self._steps.append(Transition(action, again))

    def _take(self, accepts: Callable[[_Offer], bool], merit: Callable[[_Offer], int] | None = None) -> bool:
        """The nearest that it accepts, and with a `merit` the best of those at that spot."""
        best = None
        for offer in self._offers():
            if best and offer.way[-1].action.spot is not best.way[-1].action.spot:
                break
            if accepts(offer) and (best is None or (merit and merit(offer) > merit(best))):
                best = offer
                if merit is None:
                    break
        if best:
            for step in best.way:
                self._facts |= step.outcome.changes
            self._steps += best.way
            self._spot = best.way[-1].outcome.spot
            self._passed = self._passed & ~best.undone | max(0, best.made)
            self._note_floors()
        return best is not None

    def _note_floors(self) -> None:
        for fact, tally in self._chapter.possible.tallies.items():
            self._passed |= sum(bit for bit, count in tally.floors.items() if self._count(fact) >= count)

    def _offers(self) -> Iterator[_Offer]:
        """All real steps that a walk within the chapter leads to, the nearest first."""
        assert self._spot
        self._note_floors()
        model, chapter, is_pooled = self._model, self._chapter, self._chapter.possible.is_pooled
        waiting: list[tuple[Spot, tuple[Transition, ...], dict[Fact, Hashable]]] = [(self._spot, (), {})]
        seen = {self._spot}
        for spot, way, counts in waiting:
            self._spend()
            stated = (self._facts | counts if counts else self._facts).get
            for action in model.actions(spot):
                for outcome in model.outcomes(action, stated):
                    there = outcome.spot
                    if outcome.doubt or (
                        there in seen
                        and not outcome.changes
                        and there is not self._leg.spot
                        and self._is_inside(there)
                    ):
                        continue
                    changes = FrozenMap(
                        {f: value for f, value in outcome.changes.items() if not is_pooled(f)}
                    )
                    changed = counts | {f: value for f, value in outcome.changes.items() if f not in changes}
                    made, undone = self._passes(changes)
                    if not (there and (there is spot or chapter.holds(there, self._passed & ~undone | made))):
                        made = -1
                    offer = _Offer((*way, Transition(action, outcome)), changes, made, undone, changed)
                    yield offer
                    if there and there not in seen and made == 0 and not changes:
                        seen.add(there)
                        waiting.append((there, offer.way, changed))

    def _is_inside(self, spot: Spot) -> bool:
        return not (self._leg.last_step and self._leg.last_step.spot is spot)

    def _passes(self, changes: FrozenMap[Fact, Hashable]) -> tuple[int, int]:
        if undone := self._chapter.undone_by(changes, self._passed):
            return 0, undone
        made = self._chapter.made_by(changes, self._passed)
        return (sum(each.bit for each in made if each) if all(made) else -1), 0
