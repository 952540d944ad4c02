"""A script as a tree of summary lines, as tall as its rows, with room under one of them for a form."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PyQt6.QtCore import QEvent, QItemSelectionModel, QModelIndex, QPoint, QRect, QSize, Qt
from PyQt6.QtGui import (
    QColor,
    QIcon,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PyQt6.QtWidgets import QAbstractItemView, QApplication, QTreeWidget, QTreeWidgetItem, QWidget

from editor.document.edits.script_edits import Block, Path, ScriptLine, is_inside
from editor.session.asserts import not_none
from editor.ui.forms.field import searches
from editor.ui.widgets.controls import tooltip
from editor.ui.widgets.layouts import scroll_to_point
from editor.ui.widgets.pyqt import signals_blocked
from editor.ui.widgets.theme import colour, icon
from engine.commands.base import EventCommand
from engine.model.project import Project
from engine.player.qt.signals import Signal

_INDENT, _ICON_WIDTH = 12, 22
_EXTENDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier


class ScriptRow(NamedTuple):
    role: str  # "command", "heading" or "end", where the next command of a block would go
    line: ScriptLine  # a heading stands for the first line of its block
    depth: int
    text: str
    icon: str = ""
    tone: str = "text"


def rows_of(project: Project, block: Block, path: Path = (), depth: int = 0) -> Iterator[ScriptRow]:
    for number, command in enumerate(block):
        assert isinstance(command, EventCommand)
        tone = "muted" if command.is_remark else "text"
        yield ScriptRow(
            "command", ScriptLine(path, number), depth, command.summary(project), command.icon, tone
        )
        for key, nested in command.blocks().items():
            inner, title = (*path, (number, key)), command.block_title(key, project)
            if title:
                yield ScriptRow("heading", ScriptLine(inner, 0), depth + 1, title, tone="muted")
            yield from rows_of(project, nested, inner, depth + 1 + bool(title))
    yield ScriptRow("end", ScriptLine(path, len(block)), depth, "Add a command…", "mdi6.plus", "accent")


class ScriptTree(QTreeWidget):
    """It drags by itself, since the rows follow the script and Qt must not move them."""

    opened = Signal(bool)  # the current row was clicked, or (True) entered by a key
    typed = Signal(str)
    icon_clicked = Signal(object)  # a command's line
    dismissed = Signal()  # Esc, while a form is open
    dropped = Signal(object, bool)  # where the selected commands go, and whether they are copied

    def __init__(self, card: QWidget) -> None:
        super().__init__()
        self.rows: list[ScriptRow] = []
        self._items: list[QTreeWidgetItem] = []
        self._card = card
        self._card_at: ScriptLine | None = None
        self._room: QTreeWidgetItem | None = None
        self._pressed_at: QPoint | None = None
        self._drop: int | None = None
        self.lit: ScriptLine | None = None  # the command that the game is at
        card.setParent(not_none(self.viewport()))
        card.hide()
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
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

    def _row_of(self, item: QTreeWidgetItem | None) -> ScriptRow:
        return next(
            (row for row, each in zip(self.rows, self._items, strict=True) if each is item), self.rows[-1]
        )

    def selected_lines(self) -> list[ScriptLine]:
        """Of commands, leaving out those within another."""
        pairs = zip(self.rows, self._items, strict=True)
        lines = [row.line for row, item in pairs if item.isSelected() and row.role == "command"]
        return [line for line in lines if not any(is_inside(line, other) for other in lines)]

    def item_of(self, line: ScriptLine) -> QTreeWidgetItem | None:
        pairs = zip(self.rows, self._items, strict=True)
        return next((item for row, item in pairs if row.line == line and row.role != "heading"), None)

    def show_rows(self, rows: list[ScriptRow], card_at: ScriptLine | None) -> None:
        """The selection stays on the same lines, where they still exist."""
        reshaped = [row[:3] for row in rows] != [row[:3] for row in self.rows] or card_at != self._card_at
        old, selected = self.rows, self.selected_lines()
        current = self.current.line if self.rows else rows[0].line
        self.rows, self._card_at = rows, card_at
        with signals_blocked(self):
            if reshaped:
                self._rebuild()
            for number, (row, item) in enumerate(zip(rows, self._items, strict=True)):
                if reshaped or row != old[number]:
                    item.setText(0, row.text)
                    item.setToolTip(0, tooltip(row.text) if row.role == "command" else "")
                    item.setIcon(0, icon(row.icon, row.tone) if row.icon else QIcon())
                    item.setData(
                        0, Qt.ItemDataRole.ForegroundRole, None if row.tone == "text" else colour(row.tone)
                    )
        if reshaped:
            self.select([*selected, current])
        self.fit()

    def _rebuild(self) -> None:
        self._items, self._room = [], None
        self.clear()
        parents = [not_none(self.invisibleRootItem())]
        for row in self.rows:
            item = QTreeWidgetItem(parents[row.depth])
            parents[row.depth + 1 :] = [item]
            self._items.append(item)
            if row.role == "command" and row.line == self._card_at:
                self._room = QTreeWidgetItem(item)
                self._room.setFlags(Qt.ItemFlag.NoItemFlags)
        self.expandAll()

    def select(self, lines: Sequence[ScriptLine]) -> None:
        """The last one becomes current."""
        items = [item for line in lines if (item := self.item_of(line))] or self._items[-1:]
        self.setCurrentItem(items[-1], 0, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        for item in items:
            item.setSelected(True)

    def fit(self) -> None:
        """Call it when the card may want another size."""
        width = not_none(self.viewport()).width() - 8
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
        else:
            super().keyPressEvent(event)
            self.scroll_into_view()

    def _dismisses(self, event: QKeyEvent) -> bool:
        return event.key() == Qt.Key.Key_Escape and self._room is not None

    def drawBranches(self, painter: QPainter | None, rect: QRect, index: QModelIndex) -> None:
        """Nothing folds, so there are no arrows."""

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        assert event
        item = self.itemAt(event.pos())
        if item is None or item is self._room:
            return
        row = self._row_of(item)
        on_icon = 0 <= event.pos().x() - self.visualItemRect(item).x() < _ICON_WIDTH
        if on_icon and row.role == "command" and event.button() is Qt.MouseButton.LeftButton:
            self.icon_clicked.emit(row.line)
            return
        self._pressed_at = event.pos() if event.button() is Qt.MouseButton.LeftButton else None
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
