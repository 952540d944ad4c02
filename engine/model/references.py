"""The one reference walker. It follows field types, so new records need no code here."""

import operator
import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any, NamedTuple

from engine.model.fields import THE_PARTY, Hint, Kind, Ref
from engine.model.frozen import FrozenMap, R, Record
from engine.model.shapes import Shape, shapes
from engine.model.tagged import Tagged
from engine.model.values import ReferenceValue, TypedValue, changed_properties

# How dialogue names something: {character:hero-3k9x2a}
MENTION = re.compile(r"\{(" + "|".join(Kind) + r"):([a-z0-9_-]+)\}")


class Use(NamedTuple):
    kind: Kind
    target: str
    writes: bool
    trail: tuple[Record, ...]  # from the walk's root down to the record that holds the reference
    field: str

    @property
    def ref(self) -> Ref | None:
        """How its field is declared. None for a mention in a text."""
        shape = shapes(type(self.trail[-1]))[self.field]
        return (shape.item or shape).ref


Visit = Callable[[Use], str | None]


def mention(kind: Kind, target: str) -> str:
    """How a text names a record, as `MENTION` reads it."""
    return f"{{{kind}:{target}}}"


def uses(root: Record) -> list[Use]:
    """Every reference within it, but for those in fields that do not apply."""
    found: list[Use] = []

    def note(use: Use) -> str:
        found.append(use)
        return use.target

    rewrite(root, note)
    return found


def targets(root: Record, kind: Kind) -> set[str]:
    """The ids of that kind that it refers to."""
    return {use.target for use in uses(root) if use.kind is kind}


def rewrite(root: R, visit: Visit) -> R:
    """Replace each reference by what `visit` returns. Whatever holds no change keeps its identity.

    None drops the reference from a table, or a list that is not numbered. Elsewhere it stays, and dangles:
    clearing it could change what a command means.
    """
    return _rewrite_record(root, visit, ())


def retarget(root: R, kind: Kind, replacements: dict[str, str | None]) -> R:
    """Replaces references of one kind by id. None means what it does to `rewrite`."""
    new_id = replacements.get
    return rewrite(root, lambda use: new_id(use.target, use.target) if use.kind is kind else use.target)


def _rewrite_record(record: R, visit: Visit, trail: tuple[Record, ...]) -> R:
    changes = {}
    trail += (record,)
    values = record.__dict__
    for name, shape in _fields_to_walk(type(record)):
        old = values[name]
        if old is None or (type(old) is tuple and not old):
            continue
        if type(old) is str and shape.ref is None and "{" not in old:
            continue  # most texts mention nothing
        if not shape.applies_to(record):
            continue
        if name == "properties" and shape.hinted(Hint.PROPERTIES):
            new = changed_properties(old, partial(_rewrite_property, visit, trail)) if old else old
        else:
            new = _rewrite_value(old, shape, visit, trail, name)
        if new is not old and new is not None:
            changes[name] = new
    return record.evolve(**changes) if changes else record


def _rewrite_value(value: Any, shape: Shape, visit: Visit, trail: tuple[Record, ...], field: str) -> Any:
    if isinstance(value, Record):
        return _rewrite_record(value, visit, trail)
    if value is None or type(value) is int or (shape.ref and value == THE_PARTY):
        return value
    if shape.item is None:
        if ref := shape.ref:
            result = visit(Use(ref.kind, value, ref.writes, trail, field))
        else:
            result = MENTION.sub(partial(_rewrite_mention, visit, trail, field), value)
        return value if result == value or (result is None and ref and ref.numbered) else result
    if shape.key is None:
        items = _rewrite_each(value, shape.item, visit, trail, field)
        return value if all(map(operator.is_, items, value)) else tuple(i for i in items if i is not None)
    keys = _rewrite_each(value, shape.key, visit, trail, field)
    items = _rewrite_each(value.values(), shape.item, visit, trail, field)
    if all(map(operator.is_, (*keys, *items), (*value, *value.values()))):
        return value
    return FrozenMap({k: i for k, i in zip(keys, items, strict=True) if k is not None and i is not None})


def _rewrite_property(visit: Visit, trail: tuple[Record, ...], value: TypedValue) -> TypedValue:
    if not (isinstance(value, ReferenceValue) and value.thing):
        return value
    home = visit(Use(Kind.MAP, value.map, False, trail, "properties")) or value.map
    thing = visit(Use(Kind.THING, value.thing, False, trail, "properties")) or value.thing
    return value if (home, thing) == (value.map, value.thing) else ReferenceValue(home, thing)


def _rewrite_each(
    items: Iterable[Any], shape: Shape, visit: Visit, trail: tuple[Record, ...], field: str
) -> list[Any]:
    if not _may_refer(shape):
        return list(items)
    return [_rewrite_value(item, shape, visit, trail, field) for item in items]


def _rewrite_mention(visit: Visit, trail: tuple[Record, ...], field: str, match: re.Match[str]) -> str:
    target = visit(Use(Kind(match[1]), match[2], False, trail, field))
    return match[0] if target is None else mention(Kind(match[1]), target)


@cache
def _fields_to_walk(record: type[Record]) -> list[tuple[str, Shape]]:
    return [(name, shape) for name, shape in shapes(record).items() if _may_refer(shape)]


@cache
def _may_refer(shape: Shape) -> bool:
    if shape.hinted(Hint.PROPERTIES):
        return True
    if shape.item is not None:
        return _may_refer(shape.item) or (shape.key is not None and _may_refer(shape.key))
    if shape.is_a(Record):
        # Only one level is looked into, since a record may hold its own like.
        inner = shapes(shape.base).values()
        return shape.is_a(Tagged) or any(s.item or s.is_a(Record) or _may_refer(s) for s in inner)
    may_mention = (Hint.DIALOGUE, Hint.WORDS, Hint.FORMULA, Hint.KEY)
    return bool(shape.note(Ref)) or any(map(shape.hinted, may_mention))
