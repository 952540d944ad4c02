"""Writes any command or other record on one line, by the types of its fields."""

import json
import re
from collections.abc import Sequence
from typing import Any

from pydantic_core import to_jsonable_python

from editor.screenplay.names import RecordNames
from editor.screenplay.quoting import loosely, quoted, visible
from editor.screenplay.scanner import NONE, as_token
from editor.screenplay.stages import write_stage
from editor.screenplay.vocabulary import choices_of, default_of, labels_of, may_mention, titles_in
from engine.model.fields import Hint, Kind, Presets, Ref
from engine.model.formulas.fields import NumberWithin
from engine.model.frozen import Record
from engine.model.geometry import OrderedPair
from engine.model.shapes import Shape, hinted_fields, shapes
from engine.model.tagged import StandIn, Tagged

_EARLY = 3  # a choice among so many first fields says what a command does; a later one is a detail
_PLAIN_TAG = re.compile(r"[\w.-]+")


def _json(value: Any) -> str:
    return visible(json.dumps(value, ensure_ascii=False))


def _is_simple(shape: Shape) -> bool:
    return shape.base in (str, int, float) or bool(choices_of(shape))


class ValueWriter:
    """`ValueReader` reads back what this writes."""

    def __init__(self, names: RecordNames) -> None:
        self._names = names

    def member(self, value: Tagged, family: type[Tagged], fields: Sequence[str], is_last: bool = True) -> str:
        """Its title and these fields. Unless nothing follows it, they need brackets."""
        if isinstance(value, StandIn):
            tag = value.tag if _PLAIN_TAG.fullmatch(value.tag) else quoted(value.tag)
            return f"{tag} {_json(json.loads(value.held))}"
        titles = titles_in(family)
        title = titles.titles[type(value)]
        parts = self.arguments(value, fields)
        if not parts:
            return title
        unbracketed = f"{title} {', '.join(parts)}"
        if is_last and titles.find(unbracketed) == (type(value), len(title)):
            return unbracketed
        return f"{title} ({', '.join(parts)})"

    def arguments(self, record: Record, fields: Sequence[str], labelled: bool = False) -> list[str]:
        """Those of the fields that are worth writing. The first needs no label, unless all are `labelled`."""
        record_class: type[Record] = type(record)
        parts = []
        shown = _worth_writing(record, fields, labelled)
        for name in shown:
            shape = shapes(record_class)[name]
            if shape.hinted(Hint.STAGE):
                written = write_stage(self._names.quest(vars(record)["quest"]), getattr(record, name))
            else:
                written = self.value(getattr(record, name), shape, is_last=name == shown[-1])
            tells_its_field = name == fields[0] and shape.base is not bool and written[0] not in "({"
            if labelled or not tells_its_field:
                written = f"{labels_of(record_class)[name]}: {written}"
            parts.append(written)
        return parts

    def value(self, value: Any, shape: Shape, is_last: bool = False) -> str:
        ref = shape.note(Ref)
        if ref and ref.kind is not Kind.ASSET:
            return self._names.write(ref, value)
        if value is None and shape.optional:
            return NONE
        if shape.item:
            return f"[{', '.join(self._entries(value, shape.item, shape.key))}]"
        if shape.is_a(Tagged):
            return self.member(value, shape.base, tuple(shapes(value.__class__)), is_last)
        if shape.is_a(Record):
            return self._record(value, shape)
        if choices := choices_of(shape):
            return as_token(next(words for words, each in choices.items() if each == value))
        return self._plain(value, shape)

    def _entries(self, value: Any, item: Shape, key: Shape | None) -> list[str]:
        if key:
            return [f"({self.value(k, key)}, {self.value(each, item)})" for k, each in value.items()]
        return [self.value(each, item, is_last=_is_one_value(each)) for each in value]

    def _record(self, record: Record, shape: Shape) -> str:
        parts = self.arguments(record, tuple(shapes(type(record))))
        if _is_one_value(record) and not shape.optional:
            return parts[0]
        return f"({', '.join(parts)})"

    def _plain(self, value: Any, shape: Shape) -> str:
        if shape.base is bool:
            return "yes" if value else "no"
        if shape.base in (int, float) or (shape.hinted(Hint.FORMULA) and isinstance(value, int)):
            return repr(value).removesuffix(".0")
        if shape.note(NumberWithin):
            return self._names.quoted_text(value)
        if shape.base is OrderedPair:
            return f"({value.x}, {value.y})"
        if shape.base is not str:
            return _json(to_jsonable_python(value))
        if (presets := shape.note(Presets)) and (name := presets.name_of(value)):
            return name
        if may_mention(shape) and "{" in value:
            return self._names.quoted_text(value)
        return as_token(value, force_quotes=bool(presets and loosely(value) in presets.values))


def _worth_writing(record: Record, fields: Sequence[str], only_changed: bool = False) -> list[str]:
    """All that differ from their defaults. For clarity, also the first field and an early choice."""
    record_class = type(record)
    field_shapes = shapes(record_class)
    telling = [*fields[:1], *[name for name in fields[:_EARLY] if choices_of(field_shapes[name])][:1]]
    telling += hinted_fields(record_class, Hint.STAGE)
    shown = []
    for name in fields:
        value = getattr(record, name)
        tells = name in telling and value not in (None, "", ()) and field_shapes[name].applies_to(record)
        if value != default_of(record_class, name) or (tells and not only_changed):
            shown.append(name)
    return shown


def _is_one_value(value: object) -> bool:
    """Whether it is a record of which only the first field is written, as a word or a number."""
    if not isinstance(value, Record) or not (fields := shapes(type(value))):
        return False
    first = next(iter(fields))
    return _worth_writing(value, tuple(fields)) == [first] and _is_simple(fields[first])
