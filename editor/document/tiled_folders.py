"""Which files of a folder are Tiled's, and where our own data lies among them."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path

from editor.document.disk import Stamps, stamp_of
from editor.files import real_path
from engine.storage.layout import SETTINGS_FILE, is_part

OWN_FOLDER = "tilewright"
ADDITIONS = "additions"  # in it: what maps and tilesets have here beyond their files
REMOVED = "removed.json"  # in it: what the designer has deleted of all that a folder is given
RULES_FILE, RULES_SUFFIX = "rules.txt", ".txt"  # of automapping; a file that it includes may have any name
_MAPS = (".tmx", ".tmj")
_TILEDS_OWN = (*_MAPS, ".tsx", ".tsj", ".world", ".tx", ".tj", ".tiled-project")
_OF_ANY_PROGRAM = (".json", ".xml")
_RULES_BY_NAME = re.compile(r"(rule|automap).*\.txt$", re.IGNORECASE)  # any other text may be anything
_FIRST_LOOK = 20_000  # files
_LONGEST_LOOK = 64 << 20  # bytes


def holds_tiled_maps(folder: Path) -> bool:
    """Whether it is no project, and has a map of Tiled's in it or under it."""
    if os.path.isfile(folder / SETTINGS_FILE):
        return False
    for path in islice(_walk(f"{folder}/", ""), _FIRST_LOOK):
        if path.lower().endswith(_MAPS) or _kind_of_other(f"{folder}/{path}") == "map":
            return True
    return False


def tiled_root(path: Path) -> Path | None:
    """The folder to edit in place, if the path is one, a file of Tiled's in one, or our own data there."""
    path = Path(os.path.normpath(path.absolute()))
    if path.name == SETTINGS_FILE:
        path = path.parent
    if path.name == OWN_FOLDER and not os.path.isdir(path / "maps") and holds_tiled_maps(path.parent):
        return path.parent
    if os.path.isfile(path) and (_is_tileds(path.name) or _kind_of_other(str(path))):
        path = path.parent
    return path if os.path.isdir(path) and holds_tiled_maps(path) else None


def is_own(path: str) -> bool:
    """Whether a relative path is that of a file of our own data."""
    top, _, inner = path.partition("/")
    if top != OWN_FOLDER:
        return False
    if inner.startswith(f"{ADDITIONS}/"):
        return is_part(inner.replace(ADDITIONS, "maps", 1))
    return inner == REMOVED or (is_part(inner) and not inner.startswith(("maps/", "tilesets/")))


def may_be_written(path: str) -> bool:
    """Whether a save in place could be about this relative path. No other file is ever touched."""
    if any(part.startswith(".") or not part for part in path.split("/")) or any(c in path for c in "\\\0"):
        return False
    is_tileds = path.lower().endswith((*_TILEDS_OWN, *_OF_ANY_PROGRAM)) or _RULES_BY_NAME.search(path)
    return is_own(path) or bool(is_tileds and not Path(path).drive)


def is_fixed(root: Path, path: str) -> bool:
    """Whether a file lies outside the folder, or is reached through a link."""
    return not may_be_written(path) or real_path(root / path) != real_path(root) / path


def stamps_in_place(root: Path) -> Stamps:
    """Of Tiled's maps, tilesets and worlds in a folder, and of our own data."""
    base, stamps = f"{root}/", {}
    for path in _walk(base, ""):
        is_ours = path.startswith(f"{OWN_FOLDER}/")
        if is_own(path) if is_ours else _is_tileds(path) or _kind_of_other(base + path):
            stamps[path] = stamp_of(base + path) or (0,)  # a link to nothing is there to be named
    return stamps


def _is_tileds(path: str) -> bool:
    return f"/{path}".lower().endswith((*_TILEDS_OWN, f"/{RULES_FILE}"))


def _walk(base: str, folder: str) -> Iterator[str]:
    """Files before folders. Hidden names, projects and links to folders are passed over."""
    inner = []
    with suppress(OSError), os.scandir(base + folder) as entries:
        for entry in sorted(entries, key=lambda each: each.name):
            if entry.name.startswith("."):
                continue
            if entry.is_dir(follow_symlinks=False):
                inner.append(f"{folder}{entry.name}/")
            else:
                yield folder + entry.name
    for each in inner:
        is_project = os.path.isfile(base + each + SETTINGS_FILE) and os.path.isdir(f"{base}{each}database")
        if each == f"{OWN_FOLDER}/" or not is_project:
            yield from _walk(base, each)


def _kind_of_other(file: str) -> str | None:
    """“map” or “tileset” for one of Tiled's whose ending does not say so."""
    return _sniffed(file, stamp_of(file)) if file.lower().endswith(_OF_ANY_PROGRAM) else None


@lru_cache(1 << 15)  # the editor asks of every file at every second
def _sniffed(file: str, stamp: tuple[int, ...]) -> str | None:
    if not os.path.isfile(file):
        return None
    with suppress(OSError), Path(file).open("rb") as stream:
        content = stream.read(_LONGEST_LOOK).replace(b"\0", b"")
        if b'"tilewidth"' in content or b" tilewidth=" in content:
            return "map" if b'"layers"' in content or b"<map " in content else "tileset"
        if b'"tilelayer"' in content:  # JSON names the tile's width last
            return "map"
    return None
