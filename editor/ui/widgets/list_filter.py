"""The line above a long list that narrows it."""

from PyQt6.QtCore import QEvent, Qt
from PyQt6.QtGui import QKeyEvent
from PyQt6.QtWidgets import QAbstractItemView

from editor.analysis.finding.search import folded
from editor.session.notices import Change
from editor.session.requests import WindowArea
from editor.session.session import Session
from editor.ui.widgets.controls import SearchLine
from engine.player.qt.signals import Signal

FEW_ROWS = 6  # so many are taken in at a glance


class ListFilter(SearchLine):
    """A row passes if it has every word that is typed, whatever their case and accents.

    The list hides its own rows, at `changed`. Down goes to the list, and Esc clears the line and leaves it.
    """

    changed = Signal()

    def __init__(self, session: Session, prompt: str, rows: QAbstractItemView) -> None:
        super().__init__(prompt)
        self._session = session
        self._rows = rows
        self._words: list[str] = []
        self._kept: set[object] = set()
        self._row_count = 0
        self.hide()
        self.textChanged.connect(self._read)
        session.notices.subscribe(self.clear, Change.DOCUMENT)

    @property
    def is_active(self) -> bool:
        return bool(self._words)

    def matches(self, text: str) -> bool:
        if not self._words:
            return True
        text = folded(text)
        return all(word in text for word in self._words)

    def shows(self, key: object, text: str) -> bool:
        """Whether the row with this key matches, or is kept."""
        return key in self._kept or self.matches(text)

    def keep(self, key: object) -> None:
        """Shows a row until the words change, so that what was just added or opened is never hidden."""
        if self._words:
            self._kept.add(key)

    def offer_for(self, row_count: int) -> None:
        """Above a short list the line takes no room, unless it is in use."""
        self._row_count = row_count
        self.setVisible(row_count > FEW_ROWS or bool(self.text()) or self.hasFocus())

    def event(self, event: QEvent | None) -> bool:
        is_escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if event and is_escape and event.type() is QEvent.Type.ShortcutOverride:
            event.accept()  # or the window's own Esc would take it
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        assert event
        if event.key() == Qt.Key.Key_Escape:
            self._leave()
        elif event.key() == Qt.Key.Key_Down:
            self._rows.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            super().keyPressEvent(event)

    def _read(self, text: str) -> None:
        self._words = folded(text).split()
        self._kept.clear()
        self.changed.emit()
        self.offer_for(self._row_count)

    def _leave(self) -> None:
        self._session.requests.focus.emit(WindowArea.MAP)
        self.clear()
        self.offer_for(self._row_count)
