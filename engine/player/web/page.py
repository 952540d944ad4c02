"""What `page.js` offers. Only text and numbers cross, since each object would cost a proxy."""

from typing import Protocol


class BrowserPage(Protocol):
    def paint(self, strokes: str) -> None:
        """A JSON list of `Stroke`s."""

    def sound(self, voice: int, path: str, loudness: float, loops: bool) -> None:
        """Stops the voice, and starts the asset on it unless the path is empty."""

    def stored(self, key: str) -> str:
        """Empty if there is nothing."""

    def store(self, key: str, text: str) -> str:
        """Returns the name of the browser's error, if there is one."""

    def typing(self, wanted: bool) -> None:
        """Gives the keyboard to the text field, or takes it back."""

    def end(self) -> None:
        """The player has quit."""
