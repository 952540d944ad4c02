"""Tells what others have done to a project's files since they were read."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from engine.storage.errors import FileError
from engine.storage.folder import files_in, read_file
from engine.storage.layout import Part, is_asset, is_part, read_part, with_true_paths

Stamps = dict[str, tuple[int, ...]]  # by path; it differs when the file does


class DiskChanges(NamedTuple):
    stamps: Stamps
    parts: dict[str, Part | None]  # None for a file that is gone
    damaged: dict[str, FileError]


def stamp_of(file: Path | str) -> tuple[int, ...]:
    """Empty for a file that is not there."""
    try:
        found = os.stat(file)  # noqa: PTH116, as there may be thousands
    except (OSError, ValueError):
        return ()
    return found.st_mtime_ns, found.st_size, found.st_ino


def stamps_of(root: Path, paths: Iterable[str] | None = None) -> Stamps:
    """Of all the project's files, or of those among `paths` that exist. Raises FileError."""
    if paths is None:
        paths = filter(is_part, files_in(root))
    folder = f"{root}/"
    return {path: stamp for path in paths if (stamp := stamp_of(folder + path))}


def read_changes(root: Path, known: Stamps, now: Stamps, assets: Mapping[str, bytes]) -> DiskChanges:
    """Reads the files whose stamps differ. Of assets only new ones count: others are watched one by one."""
    parts: dict[str, Part | None] = {}
    damaged = {}
    for path in sorted(known.keys() | now.keys()):
        if known.get(path) != now.get(path) and not (is_asset(path) and (path in assets or path not in now)):
            try:
                content = read_file(root, path)
                parts[path] = None if content is None else read_part(path, content, str(root / path))
            except FileError as error:
                damaged[path] = error
    return DiskChanges(now, with_true_paths(parts, {*assets, *filter(is_asset, now)}), damaged)
