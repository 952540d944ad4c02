"""Writes the files of an export, and never over a file that differs from what was last written there.

Each folder that is written into gets a hidden list of checksums. It stays with the files when the folder is
moved, copied or cloned. A file that is not on it is someone else's, unless it already has the new content.
"""

import hashlib
import os
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from engine.storage.atomic import write_file
from engine.storage.errors import FileError
from engine.storage.folder import refuse_project_file

CHECKSUMS = ".tilewright-written"
_ENTRY = re.compile(rb"^([0-9a-f]{64})  ([^\r\n]+)", re.MULTILINE)


class WouldOverwriteError(FileError):
    """An export was refused, as it would replace files that it did not write or that have changed since."""

    def __init__(self, files: Sequence[Path]) -> None:
        cause = "it was changed since it was exported, or comes from elsewhere"
        if others := [file.name for file in files[1:]]:
            cause += f"; so it is with {', '.join(others[:5])}"
            if len(others) > 5:
                cause += f" and {len(others) - 5} more"
        super().__init__(files[0], f"{cause}. Nothing was written. Write somewhere else, or add --force")
        self.files = files


def write_output(files: Mapping[Path, bytes], force: bool = False, make_folders: bool = False) -> None:
    """Raises WouldOverwriteError, unless forced, or another FileError. Refusals come before any write."""
    folders: dict[Path, dict[str, bytes]] = defaultdict(dict)
    try:
        for path, content in files.items():
            _require_room(path)
            folders[path.parent][path.name] = content
        changed = [file for folder, named in folders.items() for file in _changed(folder, named)]
        if changed and not force:
            raise WouldOverwriteError(sorted(changed))
        for folder, named in folders.items():
            if make_folders:
                folder.mkdir(parents=True, exist_ok=True)
            _write(folder, named)
    except OSError as error:
        raise FileError.from_os(error.filename or next(iter(files)), error) from None


def _require_room(path: Path) -> None:
    refuse_project_file(path)
    if path.exists() and not path.is_file():
        raise FileError(path, "a folder or device has this name; choose another")
    nearest = next((folder for folder in path.parents if folder.exists()), None)
    if nearest and not nearest.is_dir():
        raise FileError(nearest, "a file has the name of a folder that the export needs; move it away")


def _checksum(content: bytes) -> bytes:
    """Line ends do not count in a text, as git changes them on Windows."""
    if b"\0" not in content:
        content = content.replace(b"\r\n", b"\n")
    return hashlib.sha256(content).hexdigest().encode()


def _recorded(folder: Path) -> set[tuple[bytes, bytes]]:
    """Pairs of checksum and name. A merge may leave two for one name, and marks of a conflict between."""
    listing = folder / CHECKSUMS
    return set(_ENTRY.findall(listing.read_bytes())) if listing.is_file() else set()


def _changed(folder: Path, named: Mapping[str, bytes]) -> list[Path]:
    recorded, changed = _recorded(folder), []
    for name, content in named.items():
        if (file := folder / name).is_file():
            found = _checksum(file.read_bytes())
            if (found, os.fsencode(name)) not in recorded and found != _checksum(content):
                changed.append(file)
    return changed


def _write(folder: Path, named: Mapping[str, bytes]) -> None:
    written: dict[bytes, bytes] = {}
    try:
        for name, content in named.items():
            if not ((file := folder / name).is_file() and file.read_bytes() == content):
                write_file(file, content)
            written[os.fsencode(name)] = _checksum(content)
    finally:
        # Without the list, the next export only asks once more.
        with suppress(OSError, FileError):
            _record(folder, written)


def _record(folder: Path, written: Mapping[bytes, bytes]) -> None:
    old = _recorded(folder)
    new = {(checksum, name) for name, checksum in written.items()}
    new |= {(checksum, name) for checksum, name in old if name not in written}
    if new != old:
        lines = (b"%s  %s\n" % entry for entry in sorted(new, key=lambda entry: entry[::-1]))
        write_file(folder / CHECKSUMS, b"".join(lines))
