"""Finds the party's way, by the move pipeline's own checks."""

import heapq
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from engine.commands.context import CommandError, ScriptContext
from engine.commands.dataflow import forecast
from engine.commands.effects import MovesParty
from engine.model.geometry import Compass, OrderedPair
from engine.model.project import Project
from engine.model.scripts import Trigger
from engine.rules.entities.movement import RunningMap
from engine.rules.events.lookahead import by_entering
from engine.rules.events.triggers import Ready, specials_ready
from engine.state.copying import changed
from engine.state.entities import Party
from engine.state.game import GameState, Input
from engine.state.policy import Marks
from engine.state.rides import steps_ashore
from engine.state.transaction import Transaction

_AROUND_AN_EVENT, _AROUND_A_WALKER = 60, 8  # the steps that a detour is worth


class Push(NamedTuple):
    """One press of a direction."""

    source: OrderedPair
    direction: Compass
    cell: OrderedPair  # where the party is afterwards
    aboard: bool  # afterwards
    refusal: str | None


class Route(NamedTuple):
    pushes: tuple[Push, ...]
    found: bool
    barred: Push | None = None  # if not found: the way leads as near as it gets, and this is refused there


class Scout:
    """Looks at one state. Whoever roams is worth a detour, but bars no way."""

    def __init__(self, project: Project, state: GameState) -> None:
        self.transaction = Transaction(project, state, [Input(marks=Marks(past_walkers=True))])
        self.party = party = changed(state.party(), arrives_at=0)
        self.world = RunningMap(self.transaction, party.map_id)
        self._on_foot = (
            changed(party, ride=None, travel_power=party.ride.walking_power) if party.ride else party
        )

    def push(self, source: OrderedPair, aboard: bool, direction: Compass) -> Push:
        world, party = self.world, self._as(aboard)
        if refusal := world.check(party, direction, source):
            return Push(source, direction, source, aboard, refusal.reason)
        stays = aboard and not steps_ashore(self.transaction.project, world.map, party, source, direction)
        return Push(source, direction, world.map.beside(source, direction), stays, None)

    def _as(self, aboard: bool) -> Party:
        return self.party if aboard else self._on_foot

    def route(self, goal: OrderedPair, ends: Callable[[Push], bool], aboard: bool, budget: int) -> Route:
        """A* towards `goal`, up to the first push that `ends` it. With `aboard`, the party stays aboard."""
        game_map, order = self.world.map, count()

        def left(cell: OrderedPair) -> int:
            return cell.distance(game_map.nearest_image(goal, cell))

        start = nearest = self.party.current_location, bool(self.party.ride)
        ways: dict[tuple[OrderedPair, bool], tuple[int, tuple[OrderedPair, bool], Push | None]] = {
            start: (0, start, None)
        }

        def way_to(node: tuple[OrderedPair, bool]) -> tuple[Push, ...]:
            pushes = []
            while push := ways[node][2]:
                pushes.append(push)
                node = ways[node][1]
            return tuple(reversed(pushes))

        frontier, barred = [(0, left(start[0]), next(order), start)], None
        while frontier and (budget := budget - 1):
            node = heapq.heappop(frontier)[-1]
            pushes = [self.push(*node, direction) for direction in self.world.directions]
            if barred is None or left(node[0]) < left(nearest[0]):
                nearest = node
                barred = min(pushes, key=lambda push: left(game_map.beside(push.source, push.direction)))
            for push in pushes:
                if left(node[0]) <= 3 and ends(push):
                    return Route((*way_to(node), push), True)
                if push.refusal or (aboard and node[1] and not push.aboard):
                    continue
                there, length = (push.cell, push.aboard), ways[node][0] + 1
                if (there not in ways or length < ways[there][0]) and (toll := self._toll(push)) is not None:
                    if there in ways and length + toll >= ways[there][0]:
                        continue
                    ways[there] = length + toll, node, push
                    heapq.heappush(
                        frontier, (length + toll + left(push.cell), left(push.cell), next(order), there)
                    )
        return Route(way_to(nearest), False, barred)

    def _toll(self, push: Push) -> int | None:
        """None for a door, which would lead off the map."""
        fired = by_entering(self.transaction, self.party, push.cell)
        if any(map(self._may_take_away, fired)):
            return None
        fired += specials_ready(self.transaction, self.party, push.cell, Trigger.LEAVE)
        walker = self.transaction.population.blocker_at(self.party.map_id, push.cell, self.party)
        return _AROUND_AN_EVENT * bool(fired) + _AROUND_A_WALKER * bool(walker)

    def _may_take_away(self, event: Ready) -> bool:
        context = ScriptContext(self.transaction, self.party.seat, event.origin, event.source)
        try:
            nodes = forecast(context, event.script).before
        except CommandError:
            return False  # it will be reported if the party sets it off
        return any(isinstance(each, MovesParty) for node in nodes for each in node.command.declared_effects())
