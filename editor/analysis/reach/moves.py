"""Every move that the party can make from the cells of a patch: by a step, or by a script."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from editor.analysis import walking
from editor.analysis.reach.effects import ON_FOOT, TravelChange
from editor.analysis.reach.patches import INNER, MapPatch, shifted
from editor.analysis.reach.plan import START, MapPlan, Travellers
from editor.analysis.reach.sites import ScriptSite
from editor.document.blocks import Cells, Mask, grid_of
from engine.model.cells import EDGES_SHIFT, pack_override
from engine.model.geometry import ORIGIN, STRAIGHT, Compass, Edges, OrderedPair
from engine.model.limits import SOLID
from engine.model.scripts import AUTOMATIC, Trigger
from engine.model.worlds import is_joined
from engine.rules.events.lookahead import FROM_BESIDE

_PASSABILITY = np.uint32(0xFF)
_NO_LEAVING = np.uint32(sum(int(Edges.no_leave(way)) for way in STRAIGHT) << EDGES_SHIFT)


class CellMoves(NamedTuple):
    who: int
    becomes: int
    sources: Mask
    by: OrderedPair = ORIGIN


class ScriptExit(NamedTuple):
    """A script that takes the party to a marker, or ends the game."""

    who: int
    becomes: int
    sources: Mask
    effect: TravelChange


def back(by: OrderedPair) -> OrderedPair:
    return OrderedPair(-by.x, -by.y)


def _next_to(cells: Mask, way: Compass) -> Mask:
    return shifted(cells, way.offset)


def _approaches(patch: MapPatch, cells: Mask, trigger: Trigger, is_entity: bool) -> dict[OrderedPair, Mask]:
    """The cells from which something on `cells` is set off, by how far away it is from them."""
    found = {} if trigger is Trigger.BUMP and not is_entity else {ORIGIN: cells}
    if trigger in FROM_BESIDE:
        takes_the_key = trigger is Trigger.ACTION or patch.project.settings.event_rules.fire_by_depth
        for way in STRAIGHT:
            by = way.offset
            found[by] = shifted(cells, by)
            if takes_the_key and (across := shifted(found[by] & patch.counters, by)).any():
                found[OrderedPair(2 * by.x, 2 * by.y)] = across
    return found


def plan_within(patch: MapPatch, plan: MapPlan) -> MapPlan:
    """Without what has no bearing on the patch."""

    def bears(site: ScriptSite) -> bool:
        if isinstance(site.where, tuple) and site.trigger not in AUTOMATIC:
            return any(map(patch.places_of, site.where))
        return True

    arrivals = tuple(arrival for arrival in plan.arrivals if patch.places_of(arrival[1]))
    openings = tuple(opening for opening in plan.openings if patch.places_of(opening[0]))
    return MapPlan(tuple(filter(bears, plan.sites)), arrivals, openings)


class PatchMoves:
    def __init__(self, patch: MapPatch, cast: Travellers, plan: MapPlan) -> None:
        self._patch, self._cast, self._plan = patch, cast, plan
        self.arrivals = patch.marked(*(cell for _, cell in plan.arrivals))
        # Where the party may come in across a border.
        self.entrances = patch.outermost_cells() if is_joined(patch.map) else None
        sites = [(site, self._cells_of(site)) for site in plan.sites]
        self.ground = self._opened(sites)
        self._steps = [self._steps_of(who) for who in cast.travellers]
        self.local: list[CellMoves] = []
        self.exits: list[ScriptExit] = []
        free = np.ones(patch.shape, bool)
        self._open = dict.fromkeys(Compass, free.copy())  # by direction, the cells that a step may leave
        for site, cells in sites:
            if site.certain and site.direction:
                self._open[site.direction] = self._open[site.direction] & ~cells
            elif site.certain:
                free &= ~cells | self.arrivals  # an arrival sets nothing off
            if cells.any() or site.trigger in AUTOMATIC:
                for effect in sorted(site.effects, key=repr):
                    self._add_script(site, cells, effect)
        for number, who in enumerate(cast.travellers):
            self._add_steps(number, who, free)
        self._free = free

    def half_steps(self) -> tuple[list[dict[Compass, Mask]], list[dict[Compass, Mask]]]:
        """By traveller and direction: the cells that a step may leave, and those that it may enter."""
        leaves, enters, anywhere = [], [], np.ones(self._patch.shape, bool)
        for who in self._cast.travellers:
            if who.vehicle and who.vehicle.flies:
                off = on = dict.fromkeys(STRAIGHT, anywhere)
            else:
                tagged = self._patch.tagged_for(who.vehicle)
                off = walking.steps_over(self.ground, tagged, who, lambda *_: anywhere).onward
                on = walking.steps_over(
                    self.ground & ~_NO_LEAVING, tagged, who, lambda cells, _: cells
                ).onward
            leaves.append({way: cells & self._free & self._open[way] for way, cells in off.items()})
            enters.append(on)
        return leaves, enters

    def _cells_of(self, site: ScriptSite) -> Mask:
        if isinstance(site.where, str):
            return self._patch.naming(site.where)
        return self._patch.marked(*site.where or ())

    def _opened(self, sites: list[tuple[ScriptSite, Mask]]) -> Cells:
        openings = [(self._patch.marked(cell), passability) for cell, passability in self._plan.openings]
        for site, cells in sites:
            openings += [(cells, each.passability) for each in site.outcomes.openings if not each.marker]
        ground = self._patch.ground()
        for cells, passability in openings:
            lowered = cells & (passability < np.where(ground, ground & _PASSABILITY, SOLID))
            ground[lowered] = ground[lowered] & ~_PASSABILITY | pack_override(passability, Edges.NONE)
        return ground

    def _steps_of(self, who: walking.Traveller) -> walking.Steps:
        patch = self._patch
        if walking.has_plain_rules(patch.project):
            if who.vehicle and who.vehicle.flies:
                return walking.steps_in_flight(patch.on_the_map(), _next_to)
            tagged = patch.tagged_for(who.vehicle)
            return walking.steps_over(self.ground, tagged, who, _next_to)
        # A game's own rules may look at any cell, so its maps are never cut into several patches.
        opened = patch.map.swap(overrides=grid_of(self.ground[INNER]))
        steps = walking.steps_by_the_pipeline(patch.project.put(opened), opened, who)
        return walking.Steps(*({way: patch.cut_from(cells) for way, cells in kind.items()} for kind in steps))

    def _add_steps(self, number: int, who: walking.Traveller, free: Mask) -> None:
        steps = self._steps[number]
        for way, cells in steps.onward.items():
            self.local.append(CellMoves(number, number, cells & free & self._open[way], way.offset))
        if who.vehicle:
            walker = self._cast.on_foot(number)
            for way, cells in steps.ashore.items():
                self.local.append(CellMoves(number, walker, cells & free, way.offset))
            if who.vehicle.leave_by == "action_key":
                self.local += self._landings(number, walker, free)

    def _landings(self, number: int, walker: int, sources: Mask) -> Iterator[CellMoves]:
        ground = walking.standing(self.ground, self._cast.travellers[walker].on_foot)
        if (vehicle := self._cast.travellers[number].vehicle) and vehicle.flies:
            yield CellMoves(number, walker, sources & ground & self._patch.landing_places())
            return
        for by, cells in walking.landings(ground, self._steps[walker]).items():
            yield CellMoves(number, walker, sources & cells, by)

    def _add_script(self, site: ScriptSite, cells: Mask, effect: TravelChange) -> None:
        cast, leaves = self._cast, effect.marker or effect.ends
        boards_it = bool(effect.onto_entity and site.is_entity and site.trigger not in AUTOMATIC)
        if site.trigger not in AUTOMATIC:
            near = _approaches(self._patch, cells, site.trigger, site.is_entity)
        elif not leaves:
            near = {ORIGIN: walking.standing(self.ground, SOLID - 1) | self.arrivals}
        else:
            # It counts once, where the party comes in. From everywhere it would hide every pocket.
            entries = (cell for key, cell in self._plan.arrivals if site.where or key == START)
            near = {ORIGIN: self._patch.marked(*entries)}
            if site.where and self.entrances is not None:
                near[ORIGIN] |= self.entrances
        sources = np.logical_or.reduce(list(near.values()))
        for number, who in enumerate(cast.travellers):
            becomes = cast.after(number, effect)
            if leaves:
                self.exits.append(ScriptExit(number, becomes, sources, effect))
            elif effect.ride == ON_FOOT and who.vehicle:
                self.local += self._landings(number, becomes, sources)
            elif becomes != number and boards_it:
                self.local += [CellMoves(number, becomes, beside, by) for by, beside in near.items()]
            elif becomes != number:
                self.local.append(CellMoves(number, becomes, sources))
