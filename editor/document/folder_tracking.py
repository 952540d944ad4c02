"""Finds a project's folder again after it has been renamed or moved."""

import json
import os
import sys
import weakref
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, pairwise
from pathlib import Path

from editor.document.tiled_folders import holds_tiled_maps
from engine.model.settings import Settings
from engine.storage.errors import FileError
from engine.storage.folder import read_file
from engine.storage.layout import SETTINGS_FILE

_MOST_NEIGHBOURS = 2000


def holds_project(folder: Path) -> bool:
    return os.path.isfile(folder / SETTINGS_FILE)


def can_be_opened(folder: Path) -> bool:
    """Whether it is a project, or a folder of maps to edit in place."""
    return holds_project(folder) or holds_tiled_maps(folder)


def game_of(settings: Settings) -> str:
    """What a project is known by wherever it lies. Those that were written by hand may all have ""."""
    return settings.id or ""


def game_in(folder: Path) -> str | None:
    """`game_of` the project in a folder. None if there is none, or its settings cannot be read."""
    with suppress(FileError, ValueError, AttributeError, RecursionError):
        fields = json.loads(read_file(folder, SETTINGS_FILE) or b"")
        return str(fields.get("id") or "")
    return None


def folder_number(folder: Path) -> int | None:
    """It stays the same when the folder is renamed or moved on its disk, and differs in a copy."""
    with suppress(OSError):
        return folder.stat().st_ino
    return None


class OpenFolder:
    """Holds a folder open, so that the system can say where it has gone.

    Windows has no need of it: there a folder cannot be moved while the editor's lock in it is open.
    """

    def __init__(self, folder: Path) -> None:
        self._descriptor: int | None = None
        with suppress(OSError):
            self._descriptor = os.open(folder, os.O_RDONLY)
            weakref.finalize(self, os.close, self._descriptor)

    def moved_to(self) -> Path | None:
        """None if it was deleted, put in the bin or moved to another disk."""
        with suppress(OSError):
            if self._descriptor is not None:
                folder = _path_of(self._descriptor)
                if can_be_opened(folder) and not _is_in_the_bin(folder):
                    return folder
        return None


def _path_of(descriptor: int) -> Path:
    if sys.platform == "darwin":
        import fcntl

        return Path(os.fsdecode(fcntl.fcntl(descriptor, fcntl.F_GETPATH, bytes(1024)).rstrip(b"\0")))
    return Path(f"/proc/self/fd/{descriptor}").readlink()


def _is_in_the_bin(folder: Path) -> bool:
    names = folder.parts
    return any(name.startswith(".Trash") for name in names) or ("Trash", "files") in pairwise(names)


def find_moved(old: Path, game: str, number: int | None, opened: Iterable[Path]) -> Path | None:
    """Where a project has gone that was in `old`: near there, or among those that were `opened`.

    A folder with the same `folder_number` is the very one. Any other may be a copy, so it counts only if the
    designer has opened it.
    """
    known = [folder for folder in opened if game_in(folder) == game]
    for folder in (*known, *_neighbours(old)):
        if number and folder_number(folder) == number and game_in(folder) in (game, None):
            return folder
    return known[0] if known else None


def _neighbours(old: Path) -> Iterator[Path]:
    """Where it would be if it, or a folder around it, had been renamed or put into a folder beside it."""
    gone = next((each for each in reversed((old, *old.parents)) if not os.path.exists(each)), old)
    with suppress(OSError):
        for other in islice(gone.parent.iterdir(), _MOST_NEIGHBOURS):
            yield from (other / old.relative_to(gone), other / old.relative_to(gone.parent))
