"""Starts scripts: those that the party sets off, and those that start by themselves."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.commands.graph import graph_of
from engine.model.geometry import Compass, OrderedPair
from engine.model.ground import has_events, specials_at
from engine.model.scripts import AUTOMATIC, CellEvent, Script, SpecialEvent, Trigger
from engine.rules.events.pages import (
    active_page,
    active_seat,
    entity_origin,
    event_origin,
    host_of,
    placement_of,
)
from engine.rules.modes import mode_of
from engine.rules.scenery import arrive
from engine.state.entities import MapEntity, Party
from engine.state.notes import Started
from engine.state.rides import is_flying
from engine.state.threads import Frame, Origin, Thread
from engine.state.transaction import Transaction

# Marks a script that was stopped, in `GameState.autoruns`. It waits for its page to change.
STALLED = 100


class ActivePage(NamedTuple):
    origin: Origin
    source: str
    number: int
    trigger: Trigger
    script: Script

    @property
    def run_key(self) -> str:
        """That of its threads."""
        return f"{self.origin.owner}:{self.number}"

    def thread(self, tick: int) -> Thread:
        frame = Frame(self.script, kind="call", source=self.source)
        return Thread((frame,), self.origin, self.trigger, self.number, heard_at=tick)


def start_script(transaction: Transaction, seat: int, ready: ActivePage) -> None:
    """It runs after those that the seat already has, once the party stands still."""
    thread = ready.thread(transaction.tick)
    transaction.seats.change(seat, threads=(*transaction.seats[seat].threads, thread))
    transaction.tell(seat, Started(thread))


def start_for_party(transaction: Transaction, party: Party, name: str, script: Script) -> None:
    """For what no event holds, such as a random battle."""
    origin = Origin(name, party.map_id, party.current_location, party.id)
    start_script(transaction, party.seat, ActivePage(origin, "", 0, Trigger.ACTION, script))


def page_of(transaction: Transaction, entity: MapEntity) -> ActivePage | None:
    """The one that it is on. None while it is away."""
    placement = placement_of(transaction.project, entity)
    page = placement and placement.page(entity.page)
    if not (placement and page) or entity.page is None:
        return None
    return ActivePage(entity_origin(entity, placement), placement.id, entity.page, page.trigger, page.script)


def specials_ready(
    transaction: Transaction,
    party: Party,
    cell: OrderedPair,
    trigger: Trigger,
    unless_on: OrderedPair | None = None,
    going: Compass | None = None,
) -> list[ActivePage]:
    """Those of a cell's events that the party would set off in this way.

    `unless_on` is the other end of a step, which sets off no event that covers both ends. `going` is the
    way that the party goes or looks; with none, any way will do.
    """
    project, found = transaction.project, list[ActivePage]()
    game_map = project.maps[party.map_id]
    if not has_events(project, game_map, cell) or is_flying(project, party):
        return found
    for event in specials_at(project, game_map, cell):
        if isinstance(event, CellEvent):
            is_within = unless_on and unless_on != cell and event.covers(unless_on)
            if is_within or (going and event.direction not in (None, going)):
                continue
        origin = event_origin(event, party.map_id, cell)
        number = active_page(transaction, party.seat, origin, event.pages)
        if number is not None and (page := event.pages[number]).trigger is trigger and page.script:
            found.append(ActivePage(origin, event.id, number, trigger, page.script))
    return found


def is_scenery(thread: Thread) -> bool:
    """Whether it cannot bear on any other script, as one that only tints the screen."""
    nodes = graph_of(thread.frames[0].block).nodes
    return not any(node.ends_the_game or node.calls or node.effects for node in nodes)


def automatic_pages(transaction: Transaction, party: Party) -> Iterator[ActivePage]:
    """Shared events first, then the map's cell events and entities; or the map's first, by their ids."""
    pages = _automatic_pages(transaction, party)
    if transaction.project.settings.event_rules.map_events_first:
        return iter(sorted(pages, key=lambda page: (page.source in transaction.project.events, page.source)))
    return pages


def _automatic_pages(transaction: Transaction, party: Party) -> Iterator[ActivePage]:
    project = transaction.project
    events: tuple[SpecialEvent | CellEvent, ...] = (*project.automatic, *project.maps[party.map_id].automatic)
    for event in events:
        if isinstance(event, CellEvent):
            origin = event_origin(event, party.map_id, event.position)
        else:
            origin = Origin(event.name, party.map_id, party.current_location, event.id)
        number = active_page(transaction, party.seat, origin, event.pages)
        if number is not None and (page := event.pages[number]).trigger in AUTOMATIC:
            yield ActivePage(origin, event.id, number, page.trigger, page.script)
    for entity in transaction.population.automatic():
        if entity.map_id == party.map_id and (ready := page_of(transaction, entity)):
            yield ready


def start_automatic(transaction: Transaction) -> None:
    """Also ends parallel scripts whose page is no longer active."""
    active: set[str] = set()
    for party in transaction.parties():
        pages = [ready for ready in automatic_pages(transaction, party) if ready.script]
        if transaction.seats[party.seat].entered != party.map_id:
            transaction.seats.change(party.seat, entered=party.map_id)
            arrive(transaction, party)
            for ready in pages:
                if ready.trigger is Trigger.MAP_ENTRY:
                    start_script(transaction, party.seat, ready)
        if not (pages or transaction.seats[party.seat].parallel):
            continue
        # The others run once for a map, however many parties are on it.
        own = [r for r in _run_by(transaction, party, pages) if r.run_key not in active]
        active |= {ready.run_key for ready in own}
        runs = transaction.autoruns.rows
        _keep_running(transaction, party.seat, [r for r in own if runs.get(r.run_key, 0) < STALLED])
    for key in transaction.autoruns.rows.keys() - active:
        transaction.autoruns.put(key, None)


def _run_by(transaction: Transaction, party: Party, pages: list[ActivePage]) -> list[ActivePage]:
    """Those of a map's pages that this party's seat runs for everyone there."""
    if not pages or len(transaction.seats) == 1:
        return pages
    host, active = host_of(transaction, party.map_id), active_seat(transaction, party.map_id)
    return [ready for ready in pages if party.seat == (active if ready.trigger is Trigger.AUTORUN else host)]


def _is_running(transaction: Transaction, page: ActivePage) -> bool:
    """For any seat that is in the game. Another may have had it when it began."""
    all_stay = mode_of(transaction.globals).takes_turns
    threads = (thread for seat in transaction.seats if all_stay or not seat.absent for thread in seat.threads)
    return any(thread.run_key == page.run_key for thread in threads)


def _keep_running(transaction: Transaction, number: int, pages: list[ActivePage]) -> None:
    seat = transaction.seats[number]
    autorun = next((r for r in pages if r.trigger is Trigger.AUTORUN), None)
    if autorun and not seat.busy and not _is_running(transaction, autorun):
        start_script(transaction, number, autorun)
    wanted = {r.run_key: r for r in pages if r.trigger is Trigger.PARALLEL}
    kept = [t for t in seat.parallel if t.asking or t.finishing or t.run_key in wanted]
    if kept and not transaction.project.settings.event_rules.parallel_scripts_finish:
        kept = [t for t in kept if t.asking or t.origin.map_id == transaction.party(number).map_id]
    running = {thread.origin.owner for thread in kept}
    started = [each.thread(transaction.tick) for each in wanted.values() if each.origin.owner not in running]
    if started or len(kept) < len(seat.parallel):
        transaction.seats.change(number, parallel=(*kept, *started))
