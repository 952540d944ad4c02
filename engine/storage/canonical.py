"""Canonical JSON: one value always gives the same bytes, laid out so that a small edit is a small diff."""

import io
import itertools
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from engine.model.frozen import Record
from engine.model.limits import MAX_SCRIPT_DEPTH
from engine.model.shapes import only_in_play
from engine.storage.errors import FileError, TooNewError, explain
from engine.storage.line_guards import guarded, is_grid, is_one_line
from engine.storage.migrations import Fields, current_format, migrated

T = TypeVar("T")

_CONFLICT_MARKER = re.compile(r"^(<{7}|={7}|>{7})", re.MULTILINE)
_ROWS_AT_ONCE = 16
_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


def stored_fields(record: Record) -> dict[str, Any]:
    """Fields at their default are left out, so a default may change only with the format version."""
    return record.model_dump(mode="json", exclude_defaults=True, exclude=only_in_play(type(record)) or None)


def dump_record(*records: Record) -> bytes:
    """A project's file with the fields of these records."""
    return dump_document(guarded({n: v for record in records for n, v in stored_fields(record).items()}))


def dump_document(fields: dict[str, Any]) -> bytes:
    """As UTF-8, with the number of the current format first."""
    content = io.BytesIO()
    for piece in itertools.chain(_pieces({"format": current_format(), **fields}, "\n", ""), "\n"):
        content.write(piece.encode(errors="backslashreplace"))  # half a surrogate pair stays an escape
    return content.getvalue()


def _pieces(value: Any, newline: str, key: str) -> Iterator[str]:
    inner = newline + "  "
    if not value or not isinstance(value, dict | list):
        yield _encode(value)
    elif isinstance(value, dict):
        for number, name in enumerate(sorted(value) if key == "properties" else value):
            yield f"{',' if number else '{'}{inner}{_encode(name)}: "
            yield from _pieces(value[name], inner, name if name != "rows" or is_grid(value) else "")
        yield newline + "}"
    elif key == "rows":
        # Rows hold nothing that needs escaping, and are nearly all of a large map.
        between = f'",{inner}"'
        yield f'[{inner}"{value[0]}'
        for first in range(1, len(value), _ROWS_AT_ONCE):
            yield between.join(("", *value[first : first + _ROWS_AT_ONCE]))
        yield f'"{newline}]'
    elif any(isinstance(item, dict) for item in value):
        for number, item in enumerate(value):
            yield ("," if number else "[") + inner
            yield from [_encode(_in_order(item))] if is_one_line(item) else _pieces(item, inner, "")
        yield newline + "]"
    else:
        yield _encode(value)


def _in_order(value: Any, key: str = "") -> Any:
    if not isinstance(value, dict):
        return value
    return {name: _in_order(value[name], name) for name in (sorted(value) if key == "properties" else value)}


def parse_json(file: str, content: bytes) -> Any:
    """Takes UTF-8, UTF-16 and UTF-32, with or without a byte order mark."""

    def once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        fields = dict(pairs)
        if len(fields) < len(pairs):
            twice = Counter(name for name, _ in pairs).most_common(1)[0][0]
            raise FileError(file, "it is given twice in one object", f"field {twice}")
        return fields

    try:
        return json.loads(content, object_pairs_hook=once_each)
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON ({error.msg.removesuffix(' at').lower()})"
        if not error.doc.strip():
            raise FileError(file, "the file is empty") from None
        if marker := _CONFLICT_MARKER.search(error.doc):
            line = error.doc.count("\n", 0, marker.start()) + 1
            raise FileError(file, "a git merge conflict is unresolved here", f"line {line}") from None
        raise FileError(file, cause, f"line {error.lineno}, column {error.colno}") from None
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise FileError(file, "the text is not UTF-8", f"line {line}") from None
    except RecursionError:
        cause = f"the JSON is nested too deeply; scripts go {MAX_SCRIPT_DEPTH} deep at most"
        raise FileError(file, cause) from None
    except ValueError:
        raise FileError(file, "a number in it is too long") from None


def load_document(file: str, content: bytes, held: type, validate: Callable[[Fields], T]) -> T:
    """`held` is what the file holds, for migrations to go by."""
    fields, newest = parse_json(file, content), current_format()
    if not isinstance(fields, dict):
        raise FileError(file, "expected a JSON object")
    version = fields.pop("format", None)
    if isinstance(version, int | float) and version > newest:
        cause = f"it has format {version}, from a newer Tilewright; this one reads format {newest}"
        raise TooNewError(file, cause)
    if isinstance(version, bool) or version not in range(1, newest + 1):
        raise FileError(file, f"it should be the number {newest}; is this a Tilewright file?", "field format")
    try:
        return validate(migrated(held, fields, int(version)))
    except ValueError as error:
        field, cause = explain(error)
        raise FileError(file, cause, f"field {field}" if field else "") from None
    except RecursionError:
        raise FileError(file, f"it is nested deeper than the limit of {MAX_SCRIPT_DEPTH}") from None
