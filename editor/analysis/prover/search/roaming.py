"""One play that always does the nearest new thing. It shows how far a game too large to search leads."""

from collections.abc import Callable, Hashable, Iterator

from editor.analysis.prover.actions import Spot, Transition, after
from editor.analysis.prover.model import Model
from editor.analysis.prover.situations import Facts
from engine.model.recordings import Train

_OF_THE_STORY = ("switch", "member", "cell")
_HIGHEST_NEW_VALUE = 100  # of a variable, since one that counts would be new for ever


def _news_in(step: Transition, facts: Facts) -> Iterator[Hashable]:
    spot = step.outcome.spot
    assert spot
    yield spot.where.map_id, spot.where.cell, spot.where.ride and spot.where.ride.vehicle
    for fact, value in step.outcome.changes.items():
        is_small = fact.about == "variable" and isinstance(value, int) and abs(value) <= _HIGHEST_NEW_VALUE
        if fact.about in _OF_THE_STORY or is_small:
            yield fact, value
        elif fact.about == "item" and value:
            yield fact
    if any(isinstance(each, Train) for each in step.outcome.answers):
        yield _training(facts)


def _training(facts: Facts) -> Hashable:
    return Train, frozenset(fact for fact in facts if fact.about == "member")


class Roamer:
    def __init__(self, model: Model, spend: Callable[[], None]) -> None:
        self._model, self._spend = model, spend
        self._known: set[Hashable] = set()
        self._steps: list[Transition] = []
        self.holds: dict[Spot, list[Transition]] = {}  # the ways on which the party would be held for ever
        self._maps: set[str] = set()
        self.furthest: list[Transition] = []  # to an ending, or else onto the last of the maps that it saw

    def roam(self) -> None:
        """Until it finds nothing new. Whenever `spend` raises, `furthest` is up to date."""
        steps, facts = self._steps, Facts()
        spot: Spot | None = self._model.start.spot
        while spot and (way := self._way_to_news(spot, facts)):
            for step in way:
                steps.append(step)
                if spot := step.outcome.spot:
                    self._known.update(_news_in(step, facts))
                    facts = after(facts, step.outcome)
            if spot is None or (spot.where.map_id not in self._maps and not spot.where.paused):
                self.furthest = list(steps)
                self._maps.add(spot.where.map_id if spot else "")

    def _way_to_news(self, start: Spot, first: Facts) -> list[Transition]:
        """What is new on the party's own map comes before what lies beyond, as it may never come back."""
        seen, abroad = {start}, list[Transition]()
        waiting: list[tuple[Spot, Facts, list[Transition]]] = [(start, first, [])]
        for spot, facts, way in waiting:
            for step in self._real_steps(spot, facts):
                if (there := step.outcome.spot) is None:
                    return [*way, step]
                if there.where.held:
                    self.holds.setdefault(there, [*self._steps, *way, step])
                    continue
                is_at_home = there.where.map_id == start.where.map_id
                if not self._known.issuperset(_news_in(step, facts)):
                    if is_at_home:
                        return [*way, step]
                    abroad = abroad or [*way, step]
                elif there not in seen and (is_at_home or not abroad):
                    seen.add(there)
                    waiting.append((there, after(facts, step.outcome), [*way, step]))
        return abroad

    def _real_steps(self, spot: Spot, facts: Facts) -> Iterator[Transition]:
        model = self._model
        for action in [model.start] if spot is model.start.spot else model.actions(spot):
            if action.portable or (spot.where.paused and action.kind != "leave"):
                continue
            if action.kind == "meet":
                if (case := (action.what, _training(facts))) in self._known or case[1] in self._known:
                    continue
                self._known.add(case)
            self._spend()
            for outcome in model.outcomes(action, facts.get):
                where = outcome.spot and outcome.spot.where
                if not outcome.doubt and not (where and where.fleeting):
                    yield Transition(action, outcome)
