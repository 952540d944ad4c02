"""The graphs of all maps joined by their transfers, and floods over the whole."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from editor.analysis.graphs import NO_EDGES, Digraph
from editor.analysis.reach.borders import MapSide, steps_across
from editor.analysis.reach.effects import TravelChange
from editor.analysis.reach.plan import START, Plan
from editor.analysis.reach.regions import MapGraph
from editor.analysis.walking import Indices, party_as
from editor.document.blocks import Mask
from engine.model.geometry import Compass, OrderedPair
from engine.model.project import Project
from engine.rules.entities.population import parties_alone
from engine.state.rides import leaves_it_for


class Arrivals:
    """Where a transfer leaves the party, and as whom."""

    def __init__(self, project: Project, plan: Plan) -> None:
        self._project, self._cast = project, plan.cast
        self.places = {name: (key, cell) for key, each in plan.maps.items() for name, cell in each.arrivals}
        party = parties_alone(project).party() if START in self.places else None
        self._parties = [party and who.vehicle and party_as(party, who) for who in plan.cast.travellers]
        self._known: dict[tuple[str, int], int] = {}

    def arriving(self, effect: TravelChange, who: int) -> int:
        """Who the traveller is after the transfer, which may put it ashore."""
        if not ((party := self._parties[who]) and (marker := effect.marker)) or effect.settled:
            return who
        if (marker, who) not in self._known:
            key, cell = self.places[marker]
            leaves = leaves_it_for(self._project, self._project.maps[key], party, cell)
            self._known[marker, who] = self._cast.on_foot(who) if leaves else who
        return self._known[marker, who]


class Network:
    def __init__(self, project: Project, plan: Plan, graphs: dict[str, MapGraph]) -> None:
        self.project, self.plan, self.cast, self.graphs = project, plan, plan.cast, graphs
        self.arrivals = Arrivals(project, plan)
        self.spans: dict[str, slice] = {}
        self.count = 0
        for key, graph in graphs.items():
            self.spans[key] = slice(self.count, self.count + len(graph.owners))
            self.count += len(graph.owners)
        self.owners: Indices = np.concatenate([NO_EDGES[0], *(graph.owners for graph in graphs.values())])
        self._local = self._joined({key: graph.edges for key, graph in graphs.items()})
        self._twins = self._joined({key: graph.twins for key, graph in graphs.items() if graph.twins.size})
        self.endings: list[int] = []
        self.glimpses: list[tuple[int, str]] = []  # a node, and a map that a script shows from there
        crossings = (edges for key in graphs for edges in steps_across(project, key, self._side_of))
        self.edges: Indices = np.concatenate([self._local, self._transfers(), *crossings], 1)

    def _side_of(self, map_id: str, way: Compass) -> MapSide:
        side = self.graphs[map_id].sides[way]
        return side._replace(nodes=side.nodes + self.spans[map_id].start)

    def _joined(self, edges: dict[str, Indices]) -> Indices:
        return np.concatenate([NO_EDGES, *(each + self.spans[key].start for key, each in edges.items())], 1)

    def _transfers(self) -> Indices:
        places, transfers = self.arrivals.places, []
        nodes = {marker: self.nodes_at(*place) for marker, place in places.items()}
        for key, graph in self.graphs.items():
            first = self.spans[key].start
            for node, effect, who in graph.exits:
                if effect.ends:
                    self.endings.append(first + node)
                elif effect.marker in places and effect.passing:
                    self.glimpses.append((first + node, places[effect.marker][0]))
                elif effect.marker in places:
                    arriving = self.arrivals.arriving(effect, who)
                    transfers.append((first + node, nodes[effect.marker][arriving]))
        return np.array(transfers, np.int32).reshape(-1, 2).T

    def nodes_at(self, map_id: str, cell: OrderedPair) -> list[int]:
        """By traveller."""
        return [self.spans[map_id].start + node for node in self.graphs[map_id].nodes_at(cell)]

    @cached_property
    def _graph(self) -> Digraph:
        return Digraph(self.edges, self.count)

    @cached_property
    def landings(self) -> Indices:
        """The edges that leave a vehicle waiting, so that the party can take them backwards."""
        travellers, moored = self.cast.travellers, self.cast.moored
        walkers = [
            self.cast.on_foot(number) if who.vehicle and who.vehicle.id in moored else -1
            for number, who in enumerate(travellers)
        ]
        sources, targets = self.owners.take(self._local)
        return self._local.compress(np.array(walkers).take(sources) == targets, 1)

    def from_the_start(self, who: int = 0, travellers: Sequence[bool] | None = None) -> Mask:
        """The nodes that are reached, by way of the given travellers alone."""
        if START not in self.arrivals.places:
            return np.zeros(self.count, bool)
        allowed = None if travellers is None or all(travellers) else np.array(travellers).take(self.owners)
        places = self.arrivals.places
        seeds = [self.nodes_at(*places[start])[who] for start in self.plan.starts if start in places]
        while True:
            reached = self._graph.flood(seeds, allowed)
            if not self._twins.size:
                return reached
            # With a travel power that it has gained ashore, the party gets back on where it got off.
            waiting = np.zeros(self.count, bool)
            waiting[self._twins[1][reached[self._twins[0]]]] = True
            waiting &= ~reached if allowed is None else allowed & ~reached
            aboard, ashore = self.landings
            if not (more := aboard[waiting[aboard] & reached[ashore]].tolist()):
                return reached
            seeds += more
