"""Which cells the party can get to from the start, by the ways of travel that it can obtain.

It errs on the open side: conditions and entities bar nothing, and a cell that a script can open is open.
"""

import threading
from functools import cached_property

import numpy as np

from editor.analysis.reach.network import Network
from editor.analysis.reach.plan import Planner
from editor.analysis.reach.regions import MapGraphCache
from editor.analysis.walking import Traveller
from engine.model.geometry import STRAIGHT, OrderedPair
from engine.model.ground import ground_at
from engine.model.limits import SOLID
from engine.model.played import played
from engine.model.project import Project
from engine.model.scripts import AUTOMATIC, Trigger
from engine.rules.events.lookahead import FROM_BESIDE, within_reach
from engine.state.rides import keeps_to_its_tiles


class Reachability:
    """With no start, nothing is reached."""

    def __init__(self, network: Network) -> None:
        self.network, self.nodes = network, network.from_the_start()

    @cached_property
    def maps(self) -> frozenset[str]:
        """Also those that a script only shows before it takes the party on."""
        walked = (key for key, span in self.network.spans.items() if self.nodes[span].any())
        return frozenset((*walked, *(key for node, key in self.network.glimpses if self.nodes[node])))

    @cached_property
    def travellers(self) -> tuple[Traveller, ...]:
        """The obtainable ways to travel. The party's own is always one."""
        numbers = {0, *np.flatnonzero(np.bincount(self.network.owners[self.nodes])).tolist()}
        return tuple(self.network.cast.travellers[number] for number in sorted(numbers))

    def reaches(self, map_id: str, cell: OrderedPair) -> bool:
        if not self.network.project.maps[map_id].contains(cell):
            return False
        return any(self.nodes[node] for node in self.network.nodes_at(map_id, cell))

    def sets_off(self, map_id: str, cell: OrderedPair, trigger: Trigger) -> bool:
        """Whether the party can get near enough to an event or an entity on the cell."""
        if trigger in AUTOMATIC:
            return map_id in self.maps
        if (on_it := self.reaches(map_id, cell)) or trigger not in FROM_BESIDE:
            return on_it
        project = self.network.project
        game_map = project.maps[map_id]
        near = [game_map.beside(cell, way) for way in STRAIGHT]
        if trigger is Trigger.ACTION or project.settings.event_rules.fire_by_depth:
            near = [other for way in STRAIGHT for other in within_reach(project, game_map, cell, way)]
        return any(self.reaches(map_id, other) for other in near)

    def admits(self, map_id: str, cell: OrderedPair) -> bool:
        """Whether an obtainable way of travel can be on the cell, reached or not. Edge marks do not count."""
        project, plan = self.network.project, self.network.plan.maps[map_id]
        game_map = project.maps[map_id]
        if not game_map.contains(cell):
            return False
        ground = ground_at(project, game_map, cell)
        here = (site for site in plan.sites if isinstance(site.where, tuple) and cell in site.where)
        own = (opening for site in here for opening in site.outcomes.openings if not opening.marker)
        opened = [*(o.passability for o in own), *(level for place, level in plan.openings if place == cell)]
        least = min([ground.passability if ground else SOLID, *opened])
        if any(least <= who.on_foot for who in self.travellers if not who.vehicle):
            return True
        vehicles = (v for _, v in self.travellers if v and (v.flies or least <= v.travel_power))
        return any(keeps_to_its_tiles(project, game_map, vehicle, cell) for vehicle in vehicles)


class ReachabilityCache:
    """Works out again only what differs from the last project. Any thread may ask."""

    def __init__(self) -> None:
        self._planner, self._mapper, self._lock = Planner(), MapGraphCache(), threading.Lock()
        self._last: tuple[Project, tuple[Traveller, ...], Reachability] | None = None

    def explore(self, project: Project, supposed: tuple[Traveller, ...] = ()) -> Reachability:
        project = played(project)
        with self._lock:
            if not (self._last and self._last[0] is project and self._last[1] == supposed):
                plan = self._planner.plan(project, supposed)
                graphs = self._mapper.graphs(project, plan.cast, plan.maps)
                self._last = project, supposed, Reachability(Network(project, plan, graphs))
            return self._last[2]


_explorer = ReachabilityCache()


def reachability(project: Project) -> Reachability:
    return _explorer.explore(project)
