"""A script as a tree of summary lines, as tall as its rows, with room under one of them for a form."""

from collections.abc import Sequence

from PyQt6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QModelIndex, QPoint, QRect, QSize, Qt
from PyQt6.QtGui import (
    QColor,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PyQt6.QtWidgets import QAbstractItemView, QApplication, QTreeWidget, QTreeWidgetItem, QWidget

from editor.document.edits.script_edits import ScriptLine, is_inside, owner_of
from editor.session.asserts import not_none
from editor.ui.forms.field import searches
from editor.ui.forms.script_row_painter import ICON_WIDTH, WAIT_MARKS, ScriptRowPainter
from editor.ui.forms.script_rows import HiddenBranch, ScriptRow
from editor.ui.widgets.controls import tooltip
from editor.ui.widgets.layouts import scroll_to_point
from editor.ui.widgets.pyqt import DATA, signals_blocked
from editor.ui.widgets.theme import colour, icon
from engine.player.qt.signals import Signal

_INDENT = 14
_EXTENDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier


class ScriptTree(QTreeWidget):
    """It drags by itself, since the rows follow the script and Qt must not move them."""

    opened = Signal(bool)  # the current row was clicked, or (True) entered by a key
    typed = Signal(str)
    icon_clicked = Signal(object)  # a command's line
    dismissed = Signal()  # Esc, while a form is open
    folded = Signal(object, bool)  # a row, and whether it is to be folded
    branch_wanted = Signal(object)  # a HiddenBranch
    dropped = Signal(object, bool)  # where the selected commands go, and whether they are copied

    def __init__(self, card: QWidget) -> None:
        super().__init__()
        self.rows: list[ScriptRow] = []
        self._items: list[QTreeWidgetItem] = []
        self._numbers: dict[ScriptLine, int] = {}  # of the rows that are no headings
        self._measured: dict[tuple[str, str, int, int], int] = {}  # heights, by what they depend on
        self._painter = ScriptRowPainter(self, self._row_at)
        self._card = card
        self._card_at: ScriptLine | None = None
        self._room: QTreeWidgetItem | None = None
        self._pressed_at: QPoint | None = None
        self._drop: int | None = None
        self.lit: ScriptLine | None = None  # the command that the game is at
        card.setParent(not_none(self.viewport()))
        card.hide()
        self.setHeaderHidden(True)
        self.setItemDelegate(self._painter)
        self.setItemsExpandable(False)
        self.setExpandsOnDoubleClick(False)
        self.setIndentation(_INDENT)
        self.setAutoScroll(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    @property
    def current(self) -> ScriptRow:
        """With no current row, the last one."""
        return self._row_of(self.currentItem())

    @property
    def hidden_branch(self) -> HiddenBranch | None:
        """Of the current command, or else of the one that it lies directly under."""
        line = self.current.line
        offered = {owner_of(row.offers.path): row.offers for row in self.rows if row.offers}
        return offered.get(line) or (offered.get(owner_of(line.path)) if line.path else None)

    def _row_of(self, item: QTreeWidgetItem | None) -> ScriptRow:
        number = item.data(0, DATA) if item else None
        return self.rows[-1 if number is None else number]

    def _row_at(self, index: QModelIndex) -> ScriptRow | None:
        """None for the room under the open command."""
        number = index.data(DATA)
        return None if number is None else self.rows[number]

    def selected_lines(self) -> list[ScriptLine]:
        """Of commands, leaving out those within another."""
        lines: list[ScriptLine] = []
        for row, item in zip(self.rows, self._items, strict=True):
            if row.role == "command" and item.isSelected() and not (lines and is_inside(row.line, lines[-1])):
                lines.append(row.line)
        return lines

    def item_of(self, line: ScriptLine) -> QTreeWidgetItem | None:
        return self._items[self._numbers[line]] if line in self._numbers else None

    def show_rows(self, rows: list[ScriptRow], card_at: ScriptLine | None) -> None:
        """The selection stays on the same lines, where they still exist."""
        reshaped = [row[:3] for row in rows] != [row[:3] for row in self.rows] or card_at != self._card_at
        old, selected = self.rows, self.selected_lines()
        current = self.current if self.rows else rows[0]
        self.rows, self._card_at = rows, card_at
        with signals_blocked(self):
            if reshaped:
                self._rebuild()
            for number, (row, item) in enumerate(zip(rows, self._items, strict=True)):
                if reshaped or row != old[number]:
                    item.setText(0, row.text)
                    item.setToolTip(0, tooltip(WAIT_MARKS[row.waits][1]) if row.waits else "")
        if reshaped:
            self.select([*selected, current.line])
            if current.role == "heading":
                self.select_row(current)
        self.fit()
        not_none(self.viewport()).update()

    def _rebuild(self) -> None:
        self._items, self._room = [], None
        self._numbers = {row.line: number for number, row in enumerate(self.rows) if row.role != "heading"}
        self.clear()
        parents = [not_none(self.invisibleRootItem())]
        for number, row in enumerate(self.rows):
            item = QTreeWidgetItem(parents[row.depth])
            item.setData(0, DATA, number)
            parents[row.depth + 1 :] = [item]
            self._items.append(item)
            if row.role == "command" and row.line == self._card_at:
                self._room = QTreeWidgetItem(item)
                self._room.setFlags(Qt.ItemFlag.NoItemFlags)
        self.expandAll()

    def select_row(self, wanted: ScriptRow) -> None:
        """Also a heading, if it is still there."""
        for row, item in zip(self.rows, self._items, strict=True):
            if row[:2] == wanted[:2]:
                self.setCurrentItem(item, 0, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def select(self, lines: Sequence[ScriptLine]) -> None:
        """The last one becomes current."""
        items = [item for line in lines if (item := self.item_of(line))] or self._items[-1:]
        self.setCurrentItem(items[-1], 0, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        chosen = QItemSelection()
        for index in map(self.indexFromItem, items):
            chosen.select(index, index)
        not_none(self.selectionModel()).select(chosen, QItemSelectionModel.SelectionFlag.Select)

    def fit(self) -> None:
        """Call it when the card may want another size."""
        width = not_none(self.viewport()).width() - 8
        self._size_rows()
        self._card.setVisible(self._room is not None)
        if self._room:
            wanted = max(self._card.heightForWidth(width), self._card.minimumSizeHint().height())
            self._room.setSizeHint(0, QSize(1, wanted + 6))
        self.scheduleDelayedItemsLayout()
        self.executeDelayedItemsLayout()
        if self._room:
            area = self.visualItemRect(self._room)
            self._card.setGeometry(QRect(4, area.y() + 2, width, area.height() - 6))
        self.setFixedHeight(self.visualItemRect(self._items[-1]).bottom() + 2 * self.frameWidth() + 8)

    def _size_rows(self) -> None:
        """Each is as tall as its wrapped text."""
        known, self._measured = self._measured, {}
        whole = not_none(self.viewport()).width()
        self.scheduleDelayedItemsLayout()  # or each new height would be laid out by itself
        with signals_blocked(self):
            for row, item in zip(self.rows, self._items, strict=True):
                width = whole - _INDENT * (row.depth + 1)
                key = row.role, row.text + row.remark, row.spoken_from or 0, width
                height = self._measured.get(key) or known.get(key) or self._painter.height_of(row, width)
                self._measured[key] = height
                if item.sizeHint(0).height() != height:
                    item.setSizeHint(0, QSize(1, height))

    def scroll_into_view(self, line: ScriptLine | None = None) -> None:
        """By default, the current one."""
        area = self.visualItemRect((line and self.item_of(line)) or self.currentItem())
        scroll_to_point(not_none(self.viewport()), area.center(), area.height())

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        """The form around it does the scrolling."""

    def wheelEvent(self, event: QWheelEvent | None) -> None:
        not_none(event).ignore()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._items and event and event.size().width() != event.oldSize().width():
            self.fit()

    def viewportEvent(self, event: QEvent | None) -> bool:
        if event and event.type() is QEvent.Type.LayoutRequest and self._items:
            self.fit()
        return super().viewportEvent(event)

    def event(self, event: QEvent | None) -> bool:
        if isinstance(event, QKeyEvent) and event.type() is QEvent.Type.ShortcutOverride:
            own = self.hasFocus() and (searches(event) or event.matches(QKeySequence.StandardKey.SelectAll))
            if own or self._dismisses(event):
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        assert event
        if self._dismisses(event):
            self.dismissed.emit()
        elif not self.hasFocus():
            event.ignore()  # it comes from the card, whose field had no use for it
        elif searches(event):
            self.typed.emit(event.text())
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.opened.emit(True)
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._fold_by_key(event.key() == Qt.Key.Key_Left)
        else:
            super().keyPressEvent(event)
            self.scroll_into_view()

    def _dismisses(self, event: QKeyEvent) -> bool:
        return event.key() == Qt.Key.Key_Escape and self._room is not None

    def drawBranches(self, painter: QPainter | None, rect: QRect, index: QModelIndex) -> None:
        """A line down each level of nesting, and an arrow where a row folds."""
        assert painter
        row = self._row_at(index)
        for level in range(row.depth if row else 0):
            left = rect.x() + level * _INDENT + _INDENT // 2
            painter.fillRect(left, rect.y(), 1, rect.height(), colour("line"))
        if row and row.is_folded is not None:
            arrow = icon("mdi6.chevron-right" if row.is_folded else "mdi6.chevron-down", "muted")
            arrow.paint(painter, QRect(rect.right() - _INDENT, rect.y() + 3, 16, self.fontMetrics().height()))

    def _fold_by_key(self, folds: bool) -> None:
        """Left on a row that cannot be folded any further goes to the row that it lies under."""
        row, item = self.current, self.currentItem()
        if row.is_folded is (not folds):
            self.folded.emit(row, folds)
        elif folds and item and item.parent():
            self.select_row(self._row_of(item.parent()))
            self.scroll_into_view()

    def _takes_click(self, row: ScriptRow, area: QRect, point: QPoint) -> bool:
        """On its arrow, its icon or the branch that it offers."""
        across = point.x() - area.x()
        if -_INDENT - 2 <= across < 0 and row.is_folded is not None:
            self.folded.emit(row, not row.is_folded)
        elif -_INDENT <= across < ICON_WIDTH and row.role == "command":
            self.icon_clicked.emit(row.line)
        elif self._painter.offer_area(row, area).contains(point):
            self.branch_wanted.emit(row.offers)
        else:
            return False
        return True

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        assert event
        item = self.itemAt(event.pos())
        if item is None or item is self._room:
            return
        is_left = event.button() is Qt.MouseButton.LeftButton
        if is_left and self._takes_click(self._row_of(item), self.visualItemRect(item), event.pos()):
            return
        self._pressed_at = event.pos() if is_left else None
        if not item.isSelected() or event.modifiers() & _EXTENDING:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent | None) -> None:
        """The first click has done it all."""

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        assert event
        if self._pressed_at is None or not self.selected_lines():
            return
        distance = (event.pos() - self._pressed_at).manhattanLength()
        if self._drop is not None or distance > QApplication.startDragDistance():
            self._drop = self._drop_row(event.pos().y())
            scroll_to_point(not_none(self.viewport()), event.pos(), 24)
            not_none(self.viewport()).update()

    def _drop_row(self, y: int) -> int:
        """The row that they would go above."""
        moving = self.selected_lines()
        rows = (
            number
            for number, row in enumerate(self.rows)
            if row.role != "heading" and not any(is_inside(row.line, line) for line in moving)
        )
        return min(rows, key=lambda number: abs(self.visualItemRect(self._items[number]).top() + 4 - y))

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        assert event
        pressed_at, drop = self._pressed_at, self._drop
        self._pressed_at = self._drop = None
        self.setState(QAbstractItemView.State.NoState)
        if drop is not None:
            not_none(self.viewport()).update()
            self.dropped.emit(self.rows[drop].line, Qt.KeyboardModifier.ControlModifier in event.modifiers())
        elif (
            pressed_at is not None
            and not event.modifiers() & _EXTENDING
            and (item := self.itemAt(pressed_at))
        ):
            self.setCurrentItem(item, 0, QItemSelectionModel.SelectionFlag.ClearAndSelect)
            self.opened.emit(False)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        super().paintEvent(event)
        if self.lit and (item := self.item_of(self.lit)):
            area = self.visualItemRect(item)
            with QPainter(self.viewport()) as painter:
                painter.fillRect(0, area.y(), self.width(), area.height(), QColor(255, 200, 40, 70))
                painter.fillRect(0, area.y(), 3, area.height(), QColor(255, 190, 0))
        if self._drop is not None:
            area = self.visualItemRect(self._items[self._drop])
            with QPainter(self.viewport()) as painter:
                painter.fillRect(area.x(), max(0, area.y() - 1), area.width(), 2, colour("accent"))
