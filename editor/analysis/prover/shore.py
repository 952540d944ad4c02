"""The ways to leave a vehicle. Two are alike if they end in one region, and leave it beside the same ones."""

from collections.abc import Iterator

import numpy as np

from editor.analysis.prover.regions import Candidates, Regions, scrambled
from editor.analysis.walking import Indices, ahead, landings
from editor.document.blocks import Mask
from engine.model.geometry import ORIGIN


class Shore:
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

    def landings(self, aloft: Regions) -> Iterator[Candidates]:
        """By the action key. Those on open ground come first, since the vehicle stays there."""
        exits, land = np.sum(list(self._on_foot.walks.values()), 0), self._land
        roomy, later = self._plain & (exits == len(aloft.walks)), []
        possible = landings(land >= 0, self._on_foot.steps)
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
