"""Lets an entity's active page decide the passability of the cell where it is placed."""

from engine.model.geometry import OrderedPair
from engine.rules.events.pages import placement_of
from engine.state.entities import entity_id
from engine.state.transaction import Transaction


def lay_bridges(transaction: Transaction) -> None:
    """Brings the altered cells up to date with the pages. Of several entities on a cell, the last decides."""
    wanted: dict[tuple[str, OrderedPair], int | None] = {
        (each.map, each.cell): None for each in transaction.alterations() if each.by_entity is not None
    }
    deciding = [each for each in transaction.population.rows.values() if each.options.passability is not None]
    for entity in sorted(deciding, key=lambda each: each.id):
        placement = placement_of(transaction.project, entity)
        is_at_home = placement and entity.id == entity_id(entity.map_id, placement.id)  # so no spawned copy
        if placement and is_at_home and transaction.project.maps[entity.map_id].contains(placement.position):
            wanted[entity.map_id, placement.position] = entity.options.passability
    for (map_id, cell), passability in wanted.items():
        transaction.alter(transaction.alteration(map_id, cell).swap(by_entity=passability))
