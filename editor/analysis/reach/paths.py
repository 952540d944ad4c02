"""The shortest path between two cells, on any maps."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from editor.analysis.graphs import NO_EDGES, Digraph
from editor.analysis.reach.borders import MapSide, sides_of, steps_across
from editor.analysis.reach.grading import Grading
from editor.analysis.reach.moves import CellMoves, PatchMoves
from editor.analysis.reach.network import Arrivals
from editor.analysis.reach.patches import INNER, shifted
from editor.analysis.reach.plan import Travellers
from editor.analysis.reach.regions import MapGraphCache
from editor.analysis.reach.ways import Way, need_of, way_of
from editor.analysis.walking import Indices, Traveller
from editor.document.blocks import Mask, whole
from editor.document.edits.doors import DoorEnd
from engine.model.geometry import Compass, OrderedPair
from engine.model.worlds import borders_of


class Waypoint(NamedTuple):
    place: DoorEnd
    way: Way
    transferred: bool  # it was not walked to


class Path(NamedTuple):
    stops: tuple[Waypoint, ...]

    @property
    def steps(self) -> Counter[Way]:
        return Counter(b.way for a, b in pairwise(self.stops) if a.place != b.place and not b.transferred)

    @property
    def transfers(self) -> int:
        return sum(stop.transferred for stop in self.stops)


class _CellGraph:
    """A node for each traveller on each cell, of the maps that transfers lead to from a first one."""

    def __init__(self, grading: Grading, way: Way | None, first_map: str) -> None:
        self._grading, self._way, network = grading, way, grading.network
        self._project, self._mapper = network.project, MapGraphCache()
        if way is None:
            self._numbers = [network.cast.travellers.index(who) for who in grading.reached.travellers]
            self.cast = Travellers(grading.reached.travellers, network.cast.moored)
        else:
            walker = network.cast.travellers[0] if way.vehicle else Traveller(way.power)
            riders = [walker._replace(vehicle=way.vehicle)] if way.vehicle else []
            self.cast = Travellers((walker, *riders), frozenset())
        self._arrivals = Arrivals(self._project, network.plan._replace(cast=self.cast))
        self.count, self.firsts, self._waiting = 0, dict[str, int](), list[str]()
        self.local, self.transfers = [NO_EDGES], [NO_EDGES]
        self._sides: dict[str, dict[Compass, MapSide]] = {}
        self._take_in(first_map)
        for map_id in self._waiting:
            self._add(map_id)
        for map_id in self._sides:
            self.local += steps_across(self._project, map_id, lambda key, way: self._sides[key][way])

    def _take_in(self, map_id: str) -> None:
        if map_id not in self.firsts:
            game_map = self._project.maps[map_id]
            self.firsts[map_id] = self.count
            self.count += len(self.cast.travellers) * game_map.width * game_map.height
            self._waiting.append(map_id)

    def node(self, place: DoorEnd, who: int) -> int:
        game_map = self._project.maps[place.map_id]
        row = who * game_map.height + place.cell.y
        return self.firsts[place.map_id] + row * game_map.width + place.cell.x

    def stop(self, node: int, transferred: bool) -> Waypoint:
        map_id = self._waiting[bisect_right(self._waiting, node, key=self.firsts.__getitem__) - 1]
        game_map = self._project.maps[map_id]
        who, cell = divmod(node - self.firsts[map_id], game_map.width * game_map.height)
        place = DoorEnd(map_id, OrderedPair(cell % game_map.width, cell // game_map.width))
        return Waypoint(place, way_of(self.cast.travellers[who]), transferred)

    def _add(self, map_id: str) -> None:
        game_map, first = self._project.maps[map_id], self.firsts[map_id]
        patch = self._mapper.patch(self._project, game_map, whole(game_map.overrides))
        size = game_map.width * game_map.height
        moves = PatchMoves(patch, self.cast, self._grading.network.plan.maps[map_id])
        cells = patch.cut_from(np.arange(first, first + size, dtype=np.int32).reshape(game_map.height, -1))
        if borders := borders_of(self._project, game_map):
            nodes = np.array([cells[INNER] + who * size for who in range(len(self.cast.travellers))])
            self._sides[map_id] = sides_of(moves, nodes)
            for border in borders:
                self._take_in(border.neighbour.map_id)
        anywhere: list[CellMoves] = []
        if self._way:  # a vehicle that is asked for waits wherever it is wanted
            anywhere = [move._replace(who=0) for move in moves.local if move.who == move.becomes == 1]
        edges = [NO_EDGES]
        for move in (*moves.local, *anywhere):
            chosen = move.sources[INNER]
            sources, targets = cells[INNER][chosen], shifted(cells, move.by)[INNER][chosen]
            edges.append(np.array((sources + move.who * size, targets + move.becomes * size)))
            if not self._way and self.cast.on_foot(move.who) == move.becomes != move.who:
                edges.append(self._boardings(map_id, edges[-1]))
        self.local += edges
        for way_out in moves.exits:
            effect, sources = way_out.effect, cells[INNER][way_out.sources[INNER]] + way_out.who * size
            if len(sources) and effect.marker in self._arrivals.places and not effect.passing:
                place = DoorEnd(*self._arrivals.places[effect.marker])
                self._take_in(place.map_id)
                arrival = self.node(place, self._arrivals.arriving(effect, way_out.becomes))
                self.transfers.append(np.array((sources, np.full_like(sources, arrival))))

    def _boardings(self, map_id: str, landings: Indices) -> Indices:
        """Those landings, backwards, after which the vehicle is sure to wait."""
        network = self._grading.network
        regions = network.graphs[map_id].labels()[self._numbers] + network.spans[map_id].start
        aboard, ashore = regions.take(landings - self.firsts[map_id]).astype(np.int64)
        known = self._grading.boardings.astype(np.int64)
        return landings.compress(np.isin(ashore << 32 | aboard, known[0] << 32 | known[1]), 1)[::-1]

    def allowances(self) -> Iterator[Mask | None]:
        """The nodes of the humblest way alone, then with the next, and at last all."""
        needs = list(map(need_of, self.cast.travellers))
        sizes = [self._project.maps[key].width * self._project.maps[key].height for key in self.firsts]
        for most in [] if self._way else sorted(set(needs))[:-1]:
            yield np.concatenate([np.repeat([need <= most for need in needs], size) for size in sizes])
        yield None

    def setting_out(self, place: DoorEnd) -> list[int]:
        """In the game's own ways, as whoever can be there."""
        there = self._grading.reached.nodes.take(self._grading.network.nodes_at(place.map_id, place.cell))
        who = [] if self._way else [n for n, number in enumerate(self._numbers) if there[number]]
        return [self.node(place, number) for number in who or [0]]


def find_path(grading: Grading, start: DoorEnd, goal: DoorEnd, way: Way | None = None) -> Path | None:
    """With no `way`, by the least of those that the game gives. A transfer weighs as much as a step."""
    graph = _CellGraph(grading, way, start.map_id)
    if goal.map_id not in graph.firsts:
        return None
    edges = np.concatenate([*graph.local, *graph.transfers], 1)
    goals = [graph.node(goal, who) for who in range(len(graph.cast.travellers))]
    digraph, seeds = Digraph(edges, graph.count), graph.setting_out(start)
    trails = (digraph.trail(seeds, goals, allowed) for allowed in graph.allowances())
    if not (nodes := next(filter(None, trails), None)):
        return None
    transfers = set(zip(*np.concatenate(graph.transfers, 1).tolist(), strict=True))
    steps = pairwise([-1, *nodes])
    return Path(tuple(graph.stop(node, (before, node) in transfers) for before, node in steps))
