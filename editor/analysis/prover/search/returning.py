"""Makes sure that from each spot of a chapter the party can walk back to its start, whatever else happens."""

from collections.abc import Callable, Hashable
from functools import cache

from editor.analysis.prover.actions import PlayerAction, Spot
from editor.analysis.prover.footprints import Fact
from editor.analysis.prover.search.cases import ActionCase, Circumstances, Possibilities
from editor.analysis.prover.search.milestones import is_covered
from editor.analysis.prover.search.starts import Change, Precision
from editor.analysis.prover.search.steps import Step

Move = tuple[PlayerAction, Spot]


class ClosedWayError(Exception):
    """A step of the chapter can close the only way back. The rules now keep it out, so explore again."""


class WaysBack:
    def __init__(
        self, possible: Possibilities, unsteady: dict[Move, set[Change]], spend: Callable[[], None]
    ) -> None:
        """`unsteady` has the moves that are known to be closed at times, each with what closes it."""
        self._possible, self._unsteady, self._spend = possible, unsteady, spend
        self.known: dict[Spot, list[int]] = {possible.start.spot: [0]}  # with the milestones that it takes
        self._relied_on: dict[tuple[Move, int], None] = {}

    def find(self, case: ActionCase, step: Step, passed: int) -> tuple[Move, ...] | None:
        """From where the step leads, to a spot from which a way is known."""
        assert step.spot
        if is_covered(self.known.get(step.spot, ()), passed):
            return ()
        possible = self._possible
        before = possible.leanest(Circumstances(case.circumstances.passed, case.circumstances.barred))

        @cache
        def stated(fact: Fact) -> Hashable:
            if fact in step.changes:
                return step.changes[fact]
            value = before(fact)
            if fact in step.adds and isinstance(value, int):
                return max(possible.tally(fact).limits.low, value + min(0, step.adds[fact]))
            return value

        way = self._shortest(step.spot, passed, stated, lambda move: move not in self._unsteady)
        if way is None and self._unsteady:
            risky = self._shortest(step.spot, passed, stated, lambda move: self._unsteady.get(move) != set())
            closers = {change for move in risky or () for change in self._unsteady.get(move, ())}
            if closers - possible.rules.separate:
                possible.rules.separate |= closers
                raise ClosedWayError
        return way

    def _shortest(
        self, start: Spot, passed: int, stated: Callable[[Fact], Hashable], allows: Callable[[Move], bool]
    ) -> tuple[Move, ...] | None:
        possible, model = self._possible, self._possible.model
        is_coarse = possible.rules.precision is Precision.COARSE
        ways: dict[Spot, tuple[Move, ...]] = {start: ()}
        waiting = [start]
        for spot in waiting:
            self._spend()
            for action in (each for each in model.actions(spot) if not each.portable):
                for outcome in model.outcomes(action, stated):
                    there = outcome.spot
                    if there is None or there in ways or outcome.doubt or not allows((action, there)):
                        continue
                    if not outcome.changes or (is_coarse and all(map(possible.is_pooled, outcome.changes))):
                        ways[there] = (*ways[spot], (action, there))
                        if is_covered(self.known.get(there, ()), passed):
                            return ways[there]
                        waiting.append(there)
        return None

    def keep(self, spot: Spot, passed: int, way: tuple[Move, ...]) -> None:
        """What `find` gave."""
        for move in way:
            self.known.setdefault(move[0].spot, []).append(passed)
            self._relied_on[move, passed] = None

    def stay_open(self) -> bool:
        """Whether every move that was relied on can be made in all that may come later."""
        possible, are_open = self._possible, True
        for (action, there), passed in self._relied_on:
            for case in possible.cases(action, Circumstances(passed)):
                if not any(step.spot is there and step.is_sure and not step.changes for step in case.steps):
                    later = [each for each in case.circumstances.held if each.bit & ~passed]
                    # One that was passed in an earlier chapter cannot be kept out of this one.
                    own = (each for each in later if each.before != -1)
                    closers = self._unsteady.setdefault((action, there), set())
                    closers.update((each.fact, each.value) for each in own)
                    are_open = False
        return are_open
