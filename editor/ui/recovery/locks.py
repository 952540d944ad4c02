"""The lock files that tell other editors of this one's journal and of its open project."""

import os
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from PyQt6.QtCore import QLockFile, QObject, QSysInfo, QTimer

from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.recovery.state import JOURNAL_SUFFIX, Recovery
from editor.ui.widgets.pyqt import untyped

_TOUCH_MS, _STALE_SECONDS = 60_000, 600


def lock_for(file: Path) -> QLockFile:
    """It is stale once its process has gone, however long that lived."""
    lock = QLockFile(f"{file}.lock")
    lock.setStaleLockTime(0)
    return lock


def _project_lock(folder: Path) -> QLockFile:
    return lock_for(folder / ".tilewright" / "editor")


def _is_locked(file: Path) -> bool:
    """It clears a lock that is stale."""
    lock = lock_for(file)
    was_free = lock.tryLock(0)
    lock.unlock()
    return not was_free


def _is_this_computer(host: str) -> bool:
    """On Windows a lock names it as COMPUTERNAME does: in capitals, and cut to 15 letters."""
    own = QSysInfo.machineHostName(), os.environ.get("COMPUTERNAME", "")
    return host.casefold() in (name.casefold() for name in own if name)


class Locks(QObject):
    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(untyped(parent))
        self._session = session
        recovery = Recovery.of(session)
        recovery.is_in_use = _is_locked
        recovery.about_to_write.connect(partial(self._lock_journal, recovery.journal.file))
        self._journal_lock = lock_for(recovery.journal.file)
        self._folder_lock: QLockFile | None = None
        self._touch = QTimer(self)
        self._touch.timeout.connect(self._keep_lock)
        for left in recovery.journal.file.parent.glob(f"*{JOURNAL_SUFFIX}.lock"):
            _is_locked(left.with_suffix(""))
        session.watch(self._follow_folder, Change.FOLDER)

    def release(self) -> None:
        self._journal_lock.unlock()
        self._unlock()

    def _lock_journal(self, file: Path) -> None:
        if not self._journal_lock.isLocked():
            with suppress(OSError):
                file.parent.mkdir(parents=True, exist_ok=True)
            self._journal_lock.tryLock(0)

    def _follow_folder(self) -> None:
        folder = self._session.document.folder
        # A lock that has gone along with its folder is still ours.
        carried = self._folder_lock and not os.path.exists(self._folder_lock.fileName())
        self._unlock()
        if folder is None:
            return
        if carried and _project_lock(folder).getLockInfo()[1] == os.getpid():
            with suppress(OSError):
                Path(_project_lock(folder).fileName()).unlink()
        if where := self._lock(folder):
            headline = f"“{self._session.project.settings.name}” is also open in another Tilewright, {where}."
            advice = "You can work in both: what one saves is merged into the other."
            QTimer.singleShot(0, partial(self._session.prompts.show_error, headline, advice))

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
                if _is_this_computer(host):
                    return "on this computer"
                # Whether a process on another computer lives can be told only by the file's age.
                if time.time() - file.stat().st_mtime < _STALE_SECONDS:
                    return f"on “{host}”"
                file.unlink()
                lock.tryLock(0)
        if lock.isLocked():
            self._folder_lock = lock
        return None

    def _keep_lock(self) -> None:
        if self._folder_lock:
            with suppress(OSError):
                os.utime(self._folder_lock.fileName())
        elif folder := self._session.document.folder:
            self._lock(folder)

    def _unlock(self) -> None:
        self._touch.stop()
        lock, self._folder_lock = self._folder_lock, None
        if lock:
            lock.unlock()
            with suppress(OSError):
                home = Path(lock.fileName()).parent
                if [file.name for file in home.iterdir()] == [".gitignore"]:
                    (home / ".gitignore").unlink()
                    home.rmdir()
