"""Keeps the texts of format 1 reading as they did, where they happen to look like later codes."""

import json
from typing import Any

from engine.model.fields import Hint
from engine.model.frozen import Record
from engine.model.languages import Language
from engine.model.markup import MAY_NEED_ESCAPING, with_codes_escaped
from engine.model.scripts import Command
from engine.model.shapes import Shape, shape_of, shapes
from engine.model.tagged import Tagged

_READ_BY_PLAYERS = (Hint.DIALOGUE, Hint.WORDS, Hint.ENDING)
_TEXT_FIELDS = ("text", "speaker", "description")
_LONGEST_NAME = 200


def escape_texts(held: type, fields: dict[str, Any]) -> dict[str, Any]:
    """`fields` is the JSON of a file that holds a `held`. Names, notes and properties are left alone."""
    if not MAY_NEED_ESCAPING.search(json.dumps(fields)):
        return fields
    if not issubclass(held, Record):
        return dict(_in_commands(fields))
    fields = dict(_escaped(fields, shape_of(held)))
    if held is Language and "lines" in fields:
        fields["lines"] = [each for line in fields["lines"] for each in _translations(line)]
    if "conflicts" in fields:
        fields["conflicts"] = [_conflict(each) for each in fields["conflicts"]]
    return fields


def _escaped(value: Any, shape: Shape) -> Any:
    """What does not fit its shape stays as it is, for validation to name."""
    if isinstance(value, str):
        return with_codes_escaped(value) if any(map(shape.hinted, _READ_BY_PLAYERS)) else value
    if isinstance(value, list) and shape.item:
        return [_escaped(each, shape.item) for each in value]
    if isinstance(value, dict) and shape.item:
        return {key: _escaped(each, shape.item) for key, each in value.items()}
    if isinstance(value, dict) and shape.is_a(Record):
        record = shape.base.kinds().get(str(value.get("kind"))) if shape.is_a(Tagged) else shape.base
        known = shapes(record) if record else {}
        return {name: _escaped(each, known[name]) if name in known else each for name, each in value.items()}
    return value


def _in_commands(value: Any) -> Any:
    """For JSON of no known shape, such as a saved game with its scripts under way."""
    if isinstance(value, list):
        return [_in_commands(each) for each in value]
    if not isinstance(value, dict):
        return value
    command = Command.kinds().get(str(value.get("kind")))
    if command and value.keys() <= {"kind", *shapes(command)}:  # a frame has a kind too
        return _escaped(value, shape_of(Command))
    return {name: _in_commands(each) for name, each in value.items()}


def _translations(line: dict[str, Any]) -> list[dict[str, Any]]:
    """The original may be a record's name, which is not escaped, so its line is then kept under both."""
    source, text = line["source"], with_codes_escaped(line["text"])
    sources = [with_codes_escaped(source)]
    if source not in sources and len(source) <= _LONGEST_NAME:
        sources.append(source)
    return [line | {"source": each, "text": text} for each in sources]


def _conflict(conflict: dict[str, Any]) -> dict[str, Any]:
    other, at = conflict.get("other"), conflict.get("at", ())
    if isinstance(other, str) and at and at[-1] in _TEXT_FIELDS:
        return conflict | {"other": with_codes_escaped(other)}
    return dict(_in_commands(conflict))
