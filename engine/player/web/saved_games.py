"""Saved games in a browser: its storage, its downloads and its choice of a file."""

import base64
import json
import zlib

from engine.player.web.page import BrowserPage
from engine.session.runs import PlainRun
from engine.session.save_exchange import MAX_SAVE_BYTES, FileAnswer
from engine.storage.errors import FileError
from engine.storage.save_stores import SaveStore, slot_name, slots_named


class BrowserSaveStore(SaveStore):
    """Compressed, because all the games of one site share a few megabytes.

    It needs no lock: only the tab that has the keys saves, and it reads and writes within one frame.
    """

    def __init__(self, page: BrowserPage, name: str) -> None:
        self._page, self._prefix = page, f"tilewright/{name}/"

    def taken(self) -> list[int]:
        return slots_named(json.loads(self._page.stored_under(self._prefix)))

    def read(self, slot: int) -> bytes | None:
        text = self._page.stored(self._prefix + slot_name(slot))
        try:
            return zlib.decompress(base64.b64decode(text)) if text else None
        except (ValueError, zlib.error):
            raise _error(slot, "it is damaged") from None

    def write(self, slot: int, content: bytes) -> None:
        text = base64.b64encode(zlib.compress(content)).decode()
        if error := self._page.store(self._prefix + slot_name(slot), text):
            cause = "is full" if error == "QuotaExceededError" else "is blocked for this page"
            raise _error(slot, f"the browser's storage {cause}")

    def remove(self, slot: int) -> None:
        self._page.forget(self._prefix + slot_name(slot))


def _error(slot: int, cause: str) -> FileError:
    return FileError(slot_name(slot).replace("-", " "), cause)


class PageSaves:
    """A `FileChooser`, which `storage.js` also tells when the player leaves the page."""

    def __init__(self, page: BrowserPage, run: PlainRun) -> None:
        self._page, self._run = page, run
        self.answers: list[FileAnswer] = []
        run.exchange_by(self)

    def offer(self, name: str, content: bytes) -> None:
        self._page.download(name, base64.b64encode(content).decode())
        self.answers.append(FileAnswer("export", name))

    def ask(self) -> None:
        self._page.choose_file(MAX_SAVE_BYTES + 1)

    def chosen(self, name: str, content: str, failure: str) -> None:
        """The content is in Base64."""
        self.answers.append(FileAnswer("import", name, base64.b64decode(content), failure))

    def leave(self) -> bool:
        """Returns whether nothing would be lost."""
        try:
            self._run.leave()
        except FileError:
            return False
        return True
