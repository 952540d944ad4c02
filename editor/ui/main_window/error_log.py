"""Reports unexpected exceptions. Without a hook PyQt aborts on one, and the editor's work would stop."""

import platform
import sys
import threading
import traceback
from datetime import datetime
from pathlib import Path

from PyQt6.QtCore import PYQT_VERSION_STR, QObject, Qt, QTimer
from PyQt6.QtWidgets import QWidget

from editor.session.prompts import Prompts
from editor.ui.widgets.pyqt import untyped
from engine.player.qt.signals import Signal

MOST_BYTES = 512 << 10  # of the log, and of the one before it
_LONGEST_ENTRY, _LONGEST_CAUSE = 16 << 10, 300


def add_to_log(log: Path, details: str) -> None:
    """A full log is renamed first, and a very long entry loses its middle. Raises OSError."""
    heading = f"{datetime.now():%Y-%m-%d %H:%M:%S}, {platform.system()}, Python {platform.python_version()}"
    entry = f"{heading}, PyQt {PYQT_VERSION_STR}\n{details}\n".encode(errors="replace")
    if len(entry) > _LONGEST_ENTRY:
        entry = entry[: _LONGEST_ENTRY // 2] + b"\n...\n" + entry[-_LONGEST_ENTRY // 2 :]
    log.parent.mkdir(parents=True, exist_ok=True)
    if log.exists() and log.stat().st_size + len(entry) > MOST_BYTES:
        log.replace(log.with_suffix(".old.log"))
    with log.open("ab") as stream:
        stream.write(entry)


class FaultReporter(QObject):
    """Takes over the exception hooks of the process."""

    _happened = Signal(str, str, str)

    def __init__(self, window: QWidget, prompts: Prompts, folder: Path) -> None:
        super().__init__(untyped(window))
        self._window = window
        self._prompts = prompts
        self._log = folder / "errors.log"
        self._places: set[object] = set()
        self._lock = threading.RLock()
        self._showing = False
        # Queued: a fault may come from another thread, or from the middle of painting.
        self._happened.connect(self._show, Qt.ConnectionType.QueuedConnection)
        sys.excepthook = lambda kind, error, trace: self._report(error)
        threading.excepthook = lambda fault: self._report(fault.exc_value)

    def _report(self, error: BaseException | None) -> None:
        if isinstance(error, KeyboardInterrupt):
            QTimer.singleShot(0, self._window.close)
            return
        if error is None or isinstance(error, SystemExit):
            return
        details = "".join(traceback.format_exception(error))
        place = type(error), *((frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__))
        with self._lock:
            # Once for each place: a fault in painting or in a timer comes again at once, and for ever.
            if place in self._places:
                return
            self._places.add(place)
            try:
                add_to_log(self._log, details)
                logged = f"If you report it, send this log along: {self._log}"
            except OSError as failure:
                logged = f"The log {self._log} could not be written: {failure.strerror}."
        self._happened.emit(f"{type(error).__name__}: {error}"[:_LONGEST_CAUSE], logged, details)
        if sys.stderr:
            print(details, file=sys.stderr)

    def _show(self, cause: str, logged: str, details: str) -> None:
        if self._showing:
            return  # what follows from a fault is only logged
        self._showing = True
        advice = "The last step may not have been done. Your work is still here, and can be saved."
        text = f"{advice}\n\n{cause}\n\n{logged}"
        self._prompts.show_error("Something went wrong in the editor.", text, details)
        self._showing = False
