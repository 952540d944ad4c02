"""Takes in what others do to the project's files, such as a pull or a checkout."""

import time
from contextlib import suppress

from PyQt6.QtCore import QObject

from editor.document.disk import Stamps
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.teamwork.actions import take_in_changes
from editor.ui.widgets.pyqt import single_shot, untyped
from editor.ui.widgets.windows import is_designer_busy
from engine.storage.errors import FileError

_SOONEST_MS, _SETTLE_MS, LULL_MS = 700, 200, 500
_SHARE_OF_THE_TIME = 100  # looking takes at most one part in so many


class DiskWatch(QObject):
    """It asks the disk, since file systems tell of changes unevenly, and those on a network not at all."""

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(untyped(parent))
        self._session = session
        self._last: Stamps | None = None
        self.timer = single_shot(self, self._look)
        session.watch(lambda: self.timer.start(_SOONEST_MS), Change.FOLDER)

    def put_off(self) -> None:
        """A look takes some milliseconds, which would be felt in the midst of a scroll."""
        if self.timer.isActive() and self.timer.remainingTime() < LULL_MS:
            self.timer.start(LULL_MS)

    def _look(self) -> None:
        """A checkout writes many files, so they must have stood still for a moment."""
        document = self._session.document
        if document.folder is None:
            return
        document.follow_folder()
        began, now = time.thread_time(), document.stamps
        if not (self._session.drag or is_designer_busy()):
            with suppress(FileError):
                now = document.stamps_on_disk()
        wait = max(_SOONEST_MS, round((time.thread_time() - began) * 1000 * _SHARE_OF_THE_TIME))
        if now != document.stamps and now != self._last:
            wait = _SETTLE_MS
        elif now != document.stamps:
            take_in_changes(self._session)
        self._last = now
        self.timer.start(wait)
