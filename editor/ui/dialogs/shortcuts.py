"""Lets a designer give any action other keys."""

from PyQt6.QtGui import QKeySequence
from PyQt6.QtWidgets import QDialog, QHeaderView, QKeySequenceEdit, QTreeWidget, QTreeWidgetItem, QWidget

from editor.ui.common.binding import DATA, present, quiet
from editor.ui.common.keymap import Keymap
from editor.ui.common.layouts import STRETCH, column, row
from editor.ui.common.messages import ask, show_error
from editor.ui.common.widgets import label, push_button, search_line, tooltip, with_help


class ShortcutsDialog(QDialog):
    """Changes apply at once."""

    def __init__(self, parent: QWidget, keymap: Keymap) -> None:
        super().__init__(parent)
        self._keymap = keymap
        self.setWindowTitle("Shortcuts")
        self.search = search_line("Search by action or key")
        self.tree = QTreeWidget()
        self.tree.setAccessibleName("Actions")
        self.tree.setHeaderLabels(["Action", "Menu", "Keys"])
        self.tree.setRootIsDecorated(False)
        present(self.tree.header()).setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        present(self.tree.header()).setStretchLastSection(False)
        self.tree.setColumnWidth(2, 170)
        self._items = {}
        for key in (*keymap.menus, *(key for key in keymap.bound if key not in keymap.menus)):
            item = self._items[key] = QTreeWidgetItem(
                self.tree, [keymap.bound[key].title, keymap.menus.get(key, "")]
            )
            item.setData(0, DATA, key)
            item.setToolTip(0, tooltip(keymap.bound[key].help))
        self.keys = QKeySequenceEdit()
        with_help(self.keys, "Press the keys for the chosen action.", "New keys")
        self.keys.setMaximumSequenceLength(1)
        change = row(
            label("New keys"),
            self.keys,
            push_button("Remove", lambda: self._bind([]), tip="Leaves the chosen action without keys."),
            push_button("Reset", self._reset, tip="Gives the chosen action its usual keys."),
            spacing=8,
        )
        ending = row(
            push_button("Reset all…", self._reset_all, tip="Gives every action its usual keys."),
            STRETCH,
            push_button("Close", self.accept),
        )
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
        with quiet(self.keys):
            self.keys.clear()
        if key is None or keys.isEmpty():
            return
        self.tree.setFocus()
        if keys.toString() == "Space":
            show_error(self, "Space cannot be a shortcut.", "Holding it moves the map.")
            return
        others = ", ".join(
            f"“{self._keymap.bound[other].title}”" for other in self._keymap.clashes(key, keys)
        )
        if not others or ask(self, f"{keys.toString()} already runs {others}.", "", "Use it here instead"):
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
        if ask(self, "Give every action its usual keys?", "", "Reset all"):
            self._keymap.reset_all()
            self._show_keys()
