"""Pathfinding, on the move pipeline's own checks."""

from itertools import islice

from engine.model.geometry import STRAIGHT, Compass, OrderedPair
from engine.model.search import AStar
from engine.rules.entities.movement import RunningMap
from engine.state.entities import MapEntity

# Bounds the work of one decision, so that a goal behind a wall cannot stall a tick.
_SEARCH_BUDGET = 250


def way_to(
    world: RunningMap, actor: MapEntity, goal: OrderedPair, within: int = 0, budget: int = _SEARCH_BUDGET
) -> tuple[Compass, ...]:
    """A shortest way to within so many cells of the goal, or else to the nearest cell that was found."""

    def left_from(cell: OrderedPair) -> int:
        return cell.distance(world.map.nearest_image(goal, cell))

    search = AStar[OrderedPair, Compass](actor.current_location, left_from, in_order=True)
    for cell in islice(search, budget):
        if left_from(cell) <= within:
            break
        length = search.costs[cell] + 1
        for direction in STRAIGHT:
            neighbour = world.map.beside(cell, direction)
            if search.improves(neighbour, length) and not world.check(actor, direction, cell):
                search.reach(neighbour, length, cell, direction)
    return search.steps_to(search.nearest)


def straight_way(world: RunningMap, me: MapEntity, start: OrderedPair, goal: OrderedPair) -> Compass:
    """From the one cell towards the other: along the longer side, or the shorter if that is barred."""
    best = Compass.between(start, goal)
    if start.x != goal.x and start.y != goal.y and world.check(me, best):
        other_axis = OrderedPair(start.x, goal.y) if best.offset.x else OrderedPair(goal.x, start.y)
        return Compass.between(start, other_axis)
    return best
