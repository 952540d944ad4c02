"""A grid of pictures that narrows as one types."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PyQt6.QtCore import QEvent, QObject, QSize, Qt
from PyQt6.QtGui import QKeyEvent
from PyQt6.QtWidgets import QApplication, QDialog, QWidget

from editor.analysis.finding.search import folded
from editor.session.asserts import not_none
from editor.ui.widgets.controls import ElidedLabel, push_button, search_line
from editor.ui.widgets.gallery import Gallery, GalleryItem
from editor.ui.widgets.layouts import Grow, column, row
from editor.ui.widgets.popup_menus import below
from editor.ui.widgets.pyqt import untyped
from engine.player.qt.signals import Signal

_Key = Qt.Key
_GRID_KEYS = _Key.Key_Up, _Key.Key_Down, _Key.Key_Left, _Key.Key_Right, _Key.Key_PageUp, _Key.Key_PageDown
_SIDE, _DENSE_SIDE = 48, 36
_GRID, _DENSE_GRID = (5, 4), (12, 9)  # columns and rows


class PickerButton(NamedTuple):
    title: str
    help: str
    act: Callable[[], object]


class PicturePicker(QDialog):
    """The keys stay in the search line, where the arrows move in the grid."""

    picked = Signal(object)  # an entry's key, once the popup is gone

    def __init__(
        self,
        parent: QWidget,
        noun: str,
        entries: Sequence[GalleryItem],
        current: object,
        buttons: Sequence[PickerButton],
        dense: bool = False,
    ) -> None:
        """`noun` is in the plural. `buttons` are other ways out. A `dense` grid has no captions."""
        super().__init__(parent)
        self._entries = [(folded(f"{entry.text} {entry.also}"), entry) for entry in entries]
        self._current = current
        self.search = search_line(f"Search {noun}")
        self._columns, self._rows = _DENSE_GRID if dense else _GRID
        side, caption_lines = (_DENSE_SIDE, 0) if dense else (_SIDE, 2)
        self.gallery = Gallery(noun.capitalize(), f"No {noun} were found.", side, caption_lines)
        self.gallery.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._name = ElidedLabel("muted")
        others = [push_button(title, partial(self._leave_for, act), tip=tip) for title, tip, act in buttons]
        self.setLayout(column(self.search, self.gallery, row(Grow(self._name), *others), margin=8, spacing=6))
        self.setProperty("role", "popup")
        self.setWindowTitle(noun.capitalize())
        self.search.installEventFilter(untyped(self))
        self.search.textChanged.connect(self._narrow)
        self.gallery.clicked.connect(self._pick)
        not_none(self.gallery.selectionModel()).currentChanged.connect(self._show_name)
        self._narrow()

    def pop_up(self, under: QWidget, typed: str = "") -> None:
        """Under that widget, or as near as the screen allows. It deletes itself when it closes."""
        self.setWindowFlags(Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)  # or a click on the opener would open it again
        cell, room = self.gallery.gridSize(), not_none(under.screen()).availableGeometry()
        rows = min(self._rows, len(self._entries) // self._columns + 1)
        self.resize(
            QSize(self._columns * cell.width() + 40, rows * cell.height() + 90).boundedTo(room.size())
        )
        corner = below(under)
        self.move(
            max(room.left(), min(corner.x(), room.right() - self.width())),
            max(room.top(), min(corner.y(), room.bottom() - self.height())),
        )
        self.finished.connect(self.deleteLater)
        self.show()
        self.search.setFocus()
        self.search.setText(typed)
        self._narrow()

    def _narrow(self) -> None:
        """Names that begin with what was typed come first."""
        query = folded(self.search.text()).strip()
        words = query.split()
        found = [pair for pair in self._entries if all(word in pair[0] for word in words)]
        found.sort(key=lambda pair: not pair[0].startswith(query))
        self.gallery.show_entries([entry for _, entry in found])
        self.gallery.show_current(found[0][1].key if found and words else self._current)
        self.gallery.scrollTo(self.gallery.currentIndex(), Gallery.ScrollHint.PositionAtCenter)
        self._show_name()

    def _marked(self) -> GalleryItem | None:
        index = self.gallery.currentIndex()
        return self.gallery.entries[index.row()] if index.isValid() else None

    def _show_name(self) -> None:
        """In full, since a caption has little room."""
        entry = self._marked()
        self._name.setText(entry.text if entry else "")

    def _pick(self) -> None:
        if entry := self._marked():
            self.accept()
            self.picked.emit(entry.key)

    def _leave_for(self, act: Callable[[], object]) -> None:
        self.reject()
        act()

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        if event and event.key() in (_Key.Key_Return, _Key.Key_Enter):
            self._pick()
        else:
            super().keyPressEvent(event)

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() is QEvent.Type.KeyPress
            and event.key() in _GRID_KEYS
        ):
            QApplication.sendEvent(self.gallery, event)
            return True
        return False
