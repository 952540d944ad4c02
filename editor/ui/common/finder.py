"""A list that narrows as one types, for opening anything and running any action."""

import heapq
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PyQt6.QtCore import QEvent, QObject, QPoint, Qt
from PyQt6.QtGui import QIcon, QKeyEvent
from PyQt6.QtWidgets import QApplication, QDialog, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from editor.analysis.finding.search import folded
from editor.ui.common.binding import loose, present
from editor.ui.common.layouts import column
from editor.ui.common.theme import colour, icon
from editor.ui.common.widgets import label, search_line

_MOST_SHOWN = 60
_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class Found(NamedTuple):
    title: str
    detail: str
    icon: QIcon | str
    go: Callable[[], object]
    also: str = ""  # words that find it, and are not shown
    help: str = ""
    uses: Callable[[], object] | None = None  # what Shift+Enter does


class Matcher:
    """Every word must be there, whole or as letters in order. Names that begin with it come first."""

    def __init__(self, entries: Sequence[Found]) -> None:
        self._entries = entries
        self._texts = [
            (folded(entry.title), folded(f"{entry.detail} {entry.also}"), n)
            for n, entry in enumerate(entries)
        ]
        self._latest = "", self._texts

    def best(self, query: str) -> list[Found]:
        words = folded(query).split()
        if not words:
            return list(self._entries[:_MOST_SHOWN])
        # Typing on can only narrow what was found.
        texts = self._latest[1] if query.startswith(self._latest[0]) else self._texts
        for word in words:
            # Possessive, so that a long name cannot make the search backtrack.
            spread = re.compile("".join(f"[^{re.escape(c)}]*+{re.escape(c)}" for c in word)).match
            texts = [text for text in texts if word in text[1] or spread(text[0])]
        self._latest = query, texts
        ranked = (
            (sum(_misfit(word, title, detail) for word in words), len(title), n) for title, detail, n in texts
        )
        return [self._entries[number] for _, _, number in heapq.nsmallest(_MOST_SHOWN, ranked)]


def _misfit(word: str, title: str, detail: str) -> int:
    if word not in title:
        return 3 if word in detail else 6
    return 0 if title.startswith(word) else 1 if f" {word}" in title else 2


class Finder(QDialog):
    def __init__(self, parent: QWidget, title: str, prompt: str, entries: Sequence[Found]) -> None:
        super().__init__(parent)
        self._matcher = Matcher(entries)
        self.shown: list[Found] = []
        self._for_uses = False
        self.setWindowTitle(title)
        self.search = search_line(prompt)
        self.tree = QTreeWidget()
        self.tree.setAccessibleName("Matches")
        self.tree.setColumnCount(2)
        self.tree.setHeaderHidden(True)
        self.tree.setRootIsDecorated(False)
        self.tree.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        present(self.tree.header()).setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self._advice = label(role="muted", wrap=True)
        self.setLayout(column(self.search, self.tree, self._advice, margin=10, spacing=8))
        self.resize(620, 420)
        self.search.installEventFilter(loose(self))
        self.search.textChanged.connect(self._show)
        self.search.returnPressed.connect(lambda: self.accept() if self.shown else None)
        self.tree.itemClicked.connect(self.accept)
        self.tree.currentItemChanged.connect(self._advise)
        self._show("")

    def run(self) -> None:
        accepted = self.exec() == QDialog.DialogCode.Accepted
        self.deleteLater()
        if accepted:
            ((self._for_uses and self._current().uses) or self._current().go)()

    def pop_up(self, corner: QPoint, typed: str = "") -> None:
        """In place of `run`. As a popup it has the keys at once, so that typing can go straight on."""
        self.setWindowFlags(Qt.WindowType.Popup)
        self.setProperty("role", "popup")
        self.resize(330, 400)
        room = present(self.screen()).availableGeometry()
        self.move(
            min(corner.x(), room.right() - self.width()), min(corner.y(), room.bottom() - self.height())
        )
        present(self.tree.header()).setStretchLastSection(False)
        present(self.tree.header()).setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self._advice.setFixedHeight(self.fontMetrics().lineSpacing() * 3)
        self._advice.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.accepted.connect(lambda: self._current().go())
        self.finished.connect(self.deleteLater)
        self.search.setText(typed)
        self.show()
        self.search.setFocus()
        self.search.end(False)

    def _current(self) -> Found:
        return self.shown[self.tree.indexOfTopLevelItem(self.tree.currentItem())]

    def _advise(self) -> None:
        advice = ""
        if self.tree.currentItem():
            uses = "Shift+Enter finds its uses, " * bool(self._current().uses)
            advice = self._current().help or f"↑ and ↓ choose, Enter goes, {uses}Esc closes."
        self._advice.setText(advice if self.shown else "Nothing matches.")

    def _show(self, query: str) -> None:
        self.tree.clear()
        self.shown = self._matcher.best(query)
        for entry in self.shown:
            item = QTreeWidgetItem(self.tree, [entry.title, entry.detail])
            item.setIcon(0, icon(entry.icon) if isinstance(entry.icon, str) else entry.icon)
            item.setForeground(1, colour("muted"))
            item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.tree.setCurrentItem(self.tree.topLevelItem(0))
        self._advise()

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() is QEvent.Type.KeyPress):
            return False
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.shown:
            self._for_uses = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if event.key() in _LIST_KEYS:
            QApplication.sendEvent(self.tree, event)
        return event.key() in _LIST_KEYS
