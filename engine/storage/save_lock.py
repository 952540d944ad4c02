"""Lets one process at a time save a project. The system frees the lock of one that is killed."""

import errno
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from engine.storage.atomic import WORK_FOLDER
from engine.storage.errors import FileError

LONGEST_WAIT = 60.0  # seconds
_PAUSE, _MOST_REFUSALS = 0.01, 100
_held: set[tuple[int, Path]] = set()  # by thread and lock file


@contextmanager
def save_lock(root: Path) -> Iterator[None]:
    """Waits for any other save of the project. It may be nested. Raises FileError."""
    file = _lock_file(root)
    key, was_there = (threading.get_ident(), file), os.path.exists(root)
    if key in _held:
        yield
        return
    descriptor = _acquired(file)
    _held.add(key)
    try:
        yield
    finally:
        _held.discard(key)
        if descriptor is not None:
            _release(file, descriptor)
        with suppress(OSError):
            file.parent.rmdir()
            if not was_there:
                root.rmdir()


def wait_for_save(root: Path) -> None:
    """For readers, who write nothing into a project that nobody is saving. They go on in any case."""
    if os.path.exists(_lock_file(root)):
        with suppress(FileError), save_lock(root):
            pass


def _lock_file(root: Path) -> Path:
    return root / WORK_FOLDER / "save.lock"


def _acquired(file: Path) -> int | None:
    deadline, refusals = time.monotonic() + LONGEST_WAIT, 0
    while time.monotonic() < deadline:
        if file.parent.is_symlink() or file.is_symlink():
            return None  # it may lead out of the project
        try:
            if not file.parent.is_dir():
                file.parent.mkdir(parents=True, exist_ok=True)
            descriptor = os.open(file, os.O_RDWR | os.O_CREAT, 0o666)
        except (FileNotFoundError, FileExistsError):
            if file.parent.is_file() or file.parents[1].is_file():
                raise FileError(file.parent, "a file is in the way of this folder") from None
            time.sleep(_PAUSE)
            continue  # the last holder has just tidied the folder away
        except OSError as error:
            # Windows refuses a file or a folder for as long as the last holder is deleting it.
            if sys.platform != "win32" or (refusals := refusals + 1) > _MOST_REFUSALS:
                raise FileError.from_os(file.parents[1], error) from None
            time.sleep(_PAUSE)
            continue
        try:
            _lock(descriptor)
            # A holder deletes the file as it lets go, and a lock on a deleted file keeps nobody out.
            if os.path.samestat(os.fstat(descriptor), file.stat()):
                return descriptor
        except OSError as error:
            if error.errno not in (errno.EAGAIN, errno.EACCES, errno.ENOENT):
                return descriptor  # this file system has no locks
        os.close(descriptor)
        time.sleep(_PAUSE)
    raise FileError(file.parents[1], "another program has been saving it for a minute, and has not finished")


def _lock(descriptor: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except OSError:  # every drive has locks here, and Wine names no cause
            raise BlockingIOError(errno.EAGAIN, "it is locked") from None
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _release(file: Path, descriptor: int) -> None:
    """Windows deletes no open file, which also spares one that another process has begun to wait on."""
    if sys.platform == "win32":
        os.close(descriptor)
    with suppress(OSError):
        file.unlink()
    if sys.platform != "win32":
        os.close(descriptor)
