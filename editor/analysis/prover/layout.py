"""Collapses walking: a map's cells fall into regions, within which the party can go anywhere and back.

A cell where anything can happen is a region of its own, so the regions stay the same whatever does.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from editor.analysis.prover.dependence import PlacedHolder
from editor.analysis.prover.regions import KeyPress, Regions, Shore, all_but
from editor.analysis.prover.relevance import blocks
from editor.analysis.walking import Traveller, by_layer, ground_of, landing_bits, landing_cells, standing
from editor.document.blocks import read_whole
from engine.model.actors import Placement
from engine.model.cells import REGION_BITS
from engine.model.geometry import Compass, OrderedPair
from engine.model.ground import is_counter, is_ladder
from engine.model.project import Project
from engine.model.scripts import CellEvent, Trigger
from engine.model.worlds import joined_to
from engine.rules.events.lookahead import FROM_BESIDE


class Layout:
    def __init__(
        self,
        project: Project,
        who: Traveller,
        regions: Regions,
        sites: Mapping[OrderedPair, list[PlacedHolder]],
        alterable: set[OrderedPair],
        on_foot: "Layout | None" = None,
    ) -> None:
        """`sites` has the alterable cells too. One who rides needs the layout `on_foot`."""
        self._project, self._who, self._alterable, self._on_foot = project, who, alterable, on_foot
        self.regions, self.map, self.sites = regions, regions.map, sites
        self._steps, self._walks, self._label = regions.steps, regions.walks, regions.label
        self._towards_sites: dict[int, list[KeyPress]] = defaultdict(list)
        for gesture in dict.fromkeys(self._gestures_at_sites()):
            self._towards_sites[self._label(gesture.cell)].append(gesture)

    def landmark(self, cell: OrderedPair) -> OrderedPair:
        """The one cell that stands for all where the party can do just the same."""
        return self.regions.first_of(self._alcove_of(cell) if cell in self.sites else self._label(cell))

    def _is_threshold(self, cell: OrderedPair) -> bool:
        """Nothing happens there but on stepping onto it, and that alike from every side."""
        holders = (site.holder for site in self.sites[cell])
        on_entry = (not isinstance(h.thing, Placement) and h.triggers == {Trigger.ENTER} for h in holders)
        is_in_an_area = any(len(site.holder.places) > 1 for site in self.sites[cell])
        joined = joined_to(self._project, self.map)
        leads_on = joined is not None and any(joined.across(self.map.id, cell, way) for way in self._walks)
        is_special = is_in_an_area or leads_on or any(map(_direction_of, self.sites[cell]))
        return cell not in self._alterable and all(on_entry) and not is_special

    def _alcove_of(self, cell: OrderedPair) -> int:
        """To stand in a doorway that leads nowhere is to stand in front of it."""
        around = {way: self.map.beside(cell, way) for way in self._walks}
        regions = {self._label(there) for way, there in around.items() if self._walks[way][cell.y, cell.x]}
        ashore = any(mask[cell.y, cell.x] for mask in self._steps.ashore.values())
        acts = any(each.kind == "act" for each in self._towards_sites[self._label(cell)])
        if len(regions) != 1 or ashore or acts or not self._is_threshold(cell):
            return self._label(cell)
        (region,) = regions
        others = (there for there in around.values() if there in self.sites)
        alike = all(self._is_threshold(there) and self._is_entered_from(region, there) for there in others)
        return region if alike else self._label(cell)

    def _is_entered_from(self, region: int, cell: OrderedPair) -> bool:
        before = ((way, self.map.beside(cell, way.opposite)) for way in self._walks)
        return any(self._allows(near, way) and self._label(near) == region for way, near in before)

    def _allows(self, cell: OrderedPair, way: Compass) -> bool:
        return self.map.contains(cell) and any(steps[way][cell.y, cell.x] for steps in self._steps)

    def _gestures_at_sites(self) -> Iterator[KeyPress]:
        by_the_key = FROM_BESIDE if self._project.settings.event_rules.fire_by_depth else (Trigger.ACTION,)
        for cell, sites in self.sites.items():
            acts = any(not site.holder.triggers.isdisjoint(by_the_key) for site in sites)
            if acts:
                yield from self._from_a_ladder(self.map.beside(cell, Compass.SOUTH))
            for way in self._walks:
                if self.map.contains(near := self.map.beside(cell, way.opposite)):
                    yield KeyPress("push", near, way)
                    if acts:
                        yield from (KeyPress("act", stand, way) for stand in self._stands(cell, near, way))
                if cell in self._alterable or self._allows(cell, way) or way in map(_direction_of, sites):
                    yield KeyPress("push", cell, way)
                if acts and (cell in self._alterable or not self._allows(cell, way)):
                    yield KeyPress("act", cell, way)

    def may_be_a_ladder(self, cell: OrderedPair) -> bool:
        """As it was drawn, or once a script has laid a tile there."""
        if cell in self._alterable:
            tilesets = (each for each in self._project.tilesets.values() if each.has_ladders_or_bushes)
            return any(tile.ladder for tileset in tilesets for tile in tileset.tiles)
        return is_ladder(self._project, self.map, cell)

    def _from_a_ladder(self, cell: OrderedPair) -> Iterator[KeyPress]:
        """A step onto a ladder, from any side, leaves the party facing what is above it."""
        if self.may_be_a_ladder(cell):
            sides = ((self.map.beside(cell, way.opposite), way) for way in self._walks)
            yield from (KeyPress("act", side, way) for side, way in sides if self.map.contains(side))

    def _stands(self, cell: OrderedPair, near: OrderedPair, way: Compass) -> Iterator[OrderedPair]:
        """To face a cell that it would walk onto, the party has to come from further back."""
        yield near
        far = self.map.beside(near, way.opposite)
        solid = all(map(is_solid_when_used, self.sites[cell]))
        passable = not solid and (cell in self._alterable or self._allows(near, way))
        counter = near in self._alterable or is_counter(self._project, self.map, near)
        if self.map.contains(far) and (counter or (passable and self._allows(far, way))):
            yield far

    def gestures(self, landmark: OrderedPair) -> list[KeyPress]:
        """All that can lead anywhere new from its region."""
        label = self._label(landmark)
        exits = () if landmark in self.sites else self.regions.exits.get(label, ())
        return list(dict.fromkeys((*self._towards_sites[label], *exits, *self._landings.get(label, ()))))

    @cached_property
    def _shore(self) -> Shore:
        assert self._on_foot
        on_foot = self._on_foot
        ground = standing(ground_of(self._project, self.map), self._who.on_foot)
        land = np.where(ground, on_foot.regions.labels, -1)
        for cell, sites in on_foot.sites.items():
            things = (site.holder.thing for site in sites)
            if any(isinstance(thing, Placement) and blocks(thing) for thing in things):
                land[cell.y, cell.x] = -1
            elif land[cell.y, cell.x] >= 0 or cell in self._alterable:
                land[cell.y, cell.x] = on_foot._alcove_of(cell)
        return Shore(on_foot.regions, land, all_but(self.map, on_foot.sites))

    @cached_property
    def _landings(self) -> Mapping[int, Iterable[KeyPress]]:
        if not self._who.vehicle:
            return {}
        vehicle, from_the_air = self._who.vehicle, None
        if vehicle.flies:
            from_the_air = landing_cells(by_layer(self._project, self.map, landing_bits))
            for cell in self._alterable:
                from_the_air[cell.y, cell.x] = True
        by_key = self._shore.landings(self.regions, from_the_air) if vehicle.leave_by == "action_key" else ()
        return self.regions.one_of_each(chain(self._shore.steps_ashore(self.regions), by_key))

    def moorings(self, landmark: OrderedPair) -> list[OrderedPair]:
        """One of its cells for each choice of land from which a vehicle left there can be boarded."""
        return self._one_cell_each(landmark, self._shore.access)

    def cells_of(self, landmark: OrderedPair) -> list[OrderedPair]:
        """All that it stands for."""
        cells = map(self.regions.cell, np.flatnonzero(self.regions.labels == self._label(landmark)).tolist())
        return list(
            dict.fromkeys((*cells, *(cell for cell in self.sites if self.landmark(cell) == landmark)))
        )

    def hunting_grounds(self, landmark: OrderedPair) -> list[OrderedPair]:
        """One of its cells for each painted encounter region."""
        return self._one_cell_each(landmark, read_whole(self.map.overrides) & REGION_BITS)

    def has_room_to_pace(self, cell: OrderedPair) -> bool:
        """Whether the party can walk to and fro, there or a step away, and set nothing off."""

        def around(here: OrderedPair) -> list[OrderedPair]:
            return [self.map.beside(here, way) for way, walks in self._walks.items() if walks[here.y, here.x]]

        nearby = filter(self.map.contains, (cell, *around(cell)))
        steps = ((here, there) for here in nearby for there in around(here) if self.map.contains(there))
        return any(self._label(here) == self._label(there) for here, there in steps)

    def _one_cell_each(self, landmark: OrderedPair, kinds: NDArray[Any]) -> list[OrderedPair]:
        cells = np.flatnonzero(self.regions.labels == self._label(landmark))
        firsts = np.unique(kinds.ravel()[cells], return_index=True)[1]
        return [self.regions.cell(cells[first]) for first in np.sort(firsts)]


def _direction_of(site: PlacedHolder) -> Compass | None:
    return site.holder.thing.direction if isinstance(site.holder.thing, CellEvent) else None


def is_solid_when_used(site: PlacedHolder) -> bool:
    """Whether it is an entity that the party cannot walk onto while it answers to the action key."""
    thing = site.holder.thing
    if (
        not isinstance(thing, Placement)
        or site.holder.triggers != {Trigger.ACTION}
        or site.holder.may_go_through
    ):
        return False
    return all(page.is_obstacle and not page.control.roams for page in thing.pages if page.script)
