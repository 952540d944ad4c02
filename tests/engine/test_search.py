"""The one best-first search, against a search that tries every way."""

import random
from itertools import product

import pytest

from engine.model.search import AStar, PriorityQueue


@pytest.mark.parametrize("seed", range(20))
def test_the_way_found_is_a_cheapest_one(seed):
    dice = random.Random(seed)
    tolls = {cell: dice.choice([1, 1, 5]) for cell in product(range(6), repeat=2) if dice.random() < 0.8}

    def neighbours(x, y):
        return [cell for cell in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)) if cell in tolls]

    least = {(0, 0): 0}
    for _ in tolls:
        for cell, cost in list(least.items()):
            for there in neighbours(*cell):
                least[there] = min(least.get(there, 1000), cost + tolls[there])
    search = AStar((0, 0), lambda cell: 10 - sum(cell), in_order=seed % 2)
    for cell in search:
        for there in neighbours(*cell):
            if search.improves(there, cost := search.costs[cell] + tolls[there]):
                search.reach(there, cost, cell, there)
    assert {cell: sum(map(tolls.get, search.steps_to(cell))) for cell in search.costs} == least
    assert sum(search.nearest) == max(map(sum, least))


def test_a_stored_queue_goes_on_with_the_oldest_of_equals():
    queue = PriorityQueue()
    for priority, word in ((2, "z"), (1, "y"), (2, "x")):
        queue.push(priority, word)
    resumed = PriorityQueue(tuple(queue.entries), queue.pushed)
    resumed.push(2, "a")
    assert [word for _, _, word in resumed] == list("yzxa")
