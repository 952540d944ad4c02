"""Finds the keys that take a party to what its player has pointed at."""

from collections.abc import Iterator
from itertools import islice

from engine.model.geometry import STRAIGHT, Compass, OrderedPair
from engine.model.ground import can_stand, ground_allows
from engine.model.search import AStar
from engine.rules.entities.pushes import Push, PushPlanner
from engine.rules.events.lookahead import by_action, by_pressing_on, by_stepping
from engine.state.copying import changed
from engine.state.pointer import PlannedKey, PointedCell
from engine.state.rides import is_flying, ridden
from engine.state.transaction import Transaction

Keys = tuple[PlannedKey, ...]
_Node = tuple[OrderedPair, bool]  # a cell, and whether the party is aboard

# Cells that are looked at. A held pointer asks again at each step, and a wall is only to be got near.
_BUDGET, _SMALL_BUDGET = 800, 200
_A_STEP = 10  # a diagonal costs a little more, which keeps ways straight
_AROUND_AN_EVENT, _AROUND_A_WALKER, _LEAVING_A_VEHICLE = 8 * _A_STEP, 8 * _A_STEP, 4 * _A_STEP
_REACH = 3  # cells: a step, a counter, and whoever stands behind it


class DestinationSearch(PushPlanner):
    """It only plans what keys could do too, so a pointer opens no way that the prover does not know."""

    def __init__(self, transaction: Transaction, seat: int, goal: PointedCell) -> None:
        super().__init__(transaction, seat, crosses=True)
        self._goal, self._map = goal, self.world.map
        self._start: _Node = self.party.current_location, bool(self.party.ride)
        self._diagonals = len(self.world.directions) > len(STRAIGHT)
        vehicle = ridden(transaction.project, self.party)
        self._lands_by_key = vehicle is not None and vehicle.leave_by == "action_key"

    def keys(self) -> Keys:
        """To the goal, and to set off what is there. Failing that, to the nearest cell that was found."""
        here, goal = self.party.current_location, self._goal.cell
        if here == goal:
            return () if self._goal.dragged else self._presses_on() or (PlannedKey(here, None),)
        enterable = any(self._steps_onto_goal(aboard) for aboard in {self._start[1], False})
        # Whoever is pointed at is faced, though they could be walked over.
        faces = not self._goal.dragged and (not enterable or self._goal.entity is not None)
        faces = faces and any(self._answers(cell, way) for cell, way in self._places_to_act_from())
        if faces and self._answers(here, self.party.facing):
            return (PlannedKey(here, None),)
        search = AStar[_Node, Keys](self._start, lambda node: self._left(node[0]) * _A_STEP)
        matters = not self._goal.dragged and (enterable or faces or self._opens_by_a_bump())
        for node in islice(search, _BUDGET if matters else _SMALL_BUDGET):
            if (last := self._last_keys(node, enterable, faces)) is not None:
                way = _joined(search.steps_to(node))
                return way + (last or self._presses_on(but=way[-1].direction))
            for there, cost, keys in self._ways_on(search, node):
                if search.improves(there, search.costs[node] + cost):
                    cost += self._toll(keys[0].source, there[0])
                    if search.improves(there, search.costs[node] + cost):
                        search.reach(there, search.costs[node] + cost, node, keys)
        return _joined(search.steps_to(search.nearest))

    def _left(self, cell: OrderedPair) -> int:
        goal = self._map.nearest_image(self._goal.cell, cell)
        return max(abs(goal.x - cell.x), abs(goal.y - cell.y)) if self._diagonals else cell.distance(goal)

    def _steps_onto_goal(self, aboard: bool) -> bool:
        sides = ((self._map.beside(self._goal.cell, way.opposite), way) for way in STRAIGHT)
        return any(self.has_cell(cell) and not self.push(cell, aboard, way).refusal for cell, way in sides)

    def _presses_on(self, but: Compass | None = None) -> Keys:
        """For a party on the goal, the key for an event there that has a direction, as a doormat has.

        `but` is the way that the party came, which has set off such an event already.
        """
        cell, others = self._goal.cell, (way for way in STRAIGHT if way is not but and not self._goal.dragged)
        ways = (way for way in others if by_pressing_on(self.transaction, self.party, cell, way))
        return tuple(PlannedKey(cell, way) for way in islice(ways, 1))

    def _opens_by_a_bump(self) -> bool:
        here = self.party.current_location
        return bool(by_stepping(self.transaction, self.party, here, self._goal.cell, refused=True))

    def _places_to_act_from(self) -> Iterator[tuple[OrderedPair, Compass]]:
        for way in STRAIGHT:
            beside = self._map.beside(self._goal.cell, way.opposite)
            for cell in (beside, self._map.beside(beside, way.opposite)):
                if self._map.contains(cell):
                    yield cell, way

    def _answers(self, cell: OrderedPair, facing: Compass) -> bool:
        """Whether the action key there sets off the goal, or whoever is behind it if that is a counter."""
        if not self._map.contains(cell):
            return False  # nothing is set off from across a border
        goal, ahead = self._goal.cell, self._map.beside(cell, facing)
        fired = by_action(self.transaction, self.party, cell, facing)
        places = {ready.origin.position for ready in fired}
        return goal in places or (ahead == goal and bool(places - {cell}))

    def _last_keys(self, node: _Node, enterable: bool, faces: bool) -> Keys | None:
        """None unless the way can end from there."""
        cell, aboard = node
        if cell == self._goal.cell:
            return ()
        if self._left(cell) > _REACH:
            return None
        for way in STRAIGHT:
            push, is_at_goal = self.push(cell, aboard, way), self._map.beside(cell, way) == self._goal.cell
            key = PlannedKey(cell, way, moves=not push.refusal)
            if faces and self._answers(push.cell, self.facing_after(push)):
                return key, PlannedKey(push.cell, None)
            if is_at_goal and push.refusal and (self._opens_by_a_bump() or not (enterable or faces)):
                return (key,)
        return None

    def _ways_on(self, search: AStar[_Node, Keys], node: _Node) -> Iterator[tuple[_Node, int, Keys]]:
        cell, aboard = node
        for way in self.world.directions:
            ahead, cost = self._map.beside(cell, way), _A_STEP + way.diagonal
            if not search.improves((ahead, aboard), search.costs[node] + cost):
                continue  # the move's checks are the dear part
            push = self.push(cell, aboard, way)
            if not push.refusal:
                cost += _LEAVING_A_VEHICLE * (aboard and not push.aboard)
                yield (ahead, push.aboard), cost, (PlannedKey(cell, way, True), *self._uses_goal(push))
            elif self._walker_in_the_way(push):
                yield (ahead, aboard), cost + _AROUND_A_WALKER, (PlannedKey(cell, way, True),)
            elif aboard and self._lands_by_key and self._can_land(cell, way):
                yield (
                    (ahead, False),
                    cost + _LEAVING_A_VEHICLE,
                    (PlannedKey(cell, way), PlannedKey(cell, None)),
                )

    def _uses_goal(self, push: Push) -> Keys:
        """A cell's own event is set off on arriving. One that all such tiles have would stop every walk."""
        if push.cell != self._goal.cell or self._goal.dragged:
            return ()
        fired = by_action(self.transaction, self.party, push.cell, self.facing_after(push))
        shared = self.transaction.project.events
        is_there = any(ready.origin.position == push.cell and ready.source not in shared for ready in fired)
        return (PlannedKey(push.cell, None),) if is_there else ()

    def _walker_in_the_way(self, push: Push) -> bool:
        """Whether nothing refuses the step but somebody who may yet walk on."""
        ahead = self._map.beside(push.source, push.direction)
        blocker = self.transaction.population.blocker_at(self._map.id, ahead, self.party)
        if blocker is None or not blocker.control.roams or ahead == self._goal.cell:
            return False
        unhindered = changed(self.traveller(push.aboard), solid=False)
        return not self.world.check(unhindered, push.direction, push.source)

    def _can_land(self, cell: OrderedPair, way: Compass) -> bool:
        project, power, ahead = (
            self.transaction.project,
            self.party.walking_power,
            self._map.beside(cell, way),
        )
        if is_flying(project, self.party):
            return False  # it lands on its own cell, and only by the player's key
        if way.diagonal or not (self._map.contains(ahead) and can_stand(project, self._map, ahead, power)):
            return False
        is_taken = self.transaction.population.blocker_at(self._map.id, ahead, self.party)
        is_barred = is_taken or ground_allows(project, self._map, cell, way, power)
        return not (is_barred or by_action(self.transaction, self.party, cell, way))

    def _toll(self, source: OrderedPair, cell: OrderedPair) -> int:
        """Doors and lava are worth a short detour."""
        fires = cell != self._goal.cell and by_stepping(self.transaction, self.party, source, cell)
        return _AROUND_AN_EVENT if fires else 0


def _joined(parts: tuple[Keys, ...]) -> Keys:
    return tuple(key for part in parts for key in part)
