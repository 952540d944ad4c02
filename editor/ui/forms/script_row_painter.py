"""Draws a row of a script whole, over as many lines as it takes."""

from collections.abc import Callable

from PyQt6.QtCore import QModelIndex, QPointF, QRect, Qt
from PyQt6.QtGui import QFont, QPainter, QTextCharFormat, QTextLayout, QTextOption
from PyQt6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from editor.ui.forms.script_rows import BREAKPOINT_ICON, ScriptRow
from editor.ui.widgets.pyqt import qt_length, untyped
from editor.ui.widgets.theme import colour, icon

ICON_WIDTH = 22
WAIT_MARKS = {
    "player": ("mdi6.gesture-tap", "The script waits here for the player."),
    "time": ("mdi6.timer-sand", "The script waits here until this is over."),
}
_MARK_WIDTH, _PADDING, _NARROWEST = 20, 3, 60


def _span(start: int, length: int, tone: str, bold: bool = False) -> QTextLayout.FormatRange:
    look = QTextCharFormat()
    look.setForeground(colour(tone))
    if bold:
        look.setFontWeight(QFont.Weight.DemiBold)
    span = QTextLayout.FormatRange()
    span.start, span.length, span.format = start, length, look
    return span


class ScriptRowPainter(QStyledItemDelegate):
    def __init__(self, view: QWidget, row_at: Callable[[QModelIndex], ScriptRow | None]) -> None:
        super().__init__(untyped(view))
        self._view, self._row_at = view, row_at

    def height_of(self, row: ScriptRow, width: int) -> int:
        one_line = self._view.fontMetrics().height()
        if row.role == "end":
            return one_line + 2 * _PADDING
        return max(one_line, round(self._laid_out(row, width).boundingRect().height())) + 2 * _PADDING

    def offer_area(self, row: ScriptRow, area: QRect) -> QRect:
        """Where a click adds the branch that the row offers. It is empty if there is none."""
        if row.offers is None:
            return QRect()
        width = self._view.fontMetrics().horizontalAdvance(f"+ {row.offers.title}") + 4 * _PADDING
        return area.adjusted(area.width() - width, 0, 0, 0)

    def _laid_out(self, row: ScriptRow, width: int) -> QTextLayout:
        text = f"{row.text}  ({row.remark})" if row.remark else row.text
        layout = QTextLayout(text, self._view.font())
        wrapping = QTextOption()
        wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(wrapping)
        own, lead = qt_length(row.text), qt_length(row.text[: row.spoken_from])
        layout.setFormats(
            [
                _span(0, lead, row.tone, bold=row.spoken_from is not None),
                _span(lead, own - lead, "text"),
                _span(own, qt_length(text) - own, "muted"),
            ]
        )
        room, top = width - ICON_WIDTH * bool(row.icon) - _MARK_WIDTH - _PADDING, 0.0
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(max(_NARROWEST, room))
            line.setPosition(QPointF(0, top))
            top += line.height()
        layout.endLayout()
        return layout

    def paint(self, painter: QPainter | None, option: QStyleOptionViewItem, index: QModelIndex) -> None:
        row, area = self._row_at(index), option.rect
        if not (painter and row):
            return
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(area, colour("wash"))
        first_line = QRect(area.x(), area.y() + _PADDING, area.width(), self._view.fontMetrics().height())
        if row.icon:
            tone = "danger" if row.icon == BREAKPOINT_ICON else row.tone
            icon(row.icon, tone).paint(painter, QRect(area.x() + 1, first_line.center().y() - 8, 18, 18))
        left = ICON_WIDTH if row.icon else _PADDING
        if row.role == "end":
            self._paint_end(painter, row, first_line.adjusted(left, 0, 0, 0))
        else:
            self._laid_out(row, area.width()).draw(painter, QPointF(area.x() + left, first_line.y()))
        if row.waits:
            mark = QRect(area.right() - _MARK_WIDTH + 4, first_line.center().y() - 6, 14, 14)
            icon(WAIT_MARKS[row.waits][0], "muted").paint(painter, mark)
        painter.restore()

    def _paint_end(self, painter: QPainter, row: ScriptRow, area: QRect) -> None:
        offer = self.offer_area(row, area)
        text = self._view.fontMetrics().elidedText(
            row.text, Qt.TextElideMode.ElideRight, area.width() - offer.width()
        )
        painter.setPen(colour(row.tone))
        painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, text)
        if row.offers:
            painter.setPen(colour("purple"))
            painter.drawText(offer, Qt.AlignmentFlag.AlignCenter, f"+ {row.offers.title}")
