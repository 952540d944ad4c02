"""A map as a race sees it: how many steps lie between the cells on which a key can set something off."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from editor.analysis.prover.background.terrain import Cells
from editor.analysis.prover.dependence import PlacedHolder
from editor.analysis.prover.model import Model
from editor.analysis.prover.situations import Whereabouts
from editor.analysis.prover.timing.influence import Influence, Influences
from engine.model.geometry import Compass, OrderedPair
from engine.model.scripts import Trigger
from engine.rules.entities.crossing import walkable_world
from engine.rules.events.lookahead import FROM_BESIDE, within_reach


class Gesture(NamedTuple):
    """On a cell the party presses that way, or faces it and presses the action key."""

    cell: OrderedPair
    way: Compass
    acts: bool
    influence: Influence
    meets_walkers: bool  # it reaches into their zone


class Course:
    def __init__(self, model: Model, influences: Influences, where: Whereabouts, zone: Cells) -> None:
        """No plain step leads into the zone."""
        self._model, self._influences, self._zone = model, influences, zone
        self._layout = layout = model.layout(where)
        self.map, self._steps = layout.map, layout.regions.steps
        self._walks = {way: mask.tolist() for way, mask in layout.regions.walks.items()}
        self.ways = tuple(self._walks)
        rules = model.project.settings.event_rules
        self._by_the_key = FROM_BESIDE if rules.fire_by_depth else (Trigger.ACTION,)
        walkers = (site.holder for site in model.dependence.sites[self.map.id] if site.holder.moves)
        self._can_talk = any(self._answers_the_key(PlacedHolder(each, "", where.cell)) for each in walkers)
        vehicle = model.project.vehicles[where.ride.vehicle] if where.ride else None
        self._lands_by_key = bool(vehicle and vehicle.leave_by == "action_key")
        self._joined = walkable_world(model.project, self.map)
        self.gesture, self._flood, self.within_a_run = (
            cache(self._gesture),
            cache(self._flooded),
            cache(self._runs),
        )
        self._pushes = [self.gesture(cell, way, False) for cell, way in dict.fromkeys(self._worth_pushing())]

    def _answers_the_key(self, site: PlacedHolder) -> bool:
        return not site.holder.triggers.isdisjoint(self._by_the_key)

    def _faced(self, cell: OrderedPair, way: Compass) -> list[OrderedPair]:
        return within_reach(self._model.project, self.map, cell, way)

    def can_act(self, cell: OrderedPair, way: Compass) -> bool:
        """Whether the action key may do anything there."""
        faced = self._faced(cell, way)
        if self._lands_by_key or (self._can_talk and not self._zone.isdisjoint(faced)):
            return True
        return any(self._answers_the_key(site) for each in faced for site in self._layout.sites.get(each, ()))

    def _crosses(self, cell: OrderedPair, way: Compass) -> bool:
        is_outward = not self.map.contains(self.map.beside(cell, way))
        return bool(is_outward and self._joined and self._joined.across(self.map.id, cell, way))

    def _worth_pushing(self) -> Iterator[tuple[OrderedPair, Compass]]:
        """All that is no plain step, and those plain steps which end facing something."""
        layout, beside = self._layout, self.map.beside
        for cell in filter(self.map.contains, (*layout.sites, *sorted(self._zone))):
            for way in self.ways:
                line = [cell]
                for _ in range(3):  # beside it, across a counter, and a step before that
                    line.append(beside(line[-1], way.opposite))
                for stand in filter(self.map.contains, line):
                    ends = (stand, beside(stand, way))
                    if stand in line[:2] or any(
                        self.map.contains(end) and self.can_act(end, way) for end in ends
                    ):
                        yield stand, way
                below = beside(cell, Compass.SOUTH)
                side = beside(below, way.opposite)
                if self.map.contains(side) and layout.may_be_a_ladder(below):
                    yield side, way
        for way in self.ways:
            special = self._steps.ashore[way] | (self._steps.onward[way] & self._lands_by_key)
            yield from ((OrderedPair(int(x), int(y)), way) for y, x in zip(*np.nonzero(special), strict=True))
        for border in self._joined.borders[self.map.id] if self._joined else ():
            yield from ((cell, border.way) for cell in border.cells(self.map))

    def _gesture(self, cell: OrderedPair, way: Compass, acts: bool) -> Gesture:
        cells = self._faced(cell, way) if acts else [cell, self.map.beside(cell, way)]
        sites = tuple(dict.fromkeys(site for each in cells for site in self._layout.sites.get(each, ())))
        ground = self._model.dependence.ground(self.map.id, cells).facts
        influence = self._influences.of(self.map.id, sites, ground)
        if not acts and self._crosses(cell, way):
            influence = self._influences.of_leaving(self.map.id, influence)
        return Gesture(cell, way, acts, influence, not self._zone.isdisjoint(cells))

    def _flooded(self, start: OrderedPair) -> dict[OrderedPair, tuple[int, Compass]]:
        """For each cell that plain steps lead to, their number and the last of them."""
        found = {start: (0, Compass.SOUTH)}
        for cell in (waiting := [start] * self.map.contains(start)):
            steps = found[cell][0] + 1
            for way, mask in self._walks.items():
                there = self.map.beside(cell, way)
                if mask[cell.y][cell.x] and there not in found and there not in self._zone:
                    found[there] = steps, way
                    waiting.append(there)
        return found

    def _runs(self, start: OrderedPair) -> list[tuple[Gesture, int]]:
        """The pushes that plain steps lead to, each with their number."""
        flood = self._flood(start)
        return [(gesture, flood[gesture.cell][0]) for gesture in self._pushes if gesture.cell in flood]

    def cells_from(self, start: OrderedPair) -> Iterator[tuple[OrderedPair, int]]:
        """Those that plain steps lead to, each with their number."""
        return ((cell, steps) for cell, (steps, _) in self._flood(start).items())

    def path(self, start: OrderedPair, goal: OrderedPair) -> tuple[Compass, ...]:
        """A shortest one of plain steps, of which there must be one."""
        flood, ways = self._flood(start), []
        while goal != start:
            ways.append(flood[goal][1])
            goal = self.map.beside(goal, ways[-1].opposite)
        return tuple(reversed(ways))
