"""An area is all that the party can get to and back from, on any map, while no fact changes."""

from collections import deque
from collections.abc import Container, Hashable
from typing import NamedTuple

from editor.analysis.prover.actions import ActionOutcome, PlayerAction, Spot, Transition
from editor.analysis.prover.footprints import Fact
from editor.analysis.prover.model import Model
from editor.analysis.prover.situations import Facts
from engine.model.search import reachable


class Area(NamedTuple):
    spots: dict[Spot, None]  # the nearest first
    offers: list[Transition]  # what changes a fact, ends the game, or leads out with no way back

    @property
    def number(self) -> int:
        """The same from whichever of its spots it was found."""
        return min(spot.number for spot in self.spots)


def _only_adds_surplus(model: Model, facts: Facts, step: Transition) -> bool:
    def has_enough(fact: Fact, value: Hashable) -> bool:
        had, has = facts.get(fact, model.at_first(fact)), model.at_first(fact) if value is None else value
        return isinstance(had, int) and isinstance(has, int) and has > had >= model.bounds.enough[fact.key]

    changes = step.outcome.changes.items()
    stays = step.outcome.spot is step.action.spot
    return stays and all(fact.about == "item" and has_enough(fact, value) for fact, value in changes)


def area_of(model: Model, facts: Facts, anchor: Spot) -> Area:
    """The one that the anchor lies in, with these facts."""
    reached, leads_from = [anchor], dict[Spot, list[Spot]]({anchor: []})
    steps: list[tuple[PlayerAction, ActionOutcome]] = []
    for spot in reached:
        for action in model.actions(spot):
            for outcome in model.outcomes(action, facts):
                steps.append((action, outcome))
                if (there := outcome.spot) and not outcome.changes:
                    if there not in leads_from:
                        leads_from[there] = []
                        reached.append(there)
                    leads_from[there].append(spot)
    returning = set(reachable([anchor], leads_from.__getitem__))
    own = (Transition(action, outcome) for action, outcome in steps if action.spot in returning)
    offers = (step for step in own if step.outcome.changes or step.outcome.spot not in returning)
    spots = {spot: None for spot in reached if spot in returning}
    return Area(spots, [step for step in offers if not _only_adds_surplus(model, facts, step)])


def way_between(model: Model, facts: Facts, start: Spot, goals: Container[Spot]) -> list[Transition] | None:
    """The fewest steps, none of which changes a fact."""
    came_by: dict[Spot, Transition | None] = {start: None}
    waiting = deque([start])
    while waiting:
        if (spot := waiting.popleft()) in goals:
            steps = []
            while step := came_by[spot]:
                steps.append(step)
                spot = step.action.spot
            return steps[::-1]
        for action in model.actions(spot):
            for outcome in model.outcomes(action, facts):
                if outcome.spot and not outcome.changes and outcome.spot not in came_by:
                    came_by[outcome.spot] = Transition(action, outcome)
                    waiting.append(outcome.spot)
    return None
