"""Remembers what the engine has made of each action, so that it is asked once for each case."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import NamedTuple

from editor.analysis.prover.actions import ActionOutcome, PlayerAction
from editor.analysis.prover.dependence import FactUse
from editor.analysis.prover.footprints import Fact
from editor.analysis.prover.slicing import Slice, Slicer, ValueOf
from engine.model.frozen import FrozenMap

_Outcomes = tuple[ActionOutcome, ...]
# Plays an action with these facts, and gives by how much each of those counts has changed.
Trial = Callable[
    [PlayerAction, dict[Fact, Hashable], tuple[Fact, ...], frozenset[Fact]], Iterable[ActionOutcome]
]


class _Question(NamedTuple):
    """The slicer asks for this fact next."""

    fact: Fact
    answers: "dict[Hashable, _Question | Slice]"


class OutcomeTable:
    """Facts are given by a function, which may give None for one that is as in a new game."""

    def __init__(self, slicer: Slicer, at_first: ValueOf, trial: Trial) -> None:
        self._slicer, self._at_first, self._trial = slicer, at_first, trial
        self._alike: dict[tuple[FactUse, bool], dict[Hashable, _Question | Slice]] = {}
        self._slices: dict[PlayerAction, dict[Hashable, _Question | Slice]] = {}
        self._same: dict[Hashable, Slice] = {}
        self._known: dict[Hashable, _Outcomes] = {}

    def slice(self, action: PlayerAction, stated: ValueOf) -> Slice:
        """What the action goes by, with these facts."""
        first = self._slices.get(action)
        if first is None:
            first = self._slices[action] = self._alike.setdefault((action.needs, action.resumes), {})
        found = first.get(None)
        while type(found) is _Question:
            found = found.answers.get(stated(found.fact))
        return found if isinstance(found, Slice) else self._sliced(action, stated, first)

    def _sliced(
        self, action: PlayerAction, stated: ValueOf, answers: dict[Hashable, _Question | Slice]
    ) -> Slice:
        asked: dict[Fact, Hashable] = {}

        def value_of(fact: Fact) -> Hashable:
            value = asked[fact] = stated(fact)
            return self._at_first(fact) if value is None else value

        found, key = self._slicer.slice(action.needs, None if action.resumes else value_of), None
        found = self._same.setdefault((found.facts, tuple(each.use for each in found.scales.values())), found)
        for fact, value in asked.items():
            question = answers.setdefault(key, _Question(fact, {}))
            assert isinstance(question, _Question) and question.fact == fact
            answers, key = question.answers, value
        answers[key] = found
        return found

    def outcomes(self, action: PlayerAction, stated: ValueOf) -> _Outcomes:
        """Without those that change nothing or end in a game over."""
        needed = self.slice(action, stated)
        return self.outcomes_in(action, needed, {fact: stated(fact) for fact in needed.facts})

    def outcomes_in(self, action: PlayerAction, needed: Slice, values: Mapping[Fact, Hashable]) -> _Outcomes:
        """The same, given the values of the facts of its slice."""
        scales, counts = needed.scales, dict[Fact, int]()
        for fact in scales:
            count = self._at_first(fact) if values[fact] is None else values[fact]
            assert isinstance(count, int)
            counts[fact] = count
        case = tuple([scales[f].key(counts[f]) if f in scales else values[f] for f in needed.facts])
        known = self._known.get(key := (action, id(needed), case))
        if known is None:
            tried = {**values, **{fact: scale.stand_in(counts[fact]) for fact, scale in scales.items()}}
            stated = {
                f: value for f, value in tried.items() if value is not None and value != self._at_first(f)
            }
            shifted = frozenset(fact for fact, scale in scales.items() if scale.is_uniform_at(counts[fact]))
            known = self._known[key] = tuple(self._trial(action, stated, needed.facts, shifted))
        if not (counts and any(each.adds for each in known)):
            return known
        return tuple([self._shifted(each, needed, counts) if each.adds else each for each in known])

    def _shifted(self, outcome: ActionOutcome, needed: Slice, counts: dict[Fact, int]) -> ActionOutcome:
        changes = dict(outcome.changes)
        for fact, amount in outcome.adds.items():
            low, high = needed.scales[fact].limits
            if (count := max(low, min(high, counts[fact] + amount))) != counts[fact]:
                changes[fact] = None if count == self._at_first(fact) else count
        return outcome._replace(changes=FrozenMap(changes))
