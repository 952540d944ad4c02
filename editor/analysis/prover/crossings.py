"""The steps across a map's borders that can lead anywhere new."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from editor.analysis.prover.layout import Layout
from editor.analysis.prover.situations import Whereabouts
from editor.analysis.walking import has_plain_rules
from engine.model.geometry import Compass, OrderedPair
from engine.model.ground import ground_allows
from engine.model.project import Project
from engine.rules.entities.crossing import walkable_world, why_not_leave


class Crossing(NamedTuple):
    cell: OrderedPair
    way: Compass
    arrival: Whereabouts


def crossings_from(
    project: Project, where: Whereabouts, layout_of: Callable[[Whereabouts], Layout]
) -> Iterator[Crossing]:
    """From the region that `where` stands for. Of plain steps on foot into one region, the first will do."""
    here = layout_of(where)
    joined = walkable_world(project, here.map)
    if joined is None:
        return
    label, is_plain = here.regions.label(where.cell), has_plain_rules(project) and not where.ride
    for border in joined.borders[where.map_id]:
        way, neighbour, entered = border.way, border.neighbour, set[int]()
        for cell in border.cells(here.map):
            if here.regions.label(cell) != label or joined.across(where.map_id, cell, way) != neighbour:
                continue
            source = neighbour.own_cell(cell)
            arrival = where._replace(map_id=neighbour.map_id, cell=source.towards(way), changed_entities=())
            there = layout_of(arrival)
            ahead = arrival.cell.towards(way)
            is_near_a_site = any(each in there.sites for each in (arrival.cell, ahead, ahead.towards(way)))
            if is_plain and not is_near_a_site and cell not in here.sites:
                refusal = ground_allows(project, there.map, source, way, where.on_foot)
                region = there.regions.label(arrival.cell)
                if refusal or why_not_leave(project, here.map, cell, way) or region in entered:
                    continue
                entered.add(region)
            yield Crossing(cell, way, arrival)
