"""Makes sure that from each spot of a chapter the party can get back to its start, whatever else happens."""

from collections.abc import Callable, Hashable, Iterator
from functools import cache
from typing import NamedTuple

from editor.analysis.prover.actions import PlayerAction, Spot
from editor.analysis.prover.footprints import Fact
from editor.analysis.prover.search.cases import ActionCase, Circumstances, Possibilities
from editor.analysis.prover.search.milestones import is_covered
from editor.analysis.prover.search.starts import Change, Precision
from editor.analysis.prover.search.steps import ChapterStep
from editor.analysis.prover.situations import Facts
from engine.model.frozen import FrozenMap

_MOST_DETOURS = 120  # situations that are looked at for a way back on which something has to be done
_Stated = Callable[[Fact], Hashable]


class WayBackStep(NamedTuple):
    action: PlayerAction
    spot: Spot
    changes: Facts  # as by the lever that opens the door of a room which shuts behind the party


_Way = tuple[WayBackStep, ...]
Unsteady = dict[WayBackStep, set[Change]]  # steps that are closed at times, each with what closes it


class ClosedWayError(Exception):
    """A step of the chapter can close the only way back. The rules now keep it out, so explore again."""


class WaysBack:
    def __init__(self, possible: Possibilities, unsteady: Unsteady, spend: Callable[[], None]) -> None:
        self._possible, self._unsteady, self._spend = possible, unsteady, spend
        self._is_coarse = possible.rules.precision is Precision.COARSE
        self.known: dict[Spot, list[int]] = {possible.start.spot: [0]}  # with the milestones that it takes
        self._relied_on: dict[tuple[_Way, int], None] = {}
        self._hopeless: set[Hashable] = set()

    def find(self, case: ActionCase, step: ChapterStep, passed: int) -> _Way | None:
        """From where the step leads, to a spot from which a way is known."""
        assert step.spot
        if is_covered(self.known.get(step.spot, ()), passed):
            return ()
        if (question := (step[:3], passed, len(self.known))) in self._hopeless:
            return None
        possible = self._possible
        if possible.start.spot.where.map_id not in possible.model.links.after(step.spot.where.map_id):
            return None
        before = possible.leanest(Circumstances(case.circumstances.passed, case.circumstances.barred))

        @cache
        def stated(fact: Fact) -> Hashable:
            if fact in step.changes:
                return step.changes[fact]
            value = before(fact)
            if fact in step.adds and isinstance(value, int):
                return max(possible.tally(fact).limits.low, value + min(0, step.adds[fact]))
            return value

        way = self._shortest(step.spot, passed, stated, lambda each: each not in self._unsteady)
        if way is None and self._unsteady:
            risky = self._shortest(step.spot, passed, stated, lambda each: self._unsteady.get(each) != set())
            closers = {change for each in risky or () for change in self._unsteady.get(each, ())}
            if closers - possible.rules.separate:
                possible.rules.separate |= closers
                raise ClosedWayError
        if way is None:
            self._hopeless.add(question)
        return way

    def _shortest(
        self, start: Spot, passed: int, stated: _Stated, allows: Callable[[WayBackStep], bool]
    ) -> _Way | None:
        """A plain walk, if there is one."""
        first = start, FrozenMap[Fact, Hashable]()
        ways: dict[tuple[Spot, Facts], _Way] = {first: ()}
        walks, detours = [first], list[tuple[Spot, Facts]]()
        for waiting in (walks, detours):
            for number, (spot, changed) in enumerate(waiting):
                if waiting is detours and number == _MOST_DETOURS:
                    break
                for step in filter(allows, self._steps(spot, changed, stated)):
                    following = step.spot, changed.merged(step.changes) if step.changes else changed
                    if following in ways or not changed.keys().isdisjoint(step.changes):
                        continue
                    ways[following] = (*ways[spot, changed], step)
                    if is_covered(self.known.get(step.spot, ()), passed) and not step.changes:
                        return ways[following]
                    (detours if following[1] else walks).append(following)
        return None

    def _steps(self, spot: Spot, changed: Facts, stated: _Stated) -> Iterator[WayBackStep]:
        self._spend()
        possible, model = self._possible, self._possible.model
        now = (lambda fact: changed[fact] if fact in changed else stated(fact)) if changed else stated
        for action in (each for each in model.actions(spot) if not each.portable and each.kind != "meet"):
            for outcome in model.outcomes(action, now):
                if outcome.spot is None or outcome.doubt or (outcome.changes and not self._is_coarse):
                    continue
                changes = FrozenMap(
                    {f: value for f, value in outcome.changes.items() if not possible.is_pooled(f)}
                )
                if possible.rules.separate.isdisjoint(changes.items()):
                    yield WayBackStep(action, outcome.spot, changes)

    def keep(self, passed: int, way: _Way) -> None:
        """What `find` gave."""
        self._relied_on[way, passed] = None
        for step in way:
            self.known.setdefault(step.action.spot, []).append(passed)
            if step.changes:
                return

    def stay_open(self) -> bool:
        """Whether every way that was relied on can be taken in all that may come later."""
        return all([self._stays_open(way, passed) for way, passed in self._relied_on])  # noqa: C419

    def _stays_open(self, way: _Way, passed: int) -> bool:
        milestones = self._possible.milestones
        for step in way:
            made = [
                milestones.latest(fact, passed).children.get(value) for fact, value in step.changes.items()
            ]
            bits = sum(each.bit for each in made if each)
            if not all(made) or bits & milestones.reversible:
                self._unsteady[step] = set()
                return False
            for case in self._possible.cases(step.action, Circumstances(passed)):
                if not self._is_taken(step, bits & ~case.circumstances.passed, case):
                    later = [each for each in case.circumstances.held if each.bit & ~passed]
                    # One that was passed in an earlier chapter cannot be kept out of this one.
                    own = (each for each in later if each.before != -1 and not step.changes)
                    self._unsteady.setdefault(step, set()).update((each.fact, each.value) for each in own)
            if step in self._unsteady:
                return False
            passed |= bits
        return True

    def _is_taken(self, step: WayBackStep, missing: int, case: ActionCase) -> bool:
        """Whether what is left of the step to do, if anything is, can be done in that case."""
        changes = {each.fact: each.value for each in self._possible.milestones.within(missing)}
        if not changes and step.spot is step.action.spot:
            return True
        return any(each.spot is step.spot and each.is_sure and each.changes == changes for each in case.steps)
