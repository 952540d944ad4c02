"""The places whose scripts move the party, change how it travels or open a cell."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from editor.analysis.reach.effects import NOTHING, TravelChange, TravelOutcomes, outcomes_of
from engine.model.actors import Placement
from engine.model.fields import Kind
from engine.model.geometry import Compass, OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.references import targets
from engine.model.scripts import AUTOMATIC, CellEvent, Trigger
from engine.rules.events.addresses import Holder
from engine.rules.events.pages import AnyPage


class ScriptSite(NamedTuple):
    where: tuple[OrderedPair, ...] | str | None  # cells, the tiles that name a shared event, or anywhere
    trigger: Trigger
    outcomes: TravelOutcomes
    is_entity: bool = False
    certain: bool = False  # whoever steps here is taken away, so nobody walks through
    direction: Compass | None = None  # only whoever goes this way sets it off

    @property
    def effects(self) -> Iterator[TravelChange]:
        return (effect for effect in self.outcomes.effects if effect != NOTHING)


def _sites(
    project: Project,
    holder: Holder,
    where: Map | str | None,
) -> Iterator[ScriptSite]:
    pages: Sequence[AnyPage] = holder.pages
    all_outcomes = [outcomes_of(project, page) for page in pages]
    is_entity = isinstance(holder, Placement)
    certain = (
        not is_entity
        and any(page.condition is None for page in pages)
        and all(page.trigger is Trigger.ENTER for page in pages)
        and all(effect.marker or effect.ends for outcomes in all_outcomes for effect in outcomes.effects)
    )
    for page, outcomes in zip(pages, all_outcomes, strict=True):
        if not (outcomes.matters or certain):
            continue
        if isinstance(where, Map):
            assert isinstance(holder, Placement | CellEvent)
            cells = tuple(where.firing_cells(holder, [page.trigger]))
            direction = holder.direction if isinstance(holder, CellEvent) else None
            yield ScriptSite(cells, page.trigger, outcomes, is_entity, certain, direction)
        else:
            yield ScriptSite(where, page.trigger, outcomes, is_entity, certain)


def sites_on(project: Project, game_map: Map, arrived_in: Container[str]) -> tuple[ScriptSite, ...]:
    """`arrived_in` has the ids of the areas that the party may arrive in, and then crosses unnoticed."""
    return tuple(
        site._replace(certain=False) if holder.id in arrived_in else site
        for holder in game_map.paged
        for site in _sites(project, holder, game_map)
    )


def shared_sites(project: Project) -> tuple[ScriptSite, ...]:
    """Those of every map: troops, and shared events that tiles name, start by themselves or are used."""
    usable = (*project.items.values(), *project.abilities.values())
    used = {key for record in usable for key in targets(record, Kind.EVENT)}
    used.update(project.settings.party_menu.events)
    sites: list[ScriptSite] = []
    for key, event in sorted(project.events.items()):
        if key in project.events_on_tiles and event.trigger not in AUTOMATIC:
            sites += _sites(project, event, key)
        if key in used or event.trigger in AUTOMATIC:
            anywhere = _sites(project, event, None)
            sites += (site._replace(trigger=Trigger.PARALLEL, certain=False) for site in anywhere)
    for _, troop in sorted(project.troops.items()):
        anywhere = _sites(project, troop, None)
        sites += (site._replace(trigger=Trigger.PARALLEL, certain=False) for site in anywhere)
    return tuple(sites)
