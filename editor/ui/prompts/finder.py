"""A list that narrows as one types, for opening anything and running any action."""

import heapq
import re
from collections.abc import Callable, Sequence

from PyQt6.QtCore import QEvent, QObject, QPoint, Qt
from PyQt6.QtGui import QIcon, QKeyEvent
from PyQt6.QtWidgets import QApplication, QHeaderView, QTreeWidgetItem, QWidget

from editor.analysis.finding.search import folded
from editor.session.asserts import not_none
from editor.session.prompts import FinderEntry
from editor.ui.widgets.controls import label, plain_tree, search_line, stretch_first_column
from editor.ui.widgets.dialog import Modal
from editor.ui.widgets.layouts import column
from editor.ui.widgets.pyqt import untyped
from editor.ui.widgets.theme import colour, icon

_MOST_SHOWN = 60
_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class Matcher:
    """Every word must be there, whole or as letters in order.

    Preferred entries whose names have the words come first: “town” finds “Old town” before “Town guard”.
    Only the very name beats a match within a word, as “Ann” does “Channel”.
    """

    def __init__(self, entries: Sequence[FinderEntry]) -> None:
        self._entries = entries
        self._texts = [
            (folded(entry.title), folded(f"{entry.detail} {entry.also}"), n)
            for n, entry in enumerate(entries)
        ]
        self._latest = "", self._texts

    def best(self, query: str) -> list[FinderEntry]:
        """The best matches, the best first. With no query, the first entries."""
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
        ranked = (self._rank(words, *text) for text in texts)
        return [self._entries[rank[-1]] for rank in heapq.nsmallest(_MOST_SHOWN, ranked)]

    def _rank(self, words: list[str], title: str, detail: str, number: int) -> tuple[int, ...]:
        preferred = self._entries[number].preferred
        misfit = sum(_misfit(word, title, detail) for word in words)
        if words[1:] and " ".join(words) in detail:  # another name for it, which counts as its own
            misfit = min(misfit, 2)
        if preferred and all(re.search(rf"(?<![^\W_]){re.escape(word)}", title) for word in words):
            tier = 0
        elif title == " ".join(words):
            tier = 1
        elif preferred and all(word in title for word in words):
            tier = 2
        else:
            tier = 3
        return tier, misfit, not preferred, len(title), number


def _misfit(word: str, title: str, detail: str) -> int:
    if title.startswith(word):
        return 0
    if word in title:
        return 1 if f" {word}" in title else 2
    return 3 if word in detail else 6


class Finder(Modal):
    def __init__(self, parent: QWidget, title: str, prompt: str, entries: Sequence[FinderEntry]) -> None:
        super().__init__(parent, title)
        self._matcher = Matcher(entries)
        self.shown: list[FinderEntry] = []
        self._for_uses = False

        self.search = search_line(prompt)
        self.tree = plain_tree("Matches", "", "")
        self.tree.setRootIsDecorated(False)
        self.tree.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        not_none(self.tree.header()).setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self._advice = label(role="muted", wrap=True)
        self.setLayout(column(self.search, self.tree, self._advice, margin=10, spacing=8))
        self.resize(620, 420)
        self.search.installEventFilter(untyped(self))
        self.search.textChanged.connect(self._show)
        self.search.returnPressed.connect(lambda: self.accept() if self.shown else None)
        self.tree.itemClicked.connect(self.accept)
        self.tree.currentItemChanged.connect(self._advise)
        self._show("")

    def pop_up(self, corner: QPoint, typed: str = "") -> None:
        """In place of `run`. As a popup it has the keys at once, so that typing can go straight on."""
        self.setWindowFlags(Qt.WindowType.Popup)
        self.setProperty("role", "popup")
        self.resize(330, 400)
        room = not_none(self.screen()).availableGeometry()
        self.move(
            min(corner.x(), room.right() - self.width()), min(corner.y(), room.bottom() - self.height())
        )
        stretch_first_column(self.tree).setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self._advice.setFixedHeight(self.fontMetrics().lineSpacing() * 3)
        self._advice.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.accepted.connect(lambda: self._current().go())
        self.finished.connect(self.deleteLater)
        self.search.setText(typed)
        self.show()
        self.search.setFocus()
        self.search.end(False)

    def _current(self) -> FinderEntry:
        return self.shown[self.tree.indexOfTopLevelItem(self.tree.currentItem())]

    def answer(self) -> Callable[[], object]:
        return (self._for_uses and self._current().uses) or self._current().go

    def _advise(self) -> None:
        if not self.tree.currentItem():
            advice = "Nothing matches."
        elif self._current().help:
            advice = self._current().help
        elif self._current().uses:
            advice = "↑ and ↓ choose, Enter goes, Shift+Enter finds its uses, Esc closes."
        else:
            advice = "↑ and ↓ choose, Enter goes, Esc closes."
        self._advice.setText(advice)

    def _show(self, query: str) -> None:
        self.tree.clear()
        self.shown = self._matcher.best(query)
        for entry in self.shown:
            item = QTreeWidgetItem(self.tree, [entry.title, entry.detail])
            item.setIcon(0, icon(entry.icon) if entry.icon else QIcon())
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


def find_and_go(parent: QWidget, title: str, prompt: str, entries: Sequence[FinderEntry]) -> None:
    """The chosen entry is called once the dialog has closed."""
    if go := Finder.ask(parent, title, prompt, entries):
        go()
