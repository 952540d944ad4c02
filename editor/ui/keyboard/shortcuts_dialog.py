"""Lets a designer give any action other keys."""

from PyQt6.QtGui import QKeySequence
from PyQt6.QtWidgets import QKeySequenceEdit, QTreeWidgetItem, QWidget

from editor.session.actions import ACTIONS
from editor.session.session import Session
from editor.ui.keyboard.keymap import Keymap
from editor.ui.widgets.controls import (
    label,
    plain_tree,
    push_button,
    search_line,
    stretch_first_column,
    tooltip,
    with_help,
)
from editor.ui.widgets.dialog import Modal
from editor.ui.widgets.layouts import STRETCH, column, row
from editor.ui.widgets.pyqt import DATA, signals_blocked


class ShortcutsDialog(Modal):
    """Changes apply at once."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Shortcuts")
        self._keymap = Keymap.of(session)
        self._prompts = session.prompts
        self.search = search_line("Search by action or key")
        self.tree = plain_tree("Actions", "Action", "Menu", "Keys")
        self.tree.setRootIsDecorated(False)
        stretch_first_column(self.tree).resizeSection(2, 170)
        self._items = {}
        for action in self._keymap.in_order():
            item = QTreeWidgetItem(self.tree, [action.title, self._keymap.menus.get(action.id, "")])
            item.setData(0, DATA, action.id)
            item.setToolTip(0, tooltip(action.help))
            self._items[action.id] = item
        self.keys = with_help(QKeySequenceEdit(), "Press the keys for the chosen action.", "New keys")
        self.keys.setMaximumSequenceLength(1)
        remove = push_button("Remove", lambda: self._bind([]), tip="Leaves the chosen action without keys.")
        reset = push_button("Reset", self._reset, tip="Gives the chosen action its usual keys.")
        reset_all = push_button("Reset all…", self._reset_all, tip="Gives every action its usual keys.")
        change = row(label("New keys"), self.keys, remove, reset, spacing=8)
        ending = row(reset_all, STRETCH, push_button("Close", self.accept))
        self.setLayout(column(self.search, self.tree, change, ending, margin=14, spacing=10))
        self.resize(640, 560)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self.keys.setFocus)
        self.tree.itemActivated.connect(lambda: self.keys.setFocus())
        self.tree.itemClicked.connect(lambda: self.keys.setFocus())
        self.keys.editingFinished.connect(self._take_keys)
        self._show_keys()
        self._filter("")

    def _current(self) -> str | None:
        item = self.tree.currentItem()
        return item.data(0, DATA) if item else None

    def _show_keys(self) -> None:
        for key, item in self._items.items():
            item.setText(2, self._keymap.keys_of(key))
            font = self.font()
            font.setBold(not self._keymap.is_default(key))
            item.setFont(2, font)

    def _filter(self, text: str) -> None:
        for item in self._items.values():
            shown = " ".join(map(item.text, range(3))).casefold()
            item.setHidden(not all(word in shown for word in text.casefold().split()))
        self.tree.setCurrentItem(next((item for item in self._items.values() if not item.isHidden()), None))

    def _take_keys(self) -> None:
        keys, key = self.keys.keySequence(), self._current()
        with signals_blocked(self.keys):
            self.keys.clear()
        if key is None or keys.isEmpty():
            return
        self.tree.setFocus()
        if keys.toString() == "Space":
            self._prompts.show_error("Space cannot be a shortcut.", "Holding it moves the map.")
            return
        others = ", ".join(f"“{ACTIONS[other].title}”" for other in self._keymap.clashes(key, keys))
        headline = f"{keys.toString()} already runs {others}."
        if not others or self._prompts.ask(headline, "", "Use it here instead"):
            self._bind([keys])

    def _bind(self, shortcuts: list[QKeySequence]) -> None:
        if key := self._current():
            self._keymap.bind(key, shortcuts)
            self._show_keys()

    def _reset(self) -> None:
        if key := self._current():
            self._keymap.reset(key)
            self._show_keys()

    def _reset_all(self) -> None:
        if self._prompts.ask("Give every action its usual keys?", "", "Reset all"):
            self._keymap.reset_all()
            self._show_keys()
