"""What `page.js` offers. Only text and numbers cross, as each object would cost a proxy."""

from typing import Protocol


class BrowserPage(Protocol):
    def paint(self, strokes: str) -> None:
        """A JSON list of `Stroke`s."""

    def resize(self, width: int, height: int) -> None:
        """The canvas, in its own pixels."""

    def full_screen(self, wanted: bool) -> None:
        """As soon as the browser allows it."""

    def sound(self, call: str) -> None:
        """A `sound_call`, as JSON."""

    def language(self) -> str:
        """The code of the one that the player reads."""

    def stored(self, key: str) -> str:
        """Empty if there is nothing."""

    def store(self, key: str, text: str) -> str:
        """Returns the name of the browser's error, if there is one."""

    def stored_under(self, prefix: str) -> str:
        """A JSON list of what follows the prefix, in each key that begins with it."""

    def forget(self, key: str) -> None:
        """Removes what is stored under it."""

    def download(self, name: str, content: str) -> None:
        """The content is in Base64."""

    def choose_file(self, most_bytes: int) -> None:
        """Later hands the beginning of the file that the player chooses to `PageSaves.chosen`."""

    def typing(self, wanted: bool) -> None:
        """Gives the keyboard to the text field, or takes it back."""

    def end(self) -> None:
        """The player has quit."""
