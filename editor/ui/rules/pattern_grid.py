"""The small grid on which a rule's pattern is clicked together."""

from collections.abc import Sequence

from PyQt6.QtCore import QEvent, QPoint, QRect, Qt
from PyQt6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PyQt6.QtWidgets import QToolTip, QWidget

from editor.document.edits.value_edits import PaintValue
from editor.ui.rules.pictures import ANY_VALUE, condition_name, paint_pattern, reach_of
from editor.ui.widgets.arrow_keys import side_for
from editor.ui.widgets.controls import tooltip, with_help
from editor.ui.widgets.theme import colour
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.rule_sets import MAX_PATTERN_REACH, PatternCell
from engine.player.qt.signals import Signal

SIDE = 135
_HELP = (
    "The middle is the cell that gets the tile. Click: must be, then must not be, then anything. "
    "Right-click: must not be, or anything. Shift adds a second condition. "
    "By keyboard: arrows move, Space clicks, X right-clicks, and 1 to 9 choose the value."
)


class PatternGrid(QWidget):
    asked = Signal(
        object, object, bool, object
    )  # the cell, a condition or None, whether it is added, gesture
    number_typed = Signal(int)
    grown = Signal()

    def __init__(self) -> None:
        super().__init__()
        with_help(self, _HELP, "Pattern")
        self.setFixedSize(SIDE, SIDE)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.condition = ANY_VALUE  # that a click asks for
        self.wanted_reach = 1
        self._pattern: Sequence[PatternCell] = ()
        self._values: Sequence[PaintValue] = ()
        self._cursor = ORIGIN
        self._drag: tuple[PatternCell | None, bool, object] | None = None

    @property
    def reach(self) -> int:
        """The cells that it shows on each side of its middle."""
        return max(self.wanted_reach, reach_of(self._pattern))

    def show_pattern(self, pattern: Sequence[PatternCell], values: Sequence[PaintValue]) -> None:
        self._pattern, self._values = pattern, values
        self.wanted_reach = self.reach  # it does not shrink under the pointer
        if max(map(abs, self._cursor)) > self.reach:
            self._cursor = ORIGIN
        self.update()

    def rect_of(self, cell: tuple[int, int]) -> QRect:
        """`cell` counts from the middle."""
        side = SIDE // (2 * self.reach + 1)
        return QRect((cell[0] + self.reach) * side, (cell[1] + self.reach) * side, side - 1, side - 1)

    def _cell_at(self, point: QPoint) -> OrderedPair | None:
        side = SIDE // (2 * self.reach + 1)
        cell = OrderedPair(point.x() // side - self.reach, point.y() // side - self.reach)
        return cell if max(map(abs, cell)) <= self.reach else None

    def _conditions_at(self, cell: OrderedPair) -> list[PatternCell]:
        return [each.swap(at=ORIGIN) for each in self._pattern if each.at == cell]

    def _next_at(self, cell: OrderedPair, secondary: bool, adding: bool) -> PatternCell | None:
        there, opposite = self._conditions_at(cell), self.condition.swap(negated=not self.condition.negated)
        if secondary:
            return None if there and not adding else opposite
        if self.condition in there:
            return opposite
        return None if opposite in there else self.condition

    def _ask(self, cell: OrderedPair, secondary: bool, modifiers: Qt.KeyboardModifier) -> None:
        adding = Qt.KeyboardModifier.ShiftModifier in modifiers
        self._cursor, self._drag = cell, (self._next_at(cell, secondary, adding), adding, object())
        self.asked.emit(cell, *self._drag)
        self.update()

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        if event and (cell := self._cell_at(event.pos())):
            self._ask(cell, event.button() is Qt.MouseButton.RightButton, event.modifiers())

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        if event and self._drag and (cell := self._cell_at(event.pos())) and cell != self._cursor:
            self._cursor = cell
            self.asked.emit(cell, *self._drag)

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        self._drag = None

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        """An arrow that leads off the grid makes it larger."""
        assert event
        key = event.key()
        if side := side_for(event):
            cell = self._cursor.towards(side)
            if max(map(abs, cell)) <= MAX_PATTERN_REACH:
                self._cursor, self.wanted_reach = cell, max(self.reach, *map(abs, cell))
                self.setAccessibleName(f"Pattern, {cell.x}, {cell.y}: {self._words_for(cell)}")
                self.grown.emit()
                self.update()
        elif key in (Qt.Key.Key_Space, Qt.Key.Key_X):
            self._ask(self._cursor, key == Qt.Key.Key_X, event.modifiers())
            self._drag = None
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.asked.emit(self._cursor, None, False, None)
        elif Qt.Key.Key_1 <= key <= Qt.Key.Key_9:
            self.number_typed.emit(key - Qt.Key.Key_0)
        else:
            super().keyPressEvent(event)

    def _words_for(self, cell: OrderedPair) -> str:
        names = (condition_name(each, self._values) for each in self._conditions_at(cell))
        return ", and ".join(names) or "Anything"

    def event(self, event: QEvent | None) -> bool:
        if isinstance(event, QHelpEvent) and (cell := self._cell_at(event.pos())):
            QToolTip.showText(
                event.globalPos(), tooltip(f"{self._words_for(cell)}. {_HELP}"), self, self.rect_of(cell)
            )
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            paint_pattern(painter, self.rect(), self._pattern, self.reach, self._values)
            painter.setPen(QPen(colour("text"), 2, join=Qt.PenJoinStyle.MiterJoin))
            painter.drawRect(self.rect_of(ORIGIN))
            if self.hasFocus():
                for pen in (QPen(colour("white"), 2), QPen(Qt.GlobalColor.black, 2, Qt.PenStyle.DotLine)):
                    painter.setPen(pen)
                    painter.drawRect(self.rect_of(self._cursor).adjusted(2, 2, -2, -2))
