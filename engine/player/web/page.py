"""What `page.js` offers, saved games too. Only text and numbers cross, as each object would cost a proxy."""

import base64
import zlib
from contextlib import AbstractContextManager, nullcontext
from typing import Protocol

from engine.storage.errors import FileError


class BrowserPage(Protocol):
    def paint(self, strokes: str) -> None:
        """A JSON list of `Stroke`s."""

    def sound(self, call: str) -> None:
        """A `sound_call`, as JSON."""

    def language(self) -> str:
        """The code of the one that the player reads."""

    def stored(self, key: str) -> str:
        """Empty if there is nothing."""

    def store(self, key: str, text: str) -> str:
        """Returns the name of the browser's error, if there is one."""

    def typing(self, wanted: bool) -> None:
        """Gives the keyboard to the text field, or takes it back."""

    def end(self) -> None:
        """The player has quit."""


class BrowserSaveStore:
    """In the browser's storage. Compressed, because all the games of one site share a few megabytes."""

    def __init__(self, page: BrowserPage, name: str) -> None:
        self._page, self._name = page, name

    def read(self, slot: int) -> bytes | None:
        text = self._page.stored(self._key(slot))
        try:
            return zlib.decompress(base64.b64decode(text)) if text else None
        except (ValueError, zlib.error):
            raise FileError(f"slot {slot + 1}", "it is damaged") from None

    def write(self, slot: int, content: bytes) -> None:
        if error := self._page.store(self._key(slot), base64.b64encode(zlib.compress(content)).decode()):
            cause = "is full" if error == "QuotaExceededError" else "is blocked for this page"
            raise FileError(f"slot {slot + 1}", f"the browser's storage {cause}")

    def locked(self) -> AbstractContextManager[None]:
        """Only the tab that has the keys saves, and it reads and writes within one frame."""
        return nullcontext()

    def _key(self, slot: int) -> str:
        return f"tilewright/{self._name}/slot-{slot + 1}"
