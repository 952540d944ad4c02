"""Finds where two outcomes of a merge differ, and later settles each such place."""

import json
from collections.abc import Callable, Container, Iterator, Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from editor.document.blocks import read_whole
from editor.document.merging.meanings import INDIVISIBLE
from editor.document.merging.values import ABSENT, by_key
from engine.model.conflicts import Conflict
from engine.model.following import as_of, known_reframings
from engine.model.frozen import FrozenMap, Record, same
from engine.model.grid import Grid
from engine.model.ids import Named
from engine.model.maps import Map
from engine.model.project import Project
from engine.storage.layout import Contested, parts_of, with_parts

_ON_THE_GRID = ("tiles", "overrides", "actors", "markers", "events", "objects")


def as_json(record: Record | None) -> Any:
    return record and record.model_dump(mode="json", exclude_defaults=True)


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
            value = None if rival is ABSENT else as_json(rival) if isinstance(rival, Record) else rival
            yield Conflict.model_validate({"at": (*at, key), "other": value, "index": indices.get(key)})


def _are_divisible(own: object, other: object) -> bool:
    return isinstance(own, Record) and type(own) is type(other) and not isinstance(own, INDIVISIBLE)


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
            trail.append(_table_of(_Identity(holder)).get(key, ABSENT))
    return trail


class _Identity:
    """A key for a cache that costs the same for a value of any size."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Identity) and self.value is other.value


@lru_cache(maxsize=2)
def _table_of(entries: _Identity) -> Mapping[str, Any]:
    """One list, such as a language's lines, may have thousands of conflicts."""
    return by_key(entries.value) or {}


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

    def painted(grid: object) -> Grid:
        if not isinstance(grid, Grid):
            raise ValueError("it has cells, but is not about a layer")
        return grid.with_cells({(x, y): cell for x, y, cell in conflict.cells})

    if not conflict.at:
        whole_other = None if other is None else type(record).model_validate(other)
        if (
            whole_other
            and getattr(whole_other, "id", None) != getattr(record, "id", None)
            and isinstance(record, Named)
        ):
            raise ValueError("its other version has another id")
        return whole_other
    if conflict.revision != revision_of(record) and conflict.at[0] in _ON_THE_GRID:
        raise ValueError("the map has since been resized or shifted, or has lost a tileset; undo that first")
    change = painted if conflict.cells else lambda _: other
    changed: Record = _changed_at(
        as_of(record, conflict.known_reframings), conflict.at, change, conflict.index
    )
    return as_of(changed, {**conflict.known_reframings, **(known_reframings(record) or {})})


def settled(
    project: Project,
    path: str,
    conflict: Conflict,
    take_other: bool,
    only: Container[tuple[int, int]] | None = None,
) -> Project:
    """With `only`, a conflict of cells is settled just on those. Raises ValueError."""
    part = parts_of(project)[path]
    assert isinstance(part, Contested)
    chosen = tuple(cell for cell in conflict.cells if only is None or (cell[0], cell[1]) in only)
    left = tuple(cell for cell in conflict.cells if only is not None and (cell[0], cell[1]) not in only)
    record: Record | None = part.record
    if take_other and (chosen or not conflict.cells):
        record = other_version(part.record, conflict.swap(cells=chosen))
    others = (
        each.swap(cells=left) if each is conflict else each
        for each in part.conflicts
        if each is not conflict or left
    )
    conflicts = tuple(others)
    return with_parts(project, {path: Contested(record, conflicts) if record and conflicts else record})
