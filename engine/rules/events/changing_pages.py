"""Turns the pages that ask about positions, time or keys, which change with nothing written."""

from engine.model.actors import Placement
from engine.rules.events.addresses import Holder
from engine.rules.events.pages import active_page, active_seat, entity_origin, placement_of, put_on_page
from engine.state.transaction import Transaction

_KEPT = 64
# By the identity of a map's placements, which each entry keeps alive, and which painting leaves alone.
_known: dict[int, tuple[tuple[Placement, ...], frozenset[str]]] = {}


def turns_by_itself(holder: Holder) -> bool:
    """Whether another of its pages may become active though no script has run."""
    return any(page.condition and page.condition.changes_by_itself() for page in holder.pages)


def _changing_among(placements: tuple[Placement, ...]) -> frozenset[str]:
    if (known := _known.get(id(placements))) is None:
        if len(_known) >= _KEPT:
            _known.clear()
        known = _known[id(placements)] = placements, frozenset(p.id for p in placements if turns_by_itself(p))
    return known[1]


def turn_changing_pages(transaction: Transaction) -> None:
    """Call it at each tick. It costs a map that has no such page one look-up."""
    project = transaction.project
    for map_id in transaction.globals.running_maps:
        if changing := _changing_among(project.maps[map_id].actors):
            _turn(transaction, map_id, changing)


def _turn(transaction: Transaction, map_id: str, changing: frozenset[str]) -> None:
    seat = active_seat(transaction, map_id) or 0
    rows = transaction.population.rows
    for entity in transaction.population.listed([key for key in rows if rows[key].placement in changing]):
        placement = placement_of(transaction.project, entity)
        if placement and entity.map_id == map_id and not entity.removed:
            number = active_page(transaction, seat, entity_origin(entity, placement), placement.pages)
            if number != entity.page:
                put_on_page(transaction, entity, placement, number)
