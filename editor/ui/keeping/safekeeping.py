"""Keeps the open project's journal and backups up to date, and holds its lock."""

import operator
import os
import secrets
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from PyQt6.QtCore import QLockFile, QObject, QSysInfo, QTimer

from editor.document.recovery.backups import Backups
from editor.document.recovery.journal import JournalWriter
from editor.document.recovery.scribe import Scribe
from editor.ui.common.binding import loose
from editor.ui.state.workspace import Workspace
from engine.player.qt.signals import Signal

_SUFFIX = ".journal"
_TOUCH_MS, _STALE_SECONDS = 60_000, 600


def lock_for(file: Path) -> QLockFile:
    """It is stale once its process has gone, however long that lived."""
    lock = QLockFile(f"{file}.lock")
    lock.setStaleLockTime(0)
    return lock


def _project_lock(folder: Path) -> QLockFile:
    return lock_for(folder / ".tilewright" / "editor")


class Safekeeping(QObject):
    _failed = Signal(str)
    shared = Signal(str)  # another editor has the project open; the words say where

    def __init__(self, workspace: Workspace, store: Path) -> None:
        super().__init__(loose(workspace))
        self._workspace, self._store = workspace, store
        self._journal = JournalWriter(store / "recovery" / f"{secrets.token_hex(8)}{_SUFFIX}")
        self._journal_lock, self._folder_lock = lock_for(self._journal.file), list[QLockFile]()
        self._noted: tuple[object, ...] = ()
        self.backups: Backups | None = None
        self._writer = Scribe(
            lambda error: self._failed.emit(f"Unsaved edits are not protected just now. {error}")
        )
        self._copier = Scribe(lambda error: self._failed.emit(f"No backup was made. {error}"))
        self._failed.connect(workspace.notice)
        self._touch = QTimer(self)
        self._touch.timeout.connect(self._keep_lock)
        workspace.changed.connect(self._note)
        workspace.painted.connect(self._note)
        workspace.watch(lambda: workspace.document.folder, self._follow_folder)
        workspace.watch(lambda: (workspace.document.folder, workspace.document.stamps), self._back_up)

    def _note(self) -> None:
        document = self._workspace.document
        now = (document.folder, document.saved, document.project) if document.modified else ()
        if len(now) == len(self._noted) and all(map(operator.is_, now, self._noted)):
            return
        self._noted = now
        if now and not self._journal_lock.isLocked():
            with suppress(OSError):
                self._journal.file.parent.mkdir(parents=True, exist_ok=True)
            self._journal_lock.tryLock(0)
        self._writer.ask(partial(self._journal.write, *now) if now else self._journal.clear)

    def is_journal_written(self) -> bool:
        """Waits for the writing that is due."""
        self._writer.finish()
        return self._journal.is_up_to_date

    def close(self) -> None:
        """The designer has saved, or said that there is no need."""
        self._writer.ask(self._journal.clear)
        self._writer.finish()
        self._copier.finish()
        self._journal_lock.unlock()
        self._unlock()

    def orphans(self) -> list[Path]:
        """The journals of editors that are gone, the newest first."""
        found = []
        for left in self._journal.file.parent.glob(f"*{_SUFFIX}.lock"):
            lock_for(left.with_suffix("")).tryLock(0)  # which clears it if it is stale
        for file in self._journal.file.parent.glob(f"*{_SUFFIX}"):
            with suppress(OSError):
                if file != self._journal.file and (lock := lock_for(file)).tryLock(0):
                    lock.unlock()
                    found.append((file.stat().st_mtime, file))
        return [file for _, file in sorted(found, reverse=True)]

    def backups_of(self, folder: Path) -> Backups:
        return Backups(self._store / "backups", folder)

    def _back_up(self) -> None:
        if self.backups:
            self._copier.ask(self.backups.make)

    def finish_backup(self) -> None:
        self._copier.finish()

    def _follow_folder(self) -> None:
        folder = self._workspace.document.folder
        # A lock that has gone along with its folder is still ours.
        carried = any(not os.path.exists(lock.fileName()) for lock in self._folder_lock)
        self._unlock()
        if carried and folder and (lock := _project_lock(folder)).getLockInfo()[1] == os.getpid():
            with suppress(OSError):
                Path(lock.fileName()).unlink()
        self.backups = self.backups_of(folder) if folder else None
        if folder and (holder := self._lock(folder)):
            QTimer.singleShot(0, partial(self.shared.emit, holder))

    def _lock(self, folder: Path) -> str | None:
        """Returns where the editor runs that has it. A folder that cannot be written has no lock."""
        lock = _project_lock(folder)
        file = Path(lock.fileName())
        self._touch.start(_TOUCH_MS)
        with suppress(OSError):
            if file.parent.is_symlink():
                return None
            file.parent.mkdir(exist_ok=True)
            if not os.path.lexists(ignore := file.with_name(".gitignore")):
                ignore.write_text("*\n")
            if not lock.tryLock(0) and lock.error() is QLockFile.LockError.LockFailedError:
                host = lock.getLockInfo()[2]
                # Whether a process on another computer lives can be told only by the file's age.
                if host == QSysInfo.machineHostName() or time.time() - file.stat().st_mtime < _STALE_SECONDS:
                    return "on this computer" if host == QSysInfo.machineHostName() else f"on “{host}”"
                file.unlink()
                lock.tryLock(0)
        self._folder_lock = [lock] * lock.isLocked()
        return None

    def _keep_lock(self) -> None:
        if folder := self._workspace.document.folder:
            with suppress(OSError):
                os.utime(self._folder_lock[0].fileName()) if self._folder_lock else self._lock(folder)

    def _unlock(self) -> None:
        self._touch.stop()
        for lock in self._folder_lock:
            lock.unlock()
            with suppress(OSError):
                home = Path(lock.fileName()).parent
                if [file.name for file in home.iterdir()] == [".gitignore"]:
                    (home / ".gitignore").unlink()
                    home.rmdir()
        self._folder_lock = []
