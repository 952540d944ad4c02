"""Pathfinding, on the move pipeline's own checks."""

import heapq

from engine.model.geometry import STRAIGHT, Compass, OrderedPair
from engine.rules.entities.movement import RunningMap
from engine.state.entities import MapEntity

# Bounds the work of one decision, so that a goal behind a wall cannot stall a tick.
_SEARCH_BUDGET = 250


def way_to(
    world: RunningMap, actor: MapEntity, goal: OrderedPair, within: int = 0, budget: int = _SEARCH_BUDGET
) -> tuple[Compass, ...]:
    """A shortest way to within so many cells of the goal, or else to the nearest cell that was found."""
    start = actor.current_location

    def left_from(cell: OrderedPair) -> int:
        return cell.distance(world.map.nearest_image(goal, cell))

    # Entries are (least length of a way through the cell, distance left, cell): A*, with no ties.
    frontier = [(left_from(start), left_from(start), start)]
    ways: dict[OrderedPair, tuple[int, Compass | None]] = {start: (0, None)}  # each with its last step
    nearest = start
    for _ in range(budget):
        if not frontier:
            break
        _, remaining, cell = heapq.heappop(frontier)
        if remaining < left_from(nearest):
            nearest = cell
        if remaining <= within:
            break
        length = ways[cell][0] + 1
        for direction in STRAIGHT:
            neighbour = world.map.beside(cell, direction)
            if (neighbour not in ways or length < ways[neighbour][0]) and not world.check(
                actor, direction, cell
            ):
                ways[neighbour] = (length, direction)
                left = left_from(neighbour)
                heapq.heappush(frontier, (length + left, left, neighbour))
    steps = []
    while last := ways[nearest][1]:
        steps.append(last)
        nearest = world.map.beside(nearest, last.opposite)
    return tuple(reversed(steps))
