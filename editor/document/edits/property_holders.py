"""Finds and changes every record that has custom properties."""

import operator
from collections.abc import Callable, Iterator
from typing import Any

from engine.model.fields import Hint
from engine.model.frozen import R, Record, as_tuple
from engine.model.maps import Map
from engine.model.prefabs import Prefab
from engine.model.project import TABLES, Project
from engine.model.shapes import hinted_fields
from engine.model.tiles import MapTile, TerrainSet, Tileset

Trail = tuple[Record, ...]
_INNER: dict[type, tuple[str, ...]] = {
    Prefab: ("content",),
    Map: ("tiles", "object_layers", "image_layers", "groups", "objects", "actors", "events"),
    Tileset: ("tiles", "terrains"),
    MapTile: ("shapes",),
    TerrainSet: ("kinds",),
}


def roots_with_properties(project: Project) -> Iterator[Any]:
    """The records of the project's tables that have some, or hold what has."""
    for kind, (_, held) in TABLES.items():
        if held in _INNER or hinted_fields(held, Hint.PROPERTIES):
            yield from project.all_of(kind).values()


def holders_in(record: Record, trail: Trail = ()) -> Iterator[Trail]:
    """The way down to each, the record itself included."""
    trail = (*trail, record)
    if not isinstance(record, Prefab):
        yield trail
    for name in _INNER.get(type(record), ()):
        for inner in as_tuple(getattr(record, name)):
            yield from holders_in(inner, trail)


def all_holders(project: Project) -> Iterator[Trail]:
    for root in roots_with_properties(project):
        yield from holders_in(root)


def with_holders(project: Project, change: Callable[[Any], Record]) -> Project:
    """With `change` applied to each. The very same project if it changes none."""
    pairs = ((root, with_holders_in(root, change)) for root in roots_with_properties(project))
    return project.put(*(new for old, new in pairs if new is not old))


def with_holders_in(record: R, change: Callable[[Any], Any]) -> R:
    """`with_holders` for one record."""
    changes = {}
    for name in _INNER.get(type(record), ()):
        old = getattr(record, name)
        new = tuple(with_holders_in(inner, change) for inner in as_tuple(old))
        if not all(map(operator.is_, new, as_tuple(old))):
            changes[name] = new if type(old) is tuple else new[0]
    result: R = record.swap(**changes) if changes else record
    return result if isinstance(result, Prefab) else change(result)
