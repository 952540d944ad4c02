"""The keys, the clipboard and the completion of a screenplay's text."""

from collections.abc import Callable, Sequence
from math import ceil

from PyQt6.QtCore import QEvent, QMimeData, QRect, Qt
from PyQt6.QtGui import (
    QAction,
    QContextMenuEvent,
    QFocusEvent,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QTextCursor,
)
from PyQt6.QtWidgets import QWidget

from editor.screenplay.completion import Completion, due_margin, margin_after
from editor.screenplay.lines import INDENT, LineKind, line_of
from editor.screenplay.pasting import CopiedText, to_insert
from editor.screenplay.quoting import loosely
from editor.session.asserts import not_none
from editor.ui.forms.screenplay.clipboard import as_mime_data, copied_in
from editor.ui.forms.screenplay.completion_list import CompletionList
from editor.ui.forms.screenplay.highlighter import ScreenplayHighlighter
from editor.ui.forms.screenplay.numbered_edit import NumberedEdit
from editor.ui.widgets.controls import is_undo_or_redo
from editor.ui.widgets.theme import colour
from engine.player.qt.signals import Signal

_EXAMPLE = (
    "Elder: Will you help?\n    - Yes\n        Elder: Take this.\n        /Change items Potion\n    - No"
)
_Key, _Modifier = Qt.Key, Qt.KeyboardModifier
_ENTER = (_Key.Key_Return, _Key.Key_Enter)
_LIST_STEPS: dict[int, int] = {_Key.Key_Down: 1, _Key.Key_Up: -1}


def _asks_for_the_list(event: QKeyEvent) -> bool:
    return event.key() == _Key.Key_Space and _Modifier.ControlModifier in event.modifiers()


class ScreenplayEdit(NumberedEdit):
    step_ended = Signal()  # what is typed next is another undo step
    list_toggled = Signal()

    def __init__(self, complete: Callable[[Sequence[str], str], list[Completion]]) -> None:
        """`complete` takes the lines above the cursor, and its own as far as it is typed."""
        super().__init__()
        self._complete = complete
        self.line_actions: list[QAction] = []  # for its menu; they work on the cursor's line
        self.textChanged.connect(not_none(self.viewport()).update)  # the example comes and goes as a whole
        self.completions = CompletionList(self)
        self.completions.picked.connect(self._take)
        self._highlighter = ScreenplayHighlighter(self.text_document)
        self._text_colour = self.palette().text().color()

    def changeEvent(self, event: QEvent | None) -> None:
        super().changeEvent(event)
        if not_none(event).type() is QEvent.Type.PaletteChange and hasattr(self, "_text_colour"):
            before, self._text_colour = self._text_colour, self.palette().text().color()
            if before != self._text_colour:  # the theme has changed
                self._highlighter.rehighlight()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        """An empty one shows an example. Of a placeholder, Qt would show only the first line."""
        super().paintEvent(event)
        if self.text_document.isEmpty():
            viewport = not_none(self.viewport())
            with QPainter(viewport) as painter:
                painter.setPen(colour("muted"))
                area = QRect(self.cursorRect().topLeft(), viewport.size())
                painter.drawText(area, Qt.AlignmentFlag.AlignTop, _EXAMPLE)

    def event(self, event: QEvent | None) -> bool:
        if isinstance(event, QKeyEvent) and event.type() is QEvent.Type.ShortcutOverride:
            self.is_undoing = is_undo_or_redo(event)
            if self.is_undoing:  # there is one history, the project's
                self._close_list()
                return True
            if event.key() == _Key.Key_Escape or _asks_for_the_list(event):
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        assert event
        if self.completions.isVisible() and self._works_the_list(event):
            return
        if self.textCursor().hasSelection():
            self.step_ended.emit()
        before = self.text_document.revision()
        if _asks_for_the_list(event):
            self._offer(asked=True)
            return
        if event.key() == _Key.Key_Escape:
            QWidget.focusNextPrevChild(not_none(self.parentWidget()), True)
        elif event.key() in _ENTER:
            self._break_line(goes_on=_Modifier.ShiftModifier in event.modifiers())
        elif event.key() in (_Key.Key_Tab, _Key.Key_Backtab):
            self._indent(event.key() == _Key.Key_Tab and _Modifier.ShiftModifier not in event.modifiers())
        elif event.key() == _Key.Key_Backspace and self._is_in_the_margin():
            self._indent(False)
        else:
            super().keyPressEvent(event)
            typed = event.text().isprintable() or event.key() == _Key.Key_Backspace
            if typed and self.text_document.revision() != before:
                self._line_up()
                self._offer()
                return
        self._close_list()

    def _works_the_list(self, event: QKeyEvent) -> bool:
        if event.key() in _LIST_STEPS:
            self.completions.step(_LIST_STEPS[event.key()])
        elif event.key() == _Key.Key_Escape:
            self._close_list()
        elif event.key() == _Key.Key_Tab or (event.key() in _ENTER and self.completions.marked):
            self._take(self.completions.best)
        else:
            return False
        return True

    def _lines_above(self) -> list[str]:
        return self.exact_text.split("\n")[: self.textCursor().blockNumber()]

    def _offer(self, asked: bool = False) -> None:
        """Enter takes an entry only where the line is plainly unfinished. Otherwise it ends the line."""
        typed, cursor = self.typed_on_line(), self.textCursor()
        line, rest = line_of(typed), self.rest_of_line()
        wanted = asked or (line.kind is not LineKind.BLANK and not rest[:1].isalnum())
        offered = self._complete(self._lines_above(), typed) if wanted else []
        begun = typed[offered[0].start :] if offered else ""
        is_typed_out = any(loosely(each.text) == loosely(typed[each.start :]) for each in offered)
        if is_typed_out and len(offered) == 1:
            offered = []
        is_prose = line.kind is LineKind.NARRATION and bool(offered) and offered[0].start == line.start
        marks_first = asked or (bool(begun) and not is_typed_out and not is_prose)
        place = self.cursorRect(self.cursor_at(cursor.blockNumber(), len(typed) - len(begun)))
        corner = not_none(self.viewport()).mapToGlobal(place.topLeft())
        self.completions.offer(offered, QRect(corner, place.size()), marks_first)
        self.list_toggled.emit()

    def _close_list(self) -> None:
        if self.completions.isVisible():
            self.completions.hide()
            self.list_toggled.emit()

    def _take(self, completion: Completion) -> None:
        cursor = self.textCursor()
        start = self.cursor_at(cursor.blockNumber(), completion.start).position()
        cursor.setPosition(start, QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(completion.text)
        self._line_up()
        if completion.text.endswith(" "):
            self._offer()
        else:
            self._close_list()

    def _line_up(self) -> None:
        typed = self.typed_on_line()
        if typed.endswith((":", "- ")) and (margin := due_margin(self._lines_above(), typed)) is not None:
            self._set_margin(self.textCursor().blockNumber(), margin)

    def _set_margin(self, number: int, width: int) -> None:
        cursor = self.cursor_at(number, 0)
        line = line_of(cursor.block().text())
        if line.indent != width:
            cursor.setPosition(cursor.position() + line.start, QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText(" " * width)

    def _is_in_the_margin(self) -> bool:
        return self.typed_on_line().isspace() and not self.textCursor().hasSelection()

    def _indent(self, further: bool) -> None:
        """The lines that the selection touches go to the next stop."""
        cursor, stop = self.textCursor(), len(INDENT)
        start, end = cursor.selectionStart(), cursor.selectionEnd()
        blocks = list(self.blocks_between(start, max(start, end - 1)))
        cursor.beginEditBlock()
        for block in blocks:
            stops = line_of(block.text()).indent / stop
            width = int(stops) + 1 if further else max(0, ceil(stops) - 1)
            self._set_margin(block.blockNumber(), width * stop)
        cursor.endEditBlock()

    def _break_line(self, goes_on: bool) -> None:
        typed = self.typed_on_line()
        if goes_on:
            self.insertPlainText(f"\n{' ' * line_of(typed).indent}| ")
        else:
            self.insertPlainText(f"\n{' ' * margin_after(typed)}")
        self.ensureCursorVisible()

    def createMimeDataFromSelection(self) -> QMimeData:
        text = self.textCursor().selectedText().replace("\u2029", "\n")
        return as_mime_data(CopiedText(text, self.typed_on_line()))

    def canInsertFromMimeData(self, source: QMimeData | None) -> bool:
        return bool(source and source.hasText())

    def insertFromMimeData(self, source: QMimeData | None) -> None:
        if not (source and source.hasText()):
            return
        text = to_insert(copied_in(source), self.exact_text, self.typed_on_line(), self.rest_of_line())
        self.step_ended.emit()
        self.insertPlainText(text)
        self.step_ended.emit()
        self.ensureCursorVisible()

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        self._close_list()
        super().mousePressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent | None) -> None:
        """A right-click outside the selection takes the cursor there first."""
        assert event
        clicked, cursor = self.cursorForPosition(event.pos()), self.textCursor()
        is_selected = cursor.selectionStart() <= clicked.position() <= cursor.selectionEnd()
        if event.reason() is QContextMenuEvent.Reason.Mouse and not is_selected:
            self.setTextCursor(clicked)
        menu = not_none(self.createStandardContextMenu())
        menu.aboutToHide.connect(menu.deleteLater)
        menu.addSeparator()
        menu.addActions(self.line_actions)
        menu.popup(event.globalPos())

    def focusOutEvent(self, event: QFocusEvent | None) -> None:
        super().focusOutEvent(event)
        self._close_list()
        self.step_ended.emit()

    def hideEvent(self, event: QHideEvent | None) -> None:
        self.completions.hide()
