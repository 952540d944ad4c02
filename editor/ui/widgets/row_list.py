"""A list whose rows are given as values."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QDropEvent, QIcon, QPaintEvent
from PyQt6.QtWidgets import QAbstractItemView, QListWidget, QListWidgetItem

from editor.session.asserts import not_none
from editor.ui.widgets.controls import paint_placeholder
from editor.ui.widgets.pyqt import check_state, signals_blocked
from engine.player.qt.signals import Signal


class ListRow(NamedTuple):
    key: Any
    text: str
    icon: QIcon
    checked: bool | None = None


class RowList(QListWidget):
    """Items are reused, so that a click which changes the rows does not lose its own item."""

    chosen = Signal(object)  # key; by click or keyboard, also of the row that is already current
    toggled = Signal(object, bool)

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__()
        self._rows: Sequence[ListRow] = ()
        self.placeholder = placeholder
        self.setAccessibleName(name)
        self.setUniformItemSizes(True)
        self.setMinimumHeight(60)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.itemSelectionChanged.connect(self._choose)
        self.itemClicked.connect(self._choose)
        self.itemChanged.connect(self._toggle)

    def wrap_rows(self) -> None:
        """For a short list of long lines."""
        self.setUniformItemSizes(False)
        self.setWordWrap(True)
        # Qt wraps a row before it takes off the padding, and then cuts what no longer fits.
        self.setStyleSheet("QListView::item { padding: 2px 0; }")
        self.setResizeMode(QListWidget.ResizeMode.Adjust)

    def show_rows(self, rows: Sequence[ListRow], current: object) -> None:
        """`current` is the key of the row to mark. No signal is sent."""
        self._rows = rows
        with signals_blocked(self):
            while self.count() > len(rows):
                self.takeItem(self.count() - 1)
            for number, entry in enumerate(rows):
                item = self.item(number) or QListWidgetItem(self)
                item.setText(entry.text)
                item.setIcon(entry.icon)
                if entry.checked is not None:
                    item.setCheckState(check_state(entry.checked))
            self.setCurrentRow(next((n for n, entry in enumerate(rows) if entry.key == current), -1))
        not_none(self.viewport()).update()

    def _choose(self) -> None:
        if selected := self.selectedItems():
            self.chosen.emit(self._rows[self.row(selected[0])].key)

    def _toggle(self, item: QListWidgetItem) -> None:
        self.toggled.emit(self._rows[self.row(item)].key, item.checkState() is Qt.CheckState.Checked)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        super().paintEvent(event)
        if not self._rows:
            paint_placeholder(not_none(self.viewport()), self.placeholder)


def ignore_drop(view: QAbstractItemView, event: QDropEvent) -> None:
    """Ends a drop without Qt moving any row: the rows follow the project."""
    event.setDropAction(Qt.DropAction.IgnoreAction)
    view.setState(QAbstractItemView.State.NoState)
