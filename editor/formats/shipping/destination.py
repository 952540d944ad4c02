"""Puts an export's folder in place whole, and never clears one that is not just an earlier export."""

import hashlib
import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from editor.files import real_path
from editor.formats.output import WouldOverwriteError
from engine.storage.atomic import remove_folder
from engine.storage.errors import FileError, os_errors_about
from engine.storage.folder import refuse_project_file

MANIFEST = ".tilewright-export"  # the checksum of each file, by its path
_JUNK = (".DS_Store", "Thumbs.db", "desktop.ini")  # which file managers leave in any folder


def _files_in(folder: Path) -> set[str]:
    entries = (entry for entry in folder.rglob("*") if entry.is_symlink() or not entry.is_dir())
    return {entry.relative_to(folder).as_posix() for entry in entries if entry.name not in _JUNK}


def _checksum(file: Path) -> str:
    if file.is_symlink():
        return f"a link to {file.readlink()}"
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _recorded(folder: Path) -> dict[str, str | None]:
    """The first release listed only the names."""
    with suppress(ValueError, TypeError):
        listed = json.loads((folder / MANIFEST).read_bytes())
        return listed if isinstance(listed, dict) else dict.fromkeys(listed)
    return {}


def _has_changed(folder: Path, name: str, checksum: str | None) -> bool:
    file = folder / name
    if checksum is None:
        return file.lstat().st_mtime_ns > (folder / MANIFEST).stat().st_mtime_ns
    return not (file.is_symlink() or file.is_file()) or _checksum(file) != checksum


def require_replaceable(folder: Path, force: bool = False) -> None:
    """Raises FileError, or unless forced WouldOverwriteError for exported files that have been changed."""
    with os_errors_about(folder):
        if folder.exists() and not folder.is_dir():
            raise FileError(folder, "a file of that name already exists")
        refuse_project_file(folder / "file")
        if not folder.exists() or all(entry.name in _JUNK for entry in folder.iterdir()):
            return
        if not (folder / MANIFEST).is_file():
            cause = "the folder is not empty, and is no earlier export; choose a new or empty one"
            raise FileError(folder, cause)
        recorded, names = _recorded(folder), sorted(_files_in(folder) - {MANIFEST})
        if foreign := [name for name in names if name not in recorded]:
            raise FileError(folder, f"it holds {foreign[0]}, which is not from an export; move that away")
        changed = [name for name in names if not force and _has_changed(folder, name, recorded[name])]
        if changed:
            raise WouldOverwriteError([folder / name for name in changed])


@contextmanager
def replacing(path: Path, force: bool = False) -> Iterator[Path]:
    """Gives an empty folder beside it, which takes its place if the block ends well. Raises FileError."""
    folder = real_path(path)
    require_replaceable(folder, force)
    work = folder.parent / f".{secrets.token_hex(4)}.exporting"
    try:
        (new := work / "new").mkdir(parents=True)
        yield new
        checksums = {name: _checksum(new / name) for name in sorted(_files_in(new))}
        (new / MANIFEST).write_text(json.dumps(checksums))
        require_replaceable(folder, force)
        if folder.exists():
            folder.rename(work / "old")
        try:
            new.rename(folder)
        except OSError:
            if (work / "old").exists():
                (work / "old").rename(folder)
            raise
    except OSError as error:
        raise FileError.from_os(path, error) from None
    finally:
        remove_folder(work)
