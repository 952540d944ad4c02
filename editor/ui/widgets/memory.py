"""Bounds what Qt and the C library would otherwise keep over a long day's work."""

import ctypes
import itertools
import sys

from PyQt6.QtCore import QTimer
from PyQt6.QtGui import QPixmapCache

from editor.session.asserts import not_none
from editor.ui.widgets.pyqt import application

DISCARDS_BETWEEN_SWEEPS = 200
_PIXMAP_CACHE_KIB = 3072
_M_ARENA_MAX = -8  # of glibc's malloc.h
_discards = itertools.count(1)


def limit_memory() -> None:
    """To be called before any other thread starts."""
    # Fusion keeps its picture of each field under that field's own palette, so most are never used again.
    QPixmapCache.setCacheLimit(_PIXMAP_CACHE_KIB)
    # glibc gives threads heaps of their own, and each stays as large as the largest work ever done in it.
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_ARENA_MAX, 1)


def note_discard() -> None:
    """Counts a form or dialog that is gone, and now and then empties Qt's style sheet cache.

    Qt keeps an entry there for the inner parts of every field and list ever made. It refills what is in use.
    """
    if next(_discards) % DISCARDS_BETWEEN_SWEEPS == 0:
        QTimer.singleShot(0, lambda: not_none(application().style()).unpolish(application()))
