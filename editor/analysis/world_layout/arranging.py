"""Places the maps that doors join: first the main ways, and then what hangs off them, such as houses."""

from collections.abc import Sequence

import numpy as np

from editor.analysis.world_layout.graph import DoorGraph
from editor.analysis.world_layout.placing import Placer
from editor.analysis.world_layout.sketch import Sketch
from engine.model.search import reachable

_LARGEST_DEAD_END = 2  # maps
_PASSES = 4
_SPARE_TRIES = 1000  # beyond one for each map


def arrange(graph: DoorGraph, placer: Placer, members: Sequence[int]) -> None:
    """Places those of one component that are not placed yet, around those that are."""
    loose = {number for number in members if not placer.placed[number]}
    sizes = 2 * graph.halves[list(members)] + graph.gap
    areas = dict(zip(members, sizes.prod(axis=1).tolist(), strict=True))
    dead_ends = _prune(graph, members, loose, areas)
    main = [number for number in members if number not in dead_ends]
    fixed = {number: placer.middles[number] for number in main if number not in loose}
    if len(main) > max(2, 2 * len(fixed)):
        for number, middle in zip(main, Sketch(graph, main, areas).positions(fixed), strict=True):
            if number in loose:
                placer.sketch(number, middle)
    firsts = list(fixed) or [max(main, key=areas.__getitem__)]
    for number in firsts:
        placer.put(number, placer.middles[number])
    outwards = [n for n in reachable(firsts, graph.near) if not (placer.placed[n] or n in dead_ends)]
    order = [*outwards, *reversed(dead_ends)]
    crossed = {number for number in order if not placer.place(number)}
    _improve(graph, placer, order, crossed.union(outwards))


def _improve(graph: DoorGraph, placer: Placer, order: Sequence[int], due: set[int]) -> None:
    """Places the `due` maps again, and then those whose links still cross or whose neighbours have moved."""
    tries = len(order) + _SPARE_TRIES
    for _ in range(_PASSES):
        now, due = due, set()
        numbers = [number for number in order if number in now][:tries]
        tries -= len(numbers)
        for number in numbers:
            before = placer.middles[number].copy()
            placer.lift(number)
            if not placer.place(number):
                due.add(number)
            if np.abs(placer.middles[number] - before).max() > graph.gap:
                due.update(graph.neighbours(number))


def _prune(
    graph: DoorGraph, members: Sequence[int], loose: set[int], areas: dict[int, float]
) -> dict[int, None]:
    """Small dead ends, each before the map that it hangs off. Their `areas` are added to that map's."""
    degrees = {number: len(graph.near(number)) for number in members}
    sizes = dict.fromkeys(members, 1)
    pruned: dict[int, None] = {}
    waiting = sorted((number for number in members if degrees[number] == 1), key=lambda number: areas[number])
    for number in waiting:
        if number in loose and degrees[number] == 1 and sizes[number] <= _LARGEST_DEAD_END:
            (parent,) = (other for other in graph.near(number) if other not in pruned)
            pruned[number] = None
            sizes[parent] += sizes[number]
            areas[parent] += areas[number]
            degrees[parent] -= 1
            if degrees[parent] == 1:
                waiting.append(parent)
    return pruned
