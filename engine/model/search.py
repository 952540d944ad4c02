"""Searches of any graph. Ties are broken alike on every machine, so that every seat finds the same way."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, TypeVar, TypeVarTuple

Item = TypeVarTuple("Item")
Node = TypeVar("Node")
Step = TypeVar("Step")


def reachable(starts: Iterable[Node], following: Callable[[Node], Iterable[Node]]) -> Iterator[Node]:
    """The starts and all that they lead to, each once and the nearest first."""
    waiting = list(dict.fromkeys(starts))
    seen = set(waiting)
    for node in waiting:
        yield node
        for other in following(node):
            if other not in seen:
                seen.add(other)
                waiting.append(other)


class PriorityQueue(Generic[*Item]):
    """Iterating takes the entries out: the least priority first, and of equals the oldest.

    An entry is its priority, its number and its item. `entries` and `pushed` can be stored, to go on later.
    """

    def __init__(self, entries: Iterable[tuple[Any, int, *Item]] = (), pushed: int = 0) -> None:
        self.entries, self.pushed = list(entries), pushed

    def push(self, priority: Any, *item: *Item) -> None:
        """Also while it is iterated."""
        self.pushed += 1
        heapq.heappush(self.entries, (priority, self.pushed, *item))

    def __iter__(self) -> Iterator[tuple[Any, int, *Item]]:
        while self.entries:
            yield heapq.heappop(self.entries)


class AStar(Generic[Node, Step]):
    """Iterating gives the most promising node, whose neighbours the caller then offers with `reach`.

    `estimate` is the least that is left from a node. Ties go to the least node if `in_order`, or the oldest.
    """

    def __init__(self, start: Node, estimate: Callable[[Node], int], in_order: bool = False) -> None:
        self.costs = {start: 0}
        self.nearest = start  # of the nodes given so far, the first with the least estimate
        self._estimate, self._in_order = estimate, in_order
        self._came_by: dict[Node, tuple[Node, Step]] = {}
        self._queue = PriorityQueue([((0, estimate(start), None), 0, start)])

    def __iter__(self) -> Iterator[Node]:
        least = self._estimate(self.nearest)
        for (_, left, _), _, node in self._queue:
            if left < least:
                self.nearest, least = node, left
            yield node

    def improves(self, node: Node, cost: int) -> bool:
        """Whether no way to the node is known that costs as little."""
        return node not in self.costs or cost < self.costs[node]

    def reach(self, node: Node, cost: int, before: Node, step: Step) -> None:
        """Notes a way that `improves` on any other."""
        self.costs[node], self._came_by[node] = cost, (before, step)
        left = self._estimate(node)
        self._queue.push((cost + left, left, self._in_order and node), node)

    def steps_to(self, node: Node) -> tuple[Step, ...]:
        """Of the cheapest way that is known from the start."""
        steps = []
        while node in self._came_by:
            node, step = self._came_by[node]
            steps.append(step)
        return tuple(reversed(steps))
