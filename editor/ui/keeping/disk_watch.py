"""Takes in what others do to the project's files, such as a pull or a checkout."""

import time
from contextlib import suppress

from PyQt6.QtCore import QTimer
from PyQt6.QtWidgets import QApplication, QWidget

from editor.analysis.disputes import disputes
from editor.document.disk import Stamps, stamps_of
from editor.document.merging.reloading import merge_disk_changes
from editor.ui.common.background import run_with_progress
from editor.ui.common.messages import some_of
from editor.ui.state.workspace import Workspace
from engine.storage.errors import FileError

_SOONEST_MS, _SETTLE_MS, _LULL_MS = 700, 200, 500
_SHARE_OF_THE_TIME = 100  # looking takes at most one part in so many


class DiskWatch:
    """It asks the disk, since file systems tell of changes unevenly, and those on a network not at all."""

    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        self._window, self._workspace = window, workspace
        self._last: Stamps | None = None
        self._timer = QTimer(workspace)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._look)
        workspace.watch(lambda: workspace.document.folder, lambda: self._timer.start(_SOONEST_MS))

    def put_off(self) -> None:
        """A look takes some milliseconds, which would be felt in the midst of a scroll."""
        if self._timer.isActive() and self._timer.remainingTime() < _LULL_MS:
            self._timer.start(_LULL_MS)

    def _look(self) -> None:
        """A checkout writes many files, so they must have stood still for a moment."""
        document = self._workspace.document
        if document.folder is None:
            return
        document.follow_folder()
        began, now = time.thread_time(), document.stamps
        # A dialog may be about to commit what it read before, and a stroke is one undo step.
        if not (QApplication.activeModalWidget() or QApplication.mouseButtons()):
            with suppress(FileError):
                now = stamps_of(document.folder)
        wait = max(_SOONEST_MS, round((time.thread_time() - began) * 1000 * _SHARE_OF_THE_TIME))
        unsettled, self._last = now != self._last, now
        if now != document.stamps and not unsettled:
            self.catch_up()
        self._timer.start(_SETTLE_MS if unsettled and now != document.stamps else wait)

    def catch_up(self) -> None:
        workspace, document = self._workspace, self._workspace.document
        document.follow_folder()
        try:
            news = run_with_progress(
                self._window, "Reading what has changed", lambda _: document.read_disk_changes()
            )
        except FileError as error:
            workspace.notice.emit(str(error))
            return
        if news is None or document is not workspace.document:
            return
        before, edited = len(disputes(document.project)), document.modified
        paths = merge_disk_changes(document, news)
        new_conflicts = len(disputes(document.project)) - before
        if news.damaged:
            workspace.notice.emit(
                f"{some_of(sorted(news.damaged), 3)} cannot be read. The Conflicts panel says what to do."
            )
        elif new_conflicts > 0:
            workspace.notice.emit(
                "Files have changed on disk. Where versions clash, both are kept for you to choose."
            )
        elif paths:
            workspace.notice.emit(f"Reloaded {some_of(paths, 3)}{', and kept your unsaved edits' * edited}.")
