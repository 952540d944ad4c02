"""The list of what could be typed next. It never takes the keyboard from the text."""

from collections.abc import Sequence

from PyQt6.QtCore import QRect, Qt
from PyQt6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from editor.screenplay.completion import Completion
from editor.session.asserts import not_none
from editor.ui.widgets.theme import colour
from engine.player.qt.signals import Signal

_MOST_ROWS, _WIDEST, _NARROWEST_NAME = 8, 560, 120


class CompletionList(QTreeWidget):
    picked = Signal(object)  # a Completion, by a click

    def __init__(self, edit: QWidget) -> None:
        super().__init__(edit)
        self._offered: Sequence[Completion] = ()
        self.setWindowFlags(Qt.WindowType.ToolTip | Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName("Completions")
        self.setColumnCount(2)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        not_none(self.header()).setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        not_none(self.header()).setMinimumSectionSize(_NARROWEST_NAME)
        self.itemClicked.connect(lambda item: self.picked.emit(self._offered[self.indexOfTopLevelItem(item)]))

    def offer(self, offered: Sequence[Completion], beside: QRect, marks_first: bool) -> None:
        """`beside` is the cursor on the screen. With nothing to offer it closes."""
        self._offered = offered
        self.clear()
        if not offered:
            self.hide()
            return
        for each in offered:
            QTreeWidgetItem(self, [each.text, each.detail]).setForeground(1, colour("muted"))
        if marks_first:
            self.setCurrentItem(self.topLevelItem(0))
        height = min(len(offered), _MOST_ROWS) * self.sizeHintForRow(0) + 2 * self.frameWidth() + 2
        room = not_none(not_none(self.parentWidget()).screen()).availableGeometry()
        top = beside.bottom() + 2 if beside.bottom() + height < room.bottom() else beside.top() - height - 2
        self.setMinimumHeight(1)
        columns = sum(max(_NARROWEST_NAME, self.sizeHintForColumn(each)) for each in (0, 1))
        width = min(_WIDEST, columns + not_none(self.verticalScrollBar()).sizeHint().width() + 8)
        self.setGeometry(max(room.left(), min(beside.left(), room.right() - width)), top, width, height)
        self.show()

    @property
    def marked(self) -> Completion | None:
        items = self.selectedItems()
        return self._offered[self.indexOfTopLevelItem(items[0])] if items else None

    @property
    def best(self) -> Completion:
        return self.marked or self._offered[0]

    def step(self, rows: int) -> None:
        now = self.indexOfTopLevelItem(self.currentItem()) if self.marked else -(rows > 0)
        self.setCurrentItem(self.topLevelItem((now + rows) % len(self._offered)))
