"""Rough positions for joined maps, by stress majorization. They may still overlap.

Distances on the page are made to follow those along the doors, measured to a few pivots only, so that the
work grows with the number of maps and not with its square.
"""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from editor.analysis.world_layout.graph import DoorGraph, Floats, Numbers

_PIVOTS = 48
_ROUNDS = 80
_SPACING = 0.55  # of two neighbours, for the sum of the sides of the room that they need
_SHORTCUT_LENGTH = 3  # times that of another link
# Distances past this share of the whole's side count by this power, so that a long chain of maps bends.
_CURL_FROM, _CURL = 0.7, 0.6
_PIVOT_PULL = 0.5  # beside that of a neighbour


class Sketch:
    def __init__(self, graph: DoorGraph, members: Sequence[int], areas: Mapping[int, float]) -> None:
        """Doors among the `members` must join them all. `areas` is the room that each map needs around it."""
        local = {number: index for index, number in enumerate(members)}
        edges = [
            e.number for number in members for e in graph.edges[number] if e.side == 0 and e.other in local
        ]
        ends = graph.ends[edges]
        self._local = local
        self._count = len(members)
        self._first: Numbers = np.array([local[number] for number in ends[:, 0]])
        self._second: Numbers = np.array([local[number] for number in ends[:, 1]])
        sides = np.sqrt([areas[number] for number in members])
        self._side = float(np.linalg.norm(sides))  # of a square that would hold them all
        self._lengths = (sides[self._first] + sides[self._second]) * _SPACING
        self._lengths[graph.shortcuts[edges]] *= _SHORTCUT_LENGTH
        # An exit on the north side draws its goal to the north, and a door in the middle hardly at all.
        self._headings = graph.headings[edges]
        self._headings *= np.abs(self._headings).max(axis=1, keepdims=True)
        self._pivots, self._distances = self._measure()

    def _measure(self) -> tuple[Numbers, Floats]:
        """Pivots that lie far apart, and each map's distance from each."""
        from scipy.sparse import csr_matrix
        from scipy.sparse.csgraph import dijkstra

        roads = csr_matrix((self._lengths, (self._first, self._second)), shape=(self._count, self._count))
        roads += roads.T
        pivots, rows, nearest = [], [], np.full(self._count, np.inf)
        for _ in range(min(self._count, _PIVOTS)):
            pivots.append(int(nearest.argmax()))
            rows.append(dijkstra(roads, indices=pivots[-1]))
            nearest = np.minimum(nearest, rows[-1])
        distances, near = np.array(rows).T, self._side * _CURL_FROM
        return np.array(pivots), np.minimum(distances, near * (distances / near) ** _CURL)

    def positions(self, fixed: Mapping[int, Floats]) -> Floats:
        """The middle of each member. Those in `fixed` stay at theirs."""
        points = self._first_guess()
        held = [self._local[number] for number in fixed]
        places = np.array(list(fixed.values())).reshape(-1, 2)
        if held:
            points += (places - points[held]).mean(axis=0)
        pulls = np.divide(
            1, self._distances**2, out=np.zeros_like(self._distances), where=self._distances > 0
        )
        pulls *= _PIVOT_PULL * math.sqrt(self._count / len(self._pivots))
        for _ in range(_ROUNDS):
            points[held] = places
            points = self._improved(points, pulls)
        points[held] = places
        return points

    def _first_guess(self) -> Floats:
        """Pivot MDS, turned or mirrored to agree best with the sides that the exits are on."""
        squares = self._distances**2
        centred = squares - squares.mean(axis=0) - squares.mean(axis=1, keepdims=True) + squares.mean()
        left, sizes, _ = np.linalg.svd(centred, full_matrices=False)
        points = left[:, :2] * np.sqrt(sizes[:2])
        steps = points[self._second] - points[self._first]
        points *= self._lengths.sum() / np.hypot(*steps.T).sum()
        u, _, v = np.linalg.svd(_unit(steps).T @ self._headings)
        # Maps that the doors do not tell apart would otherwise stay on one spot.
        jitter = np.random.default_rng(0).normal(0, self._lengths.mean() * 0.05, points.shape)
        return np.asarray(points @ u @ v + jitter)

    def _improved(self, points: Floats, pulls: Floats) -> Floats:
        """Each map goes to the weighted mean of where its neighbours and the pivots would have it."""
        pivots = points[self._pivots]
        away = points[:, None] - pivots
        stretch = pulls * self._distances / np.maximum(np.hypot(away[..., 0], away[..., 1]), 1e-9)
        total = pulls @ pivots + np.einsum("mp,mpc->mc", stretch, away)
        weight = pulls.sum(axis=1)
        steps = _unit(_unit(points[self._second] - points[self._first]) + self._headings)
        steps *= self._lengths[:, None]
        strengths = 1 / self._lengths**2
        for own, wanted in (
            (self._first, points[self._second] - steps),
            (self._second, points[self._first] + steps),
        ):
            np.add.at(total, own, wanted * strengths[:, None])
            np.add.at(weight, own, strengths)
        return np.asarray(0.2 * points + 0.8 * total / weight[:, None])


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(np.hypot(*vectors.T), 1e-9)[:, None])
