"""Writes that happen whole or not at all, for one file or for many."""

import contextlib
import errno
import json
import os
import secrets
import shutil
import stat
import sys
import time
import zlib
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from engine.storage.errors import FileError
from engine.storage.layout import is_part

WORK_FOLDER = ".tilewright"
_WORK = f"{WORK_FOLDER}/save"
_JOURNAL = "journal.json"
RETRY_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8)
# Whether a relative path is one that a save may write. A journal that names another is not believed.
IsOurs = Callable[[str], bool]
_PASSING = (errno.EACCES, errno.EPERM, errno.EBUSY, errno.ETXTBSY)


def write_file(path: Path, content: bytes) -> None:
    """Whole or not at all. Raises FileError."""
    draft = path.parent / f".{secrets.token_hex(6)}.tmp"
    try:
        _refuse_read_only(path)
        _write_durably(draft, content)
        _patiently(draft.replace, path)
    except OSError as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise FileError.from_os(path, error) from error


def write_files(root: Path, changes: Mapping[str, bytes | None], is_ours: IsOurs = is_part) -> None:
    """Write several files under `root`; None deletes one. The caller holds the `save_lock`.

    The old contents are set aside and listed in a journal before any file is touched. Deleting the journal
    is the moment of saving: while it exists, readers see the old contents and the next write restores them.
    """
    current = work = root / _WORK
    try:
        _roll_back(root, is_ours)
        work.mkdir(parents=True)
        journal: list[tuple[str, bool, str | None]] = []
        for number, (path, content) in enumerate(changes.items()):
            current = root / path
            _refuse_read_only(current)
            if content is not None:
                _write_durably(work / f"{number}.new", content)
            if current.exists():
                _set_aside(current, work / f"{number}.old")
                with contextlib.suppress(OSError):  # git tells of a file that is no longer executable
                    shutil.copymode(current, work / f"{number}.new")
            journal.append((path, current.exists(), _digest(content)))
        write_file(work / _JOURNAL, json.dumps(journal).encode())
        _sync_folders([work])
        for number, (path, content) in enumerate(changes.items()):
            current = root / path
            if content is None:
                _patiently(current.unlink, True)
            else:
                current.parent.mkdir(parents=True, exist_ok=True)
                _patiently((work / f"{number}.new").replace, current)
        _sync_folders({(root / path).parent for path in changes})
        _patiently((work / _JOURNAL).unlink)
    except (OSError, FileError) as error:
        # If this fails too, the journal stays and still shields readers.
        with contextlib.suppress(OSError, FileError):
            _roll_back(root, is_ours)
        raise (FileError.from_os(current, error) if isinstance(error, OSError) else error) from None
    _clear(work)


def interrupted_write(root: Path, is_ours: IsOurs = is_part) -> dict[str, Path | None]:
    """For each file that an unfinished write left changed: where its old content is, or None if it is new.

    A file that something else has changed since, such as a pull, is not among them, and is left alone.
    """
    work = root / _WORK
    if not (work / _JOURNAL).is_file():
        return {}
    try:
        old: dict[str, Path | None] = {}
        for number, (path, existed, digest) in enumerate(json.loads((work / _JOURNAL).read_bytes())):
            if is_ours(path) and digest == _digest_of_file(root / path):
                old[path] = work / f"{number}.old" if existed else None
        return old
    except (OSError, ValueError, TypeError, AttributeError):
        raise FileError(work / _JOURNAL, "the journal of an interrupted save cannot be read") from None


def _patiently(act: Callable[..., object], *arguments: object) -> None:
    """Sync clients and virus scanners hold a file for a moment."""
    for pause in (*RETRY_PAUSES, None):
        try:
            act(*arguments)
            return
        except OSError as error:
            if pause is None or error.errno not in _PASSING:
                raise
            time.sleep(pause)


def _digest(content: bytes | None) -> str | None:
    return None if content is None else f"{len(content)}:{zlib.crc32(content):08x}"


def _digest_of_file(file: Path) -> str | None:
    return _digest(file.read_bytes()) if file.is_file() else None


def _roll_back(root: Path, is_ours: IsOurs) -> None:
    for path, old in interrupted_write(root, is_ours).items():
        if old is None:
            (root / path).unlink(missing_ok=True)
        else:
            write_file(root / path, old.read_bytes())
    (root / _WORK / _JOURNAL).unlink(missing_ok=True)
    _clear(root / _WORK)


def _refuse_read_only(file: Path) -> None:
    """Windows replaces no such file. Other systems go by the folder."""
    if sys.platform == "win32" and file.exists() and not os.access(file, os.W_OK):
        raise FileError(file, "it is read-only; untick Read-only in its Properties, and save again")


def remove_folder(folder: Path) -> None:
    """As much of it as can be removed, also the read-only files that Windows would keep."""
    shutil.rmtree(folder, ignore_errors=True)
    if sys.platform == "win32" and folder.exists():
        for file in folder.rglob("*"):
            with contextlib.suppress(OSError):
                file.chmod(stat.S_IWRITE)
        shutil.rmtree(folder, ignore_errors=True)


def _clear(work: Path) -> None:
    remove_folder(work)
    with contextlib.suppress(OSError):
        work.parent.rmdir()


def _set_aside(file: Path, copy: Path) -> None:
    try:
        copy.hardlink_to(file)
    except OSError:
        _write_durably(copy, file.read_bytes())


def _write_durably(path: Path, content: bytes) -> None:
    with path.open("wb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())


def _sync_folders(folders: Iterable[Path]) -> None:
    for folder in folders:
        # Windows and some network drives cannot open or sync a folder.
        with contextlib.suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
