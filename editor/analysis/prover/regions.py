"""A map's cells, in groups within which the party can go anywhere and back, setting nothing off."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from editor.analysis.graphs import Digraph, label_regions
from editor.analysis.walking import Indices, Steps, ahead, landings
from editor.document.blocks import Mask
from engine.model.geometry import ORIGIN, Compass, OrderedPair
from engine.model.maps import Map


class KeyPress(NamedTuple):
    """Standing on a cell, the party presses a direction, and for "act" then the action key."""

    kind: Literal["push", "act"]
    cell: OrderedPair
    way: Compass


class Candidates(NamedTuple):
    """The cells from which a gesture can be made, and for each a number that is equal for equal effects."""

    kind: Literal["push", "act"]
    way: Compass
    cells: Mask
    effects: NDArray[Any]


def all_but(game_map: Map, cells: Iterable[OrderedPair]) -> Mask:
    mask = np.ones((game_map.height, game_map.width), bool)
    for cell in filter(game_map.contains, cells):
        mask[cell.y, cell.x] = False
    return mask


class Regions:
    def __init__(self, game_map: Map, steps: Steps, barred: frozenset[OrderedPair]) -> None:
        """No walk leads onto a cell that is `barred`, so each is a region of its own."""
        self.map, self.steps, plain = game_map, steps, all_but(game_map, barred)
        self.walks = {way: mask & ahead(game_map, plain, way) for way, mask in steps.onward.items()}
        parts, count = label_regions(np.ones_like(plain), self.walks)
        self.labels: Indices = Digraph(self.edges_between(parts), count + 1).components().take(parts)
        self._first = np.empty(count + 1, np.int32)
        self._first[self.labels.ravel()[::-1]] = np.arange(plain.size)[::-1]
        beyond = {way: ahead(game_map, self.labels, way) for way in self.walks}
        self.exits = self.one_of_each(
            Candidates("push", way, mask & (beyond[way] != self.labels), beyond[way])
            for way, mask in self.walks.items()
        )

    def edges_between(self, nodes: Indices) -> Indices:
        """The walks that lead from one node to another, given each cell's node."""
        edges = []
        for way, mask in self.walks.items():
            beyond = ahead(self.map, nodes, way)
            crossing = mask & (beyond != nodes)
            edges.append((nodes[crossing], beyond[crossing]))
        return np.concatenate(edges, 1)

    def label(self, cell: OrderedPair) -> int:
        """The number of the cell's region."""
        return int(self.labels[cell.y, cell.x])

    def cell(self, number: int) -> OrderedPair:
        """For a number that counts cells row by row."""
        return OrderedPair(*divmod(int(number), self.map.width)[::-1])

    def first_of(self, label: int) -> OrderedPair:
        return self.cell(self._first[label])

    def one_of_each(self, candidates: Iterable[Candidates]) -> Mapping[int, Iterable[KeyPress]]:
        """By region, the first gesture for each effect."""
        found: dict[int, dict[int, KeyPress]] = {}
        for kind, way, mask, effects in candidates:
            cells = np.flatnonzero(mask)
            labels = self.labels.ravel()[cells]
            keys = scrambled(scrambled(labels) + effects.ravel()[cells].astype(np.uint64))
            for first in np.sort(np.unique(keys, return_index=True)[1]).tolist():
                gesture = KeyPress(kind, self.cell(cells[first]), way)
                found.setdefault(int(labels[first]), {}).setdefault(int(keys[first]), gesture)
        return {label: each.values() for label, each in found.items()}

    def way(self, start: OrderedPair, goal: OrderedPair) -> list[Compass]:
        """A shortest one. It is empty if there is none."""
        if start == goal:
            return []
        first, last = (cell.y * self.map.width + cell.x for cell in (start, goal))
        ways = []
        for here, there in pairwise(map(self.cell, _graph_of(self).trail([first], [last]))):
            allowed = (way for way, mask in self.walks.items() if mask[here.y, here.x])
            ways.append(next(way for way in allowed if self.map.beside(here, way) == there))
        return ways


class Shore:
    """The ways off a vehicle. Two are alike if they end in one region, and leave it beside the same ones."""

    def __init__(self, on_foot: Regions, land: Indices, plain: Mask) -> None:
        """`land` has the region of each cell to stand on, or -1. Nothing happens where it is `plain`."""
        self._map, self._on_foot, self._land, self._plain = on_foot.map, on_foot, land, plain
        around = [ahead(self._map, np.where(plain, land, -1), way, -1) for way in on_foot.walks]
        self.access = np.zeros(land.shape, np.uint64)  # stands for the set of regions beside a cell
        for number, labels in enumerate(around):
            is_new = np.all([labels >= 0, *(labels != earlier for earlier in around[:number])], 0)
            self.access[is_new] += scrambled(labels[is_new])

    def steps_ashore(self, afloat: Regions) -> Iterator[Candidates]:
        for way, mask in afloat.steps.ashore.items():
            if (cells := mask & ahead(self._map, self._plain, way)).any():
                beyond = ahead(self._map, self._land, way, -1)
                yield Candidates("push", way, cells, self.access + beyond.astype(np.uint64))

    def landings(self, aloft: Regions, from_the_air: Mask | None = None) -> Iterator[Candidates]:
        """By the action key. Those on open ground come first, since the vehicle stays there.

        A vehicle that flies lands only on its own cell, and only where `from_the_air` allows.
        """
        exits, land = np.sum(list(self._on_foot.walks.values()), 0), self._land
        roomy, later = self._plain & (exits == len(aloft.walks)), []
        possible = landings(land >= 0, self._on_foot.steps)
        if from_the_air is not None:
            possible = dict.fromkeys(possible, np.zeros_like(roomy)) | {ORIGIN: (land >= 0) & from_the_air}
        for way, onward in aloft.steps.onward.items():
            beyond = ahead(self._map, land, way, -1)
            steps_off = possible[way.offset] & (beyond >= 0)
            can_land = steps_off | possible[ORIGIN]
            reached = np.where(steps_off, beyond, land)
            # One who is left standing on it, with no step to take, cannot board it again.
            own = np.where(self._plain & (steps_off | (exits > 0)), -1, land)
            effects = self.access + reached.astype(np.uint64) + (scrambled(own) << np.uint64(1))
            arriving = ahead(self._map, effects, way)
            lands = onward & ahead(self._map, can_land, way)
            yield Candidates("act", way, lands & ahead(self._map, roomy & steps_off, way), arriving)
            cramped = lands & ahead(self._map, ~(roomy & steps_off), way)
            later.append(Candidates("act", way, cramped, arriving))
            later.append(Candidates("act", way, ~onward & can_land, effects))
        yield from later


@lru_cache(2)  # it is many times the size of all else
def _graph_of(regions: Regions) -> Digraph:
    cells = np.arange(regions.labels.size, dtype=np.int32).reshape(regions.labels.shape)
    return Digraph(regions.edges_between(cells), cells.size)


def scrambled(numbers: NDArray[Any]) -> NDArray[np.uint64]:
    """Spread over 64 bits, so that a sum of them can stand for a set."""
    mixed = (numbers.astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    spread: NDArray[np.uint64] = (mixed ^ mixed >> np.uint64(31)) * np.uint64(0xBF58476D1CE4E5B9)
    return spread ^ spread >> np.uint64(29)
