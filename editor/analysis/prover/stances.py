"""A script can leave the party facing something as no walk could. The action key is then tried too."""

from editor.analysis.prover.dependence import PlacedHolder
from editor.analysis.prover.layout import Layout, is_solid_when_used
from engine.model.geometry import Compass, OrderedPair
from engine.model.project import Project
from engine.model.scripts import CellEvent, Trigger
from engine.rules.events.lookahead import FROM_BESIDE, TOUCHES, within_reach


def faced_sites(project: Project, layout: Layout, cell: OrderedPair, way: Compass) -> list[PlacedHolder]:
    """All that the action key tries from there."""
    return [
        site for each in within_reach(project, layout.map, cell, way) for site in layout.sites.get(each, ())
    ]


def is_a_rare_stance(project: Project, layout: Layout, cell: OrderedPair, way: Compass) -> bool:
    """Whether the action key may set something off there that it could not after a press of a direction."""
    by_the_key = FROM_BESIDE if project.settings.event_rules.fire_by_depth else (Trigger.ACTION,)
    sites = faced_sites(project, layout, cell, way)
    answering = (site for site in sites if not site.holder.triggers.isdisjoint(by_the_key))
    if not any(site.cell != cell or _has_a_direction(site) for site in answering):
        return False
    ahead = layout.sites.get(layout.map.beside(cell, way), ())
    is_bumped = any(not site.holder.triggers.isdisjoint(TOUCHES) for site in ahead)
    if is_bumped or any(map(_has_a_direction, layout.sites.get(cell, ()))):
        return True  # the press itself may set something off, and then no action key follows it
    if ahead and all(map(is_solid_when_used, ahead)):
        return False
    behind = layout.map.beside(cell, way.opposite)
    is_plain = layout.map.contains(behind) and behind not in layout.sites and cell not in layout.sites
    can_step_back = is_plain and layout.regions.label(behind) == layout.regions.label(cell)
    return not (can_step_back and layout.regions.walks[way][behind.y, behind.x])


def _has_a_direction(site: PlacedHolder) -> bool:
    return isinstance(site.holder.thing, CellEvent) and site.holder.thing.direction is not None
