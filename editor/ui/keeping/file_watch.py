"""Tells when files have changed and then stayed still for a moment."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from PyQt6.QtCore import QFileSystemWatcher, QObject, QTimer
from PyQt6.QtWidgets import QApplication

from editor.ui.common.binding import loose

_QUIET_MS = 120  # a paint program writes a file in several steps


class FileWatch(QObject):
    def __init__(self, parent: QObject, look: Callable[[], None]) -> None:
        """`look` is called when something may have changed, and should then ask `changed` what."""
        super().__init__(loose(parent))
        self._look = look
        self._seen: dict[Path, tuple[int, ...]] = {}
        self._watcher = QFileSystemWatcher(self)
        self._quiet = QTimer(self)
        self._quiet.setSingleShot(True)
        self._quiet.timeout.connect(self._wake)
        for signal in (self._watcher.fileChanged, self._watcher.directoryChanged):
            signal.connect(lambda: self.look_soon())

    def look_soon(self) -> None:
        self._quiet.start(_QUIET_MS)

    def look_anew(self) -> None:
        """Every file will count as changed."""
        self._seen = {}
        self._quiet.start(4 * _QUIET_MS)

    def changed(self, files: Iterable[Path]) -> set[Path]:
        """Those that differ from when they were last asked about. From now on, just these are watched."""
        before, self._seen = self._seen, {file: _signature(file) for file in files}
        # Their folders too: many programs save by putting a new file in the old one's place.
        folders = {next(filter(os.path.isdir, file.parents), file) for file in self._seen}
        wanted = {str(path) for path in (*self._seen, *folders) if os.path.exists(path)}
        watched = {*self._watcher.files(), *self._watcher.directories()}
        if watched - wanted:
            self._watcher.removePaths(watched - wanted)
        if wanted - watched:
            self._watcher.addPaths(wanted - watched)
        return {file for file, signature in self._seen.items() if before.get(file) != signature}

    def _wake(self) -> None:
        # A dialog may be about to commit what it read before, and a stroke is one undo step.
        if QApplication.activeModalWidget() or QApplication.mouseButtons():
            self._quiet.start(4 * _QUIET_MS)
        else:
            self._look()


def _signature(file: Path) -> tuple[int, ...]:
    try:
        found = file.stat()
    except (OSError, ValueError):
        return ()
    return found.st_mtime_ns, found.st_size, found.st_ino
