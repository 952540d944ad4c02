"""Gives a copy ids of its own, and takes its references and points along."""

import uuid
from collections.abc import Callable, Container, Mapping
from typing import Any, TypeVar

from engine.model.fields import Kind
from engine.model.geometry import OrderedPair
from engine.model.ids import Named
from engine.model.references import Use, rewrite
from engine.model.values import PointValue, ReferenceValue, TypedValue, ValueChange, changed_properties

R = TypeVar("R", bound=Named)
IID = "iid"  # the property in which LDtk gives each level and entity an identity
_LOCAL = (Kind.MAP, Kind.MARKER, Kind.ENTITY, Kind.THING)


def with_ids(new_ids: Mapping[str, str], record: R) -> R:
    """With these in place of its own id, and of those that it refers to."""

    def followed(use: Use) -> str:
        return new_ids.get(use.target, use.target) if use.kind in _LOCAL else use.target

    return rewrite(record, followed).evolve(id=new_ids.get(record.id, record.id))


def with_own_iid(record: R) -> R:
    """The very same if it has none."""
    properties: Any = getattr(record, "properties", {})
    return record.swap(properties=properties.set(IID, str(uuid.uuid4()))) if IID in properties else record


def _with_values(record: R, change: ValueChange) -> R:
    old: Any = getattr(record, "properties", None)
    new = changed_properties(old, change) if old else old
    return record if new is old else record.swap(properties=new)


def with_points_moved(record: R, place: Callable[[OrderedPair], OrderedPair]) -> R:
    """Those among its custom properties."""

    def moved(value: TypedValue) -> TypedValue:
        return PointValue(*place(OrderedPair(value.x, value.y))) if isinstance(value, PointValue) else value

    return _with_values(record, moved)


def with_references_on(record: R, map_id: str, things: Container[str]) -> R:
    """Those of its references that name these things look for them on that map."""

    def rehomed(value: TypedValue) -> TypedValue:
        is_due = isinstance(value, ReferenceValue) and value.thing in things and value.map != map_id
        return ReferenceValue(map_id, str(value)) if is_due else value

    return _with_values(record, rehomed)
