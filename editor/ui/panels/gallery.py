"""A grid of pictures to choose from."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

from PyQt6.QtCore import QAbstractListModel, QModelIndex, QSize, Qt
from PyQt6.QtGui import QIcon, QImage, QPaintEvent
from PyQt6.QtWidgets import QHBoxLayout, QListView, QWidget

from editor.ui.common.binding import present
from editor.ui.common.layouts import row
from editor.ui.common.pictures import picture_icon
from editor.ui.common.widgets import paint_advice, tooltip
from engine.player.qt.signals import Signal

_Role = Qt.ItemDataRole


class Exhibit(NamedTuple):
    key: Any
    text: str
    draw: Callable[[], QImage]  # called once it comes into sight


class _Exhibits(QAbstractListModel):
    def __init__(self, parent: QListView, cell: QSize, captions: bool) -> None:
        super().__init__(parent)
        self._cell = cell
        self._captions = captions
        self.show(())

    def show(self, exhibits: Sequence[Exhibit]) -> None:
        self.beginResetModel()
        self.exhibits = exhibits
        self._icon: Callable[[int], QIcon] = cache(lambda number: picture_icon(exhibits[number].draw()))
        self.endResetModel()

    def rowCount(self, parent: QModelIndex | None = None) -> int:
        return len(self.exhibits)

    def data(self, index: QModelIndex, role: int = _Role.DisplayRole) -> object:
        text = self.exhibits[index.row()].text
        if role == _Role.DecorationRole:
            return self._icon(index.row())
        if role == _Role.SizeHintRole:
            return self._cell - QSize(2, 2)
        if role == _Role.ToolTipRole:
            return tooltip(text)
        return (
            text
            if role == _Role.AccessibleTextRole or (role == _Role.DisplayRole and self._captions)
            else None
        )


class Gallery(QListView):
    chosen = Signal(object)  # a list of keys; also when what is already chosen is clicked

    def __init__(self, name: str, when_empty: str, side: int, caption_lines: int = 1) -> None:
        super().__init__()
        self.when_empty, captions = when_empty, caption_lines > 0
        cell = (
            QSize(side + 46, side + caption_lines * self.fontMetrics().height() + 12)
            if captions
            else QSize(side + 8, side + 8)
        )
        self._model = _Exhibits(self, cell, captions)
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
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.clicked.connect(self._choose)
        present(self.selectionModel()).selectionChanged.connect(self._choose)

    @property
    def exhibits(self) -> Sequence[Exhibit]:
        return self._model.exhibits

    def show_exhibits(self, exhibits: Sequence[Exhibit]) -> None:
        bar = present(self.verticalScrollBar())
        scrolled = bar.value()
        self._model.show(exhibits)
        self.executeDelayedItemsLayout()
        bar.setValue(scrolled)

    def show_current(self, key: object) -> None:
        number = next((n for n, exhibit in enumerate(self.exhibits) if exhibit.key == key), -1)
        self._showing = True
        self.setCurrentIndex(self._model.index(number))
        self._showing = False

    def _choose(self) -> None:
        numbers = sorted(index.row() for index in self.selectedIndexes())
        if numbers and not self._showing:
            self.chosen.emit([self.exhibits[number].key for number in numbers])

    def paintEvent(self, event: QPaintEvent | None) -> None:
        super().paintEvent(event)
        if not self.exhibits:
            paint_advice(present(self.viewport()), self.when_empty)


def filter_row(choice: QWidget, search: QWidget) -> QHBoxLayout:
    halves = row(choice, search)
    for index in (0, 1):
        halves.setStretch(index, 1)
    return halves
