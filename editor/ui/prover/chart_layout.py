"""Lays a chart out in columns, so that each arrow points to the right and few of them cross."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from graphlib import TopologicalSorter
from itertools import accumulate, pairwise
from statistics import fmean
from typing import NamedTuple

from engine.model.search import reachable

BOX_WIDTH, BOX_HEIGHT = 184, 52
_COLUMN, _GAP, _LANE = BOX_WIDTH + 56, 12, 4  # an arrow that passes a column takes a lane in it
_SWEEPS = 6
Point = tuple[float, float]
Link = tuple[int, int]  # from the earlier step to the later
_Slot = int | tuple[Link, int]  # a step, or an arrow in a column


class ChartLayout(NamedTuple):
    boxes: dict[int, Point]  # the middle of each one's left side
    arrows: dict[Link, list[Point]]  # in pairs, from where each stretch between two columns begins to its end


def _without_cycles(links: Sequence[Link]) -> list[Link]:
    """The earlier ones are kept."""
    later: dict[int, list[int]] = defaultdict(list)
    kept = []
    for start, end in dict.fromkeys(links):
        if start not in reachable([end], later.__getitem__):
            later[start].append(end)
            kept.append((start, end))
    return kept


def _spread(wanted: list[float], heights: list[float]) -> list[float]:
    """As near to where they want to be as they can get without overlapping, and in the same order."""
    offsets = [0.0, *accumulate((above + below) / 2 + _GAP for above, below in pairwise(heights))]
    runs: list[tuple[float, int]] = []  # of those that touch: their mean, and their number
    for place, offset in zip(wanted, offsets, strict=True):
        mean, size = place - offset, 1
        while runs and runs[-1][0] > mean:
            other, more = runs.pop()
            mean, size = (mean * size + other * more) / (size + more), size + more
        runs.append((mean, size))
    means = (mean for mean, size in runs for _ in range(size))
    return [mean + offset for mean, offset in zip(means, offsets, strict=True)]


def _laid_out(steps: list[int], links: list[Link]) -> ChartLayout:
    """Of steps that all hang together. Its top left corner is at 0, 0."""
    needs: dict[int, list[int]] = {step: [] for step in steps}
    for start, end in links:
        needs[end].append(start)
    depth: dict[int, int] = {}
    for step in TopologicalSorter(needs).static_order():
        depth[step] = max((depth[each] + 1 for each in needs[step]), default=0)
    columns: list[list[_Slot]] = [[] for _ in range(max(depth.values()) + 1)]
    for step in steps:
        columns[depth[step]].append(step)
    left, right = defaultdict[_Slot, list[_Slot]](list), defaultdict[_Slot, list[_Slot]](list)
    chains: dict[Link, list[_Slot]] = {}
    for link in links:
        lanes = [(link, column) for column in range(depth[link[0]] + 1, depth[link[1]])]
        for lane in lanes:
            columns[lane[1]].append(lane)
        chains[link] = [link[0], *lanes, link[1]]
        for earlier, later in pairwise(chains[link]):
            right[earlier].append(later)
            left[later].append(earlier)
    y = {slot: float(number * BOX_HEIGHT) for column in columns for number, slot in enumerate(column)}
    for sweep in range(_SWEEPS + 1):
        beside = right if sweep % 2 else left
        for column in reversed(columns) if sweep % 2 else columns:
            wanted = {slot: fmean(y[each] for each in beside[slot] or [slot]) for slot in column}
            column.sort(key=wanted.__getitem__)
            heights: list[float] = [BOX_HEIGHT if isinstance(slot, int) else _LANE for slot in column]
            y.update(zip(column, _spread([wanted[slot] for slot in column], heights), strict=True))
    top = min(y.values()) - BOX_HEIGHT / 2
    arrows: dict[Link, list[Point]] = {link: [] for link in links}
    for link, chain in chains.items():
        for number, (earlier, later) in enumerate(pairwise(chain), depth[link[0]]):
            arrows[link].append((number * _COLUMN + BOX_WIDTH, y[earlier] - top))
            arrows[link].append(((number + 1) * _COLUMN, y[later] - top))
    return ChartLayout({step: (depth[step] * _COLUMN, y[step] - top) for step in steps}, arrows)


def _size(part: ChartLayout) -> Point:
    points = [*part.boxes.values(), *(point for arrow in part.arrows.values() for point in arrow)]
    return max(x for x, _ in part.boxes.values()) + _COLUMN, max(
        y for _, y in points
    ) + BOX_HEIGHT / 2 + 2 * _GAP


def chart_layout(steps: Iterable[int], links: Sequence[Link]) -> ChartLayout:
    """Steps that have nothing to do with each other stand apart, the largest group first.

    A link that would close a circle gets no arrow.
    """
    links = _without_cycles(links)
    near: dict[int, list[int]] = defaultdict(list)
    for start, end in links:
        near[start].append(end)
        near[end].append(start)
    parts, seen = [], set[int]()
    for step in (step for step in steps if step not in seen):
        seen |= (group := set(reachable([step], near.__getitem__)))
        parts.append(_laid_out(sorted(group), [link for link in links if link[0] in group]))
    parts.sort(key=lambda part: -len(part.boxes))
    sizes = list(map(_size, parts))
    room = max(
        [math.sqrt(3 * sum(width * height for width, height in sizes)), *(width for width, _ in sizes)]
    )
    whole, x, y, bottom = ChartLayout({}, {}), 0.0, 0.0, 0.0
    for part, (width, height) in zip(parts, sizes, strict=True):
        if x + width > room:
            x, y = 0, bottom
        whole.boxes.update({step: (x + own[0], y + own[1]) for step, own in part.boxes.items()})
        whole.arrows.update({link: [(x + a, y + b) for a, b in own] for link, own in part.arrows.items()})
        x, bottom = x + width, max(bottom, y + height)
    return whole
