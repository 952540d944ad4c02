"""Keeps in the preferences those layouts that the designer has changed."""

from typing import NamedTuple

from editor.session.preferences import Preferences
from editor.ui.main_window.state import WindowLayout

STATE_VERSION = 8  # Qt restores no state that was saved with another number
_ONLY_LAYOUT = "window/layout"  # as the first release stored it


class StoredLayout(NamedTuple):
    state: bytes  # as Qt saves it
    dragged: bool  # its sizes are the designer's; otherwise only its places are


def layout_key(layout: WindowLayout, running: bool) -> str:
    """What it is stored under. Painting makes room for a running game, and remembers that apart."""
    return f"{layout}-with-the-game" if running and layout is WindowLayout.PAINTING else layout.value


class StoredLayouts:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences

    def get(self, key: str) -> StoredLayout | None:
        """The first release's one layout stands in for Painting."""
        state = self._preferences.blob(f"layouts/{key}")
        if not state and key == WindowLayout.PAINTING:
            state = self._preferences.blob(_ONLY_LAYOUT)
        dragged = self._preferences.text(f"layouts/{key}-dragged") == "yes"
        return StoredLayout(state, dragged) if state else None

    def put(self, key: str, stored: StoredLayout | None) -> None:
        """None forgets it."""
        if stored != self.get(key):
            self._preferences.store(f"layouts/{key}", stored.state if stored else None)
            self._preferences.store(f"layouts/{key}-dragged", "yes" if stored and stored.dragged else None)

    def take_over(self) -> bool:
        """Forgets the first release's layout, and returns whether there was one."""
        found = bool(self._preferences.blob(_ONLY_LAYOUT))
        if found:
            self._preferences.store(_ONLY_LAYOUT, None)
        return found
