"""Tells when files have changed and then stayed still for a moment."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from PyQt6.QtCore import QFileSystemWatcher, QObject

from editor.document.disk import stamp_of
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.media.art_files import ArtFiles, WhichChanged
from editor.ui.media.originals import Originals
from editor.ui.widgets.pyqt import single_shot, untyped
from editor.ui.widgets.windows import is_designer_busy
from engine.player.qt.signals import Signal

_QUIET_MS = 120  # a paint program writes a file in several steps


class FileWatch(QObject):
    looked = Signal()

    def __init__(self, parent: QObject, look: Callable[[WhichChanged], None]) -> None:
        """`look` is called when something may have changed, with `changed` to ask what."""
        super().__init__(untyped(parent))
        self._look = look
        self._seen: dict[Path, tuple[int, ...]] = {}
        self._watcher = QFileSystemWatcher(self)
        self._timer = single_shot(self, self._wake)
        for signal in (self._watcher.fileChanged, self._watcher.directoryChanged):
            signal.connect(lambda: self.look_soon())

    def look_soon(self) -> None:
        self._timer.start(_QUIET_MS)

    def look_anew(self) -> None:
        """Every file will count as changed."""
        self._seen = {}
        self._timer.start(4 * _QUIET_MS)

    def changed(self, files: Iterable[Path]) -> set[Path]:
        """Those that differ from when they were last asked about. From now on, just these are watched."""
        before, self._seen = self._seen, {file: stamp_of(file) for file in files}
        # Their folders too: many programs save by putting a new file in the old one's place.
        folders = {next(filter(os.path.isdir, file.parents), file) for file in self._seen}
        wanted = {str(path) for path in (*self._seen, *folders) if os.path.exists(path)}
        watched = {*self._watcher.files(), *self._watcher.directories()}
        if watched - wanted:
            self._watcher.removePaths(watched - wanted)
        if wanted - watched:
            self._watcher.addPaths(wanted - watched)
        return {file for file, stamp in self._seen.items() if before.get(file) != stamp}

    def _wake(self) -> None:
        if is_designer_busy():
            self._timer.start(4 * _QUIET_MS)
        else:
            self._look(self.changed)
            self.looked.emit()


def watch_art(parent: QObject, session: Session) -> tuple[FileWatch, FileWatch]:
    """Keeps the project's art the same as the files in its folder, and as the originals of those."""
    originals = Originals.of(session)
    own, outside = FileWatch(parent, ArtFiles.of(session).look), FileWatch(parent, originals.look)
    session.watch(own.look_soon, Change.SAVED_ASSETS)
    session.watch(own.look_anew, Change.FOLDER)
    session.watch(outside.look_soon, Originals)
    session.watch(outside.look_anew, Change.DOCUMENT)
    return own, outside
