"""Knows a file again that was renamed or moved outside, so that its additions follow it.

They hold a fingerprint: the checksums of a few lines that no other file had. It fits while half are left.
"""

import re
import zlib
from collections.abc import Iterable, Mapping, Set
from typing import Any

from editor.formats.importing.origins import Origins
from editor.formats.tiled.in_place.additions import FILE, FINGERPRINT
from editor.formats.tiled.in_place.naming import Aliases, id_of_file
from engine.model.ids import fixed_suffix

_MOST_LINES = 8


def _lines(content: bytes) -> set[bytes]:
    """JSON may all be on one line."""
    return {line.strip() for line in re.split(rb"[\n{]", content)} - {b""}


def _checksums(lines: Iterable[bytes]) -> set[str]:
    return {f"{zlib.crc32(line):08x}" for line in lines}


def _fits(fingerprint: str, checksums: Set[str]) -> bool:
    wanted = set(fingerprint.split())
    return bool(wanted) and 2 * len(wanted & checksums) >= len(wanted)


def fingerprint_of(path: str, contents: Mapping[str, bytes], earlier: str) -> str:
    """The earlier one while that fits, so that painting leaves the additions alone. It may be empty."""
    lines = _lines(contents[path])
    if _fits(earlier, _checksums(lines)):
        return earlier
    for other in contents.keys() - {path}:
        lines -= _lines(contents[other])
    return " ".join(sorted(_checksums(lines))[:_MOST_LINES])


def contents_in(origins: Origins) -> dict[str, bytes]:
    """Of the maps' and the tilesets' files, by path."""
    contents = {each.path: each.content for each in origins.maps.values()}
    contents |= {path: each.content for path, each in origins.tilesets.items()}
    return {path: content for path, content in contents.items() if content}


def new_paths(waiting: Mapping[str, Mapping[str, Any]], candidates: Mapping[str, bytes]) -> dict[str, str]:
    """By the ids of additions whose files are gone. Where several fit, none is taken."""
    checksums = {path: _checksums(_lines(content)) for path, content in candidates.items()}
    fitting = {
        key: [path for path in checksums if _fits(str(fields[FINGERPRINT]), checksums[path])]
        for key, fields in waiting.items()
    }
    claimed = [path for paths in fitting.values() for path in paths]
    return {key: paths[0] for key, paths in fitting.items() if len(paths) == 1 == claimed.count(paths[0])}


def aliases_after(
    aliases: Aliases, key: str, fields: Mapping[str, Any], path: str, origins: Origins
) -> Aliases:
    """By which the file at `path`, its layers and its objects have the ids that these additions know."""
    derived, added = id_of_file(path), {id_of_file(path): key}
    suffix, old_suffix = fixed_suffix(derived), fixed_suffix(id_of_file(str(fields[FILE])))
    if derived not in aliases and (origin := origins.maps.get(derived)):
        for part in (*origin.layers, *origin.objects):
            old = part.removesuffix(suffix) + old_suffix
            added[part] = aliases.get(old, old)
    return {**aliases, **added}


def without_returned(aliases: Aliases, paths: Iterable[str]) -> Aliases:
    """A file that is back under its old name has its ids again, and the renamed one gets its own."""
    own = set(map(id_of_file, paths)) - aliases.keys() if aliases else set()
    undone = {derived for derived, key in aliases.items() if key in own}
    suffixes = tuple(map(fixed_suffix, undone))
    return {each: key for each, key in aliases.items() if not (each in undone or each.endswith(suffixes))}
