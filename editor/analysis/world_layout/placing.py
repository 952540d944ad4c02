"""Finds a map the free spot where its links are shortest and cross least."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from editor.analysis.world_layout.graph import DoorGraph, Floats, MapEdge
from engine.storage.progress import Progress, no_progress

_Flags = NDArray[np.bool_]
_MOST_LINKS = 10  # of one map, that are looked at for crossings
_MOST_NEIGHBOURS = 3  # around which spots are tried
_MOST_SPOTS = 32  # that are looked at for crossings
_CROSSING, _COVERING = 15, 2  # what a crossing and a link over a map cost, as so many gaps of length
_MOST_AROUND = 300  # links and maps; in a thicker tangle only lengths count
_GOLDEN = (5**0.5 - 1) / 2
_TURNS = np.arange(20) / 20
_AXES = np.array([(0, -1), (1, 0), (0, 1), (-1, 0)], float)
_RINGS = np.arange(3.0)[:, None, None]


def _on_square(turns: Floats) -> Floats:
    """Points on the square from -1 to 1, by how far round it they are, from 0 to 1."""
    corners = np.linspace(0, 1, 5)
    across, down = (np.interp(turns % 1, corners, side) for side in ((-1, 1, 1, -1, -1), (-1, -1, 1, 1, -1)))
    return np.stack([across, down], axis=1)


_SQUARE = _on_square(_TURNS)


class Placer:
    """Holds the maps' middles. One that is placed keeps others away; one that is sketched only pulls."""

    def __init__(self, graph: DoorGraph, progress: Progress = no_progress) -> None:
        count = len(graph.maps)
        self._graph = graph
        self._progress = progress
        self.middles: Floats = np.zeros((count, 2))
        self.placed: _Flags = np.zeros(count, bool)
        self._sketched: set[int] = set()
        # Left, top, right and bottom of what is placed, and NaN for all else, which then meets nothing.
        self._boxes = np.full((4, count), np.nan)
        self._lines = np.zeros((len(graph.ends), 2, 2))
        self._line_boxes = np.full((4, len(graph.ends)), np.nan)

    def sketch(self, number: int, middle: Floats) -> None:
        self.middles[number] = middle
        self._sketched.add(number)

    def put(self, number: int, middle: Floats) -> None:
        """Whether or not the spot is free."""
        graph = self._graph
        self.middles[number], self.placed[number] = middle, True
        self._boxes[:2, number], self._boxes[2:, number] = (
            middle - graph.halves[number],
            middle + graph.halves[number],
        )
        if edges := [edge.number for edge in graph.edges[number] if self.placed[edge.other]]:
            lines = self._lines[edges] = self.middles[graph.ends[edges]] + graph.doors[edges]
            self._line_boxes[:2, edges], self._line_boxes[2:, edges] = (
                lines.min(axis=1).T,
                lines.max(axis=1).T,
            )

    def lift(self, number: int) -> None:
        """It is then only sketched."""
        self.placed[number] = False
        self._sketched.add(number)
        self._boxes[:, number] = np.nan
        self._line_boxes[:, [edge.number for edge in self._graph.edges[number]]] = np.nan

    def is_free(self, number: int, middle: Floats) -> bool:
        """Whether the map would overlap none that is placed. It may touch them."""
        half = self._graph.halves[number]
        return not _meeting(self._boxes, middle - half, middle + half).any()

    def place(self, number: int) -> bool:
        """A neighbour must be placed or sketched. Returns whether its links then cross no others."""
        graph = self._graph
        self._progress("Laying out the maps", 0, 0)
        edges = [e for e in graph.edges[number] if self.placed[e.other] or e.other in self._sketched]
        edges.sort(key=lambda edge: (not self.placed[edge.other], -graph.weights[edge.number]))
        others, numbers, sides = np.array(edges).T
        own = graph.doors[numbers, sides]
        far = self.middles[others] + graph.doors[numbers, 1 - sides]
        weights = graph.weights[numbers]
        spots = self._free_spots(number, edges, far - own, weights)
        offsets = spots[:, None] + own - far
        costs = np.hypot(offsets[..., 0], offsets[..., 1]) @ weights
        if len(spots) > _MOST_SPOTS:
            shortest = costs.argsort(kind="stable")[:_MOST_SPOTS]
            spots, costs = spots[shortest], costs[shortest]
        drawn = min(_MOST_LINKS, int(self.placed[others].sum()))
        clashes = self._clashes(number, spots, own[:drawn], far[:drawn], others[:drawn]) * graph.gap
        best = (costs + clashes).argmin()
        self.put(number, spots[best])
        return bool(clashes[best] < _CROSSING * graph.gap)

    def _free_spots(self, number: int, edges: list[MapEdge], ideals: Floats, weights: Floats) -> Floats:
        """On rings around its neighbours, and around where all its links would be shortest."""
        graph, half = self._graph, self._graph.halves[number]
        balance = weights @ ideals / weights.sum()
        step = half + graph.gap / 2
        reach, square = 0.0, _SQUARE
        while True:
            widening = (reach + _RINGS * (1 + reach / 4)) * step
            tried = []
            if number in self._sketched:
                tried.append(self.middles[number][None])
            if len(edges) > 1:
                tried.append(np.vstack([balance, *(balance + square * (widening + step))]))
            for edge, ideal in zip(edges[:_MOST_NEIGHBOURS], ideals, strict=False):
                middle = self.middles[edge.other]
                apart = graph.halves[edge.other] + half + graph.gap + widening
                facing = np.where(_AXES, middle + _AXES * apart, ideal)
                tried.append(np.concatenate([facing, middle + square * apart], axis=1).reshape(-1, 2))
            spots = np.concatenate([self._free_among(each, half + graph.gap * 0.9) for each in tried])
            if len(spots) > 2:
                return spots
            # Further out each map tries other spots, or a hub's hundreds would use up one ring after another.
            offset = number * _GOLDEN % 1
            reach = 1.6 * reach + 2.5 + offset
            square = _on_square(_TURNS + offset)

    def _free_among(self, spots: Floats, room: Floats) -> Floats:
        near = self._boxes[:, _meeting(self._boxes, spots.min(axis=0) - room, spots.max(axis=0) + room)]
        taken = _meeting(near[:, None], (spots - room).T[..., None], (spots + room).T[..., None])
        return np.asarray(spots[~taken.any(axis=1)])

    def _clashes(
        self, number: int, spots: Floats, own: Floats, far: Floats, others: NDArray[np.intp]
    ) -> Floats:
        """For each spot, the cost of links that would cross each other or pass over a map."""
        half = self._graph.halves[number]
        around = np.concatenate([spots - half, spots + half, far])
        low, high = around.min(axis=0), around.max(axis=0)
        lines = self._lines[_meeting(self._line_boxes, low, high)]
        maps = np.flatnonzero(_meeting(self._boxes, low, high))
        if len(lines) + len(maps) > _MOST_AROUND:
            return np.zeros(len(spots))
        starts, ends = (spots[:, None] + own)[:, :, None], far[None, :, None]
        crossings = _crossing(starts, ends, lines[:, 0], lines[:, 1]).sum(axis=(1, 2))
        over_maps = _passing(starts, ends, self.middles[maps], self._graph.halves[maps]) & (
            maps != others[:, None]
        )
        over_it = _passing(lines[:, 0], lines[:, 1], spots[:, None], half)
        return np.asarray(
            _CROSSING * crossings + _COVERING * (over_maps.sum(axis=(1, 2)) + over_it.sum(axis=1))
        )

    def clear(self, numbers: Iterable[int]) -> None:
        """Forgets these maps."""
        for number in numbers:
            self.lift(number)
            self._sketched.discard(number)


def _meeting(boxes: Floats, low: Floats, high: Floats) -> _Flags:
    return np.asarray((boxes[0] < high[0]) & (boxes[1] < high[1]) & (boxes[2] > low[0]) & (boxes[3] > low[1]))


def _cross_product(a: Floats, b: Floats) -> Floats:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def _crossing(a: Floats, b: Floats, c: Floats, d: Floats) -> _Flags:
    """Whether the line from a to b crosses that from c to d."""
    first, second, between = b - a, d - c, c - a
    turn, along_first, along_second = (
        _cross_product(first, second),
        _cross_product(between, second),
        _cross_product(between, first),
    )
    return np.asarray((along_first * (turn - along_first) > 0) & (along_second * (turn - along_second) > 0))


def _passing(a: Floats, b: Floats, middles: Floats, halves: Floats) -> _Flags:
    """Whether the line from a to b passes over a box: no axis separates them."""
    half_line, apart = (b - a) / 2, (a + b) / 2 - middles
    reach = np.abs(half_line)
    within = np.abs(apart) < halves + reach
    across = (
        np.abs(_cross_product(half_line, apart))
        < halves[..., 0] * reach[..., 1] + halves[..., 1] * reach[..., 0]
    )
    return np.asarray(within[..., 0] & within[..., 1] & across)
