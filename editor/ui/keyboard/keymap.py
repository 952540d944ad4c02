"""Which keys run which action. The designer's changes are remembered."""

from PyQt6.QtGui import QAction, QKeySequence
from PyQt6.QtWidgets import QWidget

from editor.session.actions import ACTIONS, Action
from editor.session.prompts import FinderEntry
from editor.session.session import FeatureState, Session
from editor.ui.prompts.finder import find_and_go
from editor.ui.widgets.controls import action_tip


def _parsed(keys: str) -> list[QKeySequence]:
    return [sequence for sequence in QKeySequence.listFromString(keys) if sequence.toString()]


class Keymap(FeatureState):
    """Actions are given by their ids."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.bound: dict[str, QAction] = {}
        self.menus: dict[str, str] = {}  # the title of the menu that has each action

    def add(self, key: str, made: QAction) -> None:
        """Gives it the keys that the designer has chosen, or else its usual ones."""
        self.bound[key] = made
        self._apply(key, _parsed(self.session.preferences.text(f"shortcuts/{key}", ACTIONS[key].keys)))

    def in_order(self) -> list[Action]:
        """As the menus have them, and then the others."""
        return [ACTIONS[key] for key in dict.fromkeys((*self.menus, *self.bound))]

    def keys_of(self, key: str) -> str:
        shortcuts = self.bound[key].shortcuts()
        return ", ".join(keys.toString(QKeySequence.SequenceFormat.NativeText) for keys in shortcuts)

    def is_default(self, key: str) -> bool:
        return self.bound[key].shortcuts() == _parsed(ACTIONS[key].keys)

    def clashes(self, key: str, keys: QKeySequence) -> list[str]:
        """The other actions that these keys would run too. Two that keep to different areas never do."""
        own = ACTIONS[key].area
        others = (other for other, made in self.bound.items() if other != key and keys in made.shortcuts())
        return [other for other in others if own is None or ACTIONS[other].area in (None, own)]

    def bind(self, key: str, shortcuts: list[QKeySequence]) -> None:
        """Actions that had these keys lose them."""
        for keys in shortcuts:
            for other in self.clashes(key, keys):
                self.bind(other, [kept for kept in self.bound[other].shortcuts() if kept != keys])
        self._apply(key, shortcuts)
        stored = None if self.is_default(key) else QKeySequence.listToString(shortcuts)
        self.session.preferences.store(f"shortcuts/{key}", stored)

    def reset(self, key: str) -> None:
        """To its usual keys, which any other action loses."""
        self.bind(key, _parsed(ACTIONS[key].keys))

    def reset_all(self) -> None:
        for key in self.bound:
            if not self.is_default(key):
                self.reset(key)

    def _apply(self, key: str, shortcuts: list[QKeySequence]) -> None:
        action, made = ACTIONS[key], self.bound[key]
        made.setShortcuts(shortcuts)
        made.setToolTip(action_tip(action.title, self.keys_of(key).partition(", ")[0], action.help))


def run_by_name(parent: QWidget, session: Session) -> None:
    """Lets the designer find any action that can run now, and runs it."""
    keymap = Keymap.of(session)
    entries = []
    for action in keymap.in_order():
        made = keymap.bound[action.id]
        if made.isEnabled() and action.id != "find.action":
            detail = "   ".join(filter(None, (keymap.menus.get(action.id), keymap.keys_of(action.id))))
            entries.append(FinderEntry(action.title, detail, action.icon, made.trigger, help=action.help))
    find_and_go(parent, "Run an action", "What do you want to do?", entries)
