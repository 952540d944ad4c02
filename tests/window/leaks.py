"""What an editor at rest holds on to, and whether that grows."""

import ctypes
import gc
import mmap
import sys
import threading
from pathlib import Path
from typing import NamedTuple

from PyQt6.QtCore import QEvent, QObject, QTimer
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QApplication, QDialog

from editor.document.document import Document


class Holdings(NamedTuple):
    qt_objects: int  # widgets, timers, actions and the rest
    dialogs: int
    running_timers: int
    threads: int
    documents: int
    python_blocks: int
    resident_mebibytes: int

    @staticmethod
    def of(window):
        for _ in range(100):
            QTest.qWait(30)
            if threading.active_count() == 1:
                break
        gc.collect()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        roots = [each for each in QApplication.topLevelWidgets() if not each.parent()]
        objects = [each for root in roots for each in (root, *root.findChildren(QObject))]
        return Holdings(
            len(objects),
            sum(isinstance(each, QDialog) for each in objects),
            sum(isinstance(each, QTimer) and each.isActive() for each in objects),
            threading.active_count(),
            sum(type(each) is Document for each in gc.get_objects()),
            sys.getallocatedblocks(),
            _resident_mebibytes(),
        )

    @staticmethod
    def lasting(rounds):
        """As after the last of them, but for memory: what a cache gives back a round later is no leak."""
        least = Holdings(*map(min, zip(*rounds, strict=True)))
        return rounds[-1]._replace(
            python_blocks=least.python_blocks, resident_mebibytes=least.resident_mebibytes
        )

    def __str__(self):
        return ", ".join(f"{count} {name.replace('_', ' ')}" for name, count in self._asdict().items())

    def beyond(self, earlier):
        """What has grown by more than caches and parts that are built on first use account for."""
        grown = {name: now - before for name, now, before in zip(self._fields, self, earlier, strict=True)}
        return {name: more for name, more in grown.items() if more > getattr(_SLACK, name)}


_SLACK = Holdings(
    qt_objects=100,
    dialogs=0,
    running_timers=6,
    threads=0,
    documents=0,
    python_blocks=300_000,
    resident_mebibytes=200,
)


def _resident_mebibytes():
    """Known only on Linux, where glibc must first give back the freed memory that it holds."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
    statm = Path("/proc/self/statm")
    return int(statm.read_text().split()[1]) * mmap.PAGESIZE >> 20 if statm.exists() else 0
