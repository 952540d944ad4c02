"""Maps as boxes, and the doors between two of them as one edge."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from editor.analysis.transfers import MapLink
from editor.document.edits.doors import DoorEnd
from engine.model.maps import Map
from engine.model.search import reachable
from engine.scene.projection import cell_middle, map_rect

Floats = NDArray[np.float64]
Numbers = NDArray[np.intp]

_SHORTCUT_WEIGHT = 0.4
_SURE = 1.7  # the trust in a link that goes both ways, from near one map's side to near the other's opposite
_LEAST_GAP = 32


class MapEdge(NamedTuple):
    """As one of its two maps sees it."""

    other: int
    number: int
    side: int  # which of the edge's ends, 0 or 1, is this map's


class DoorGraph:
    """Maps go by their numbers in `maps`. Lengths are in map pixels."""

    def __init__(self, maps: Sequence[Map], links: Iterable[MapLink]) -> None:
        self.maps = maps
        self.numbers = {game_map.id: number for number, game_map in enumerate(maps)}
        self.halves: Floats = np.array([map_rect(each)[2:] for each in maps], float).reshape(-1, 2) / 2
        self.gap = max(_LEAST_GAP, 0.7 * float(np.median(self.halves.max(axis=1))))  # to keep between maps
        doors: dict[tuple[int, int], list[tuple[float, ...]]] = {}
        ways = set()
        for link in links:
            if link.goal and link.goal.map_id != link.start.map_id:
                ways.add((self.numbers[link.start.map_id], self.numbers[link.goal.map_id]))
                first, second = sorted((link.start, link.goal), key=lambda end: self.numbers[end.map_id])
                pair = self.numbers[first.map_id], self.numbers[second.map_id]
                doors.setdefault(pair, []).append((*self._spot(first), *self._spot(second)))
        pairs = sorted(doors)
        self.ends: Numbers = np.array(pairs, np.intp).reshape(-1, 2)
        means = [[sum(values) / len(values) for values in zip(*doors[pair], strict=True)] for pair in pairs]
        # For each edge and each of its ends: where its doors are, from the middle of that map.
        self.doors: Floats = np.array(means).reshape(-1, 2, 2) - self.halves[self.ends]
        sides = self.doors / self.halves[self.ends]
        # From an edge's first map to its second. It is of length 1 where one's side leads to the other's.
        self.headings: Floats = (sides[:, 0] - sides[:, 1]) / 2
        both_ways = np.array([{(a, b), (b, a)} <= ways for a, b in pairs], bool)
        self.shortcuts = _shortcuts(pairs, np.abs(self.headings).max(axis=1) + both_ways)
        self.weights: Floats = np.where(self.shortcuts, _SHORTCUT_WEIGHT, 1.0)
        self.edges: list[list[MapEdge]] = [[] for _ in maps]
        for number, (a, b) in enumerate(pairs):
            self.edges[a].append(MapEdge(b, number, 0))
            self.edges[b].append(MapEdge(a, number, 1))

    def _spot(self, end: DoorEnd) -> tuple[float, float]:
        return cell_middle(self.maps[self.numbers[end.map_id]].cell_size, end.cell)

    def neighbours(self, number: int) -> list[int]:
        return [edge.other for edge in self.edges[number]]

    def near(self, number: int) -> list[int]:
        """Its neighbours but for shortcuts. These still join all of its component."""
        return [e.other for e in self.edges[number] if not self.shortcuts[e.number]]

    def components(self) -> list[list[int]]:
        """The groups of maps that doors join, in the order of their first maps."""
        seen: set[int] = set()
        found = []
        for number in range(len(self.maps)):
            if number not in seen:
                found.append(list(reachable([number], self.neighbours)))
                seen.update(found[-1])
        return found


def _shortcuts(pairs: Sequence[tuple[int, int]], trust: Floats) -> NDArray[np.bool_]:
    """Edges such as ferries and teleports: no walk from side to side and back, between maps joined otherwise.

    They say nothing of where the maps lie, and would pull the whole world into a knot. This is Kruskal's
    spanning tree, with the most trusted edges first.
    """
    leaders: dict[int, int] = {}

    def leader(number: int) -> int:
        while (above := leaders.get(number, number)) != number:
            leaders[number] = leaders.get(above, above)
            number = above
        return number

    found = np.zeros(len(pairs), bool)
    for edge in np.argsort(-trust, kind="stable"):
        first, second = map(leader, pairs[edge])
        found[edge] = first == second and trust[edge] < _SURE
        leaders[first] = second
    return found
