"""Finds where two outcomes of a merge differ, and later settles each such place."""

import json
from collections.abc import Callable, Container, Iterator, Mapping
from typing import Any

import numpy as np

from editor.document.blocks import read_whole
from editor.document.caches import by_identity
from editor.merging.record_rules import INDIVISIBLE
from editor.merging.values import ABSENT, by_key
from engine.model.conflicts import Conflict
from engine.model.following import as_of, known_reframings
from engine.model.frozen import FrozenMap, Record, same
from engine.model.grid import Grid
from engine.model.ids import Named
from engine.model.maps import Map
from engine.model.project import Project
from engine.storage.layout import Contested, parts_of, with_parts

_Cells = Container[tuple[int, int]]
_ON_THE_GRID = ("tiles", "overrides", "actors", "markers", "events", "objects", "image_layers")
# One list, such as a language's lines, may have thousands of conflicts.
_table_of = by_identity(lambda entries: by_key(entries) or {}, most=4)


def as_json(value: object) -> Any:
    """A record as it is stored. Any other value is that already."""
    return value.model_dump(mode="json", exclude_defaults=True) if isinstance(value, Record) else value


def conflicts_between(ours: Record, theirs: Record, at: tuple[str, ...] = ()) -> Iterator[Conflict]:
    """Each is at a place that later edits do not move, so a script's conflict is one of the whole script."""
    for name in type(ours).model_fields:
        own, other, here = getattr(ours, name), getattr(theirs, name), (*at, name)
        if same(own, other):
            continue
        own_table, other_table = by_key(own), by_key(other)
        if _are_divisible(own, other):
            yield from conflicts_between(own, other, here)
        elif isinstance(own, Grid):
            mine, cells = (read_whole(grid) for grid in (own, other))
            listed = tuple((x, y, int(cells[y, x])) for y, x in np.argwhere(mine != cells).tolist())
            yield Conflict(at=here).swap(cells=listed)
        elif own_table is not None and other_table is not None:
            yield from _conflicts_in_table(own_table, other_table, here)
        else:
            value = theirs.model_dump(mode="json", include={name})[name]
            yield Conflict.model_validate({"at": here, "other": value})


def _conflicts_in_table(
    ours: Mapping[str, Any], theirs: Mapping[str, Any], at: tuple[str, ...]
) -> Iterator[Conflict]:
    indices = {key: index for index, key in enumerate(theirs) if key not in ours}
    for key in dict.fromkeys((*ours, *theirs)):
        entry, rival = ours.get(key, ABSENT), theirs.get(key, ABSENT)
        if same(entry, rival):
            continue
        if _are_divisible(entry, rival):
            yield from conflicts_between(entry, rival, (*at, key))
        else:
            other = None if rival is ABSENT else as_json(rival)
            yield Conflict.model_validate({"at": (*at, key), "other": other, "index": indices.get(key)})


def _are_divisible(own: object, other: object) -> bool:
    return isinstance(own, Record) and type(own) is type(other) and not isinstance(own, INDIVISIBLE)


def with_conflicts(record: Record | None, conflicts: tuple[Conflict, ...]) -> Record | Contested | None:
    """What the record's file holds."""
    return Contested(record, conflicts) if record and conflicts else record


def revision_of(record: Record) -> int:
    """It rises whenever a map's positions or slots come to mean something else."""
    return len(record.reframings) + record.renumbered if isinstance(record, Map) else 0


def trail_to(record: Record, at: tuple[str, ...]) -> list[Any]:
    """The record and each value on the way. It ends with ABSENT where the way does."""
    trail: list[Any] = [record]
    for key in at:
        holder = trail[-1]
        if isinstance(holder, Record):
            trail.append(getattr(holder, key) if key in type(holder).model_fields else ABSENT)
        elif holder is not ABSENT:
            trail.append(_table_of(holder).get(key, ABSENT))
    return trail


def _changed_at(value: Any, at: tuple[str, ...], change: Callable[[Any], Any], index: int | None) -> Any:
    """`index` is where an entry goes that the list lacks."""
    if not at:
        return change(value)
    key, table = at[0], by_key(value)
    if isinstance(value, Record) and key in type(value).model_fields:
        return value.evolve(**{key: _changed_at(getattr(value, key), at[1:], change, index)})
    if table is None or (key not in table and len(at) > 1):
        raise ValueError("what it was about no longer exists")
    entries = {**table, key: _changed_at(table.get(key), at[1:], change, index)}
    order = list(entries)
    if key not in table and index is not None:
        order.insert(index, order.pop())
    kept = {each: entries[each] for each in order if entries[each] is not None}
    return FrozenMap(kept) if isinstance(value, FrozenMap) else tuple(kept.values())


def other_version(record: Record, conflict: Conflict) -> Record | None:
    """The record as it would be with that side of one conflict. None if it is deleted. Raises ValueError."""
    other = json.loads(conflict.other)

    def change(old: object) -> object:
        if not conflict.cells:
            return other
        if not isinstance(old, Grid):
            raise ValueError("it has cells, but is not about a layer")
        return old.with_cells({(x, y): cell for x, y, cell in conflict.cells})

    if not conflict.at:
        whole = None if other is None else type(record).model_validate(other)
        if isinstance(whole, Named) and isinstance(record, Named) and whole.id != record.id:
            raise ValueError("its other version has another id")
        return whole
    if conflict.revision != revision_of(record) and conflict.at[0] in _ON_THE_GRID:
        raise ValueError("the map has since been resized or shifted, or has lost a tileset; undo that first")
    as_it_was = as_of(record, conflict.known_reframings)
    changed: Record = _changed_at(as_it_was, conflict.at, change, conflict.index)
    return as_of(changed, {**conflict.known_reframings, **(known_reframings(record) or {})})


def settled(
    project: Project, path: str, conflict: Conflict, take_other: bool, only: _Cells | None = None
) -> Project:
    """With `only`, a conflict of cells is settled just on those. Raises ValueError."""
    part = parts_of(project)[path]
    assert isinstance(part, Contested)
    chosen = tuple(cell for cell in conflict.cells if only is None or (cell[0], cell[1]) in only)
    left = tuple(cell for cell in conflict.cells if only is not None and (cell[0], cell[1]) not in only)
    record: Record | None = part.record
    if take_other and (chosen or not conflict.cells):
        record = other_version(part.record, conflict.swap(cells=chosen))
    remaining = []
    for each in part.conflicts:
        if each is not conflict:
            remaining.append(each)
        elif left:
            remaining.append(each.swap(cells=left))
    return with_parts(project, {path: with_conflicts(record, tuple(remaining))})
