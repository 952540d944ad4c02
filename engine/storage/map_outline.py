"""Refuses a map that is past a limit from the outline of its file, before its cells are in memory."""

import io
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any, TypeGuard

from engine.model.limits import check_map_size
from engine.storage.errors import LimitError
from engine.storage.migrations import current_format

QUICK_TO_PARSE = 8 << 20  # bytes; a shorter file is not worth reading twice
_HEAD_BYTES, READ_AT_ONCE = 4096, 1 << 18
_PLAIN_FIELD = re.compile(r'\s*[{,]\s*"(\w+)"\s*:\s*("(?:[^"\\]|\\.)*"|[\w.+-]+)(?=\s*,)')
_ROWS = re.compile(r'"rows"\s*:\s*\[')


def refuse_large_map(stream: IO[bytes], shown: Path | str) -> None:
    """Any other fault is left to the full reading."""
    head = stream.read(_HEAD_BYTES)
    encoding = json.detect_encoding(head)
    _refuse(shown, _first_fields(head.decode(encoding, "replace")))
    stream.seek(0)
    with io.TextIOWrapper(stream, encoding, "replace", newline="") as text:
        _refuse(shown, _outline(text))


def _refuse(shown: Path | str, fields: dict[str, Any]) -> None:
    version, width, height = (fields.get(name) for name in ("format", "width", "height"))
    layers = fields.get("tiles")
    if _is_whole(width) and _is_whole(height) and not (_is_whole(version) and version > current_format()):
        try:
            check_map_size(int(width), int(height), len(layers) if isinstance(layers, list) else 1)
        except ValueError as error:
            raise LimitError(shown, str(error)) from None


def _is_whole(value: object) -> TypeGuard[float]:
    return type(value) is int or (type(value) is float and value.is_integer())


def _first_fields(head: str) -> dict[str, Any]:
    """The numbers that come before the first list or object."""
    numbers, place = {}, 0
    while field := _PLAIN_FIELD.match(head, place):
        if whole := re.fullmatch(r"([0-9]{1,18})(\.0+)?", field[2]):
            numbers[field[1]] = int(whole[1])
        place = field.end()
    return numbers


def _outline(text: IO[str]) -> dict[str, Any]:
    """The file's fields with no rows of cells; none if even that is long, or is not JSON."""
    outline = io.StringIO()
    for piece in _between_rows(text):
        outline.write(piece)
        if outline.tell() > QUICK_TO_PARSE:
            return {}
    try:
        fields = json.loads(outline.getvalue())
    except (ValueError, RecursionError):
        return {}
    return fields if isinstance(fields, dict) else {}


def _between_rows(text: IO[str]) -> Iterator[str]:
    """Rows hold no bracket, so the first one ends them."""
    rest, in_rows = "", False
    while block := text.read(READ_AT_ONCE):
        rest += block
        while True:
            if in_rows and (end := rest.find("]")) >= 0:
                rest, in_rows = rest[end:], False
            elif not in_rows and (start := _ROWS.search(rest)):
                yield rest[: start.end()]
                rest, in_rows = rest[start.end() :], True
            else:
                break
        if not in_rows:
            yield rest[:-64]
        rest = "" if in_rows else rest[-64:]  # the next block may finish a key
    yield rest
