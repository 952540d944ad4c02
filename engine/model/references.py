"""The one reference walker. It follows field types, so new records need no code here."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, TypeVar

from engine.model.fields import Hint, Kind, Ref, Shape, shapes
from engine.model.frozen import FrozenMap, Record

R = TypeVar("R", bound=Record)

# How dialogue names something: {character:hero-3k9x2a}
MENTION = re.compile(r"\{(" + "|".join(Kind) + r"):([a-z0-9_-]+)\}")


class Use(NamedTuple):
    kind: Kind
    target: str
    writes: bool
    trail: tuple[Record, ...]  # from the walk's root down to the record that holds the reference
    field: str


Visit = Callable[[Use], str | None]


def uses(root: Record) -> list[Use]:
    found: list[Use] = []

    def note(use: Use) -> str:
        found.append(use)
        return use.target

    rewrite(root, note)
    return found


def rewrite(root: R, visit: Visit) -> R:
    """Replace each reference by what `visit` returns. Whatever holds no change keeps its identity.

    None drops the reference from a list, an optional field or a text. Elsewhere it stays, and dangles.
    """
    return _rewrite_record(root, visit, ())


def retarget(root: R, kind: Kind, targets: dict[str, str | None]) -> R:
    return rewrite(root, lambda use: targets.get(use.target, use.target) if use.kind is kind else use.target)


def _rewrite_record(record: R, visit: Visit, trail: tuple[Record, ...]) -> R:
    changes = {}
    trail += (record,)
    for name, shape in _fields_to_walk(type(record)):
        old = getattr(record, name)
        new = _rewrite_value(old, shape, visit, trail, name)
        if new is not old and (new is not None or shape.optional):
            changes[name] = new
    return record.evolve(**changes) if changes else record


def _rewrite_value(value: Any, shape: Shape, visit: Visit, trail: tuple[Record, ...], field: str) -> Any:
    if value is None:
        return None
    if isinstance(value, Record):
        return _rewrite_record(value, visit, trail)
    if shape.item is not None:
        old = list(value.values() if isinstance(value, FrozenMap) else value)
        new = [_rewrite_value(item, shape.item, visit, trail, field) for item in old]
        if all(a is b for a, b in zip(old, new, strict=True)):
            return value
        if isinstance(value, FrozenMap):
            return FrozenMap({key: item for key, item in zip(value, new, strict=True) if item is not None})
        return tuple(item for item in new if item is not None)

    def mention(match: re.Match[str]) -> str:
        target = visit(Use(Kind(match[1]), match[2], False, trail, field))
        return "" if target is None else f"{{{match[1]}:{target}}}"

    ref = shape.note(Ref)
    result = visit(Use(ref.kind, value, ref.writes, trail, field)) if ref else MENTION.sub(mention, value)
    return value if result == value else result


@cache
def _fields_to_walk(record: type[Record]) -> list[tuple[str, Shape]]:
    return [(name, shape) for name, shape in shapes(record).items() if _may_refer(shape)]


def _may_refer(shape: Shape) -> bool:
    if shape.item is not None:
        return _may_refer(shape.item)
    return bool(shape.note(Ref)) or shape.hinted(Hint.DIALOGUE) or shape.is_a(Record)
