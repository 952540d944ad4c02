"""Grades every cell by the least way of travel that gets there from the start."""

from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from editor.analysis.graphs import Digraph
from editor.analysis.memo import Memo
from editor.analysis.reach.network import Network
from editor.analysis.reach.plan import START
from editor.analysis.reach.reached import Reachability, ReachabilityCache
from editor.analysis.reach.regions import Block
from editor.analysis.reach.ways import Way, in_order, levels_of, need_of, way_of
from editor.analysis.walking import Indices, Traveller
from editor.document.blocks import Mask
from engine.model.project import Project
from engine.model.scripts import AUTOMATIC

Grades = NDArray[np.uint16]
# A grade is the number of a way, from 1, with these marks. 0 is a cell that nothing gets to.
POCKET, UNOBTAINABLE = 1 << 8, 1 << 9
WAY_BITS = 0xFF
# What a node says of its cells. Of a cell's nodes the greatest counts, so ways are numbered downwards.
_REACHED, _LEAST_WAY, _LEAST_POWER = range(3)


class Graded(NamedTuple):
    cells: Grades
    present: frozenset[int]


class Grading:
    def __init__(self, reached: Reachability, levels: list[int]) -> None:
        self.reached, self.network = reached, reached.network
        travellers = self.network.cast.travellers
        self._obtained = [way_of(who) for who in reached.travellers]
        self.ways = in_order([*self._obtained, *map(Way, levels)])[:WAY_BITS]
        self._needs = list(map(need_of, travellers))
        self._says = np.zeros((self.network.count, 4), np.uint8)  # four, to be gathered as one word
        self._first = np.zeros(self.network.count, np.uint8)  # the least way by which it is really reached
        for number, way in enumerate(self.ways, 1):
            self._add(way, WAY_BITS + 1 - number)
        np.maximum(self._says[:, _LEAST_WAY], self._first, out=self._says[:, _LEAST_WAY])
        self._says[:, _REACHED] = reached.nodes
        self._says[:, _REACHED] += _pockets(self.network, reached.nodes, self.boardings)

    def _add(self, way: Way, score: int) -> None:
        network, allowed = self.network, [need <= way.rank for need in self._needs]
        travellers = network.cast.travellers

        def note(scores: NDArray[np.uint8], nodes: Mask) -> None:
            np.maximum(scores, nodes * np.uint8(score), out=scores)

        if way in self._obtained:
            last = all(other.rank <= way.rank for other in self._obtained)
            note(self._first, self.reached.nodes if last else network.from_the_start(0, allowed))
        if (supposed := Traveller(way.power)) in travellers[1:] and not way.vehicle:
            nodes = network.from_the_start(travellers.index(supposed), allowed)
            note(self._says[:, _LEAST_POWER], nodes)
            if self.is_obtainable(way):
                note(self._says[:, _LEAST_WAY], nodes)

    def is_obtainable(self, way: Way) -> bool:
        """A bare level is, if something has that power anywhere, and no vehicle stands for the level."""
        if way in self._obtained or way.power <= self._obtained[0].power:
            return True
        anywhere = (other for other in self._obtained if not (other.vehicle and other.vehicle.tags))
        stood_for = any(other.power == way.power for other in self._obtained)
        return not stood_for and any(other.power >= way.power for other in anywhere)

    @cached_property
    def boardings(self) -> Indices:
        """Edges back onto a vehicle, from land that the party cannot have come to without it."""
        aboard, ashore = self._first.take(self.network.landings)
        return self.network.landings.compress((aboard > 0) & (ashore <= aboard), 1)[::-1]

    def says(self, map_id: str) -> NDArray[np.uint8]:
        return self._says[self.network.spans[map_id]]


def _homes(network: Network) -> list[int]:
    """The starts, and wherever the opening scenes take the party from them."""
    places = network.arrivals.places
    markers = [start for start in network.plan.starts if start in places]
    for marker in markers:
        scenes = (s for s in network.plan.maps[places[marker][0]].sites if s.trigger in AUTOMATIC and s.where)
        led_to = {effect.marker or START for site in scenes for effect in site.effects if not effect.passing}
        markers += sorted(led_to & places.keys() - set(markers))
    return [node for marker in markers for node in network.nodes_at(*places[marker])]


def _pockets(network: Network, reached: Mask, boardings: Indices) -> Mask:
    """What leads to neither the start nor an ending. `boardings` are further edges, back onto vehicles."""
    edges = np.concatenate([network.edges.compress(reached.take(network.edges[0]), 1), boardings], 1)
    return reached & ~Digraph(edges[::-1], network.count).flood([*_homes(network), *network.endings])


def _graded(block: Block, says: NDArray[np.uint8]) -> Graded:
    words = says.view(np.uint32).ravel().take(block.labels)
    said = words.view(np.uint8).reshape(*words.shape, 4).max(0)
    reached = said[..., _REACHED]
    score = np.where(reached, said[..., _LEAST_WAY], said[..., _LEAST_POWER])
    marks = np.array([UNOBTAINABLE, 0, POCKET], np.uint16).take(reached)
    cells = (-score | marks) * (score != 0)
    return Graded(cells, frozenset(np.flatnonzero(np.bincount(cells.ravel())).tolist()))


class Grader:
    """Works out again only what differs from the last project. It is for one thread at a time."""

    def __init__(self) -> None:
        self._explorer, self._blocks = ReachabilityCache(), Memo[Graded]()
        self._last: Grading | None = None

    def grading(self, project: Project) -> Grading:
        levels = levels_of(project)
        reached = self._explorer.explore(project, tuple(map(Traveller, levels)))
        if self._last is None or self._last.reached is not reached:
            self._last = Grading(reached, levels)
        return self._last

    def grades(self, grading: Grading, map_id: str) -> Graded:
        """Of every cell of one map."""
        graph, says = grading.network.graphs[map_id], grading.says(map_id)
        cells, present = np.empty((graph.map.height, graph.map.width), np.uint16), set[int]()
        self._blocks.keep_only(graph.blocks)
        for corner, (block, first) in graph.blocks.items():
            own, area = says[first : first + len(block.owners)], block.area
            part = self._blocks.get(corner, (block, own.tobytes()), partial(_graded, block, own))
            cells[area.y : area.bottom, area.x : area.right] = part.cells
            present |= part.present
        return Graded(cells, frozenset(present))
