"""Keeps the start, starting states and recordings on the cells that they mean, whatever becomes of a map."""

from collections.abc import Mapping
from typing import Any, TypeVar

from engine.model.actors import Start
from engine.model.frozen import FrozenMap, Record, rebuilt
from engine.model.maps import Map
from engine.model.reframings import Reframings, maps_placed_on, steps_between, with_cells_moved

R = TypeVar("R", bound=Record)


def known_reframings(record: Record) -> Mapping[str, Reframings] | None:
    """None for a record that names no cells of other files."""
    known: Any = vars(record).get("known_reframings")
    return known if isinstance(known, FrozenMap) else None


def up_to_date(record: R, maps: Mapping[str, Map]) -> R:
    """Notes that the record's cells are those of the maps as they now are."""
    if (known := known_reframings(record)) is None:
        return record
    now = {key: maps[key].reframings if key in maps else known.get(key) for key in maps_placed_on(record)}
    kept = FrozenMap({key: reframings for key, reframings in sorted(now.items()) if reframings})
    return record if kept == known else record.swap(known_reframings=kept)


def followed(record: R, maps: Mapping[str, Map]) -> R:
    """Moves the record's cells as their maps were resized or shifted since. A start stays on its map."""
    if (known := known_reframings(record)) is None:
        return record
    steps = {
        key: steps_between(known.get(key, ()), maps[key].reframings)
        for key in maps_placed_on(record) & maps.keys()
    }
    if not any(steps.values()):
        return record

    def kept_on_the_map(inner: Record) -> Record:
        if isinstance(inner, Start) and steps.get(inner.map):
            return inner.swap(position=maps[inner.map].nearest_cell(inner.position))
        return inner

    return up_to_date(rebuilt(with_cells_moved(record, steps), kept_on_the_map), maps)
