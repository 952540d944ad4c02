"""Which keys run which action. The designer's changes are remembered."""

from typing import NamedTuple

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QAction, QKeySequence
from PyQt6.QtWidgets import QMenu, QToolBar, QToolButton

from editor.ui.common.preferences import Preferences
from editor.ui.common.widgets import action_tip


class Bound(NamedTuple):
    title: str
    help: str
    default: str  # alternatives are separated by "; "
    action: QAction


def _parsed(keys: str) -> list[QKeySequence]:
    return [sequence for sequence in QKeySequence.listFromString(keys) if sequence.toString()] if keys else []


class Keymap:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self.bound: dict[str, Bound] = {}
        self.menus: dict[str, str] = {}  # the title of the menu that has each action

    def add(self, key: str, bound: Bound) -> None:
        self.bound[key] = bound
        self._apply(key, _parsed(self._preferences.text(f"shortcuts/{key}", bound.default)))

    def keys_of(self, key: str) -> str:
        shortcuts = self.bound[key].action.shortcuts()
        return ", ".join(keys.toString(QKeySequence.SequenceFormat.NativeText) for keys in shortcuts)

    def is_default(self, key: str) -> bool:
        return self.bound[key].action.shortcuts() == _parsed(self.bound[key].default)

    def clashes(self, key: str, keys: QKeySequence) -> list[str]:
        """The other actions that these keys would run too. Two that keep to different panels never do."""

        def scope(action: QAction) -> set[object] | None:
            local = action.shortcutContext() is Qt.ShortcutContext.WidgetShortcut
            return (
                {w for w in action.associatedObjects() if not isinstance(w, QMenu | QToolButton | QToolBar)}
                if local
                else None
            )

        own = scope(self.bound[key].action)
        return [
            other
            for other, bound in self.bound.items()
            if other != key
            and keys in bound.action.shortcuts()
            and (own is None or (theirs := scope(bound.action)) is None or own & theirs)
        ]

    def bind(self, key: str, shortcuts: list[QKeySequence]) -> None:
        """Actions that had these keys lose them."""
        for keys in shortcuts:
            for other in self.clashes(key, keys):
                self.bind(other, [kept for kept in self.bound[other].action.shortcuts() if kept != keys])
        self._apply(key, shortcuts)
        if self.is_default(key):
            self._preferences.forget(f"shortcuts/{key}")
        else:
            self._preferences.store(f"shortcuts/{key}", QKeySequence.listToString(shortcuts))

    def reset(self, key: str) -> None:
        self.bind(key, _parsed(self.bound[key].default))

    def reset_all(self) -> None:
        for key in self.bound:
            if not self.is_default(key):
                self.reset(key)

    def _apply(self, key: str, shortcuts: list[QKeySequence]) -> None:
        title, help_text, _, action = self.bound[key]
        action.setShortcuts(shortcuts)
        action.setToolTip(action_tip(title, self.keys_of(key).partition(", ")[0], help_text))
