"""Gains: steps such as taking a key, after which the party can still do all that it could before.

To find an ending, all gains can be taken at once, and to find a softlock only those that are needed. Neither
has to try them in every order. A step is first taken for a gain on trust, and that is then tested
against every action that it shares a fact with, in every case of their facts.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from itertools import product
from math import prod

from editor.analysis.prover.actions import ActionOutcome, PlayerAction, Transition, after
from editor.analysis.prover.areas import Area, way_between
from editor.analysis.prover.dependence import PlacedHolder
from editor.analysis.prover.footprints import NO_RUNNING, TIMER, Fact
from editor.analysis.prover.model import Model
from editor.analysis.prover.situations import Facts, only_stated
from engine.model.frozen import FrozenMap
from engine.model.recordings import RecordedStep

_MOST_CASES, _MOST_VALUES = 3000, 40


@dataclass(eq=False)
class Gain:
    action: PlayerAction  # one of those that offer it
    answers: tuple[RecordedStep, ...]
    changed: frozenset[Fact]
    trusted: bool = True
    spends: set[Fact] = field(default_factory=set)  # the items and variables that it was seen to lower


def _changed(action: PlayerAction, outcome: ActionOutcome) -> frozenset[Fact]:
    """With the counters that would have changed, had they not passed all that they are held against."""
    return frozenset(outcome.changes).union(fact for fact in action.needs.counts if fact.about == "variable")


class Gains:
    def __init__(self, model: Model, spend: Callable[[], None]) -> None:
        self._model, self._spend = model, spend
        self._known: dict[Hashable, Gain] = {}
        self._at_site: dict[PlacedHolder, list[Gain]] = defaultdict(list)
        self._passed: dict[tuple[Gain, PlayerAction], Hashable] = {}  # with the values that were tried
        self._most_held: dict[Fact, int] = {}
        self._highest: dict[Fact, int] = {}  # of each variable, before the tests
        self._sources: dict[Fact, set[Gain]] = defaultdict(set)

    def _outcome(self, gain: Gain, facts: Facts) -> ActionOutcome | None:
        found = self._model.outcomes(gain.action, facts)
        alike = (outcome for outcome in found if outcome.answers == gain.answers)
        return next((outcome for outcome in alike if _changed(gain.action, outcome) == gain.changed), None)

    def taken(self, gain: Gain, facts: Facts) -> Facts:
        """The facts afterwards. They are the very same object if it cannot be taken."""
        outcome = self._outcome(gain, facts)
        return after(facts, outcome) if outcome else facts

    def offered_by(self, step: Transition, facts: Facts, area: Area) -> Gain | None:
        """The gain that the step is, or None if it cannot be trusted to be one."""
        action, outcome = step
        if not (outcome.changes and outcome.spot) or not outcome.changes.keys().isdisjoint(
            (TIMER, NO_RUNNING)
        ):
            return None
        gain = self._gain_for(step, facts)
        if not (gain.trusted and self._does_the_same(gain, outcome, facts)):
            return None
        for fact, count in outcome.changes.items():
            if fact.about == "item" and isinstance(count, int):
                self._most_held[fact] = max(count, self._most_held.get(fact, 0))
        gained = after(facts, outcome)
        if way_between(self._model, gained, outcome.spot, area.spots) is None:
            return None
        for fact in (fact for fact in outcome.changes if fact.about in ("item", "variable")):
            rise = self._model.count(gained, fact) - self._model.count(facts, fact)
            if rise < 0:
                gain.spends.add(fact)
            elif rise == 1 and fact in action.needs.counts:
                self._sources[fact].add(gain)
        return gain

    def _gain_for(self, step: Transition, facts: Facts) -> Gain:
        """One thing is one gain from whichever side it is used, though each side has other neighbours."""
        action, outcome = step
        changed = _changed(action, outcome)
        key = action.facts, outcome.answers, changed
        if key not in self._known:
            nearby = (gain for site in action.sites for gain in self._at_site[site])
            gain = next((gain for gain in nearby if self._does_the_same(gain, outcome, facts)), None)
            if gain is None:
                gain = Gain(action, outcome.answers, changed)
                for site in action.sites:
                    self._at_site[site].append(gain)
            self._known[key] = gain
        return self._known[key]

    def _does_the_same(self, gain: Gain, outcome: ActionOutcome, facts: Facts) -> bool:
        own = self._outcome(gain, facts) if gain.answers == outcome.answers else None
        return own is not None and own.changes == outcome.changes

    def tokens(self) -> list[Fact]:
        """What several gains each give one of, such as gems to collect."""
        trusted = {fact: sum(gain.trusted for gain in gains) for fact, gains in self._sources.items()}
        return sorted(fact for fact, count in trusted.items() if count > 1)

    def distrust_the_harmful(self) -> bool:
        """Returns whether there were any, so that what was found with them no longer stands."""
        readers: dict[Fact, list[PlayerAction]] = defaultdict(list)
        for spot in list(self._model.spots.values()):
            for action in spot.actions or ():
                for fact in action.facts:
                    readers[fact].append(action)
        trusted, size = [gain for gain in dict.fromkeys(self._known.values()) if gain.trusted], None
        seen = self._model.values_seen
        # Testing can turn up new values, which are then tested too. But it would count up without end.
        self._highest = {
            fact: max(v for v in (self._model.at_first(fact), *values) if isinstance(v, int))
            for fact, values in seen.items()
            if fact.about == "variable"
        }
        while size != (size := sum(len(v) for f, v in seen.items() if f.about != "item")):
            for gain in trusted:
                pairs = ((fact, action) for fact in gain.action.facts for action in readers[fact])
                others = {each: None for f, each in pairs if f in gain.changed or f in each.needs.writes}
                gain.trusted = gain.trusted and all(self._spares(gain, action) for action in others)
        return not all(gain.trusted for gain in trusted)

    def _values(self, fact: Fact) -> list[Hashable]:
        first = self._model.at_first(fact)
        values: Iterable[Hashable] = self._model.values_seen[fact]
        if fact.about == "item":
            assert isinstance(first, int)
            values = range(max(first, self._model.bounds.enough[fact.key], self._most_held.get(fact, 0)) + 1)
        elif fact in self._highest:
            values = (v for v in values if isinstance(v, int) and v <= self._highest[fact])
        return [None, *(value for value in values if value not in (None, first))]

    def _spares(self, gain: Gain, action: PlayerAction) -> bool:
        shared = sorted({*gain.action.facts, *action.facts})
        values = [self._values(fact) for fact in shared]
        if self._passed.get((gain, action)) == (sizes := tuple(map(len, values))):
            return True
        if prod(sizes) > _MOST_CASES or max(sizes) > _MOST_VALUES:
            return False
        for case in product(*values):
            self._spend()
            facts = FrozenMap(only_stated(shared, case))
            gained = self.taken(gain, facts)
            if gained is facts:
                continue
            if self.taken(gain, gained) is not gained:
                return False
            outcomes = self._model.outcomes(action, facts)
            if not all(self._is_matched(gain, action, facts, gained, each) for each in outcomes):
                return False
        self._passed[gain, action] = sizes
        return True

    def _is_matched(
        self, gain: Gain, action: PlayerAction, facts: Facts, gained: Facts, outcome: ActionOutcome
    ) -> bool:
        """Whether the party gets just as far with the gain, by the same answers or by doing nothing."""
        later = self._model.outcomes(action, gained)
        if outcome.spot is None:
            return any(each.spot is None for each in later)
        result = after(facts, outcome)
        wanted = self.taken(gain, result)
        if wanted == gained and outcome.spot is action.spot:
            return True
        as_far = (each for each in later if each.spot is outcome.spot and after(gained, each) == wanted)
        return any(each.answers == outcome.answers or result == gained for each in as_far)
