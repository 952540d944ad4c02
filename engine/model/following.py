"""Keeps the start, starting states and recordings on the cells that they mean, whatever becomes of a map."""

from collections.abc import Mapping
from typing import Any

from engine.model.actors import Start
from engine.model.frozen import FrozenMap, R, Record, rebuilt
from engine.model.maps import Map
from engine.model.reframings import Reframings, maps_placed_on, steps_between, steps_by_map, with_cells_moved


def known_reframings(record: Record) -> Mapping[str, Reframings] | None:
    """None for a record that names no cells of other files."""
    known: Any = vars(record).get("known_reframings")
    return known if isinstance(known, FrozenMap) else None


def as_of(record: R, known: Mapping[str, Reframings]) -> R:
    """With its cells where they lie after these reframings, even if that is off their map."""
    if (own := known_reframings(record)) is None:
        return record
    return with_cells_moved(record, steps_by_map(own, known)).swap(known_reframings=FrozenMap(known))


def up_to_date(record: R, maps: Mapping[str, Map]) -> R:
    """Notes that the record's cells are those of the maps as they now are."""
    if (known := known_reframings(record)) is None:
        return record
    now = {key: maps[key].reframings if key in maps else known.get(key) for key in maps_placed_on(record)}
    kept = FrozenMap({key: reframings for key, reframings in sorted(now.items()) if reframings})
    return record if kept == known else record.swap(known_reframings=kept)


def followed(record: R, maps: Mapping[str, Map]) -> R:
    """Moves the record's cells as their maps were resized or shifted since.

    A start that is cut off goes to the nearest cell, unless it knows of a reframing that its map lacks: that
    version of the map may yet come, by the rest of a pull or by settling a conflict.
    """
    if (known := known_reframings(record)) is None:
        return record
    placed_on = maps_placed_on(record) & maps.keys()
    steps = {key: steps_between(known.get(key, ()), maps[key].reframings) for key in placed_on}
    if not any(steps.values()):
        return record

    def kept_on_the_map(inner: Record) -> Record:
        if not (isinstance(inner, Start) and steps.get(inner.map)):
            return inner
        game_map, seen = maps[inner.map], known.get(inner.map, ())
        if game_map.reframings[: len(seen)] != seen:
            return inner
        return inner.swap(position=game_map.nearest_cell(inner.position))

    return up_to_date(rebuilt(with_cells_moved(record, steps), kept_on_the_map), maps)
