"""A grid of pictures to choose from."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

from PyQt6.QtCore import QAbstractListModel, QModelIndex, QSize, Qt
from PyQt6.QtGui import QIcon, QImage, QPaintEvent
from PyQt6.QtWidgets import QListView

from editor.session.asserts import not_none
from editor.ui.widgets.controls import paint_placeholder, tooltip
from editor.ui.widgets.theme import picture_icon
from engine.player.qt.signals import Signal

_Role = Qt.ItemDataRole
_SCROLL_STEP = 28  # pixels; a notch of the wheel is three steps


class GalleryItem(NamedTuple):
    key: Any
    text: str
    draw: Callable[[], QImage]  # called once it comes into sight
    also: str = ""  # words that a search finds it by, and that are not shown


class _GalleryModel(QAbstractListModel):
    def __init__(self, parent: QListView, cell: QSize, captions: bool) -> None:
        super().__init__(parent)
        self._cell = cell
        self._captions = captions
        self.show(())

    def show(self, entries: Sequence[GalleryItem]) -> None:
        self.beginResetModel()
        self.entries = entries
        self._icon: Callable[[int], QIcon] = cache(lambda number: picture_icon(entries[number].draw()))
        self.endResetModel()

    def rowCount(self, parent: QModelIndex | None = None) -> int:
        return len(self.entries)

    def data(self, index: QModelIndex, role: int = _Role.DisplayRole) -> object:
        text = self.entries[index.row()].text
        if role == _Role.DecorationRole:
            return self._icon(index.row())
        if role == _Role.SizeHintRole:
            return self._cell - QSize(2, 2)
        if role == _Role.ToolTipRole:
            return tooltip(text)
        if role == _Role.AccessibleTextRole:
            return text
        if role == _Role.DisplayRole and self._captions:
            return text.replace("_", "_\N{ZERO WIDTH SPACE}")  # so that a file's name can be wrapped
        return None


class Gallery(QListView):
    chosen = Signal(object)  # a list of keys; also when what is already chosen is clicked

    def __init__(self, name: str, placeholder: str, side: int, caption_lines: int = 1) -> None:
        super().__init__()
        self.placeholder = placeholder
        cell = QSize(side + 8, side + 8)
        if caption_lines:
            cell = QSize(side + 46, side + caption_lines * self.fontMetrics().height() + 12)
        self._model = _GalleryModel(self, cell, caption_lines > 0)
        self._showing = False
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setMovement(QListView.Movement.Static)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setWordWrap(caption_lines > 1)
        self.setUniformItemSizes(True)
        self.setIconSize(QSize(side, side))
        self.setGridSize(cell)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        not_none(self.verticalScrollBar()).setSingleStep(_SCROLL_STEP)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.clicked.connect(self._choose)
        not_none(self.selectionModel()).selectionChanged.connect(self._choose)

    @property
    def entries(self) -> Sequence[GalleryItem]:
        return self._model.entries

    def show_entries(self, entries: Sequence[GalleryItem]) -> None:
        """The scroll position stays."""
        bar = not_none(self.verticalScrollBar())
        scrolled = bar.value()
        self._model.show(entries)
        self.executeDelayedItemsLayout()
        bar.setValue(scrolled)

    def show_current(self, key: object) -> None:
        """Marks the entry with this key, or none, and sends no signal."""
        number = next((n for n, entry in enumerate(self.entries) if entry.key == key), -1)
        self._showing = True
        self.setCurrentIndex(self._model.index(number))
        self._showing = False

    def _choose(self) -> None:
        numbers = sorted(index.row() for index in self.selectedIndexes())
        if numbers and not self._showing:
            self.chosen.emit([self.entries[number].key for number in numbers])

    def paintEvent(self, event: QPaintEvent | None) -> None:
        super().paintEvent(event)
        if not self.entries:
            paint_placeholder(not_none(self.viewport()), self.placeholder)
