"""A text view for indented plain text: its lines are numbered, and wrap under their own indentation."""

from collections.abc import Iterator

from PyQt6.QtCore import QPoint, QRect, Qt
from PyQt6.QtGui import QPainter, QPaintEvent, QResizeEvent, QTextBlock, QTextBlockFormat, QTextCursor
from PyQt6.QtWidgets import QTextEdit, QWidget

from editor.screenplay.lines import INDENT, line_of
from editor.session.asserts import not_none
from editor.ui.widgets.layouts import scroll_to_point
from editor.ui.widgets.pyqt import qt_length, signals_blocked
from editor.ui.widgets.theme import colour

_HANGING = 14  # pixels by which a wrapped line goes on further in


class _Gutter(QWidget):
    def __init__(self, edit: "NumberedEdit") -> None:
        super().__init__(edit)
        self._edit = edit

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            for number, top in self._edit.lines_in_view():
                painter.setPen(colour("danger" if number in self._edit.faulty_lines else "muted"))
                area = QRect(0, top, self.width() - 3, self.fontMetrics().height())
                painter.drawText(area, Qt.AlignmentFlag.AlignRight, str(number + 1))


class NumberedEdit(QTextEdit):
    """It keeps no history of its own. Lines and columns count from 0, in Python's characters."""

    def __init__(self) -> None:
        super().__init__()
        self.is_undoing = False  # or redoing, by the last key that was pressed
        self.faulty_lines: set[int] = set()
        self._gutter = _Gutter(self)
        self._changed: tuple[int, int] | None = None  # the positions whose lines may need a new margin
        self.text_document = not_none(self.document())
        self.setAcceptRichText(False)
        self.setUndoRedoEnabled(False)
        self.setTabStopDistance(self.fontMetrics().horizontalAdvance(INDENT))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.text_document.contentsChange.connect(self._note_change)
        self.textChanged.connect(self._follow_text)
        not_none(self.verticalScrollBar()).valueChanged.connect(lambda: self._gutter.update())
        self._place_gutter()  # Qt does not wrap the text anew for a margin that is set during a resize

    @property
    def exact_text(self) -> str:
        """Qt's own plain text would turn no-break spaces into spaces."""
        return self.text_document.toRawText().replace("\u2029", "\n")

    def show_text(self, text: str) -> None:
        """Replaces only what differs, and leaves the cursor there. It sends no signal.

        Someone who is typing keeps their line, unless they have asked for the change by undoing.
        """
        old, new = self.exact_text.split("\n"), text.split("\n")
        first = next((n for n, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1]), None)
        if first is None:
            first = min(len(old), len(new)) - 1
        kept = 0
        while kept < min(len(old), len(new)) - first - 1 and old[-1 - kept] == new[-1 - kept]:
            kept += 1
        if old != new:
            here, cursor = self.textCursor(), self.cursor_at(first, 0)
            number, column = here.blockNumber(), len(self.typed_on_line())
            alike = [n for n, line in enumerate(new) if line == old[number]]
            end = self.cursor_at(len(old) - kept - 1, len(old[-1 - kept])).position()
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            with signals_blocked(self):
                cursor.insertText("\n".join(new[first : len(new) - kept]))
                self._follow_text()
                if alike and self.hasFocus() and not self.is_undoing:
                    cursor = self.cursor_at(min(alike, key=lambda n: abs(n - number)), column)
                is_another = first == 0 and not self.hasFocus()  # and so is read from its beginning
                self.setTextCursor(self.cursor_at(0, 0) if is_another else cursor)

    def cursor_at(self, line: int, column: int) -> QTextCursor:
        block = self.text_document.findBlockByNumber(min(line, self.text_document.blockCount() - 1))
        cursor = QTextCursor(block)
        cursor.setPosition(block.position() + qt_length(block.text()[:column]))
        return cursor

    def typed_on_line(self) -> str:
        """The cursor's line, as far as the cursor or its selection."""
        cursor = self.textCursor()
        cursor.setPosition(cursor.selectionStart())
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        return cursor.selectedText()

    def rest_of_line(self) -> str:
        """What follows the cursor or its selection."""
        cursor = self.textCursor()
        cursor.setPosition(cursor.selectionEnd())
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        return cursor.selectedText()

    def blocks_between(self, start: int, end: int) -> Iterator[QTextBlock]:
        block = self.text_document.findBlock(start)
        while block.isValid() and block.position() <= end:
            yield block
            block = block.next()

    def lines_in_view(self) -> Iterator[tuple[int, int]]:
        """Each one's number, and how far from the top it begins."""
        layout, height = not_none(self.text_document.documentLayout()), not_none(self.viewport()).height()
        scrolled = not_none(self.verticalScrollBar()).value()
        block = self.cursorForPosition(QPoint(0, 5)).block()
        while block.isValid() and (top := round(layout.blockBoundingRect(block).top()) - scrolled) < height:
            yield block.blockNumber(), top
            block = block.next()

    def scroll_to_line(self, line: int) -> None:
        """The cursor stays where it is."""
        start, bar = self.cursor_at(line, 0), not_none(self.verticalScrollBar())
        if not not_none(self.viewport()).rect().contains(self.cursorRect(start)):
            bar.setValue(bar.value() + self.cursorRect(start).top() - self.height() // 3)
        self.scroll_to_rect(self.cursorRect(start))

    def scroll_to_rect(self, rect: QRect) -> None:
        """Scrolls the form around it, until this part of the view shows."""
        scroll_to_point(not_none(self.viewport()), rect.center(), 3 * rect.height())

    def show_faulty_lines(self, lines: set[int]) -> None:
        self.faulty_lines = lines
        self._gutter.update()

    def _note_change(self, position: int, removed: int, added: int) -> None:
        start, end = self._changed or (position, position)
        self._changed = min(start, position), max(end, position + added)

    def _follow_text(self) -> None:
        if self._changed:
            with signals_blocked(self):
                self._hang_lines(*self._changed)
        self._changed = None
        self._place_gutter()

    def _hang_lines(self, start: int, end: int) -> None:
        together = QTextCursor(self.text_document)
        together.beginEditBlock()
        for block in self.blocks_between(start, end):
            margin = self.fontMetrics().horizontalAdvance(" " * line_of(block.text()).indent) + _HANGING
            margin = min(margin, 12 * _HANGING)
            if block.blockFormat().leftMargin() != margin:
                look = QTextBlockFormat()
                look.setLeftMargin(margin)
                look.setTextIndent(-margin)
                look.setBottomMargin(3)
                QTextCursor(block).setBlockFormat(look)
        together.endEditBlock()

    def _place_gutter(self) -> None:
        width = self.fontMetrics().horizontalAdvance(str(max(99, self.text_document.blockCount()))) + 8
        if self.viewportMargins().left() != width:
            self.setViewportMargins(width, 0, 0, 0)
        inside = self.contentsRect()
        self._gutter.setGeometry(inside.x(), inside.y(), width, inside.height())
        self._gutter.update()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self._place_gutter()
