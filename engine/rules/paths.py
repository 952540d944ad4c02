"""Pathfinding, on the move pipeline's own checks."""

import heapq

from engine.model.geometry import STRAIGHT, Compass, OrderedPair
from engine.rules.movement import RunningMap
from engine.state.entities import MapEntity

# Bounds the work of one decision, so that a goal behind a wall cannot stall a tick.
_SEARCH_BUDGET = 250


def first_step(world: RunningMap, actor: MapEntity, goal: OrderedPair, within: int = 0) -> Compass | None:
    """The first step of a shortest way to within so many cells of the goal.

    If none is found, the first step to the nearest cell that was; None if the actor is already there.
    """
    start = actor.current_location
    # Entries are (least length of a way through the cell, distance left, cell): A*, with no ties.
    frontier = [(start.distance(goal), start.distance(goal), start)]
    ways: dict[OrderedPair, tuple[int, Compass | None]] = {start: (0, None)}
    nearest = start
    for _ in range(_SEARCH_BUDGET):
        if not frontier:
            break
        _, remaining, cell = heapq.heappop(frontier)
        if remaining < nearest.distance(goal):
            nearest = cell
        if remaining <= within:
            break
        length, opening = ways[cell]
        for direction in STRAIGHT:
            neighbour = cell.towards(direction)
            shorter = neighbour not in ways or length + 1 < ways[neighbour][0]
            if shorter and not world.check(actor, direction, cell):
                ways[neighbour] = (length + 1, opening or direction)
                left = neighbour.distance(goal)
                heapq.heappush(frontier, (length + 1 + left, left, neighbour))
    return ways[nearest][1]
