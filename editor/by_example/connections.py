"""Finds the ways that a stroke would cut, for every travel power and vehicle.

Only the site is looked at. If all of its cells that the stroke leaves alone still reach each other inside
it, then so does all else in the game, since any way can be led round by the same steps.
"""

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import breadth_first_order, connected_components, dijkstra

from editor.analysis.walking import (
    Steps,
    Traveller,
    has_plain_rules,
    party_as,
    standing,
    steps_over,
    tag_bits,
    tagged_cells,
)
from editor.by_example.anchors import Anchors
from editor.by_example.site import Site
from editor.document.blocks import Cells, Indices, Mask
from editor.painting.cell_table import CellTable
from engine.model.actors import Vehicle
from engine.model.cells import EDGES_BITS
from engine.model.geometry import Compass
from engine.model.ground import tile_in
from engine.model.limits import SOLID
from engine.model.maps import Map
from engine.model.played import played
from engine.rules.entities.movement import RunningMap
from engine.rules.entities.population import parties_alone
from engine.state.copying import changed
from engine.state.rides import steps_ashore
from engine.state.transaction import Transaction

_RULES_REACH = 4  # cells from a stroke at which a game's own move rules are asked again
_FOR_A_LOST_STEP = 12  # what it costs a way to clear a step, where an open one costs 1


class _Network(NamedTuple):
    """Its nodes are the cells on foot and then, with a vehicle, the cells aboard."""

    steps: csr_matrix
    present: Mask  # where one can be


class Connections:
    def __init__(self, site: Site, anchors: Anchors) -> None:
        self._site, self._anchors = site, anchors
        self._ends = ~site.stroke | anchors.places
        self._ahead = {way: site.lattice.ahead(*way.offset) for way in Compass}
        self._before: dict[Traveller, _Network] = {}
        self._old_steps: dict[Traveller, Steps] = {}
        self._tags: dict[object, CellTable] = {}

    def cut_ways(self, after: Map) -> Mask:
        """Cells that must be as open as they were, to bring back what `after` has cut. Mostly none."""
        site, ground = self._site, self._site.ground_on(after)
        was_open = standing(site.old_ground, SOLID - 1)
        due = self._anchors.places & was_open & (ground & ~site.old_ground & EDGES_BITS != 0)
        for who in self._travellers(ground):
            if who not in self._before:
                self._before[who] = self._network(site.before, site.old_ground, who)
            old = self._before[who]
            ends = np.resize(self._ends, len(old.present)) & old.present
            if not ends[-len(due) :].any():
                continue
            new = self._network(after, ground, who)
            due[np.flatnonzero(ends & ~new.present) % len(due)] = True
            due[np.array(list(_lost_ways(old.steps, new.steps, ends)), np.intp) % len(due)] = True
        return np.asarray(due)

    def _travellers(self, ground: Cells) -> list[Traveller]:
        """Powers between those that the cells ask for would tell nothing more."""
        project = self._site.project
        asked = np.unique(np.concatenate([ground, self._site.old_ground]).astype(np.uint8)).tolist()
        powers = sorted({0, *asked} - {SOLID})
        vehicles = [vehicle for _, vehicle in sorted(project.vehicles.items()) if not vehicle.flies]
        return [Traveller(power, vehicle) for vehicle, power in product([None, *vehicles], powers)]

    def _tagged(self, game_map: Map, vehicle: Vehicle | None) -> Mask | None:
        if not (vehicle and vehicle.tags):
            return None
        site, game_map = self._site, self._site.drawn(game_map)
        table = self._tags.get(key := (vehicle.id, game_map.tilesets))
        if table is None:
            table = CellTable(
                lambda cell: cell and tag_bits(vehicle, tile_in(site.project, game_map, cell)[0])
            )
            self._tags[key] = table
        cells = np.array([site.read(layer.cells) for layer in game_map.layers_underfoot()], np.uint32)
        return site.lattice.flat(tagged_cells(table(cells.reshape(-1, *site.lattice.shape))))

    def _steps(self, game_map: Map, ground: Cells, who: Traveller) -> Steps:
        if has_plain_rules(self._site.project):
            tagged = self._tagged(game_map, who.vehicle)
            return steps_over(ground, tagged, who, lambda cells, way: cells[self._ahead[way]])
        if game_map is self._site.before and who in self._old_steps:
            return self._old_steps[who]
        return self._steps_by_the_pipeline(game_map, who)

    def _steps_by_the_pipeline(self, game_map: Map, who: Traveller) -> Steps:
        """For a game with move rules of its own. Far from the stroke, the steps are taken to be as before."""
        site, old = self._site, self._old_steps.get(who)
        project = played(site.project.put(game_map))
        state, game_map = parties_alone(project), project.maps[game_map.id]
        party = party_as(changed(state.party(), map_id=game_map.id), who)
        world, steps = RunningMap(Transaction(project, state), game_map.id), Steps({}, {})
        due = site.stroke if old else np.ones_like(site.stroke)
        for _ in range(_RULES_REACH):
            due = site.lattice.widened(due)
        for way in world.directions:
            steps.onward[way] = ~due & (old.onward[way] if old else False)
            steps.ashore[way] = ~due & (old.ashore[way] if old else False)
            for number in np.flatnonzero(due & (self._ahead[way] != site.lattice.size)).tolist():
                if not world.check(party, way, cell := site.cell_of(number)):
                    goes_ashore = who.vehicle and steps_ashore(project, game_map, party, cell, way)
                    (steps.ashore if goes_ashore else steps.onward)[way][number] = True
        self._old_steps.setdefault(who, steps)
        return steps

    def _network(self, game_map: Map, ground: Cells, who: Traveller) -> _Network:
        count, on_foot = len(ground), self._steps(game_map, ground, Traveller(who.on_foot))
        present = standing(ground, who.on_foot)
        links = list(self._links(on_foot.onward, present, 0, 0))
        if vehicle := who.vehicle:
            aboard, afloat = self._steps(game_map, ground, who), standing(ground, vehicle.travel_power)
            if (tagged := self._tagged(game_map, vehicle)) is not None:
                afloat &= tagged
            links += self._links(aboard.onward, afloat, count, count)
            if vehicle.leave_by != "command_only":
                leaving = on_foot.onward if vehicle.leave_by == "action_key" else aboard.ashore
                links += self._links(leaving, afloat, count, 0)
            # Where one can walk, a vehicle is only ever passing through.
            present = np.concatenate([present, afloat & (~present | (tagged is not None))])
        tails, heads = np.concatenate(links, axis=1)
        return _Network(csr_matrix((np.ones(len(tails), bool), (tails, heads)), (len(present),) * 2), present)

    def _links(self, steps: dict[Compass, Mask], present: Mask, start: int, end: int) -> Iterator[Indices]:
        """No way leads through an obstacle. Its own steps are kept apart, as `Anchors.places`."""
        clear = ~self._anchors.obstacles
        for way, allowed in steps.items():
            cells = np.flatnonzero(allowed & present & clear & clear[self._ahead[way]])
            yield np.array([cells + start, self._ahead[way][cells] + end])


def _lost_ways(old: csr_matrix, new: csr_matrix, ends: Mask) -> Iterator[int]:
    """The nodes of old ways between ends that no longer reach each other, where they need clearing least."""
    if not (lost := old > new).nnz:
        return
    _, old_parts = connected_components(old, connection="strong")
    _, new_parts = connected_components(new, connection="strong")
    costs = old.astype(float) + lost.astype(float) * _FOR_A_LOST_STEP
    nodes = np.flatnonzero(ends)
    # Ends that reach each other both before and after are alike, so one stands for them all.
    _, first = np.unique(old_parts[nodes].astype(np.int64) * len(ends) + new_parts[nodes], return_index=True)
    leaders = nodes[first]
    near = _reaching(old, np.unique(lost.tocoo().row))
    reach = partial(breadth_first_order, return_predecessors=False)
    for start in leaders[near[leaders]].tolist():
        is_missed = np.zeros(len(ends), bool)
        is_missed[reach(old, start)] = True
        is_missed[reach(new, start)] = False
        missed = leaders[is_missed[leaders]]
        if not len(missed):
            continue
        _, before = dijkstra(costs, indices=start, return_predecessors=True)
        trail = {start}
        for node in missed.tolist():
            while node not in trail:
                trail.add(node)
                node = int(before[node])
        yield from trail
        # The next start can count on these ways, in both directions where they were so.
        on_trail = np.zeros(len(ends), bool)
        on_trail[list(trail)] = True
        new = new + old.multiply(on_trail[:, None]).multiply(on_trail[None, :]).tocsr()
        new.eliminate_zeros()


def _reaching(steps: csr_matrix, goals: Indices) -> Mask:
    """The nodes from which any of the goals is reached."""
    near: Mask = np.isfinite(dijkstra(steps.T, indices=goals, min_only=True, unweighted=True))
    return near
