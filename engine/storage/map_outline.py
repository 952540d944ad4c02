"""Refuses a map that is too wide or too high by the start of its file, before the rest is read."""

import json
import re
from pathlib import Path

from engine.model.limits import check_map_size
from engine.storage.errors import FileError, LimitError
from engine.storage.migrations import current_format

_HEAD_BYTES = 4096
_PLAIN_FIELD = re.compile(r'\s*[{,]\s*"(\w+)"\s*:\s*("(?:[^"\\]|\\.)*"|[\w.+-]+)(?=\s*,)')


def refuse_large_map(file: Path, shown: Path) -> None:
    """Only the fields before the first list or object count. Any other fault is left to the full reading."""
    try:
        with file.open("rb") as stream:
            head = stream.read(_HEAD_BYTES)
    except OSError as error:
        raise FileError.from_os(shown, error) from None
    text, numbers, place = head.decode(json.detect_encoding(head), "replace"), dict[str, int](), 0
    while field := _PLAIN_FIELD.match(text, place):
        if whole := re.fullmatch(r"([0-9]{1,18})(\.0+)?", field[2]):
            numbers[field[1]] = int(whole[1])
        place = field.end()
    if numbers.get("format", 0) <= current_format() and {"width", "height"} <= numbers.keys():
        try:
            check_map_size(numbers["width"], numbers["height"])
        except ValueError as error:
            raise LimitError(shown, str(error)) from None
