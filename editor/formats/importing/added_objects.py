"""A note beside an exported map, by which an update knows the objects that were added here.

It says how each was when it went out, which is all that tells an edit in Tiled from a later one here. The
map's own file gains nothing by it.
"""

import json
import posixpath
from collections.abc import Iterator, Mapping
from pathlib import Path

from pydantic import TypeAdapter

from editor.formats.importing.kept_files import digest_of
from engine.model.maps import Map
from engine.model.objects import MapObject

_MOST_BYTES = 1 << 24


def _note_beside(path: str) -> str:
    folder, name = posixpath.split(path)
    return posixpath.join(folder, f".{name}.added")


def note_of_added(path: str, game_map: Map, numbers: Mapping[str, int]) -> Iterator[tuple[str, bytes]]:
    """Its path and content, if the map at `path` has any. `numbers` are Tiled's ids of them, by ours."""
    added = {each.id: (numbers[each.id], digest_of(each)) for each in game_map.objects if each.id in numbers}
    if added:
        yield _note_beside(path), json.dumps(added, indent=1).encode()


def noted_objects(path: str, game_map: Map) -> Iterator[tuple[MapObject, int, bool]]:
    """Those that went out in that file, with Tiled's id, and whether they are still as they were then."""
    note = Path(_note_beside(path))
    try:
        content = note.read_bytes() if note.is_file() and note.stat().st_size < _MOST_BYTES else b"{}"
        added = TypeAdapter(dict[str, tuple[int, str]]).validate_json(content)
    except (OSError, ValueError):  # objects are then known by their looks alone
        return
    for thing in game_map.objects:
        if thing.id in added:
            number, digest = added[thing.id]
            yield thing, number, digest == digest_of(thing)
