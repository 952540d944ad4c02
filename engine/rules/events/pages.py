"""Which page of an event is active, and entities that follow theirs."""

from collections.abc import Sequence

from engine.commands.base import holds
from engine.commands.context import ScriptContext, report_failure
from engine.model.actors import EntityPage, Placement
from engine.model.entity_options import USUAL_OPTIONS, EntityOptions
from engine.model.geometry import OrderedPair
from engine.model.project import Project
from engine.model.scripts import CellEvent, Condition, Page, SpecialEvent
from engine.model.troops import TroopPage
from engine.rules.modes import mode_of
from engine.state.entities import MapEntity, entity_id, step_ticks
from engine.state.threads import Origin
from engine.state.transaction import Transaction

AnyPage = Page | EntityPage | SpecialEvent | TroopPage
THINKS, RESPONDS, FIRES_EVENTS = "thinks", "responds", "fires_events"
_OUTLAST_A_PAGE = ("opacity", "blend", "invisible")


def placement_of(project: Project, entity: MapEntity) -> Placement | None:
    """None for a party, and for an entity whose placement has been deleted."""
    home = project.maps.get(entity.home or "")
    return home.placements.get(entity.placement or "") if home else None


def entity_origin(entity: MapEntity, placement: Placement) -> Origin:
    return Origin(placement.name, entity.map_id, entity.current_location, entity.id, entity.id)


def event_origin(event: CellEvent | SpecialEvent, map_id: str, cell: OrderedPair) -> Origin:
    """A shared event that a tile names has own switches for each cell."""
    key = event.id if isinstance(event, CellEvent) else f"{cell.x},{cell.y}/{event.id}"
    return Origin(event.name, map_id, cell, entity_id(map_id, key))


def is_met(transaction: Transaction, seat: int, origin: Origin, condition: Condition | None) -> bool:
    """A condition that fails does not hold."""
    try:
        return condition is None or holds(condition, ScriptContext(transaction, seat, origin))
    except Exception as error:
        report_failure(transaction, f"{origin.place(transaction.project)}, Active when", error)
        return False


def active_page(transaction: Transaction, seat: int, origin: Origin, pages: Sequence[AnyPage]) -> int | None:
    """The number of the last one whose condition holds."""
    last_first = range(len(pages) - 1, -1, -1)
    return next((n for n in last_first if is_met(transaction, seat, origin, pages[n].condition)), None)


def host_of(transaction: Transaction, map_id: str) -> int | None:
    """The first seat in play on a map. It runs the map's parallel scripts."""
    mode = mode_of(transaction.globals)
    for party in transaction.parties():
        if party.map_id == map_id and mode.is_in_play(transaction, party.seat):
            return party.seat
    return None


def active_seat(transaction: Transaction, map_id: str) -> int | None:
    """Whom a map's pages ask about and its autoruns hold: the seat whose turn it is, or else the first."""
    seat = mode_of(transaction.globals).seat_in_turn(transaction)
    if seat is not None and transaction.party(seat).map_id == map_id:
        return seat
    return host_of(transaction, map_id)


def turn_pages(transaction: Transaction) -> None:
    """Puts each placed entity on the page that is active now."""
    hosts = {map_id: active_seat(transaction, map_id) or 0 for map_id in transaction.globals.running_maps}
    takes_routes = transaction.project.settings.event_rules.away_entities_take_routes
    for entity in transaction.entities():
        placement = placement_of(transaction.project, entity)
        if placement is None:
            continue
        has_one_page = len(placement.pages) == 1 and not placement.pages[0].condition
        if has_one_page and entity.page == 0 and not entity.removed:
            continue
        origin = entity_origin(entity, placement)
        pages = () if entity.removed else placement.pages
        number = active_page(transaction, hosts.get(entity.map_id, 0), origin, pages)
        is_new_and_away = takes_routes and number is None and not entity.behaviours
        if number != entity.page or is_new_and_away:
            put_on_page(transaction, entity, placement, number)


def put_on_page(transaction: Transaction, entity: MapEntity, placement: Placement, index: int | None) -> None:
    """It stays where it is. With no page it is away: unseen, and in nobody's way."""
    if index is None:
        _send_away(transaction, entity, placement)
        return
    if entity.forced_route and transaction.project.settings.event_rules.pages_end_routes:
        transaction.change(entity, forced_route=None)
    page = placement.pages[index]
    old = placement.page(entity.page)
    turns = old.facing is not page.facing if old else entity.id not in transaction.parked.rows
    transaction.change(
        entity,
        page=index,
        page_stamp=page.stamp,
        trigger=page.trigger,
        behaviours=(THINKS, RESPONDS, *page.behaviours),
        sprite=page.sprite,
        options=_options_on(page, old, entity),
        facing=page.facing if turns else entity.facing,
        resume_facing=None if turns else entity.resume_facing,
        control=page.control,
        memory=entity.memory if page.control == entity.control else (),
        ready_at=entity.arrives_at,
        travel_power=page.travel_power,
        solid=page.solid,
        step_ticks=step_ticks(page.speed),
    )


def _send_away(transaction: Transaction, entity: MapEntity, placement: Placement) -> None:
    transaction.change(entity, page=None, trigger=None, sprite=None, solid=False, partners=())
    if transaction.project.settings.event_rules.away_entities_take_routes:
        page = placement.page(entity.page)
        own = page.options if page else USUAL_OPTIONS
        kept = {
            name: getattr(entity.options, name)
            for name in _OUTLAST_A_PAGE
            if getattr(entity.options, name) != getattr(own, name)
        }
        transaction.change(entity, behaviours=(THINKS,), options=USUAL_OPTIONS.swap(through=True, **kept))
    else:
        transaction.change(entity, behaviours=(), forced_route=None, options=USUAL_OPTIONS)


def _options_on(page: EntityPage, old: EntityPage | None, entity: MapEntity) -> EntityOptions:
    """One that a route has faded stays so from page to page, unless the pages differ in that."""
    before = old.options if old else USUAL_OPTIONS
    if entity.options is before or (old is None and THINKS not in entity.behaviours):
        return page.options
    kept = (name for name in _OUTLAST_A_PAGE if getattr(before, name) == getattr(page.options, name))
    return page.options.swap(**{name: getattr(entity.options, name) for name in kept})
