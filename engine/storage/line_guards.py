"""Marks in a project's files that make a merge by lines, such as git's own, either right or a conflict.

A line such as `"count": 3` means something only by where it stands, and a merge by lines may lose track of
that. So whatever takes several lines gets a checksum, which any two changes to it both rewrite, and each row
of cells says whose it is. Reading ignores both.
"""

import json
import zlib
from typing import Any

CHECKSUM = "#"
Fields = dict[str, Any]

_KEYS = (("id",), ("place",), ("context", "source"))  # what an entry of a list may be known by
_FRAME = ("width", "height", "reframings", "tilesets")  # what gives a map's cells their meaning


def is_one_line(entry: Any) -> bool:
    """An entry of a list takes one line, unless it holds cells or a list of objects."""
    if isinstance(entry, dict):
        return not is_grid(entry) and all(map(is_one_line, entry.values()))
    return not isinstance(entry, list) or not any(isinstance(item, dict) for item in entry)


def guarded(fields: Fields) -> Fields:
    """Entries with keys, such as entities, are guarded one by one, and all else in the file together."""
    frame = [fields.get(name) for name in _FRAME]
    shifts = [step for step in fields.get("reframings", ()) if "shift" in step]
    outline: list[Any] = frame.copy() if "overrides" in fields else []
    result = dict(fields)
    for name, value in fields.items():
        if is_grid(value):
            result[name] = _with_row_labels(value, [name, frame])
        elif keys := _keys_of(value):
            outline.append([name, keys])
            result[name] = [_guarded_entry(entry, frame, shifts) for entry in value]
        elif isinstance(value, dict) or not is_one_line(value):
            outline.append([name, value])
    return {CHECKSUM: _checksum(outline), **result} if outline else result


def unguarded(fields: Fields) -> Fields:
    """Takes the checksums out, in place. `Grid` passes over the labels of rows."""
    fields.pop(CHECKSUM, None)
    for value in fields.values():
        if isinstance(value, list):
            for entry in value:
                if isinstance(entry, dict):
                    entry.pop(CHECKSUM, None)
    return fields


def is_grid(value: Any) -> bool:
    return isinstance(value, dict) and value.keys() == {"width", "rows"} and isinstance(value["rows"], list)


def _keys_of(value: Any) -> list[Any]:
    if not isinstance(value, list) or not all(isinstance(entry, dict) for entry in value):
        return []
    for names in _KEYS:
        if all(name in entry and "kind" not in entry for entry in value for name in names):
            return [[entry[name] for name in names] for entry in value]
    return []


def _guarded_entry(entry: Fields, frame: list[Any], shifts: list[Any]) -> Fields:
    """`shifts` give a position its meaning."""
    guards = {"shifts": shifts} if shifts and "position" in entry else {}
    if is_one_line(entry) and not guards:
        return entry
    grids = {n: _with_row_labels(v, [entry.get("id"), frame]) for n, v in entry.items() if is_grid(v)}
    guards |= {name: value for name, value in entry.items() if name not in grids}
    return {CHECKSUM: _checksum(guards), **entry, **grids}


def _with_row_labels(grid: Fields, owner: Any) -> Fields:
    """In place, since a large map's rows fill much memory."""
    rows, tag = grid["rows"], _checksum(owner)[:6]
    for y, row in enumerate(rows):
        rows[y] = f"{tag}/{y}: {row}" if row else f"{tag}/{y}:"
    return grid


def _checksum(value: Any) -> str:
    return f"{zlib.crc32(json.dumps(value, sort_keys=True).encode()):08x}"
