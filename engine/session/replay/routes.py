"""Finds the party's way, by the move pipeline's own checks."""

from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from engine.commands.context import ScriptContext
from engine.commands.dataflow import forecast
from engine.commands.effects import MovesParty
from engine.model.geometry import OrderedPair
from engine.model.project import Project
from engine.model.search import AStar
from engine.rules.entities.pushes import Push, PushPlanner
from engine.rules.events.lookahead import by_leaving, by_stepping
from engine.rules.events.triggers import ActivePage
from engine.state.game import GameState, Input
from engine.state.policy import PlaytestMarks
from engine.state.transaction import Transaction

_AROUND_AN_EVENT, _AROUND_A_WALKER = 60, 8  # the steps that a detour is worth
_ENDS_WITHIN = 3  # cells: a step, a counter, and what stands behind it


class Route(NamedTuple):
    pushes: tuple[Push, ...]
    found: bool
    barred: Push | None = None  # if not found: the way leads as near as it gets, and this is refused there


class RouteFinder(PushPlanner):
    """Looks at one state. Whoever roams is worth a detour, but bars no way."""

    def __init__(self, project: Project, state: GameState, crosses: bool = False) -> None:
        super().__init__(
            Transaction(project, state, [Input(marks=PlaytestMarks(past_walkers=True))]), 0, crosses
        )

    def route(self, goal: OrderedPair, ends: Callable[[Push], bool], aboard: bool, budget: int) -> Route:
        """A* towards `goal`, up to the first push that `ends` it. With `aboard`, the party stays aboard."""
        game_map, directions = self.world.map, self.world.directions

        def left(cell: OrderedPair) -> int:
            return cell.distance(game_map.nearest_image(goal, cell))

        start = self.party.current_location, bool(self.party.ride)
        search = AStar[tuple[OrderedPair, bool], Push](start, lambda node: left(node[0]))
        for node in islice(search, budget - 1):
            cell, is_aboard = node
            is_near, length = left(cell) <= _ENDS_WITHIN, search.costs[node] + 1
            for direction in directions:
                push = self.push(cell, is_aboard, direction)
                if is_near and ends(push):
                    return Route((*search.steps_to(node), push), True)
                there = push.cell, push.aboard
                if push.refusal or (aboard and is_aboard and not push.aboard):
                    continue
                toll = self._toll(push) if search.improves(there, length) else None
                if toll is not None and search.improves(there, length + toll):
                    search.reach(there, length + toll, node, push)
        onward = min(directions, key=lambda way: left(game_map.beside(search.nearest[0], way)))
        return Route(search.steps_to(search.nearest), False, self.push(*search.nearest, onward))

    def _toll(self, push: Push) -> int | None:
        """None for a door, which would lead off the map."""
        fired = by_stepping(self.transaction, self.party, push.source, push.cell)
        if any(map(self._may_take_away, fired)):
            return None
        fired += by_leaving(self.transaction, self.party, push.source, push.cell)
        walker = self.transaction.population.blocker_at(self.party.map_id, push.cell, self.party)
        return _AROUND_AN_EVENT * bool(fired) + _AROUND_A_WALKER * bool(walker)

    def _may_take_away(self, event: ActivePage) -> bool:
        context = ScriptContext(self.transaction, self.party.seat, event.origin, event.source)
        nodes = forecast(context, event.script).before
        return any(isinstance(each, MovesParty) for node in nodes for each in node.effects)
