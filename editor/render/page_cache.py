"""A bounded cache of rendered pieces of a map."""

from collections import OrderedDict
from collections.abc import Callable, Hashable

from PyQt6.QtGui import QImage


class PageCache:
    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._bytes = 0
        self._pages: OrderedDict[Hashable, tuple[object, QImage]] = OrderedDict()

    def get(self, key: Hashable, source: object, render: Callable[[], QImage]) -> QImage:
        """The page at `key`, rendered anew unless it was last made from an equal `source`.

        Sources are lists of chunks and the like, and compare by identity first, which is quick.
        """
        entry = self._pages.pop(key, None)
        if entry:
            self._bytes -= entry[1].sizeInBytes()
        image = entry[1] if entry and entry[0] == source else render()
        self._pages[key] = source, image
        self._bytes += image.sizeInBytes()
        while self._bytes > self._most_bytes:
            self._bytes -= self._pages.popitem(last=False)[1][1].sizeInBytes()
        return image
