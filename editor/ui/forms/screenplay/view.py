"""Keeps a screenplay's text and its script alike, and shows what is wrong with the text."""

from collections import deque
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PyQt6.QtCore import QEvent, QObject, Qt
from PyQt6.QtGui import (
    QColor,
    QFocusEvent,
    QHideEvent,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
    QTextFormat,
)
from PyQt6.QtWidgets import QTextEdit, QWidget

from editor.document.edits.record_edits import CREATABLE, new_record_for
from editor.document.edits.script_edits import Block, ScriptLine, command_at
from editor.screenplay.cast import Cast
from editor.screenplay.completion import Completion, completions
from editor.screenplay.names import RecordNames
from editor.screenplay.reader import ParseResult, TextProblem, read_screenplay
from editor.screenplay.writer import write_screenplay
from editor.session.asserts import not_none
from editor.session.session import Session
from editor.ui.forms.preview import DialoguePreview
from editor.ui.forms.screenplay.edit import ScreenplayEdit
from editor.ui.tint.state import TintPreview
from editor.ui.widgets.controls import label, push_button, show_or_hide
from editor.ui.widgets.layouts import STRETCH, after_layout, column, room_around, row, scroll_to_point
from editor.ui.widgets.theme import colour
from engine.commands.base import EventCommand
from engine.model.fields import Hint
from engine.model.shapes import hinted_fields
from engine.model.wording import counted
from engine.player.qt.signals import Signal

_HELP = "Type “Name: words” for dialogue, “- ” for a choice and “/” for any command."
_NO_WORDS = '""'
_MENDED = "The unfinished lines have no mistake any more."
_FEWEST_LINES, _ROOM_BELOW = 9, 250
_MOST_MARKED, _MOST_REMEMBERED, _LONGEST_NAME = 200, 100, 200
_LIT = QColor(255, 200, 40, 70)


class _TypedScript(NamedTuple):
    """A script with the text that it was typed as, blank lines and all."""

    script: Block
    text: str
    cast: Cast
    gesture: object


class ScreenplayView(QWidget):
    """Every change of the text is sent as a script, so there is nothing that only this widget holds."""

    edited = Signal(object, object)  # the new script, and the gesture
    moved = Signal(object)  # the cursor is on this ScriptLine

    def __init__(self, session: Session, source: str) -> None:
        super().__init__()
        self._session, self._source = session, source
        self._script: Block = ()
        self._text = ""
        self._cast = Cast()
        self._reading = ParseResult((), [], {})
        self._versions: deque[_TypedScript] = deque(maxlen=_MOST_REMEMBERED)
        self._step = object()
        self._is_sending = False
        self._lit: ScriptLine | None = None
        self.edit = ScreenplayEdit(self._completions)
        self.edit.setAccessibleName("Screenplay")
        self.edit.textChanged.connect(self._text_changed)
        self.edit.cursorPositionChanged.connect(self._follow_cursor)
        self.edit.list_toggled.connect(self._show_problems)
        self.edit.step_ended.connect(self._end_step)
        self.edit.installEventFilter(self)
        not_none(self.edit.text_document.documentLayout()).documentSizeChanged.connect(self._fit)
        self.problem = label(role="error", wrap=True)
        self.problem.setCursor(Qt.CursorShape.PointingHandCursor)
        self.problem.installEventFilter(self)
        self.mend = push_button("", self._mend, "mdi6.plus", "Mends the line.")
        self._help = label(_HELP, "muted", wrap=True)
        self.preview = DialoguePreview()
        self.preview.hide()
        below = self.problem, row(self.mend, STRETCH), self._help, self.preview
        self.setLayout(column(self.edit, *below, spacing=6))

    def show_script(self, script: Block) -> None:
        """The text stays as it was typed for as long as it means this script."""
        before, self._script = self._script, script
        if self._is_sending:
            return
        if script is not before:
            self._end_step()
        typed = [each for each in self._versions if each.script is script][-1:]
        names = RecordNames(self._session.project)
        for _, text, cast, _ in (
            *typed * (script is not before),
            _TypedScript(script, self._text, self._cast, None),
        ):
            if text and (reading := read_screenplay(text, names, cast, script)).script == script:
                break
        else:
            cast = Cast.around(self._session.project, self._source, script)
            text = write_screenplay(script, names, cast)
            reading = read_screenplay(text, names, cast, script)
        self._text, self._cast, self._reading = text, cast, reading
        self.edit.show_text(text)
        self._follow_cursor()

    def go_to(self, line: ScriptLine) -> None:
        """To its first mistake if it has one, and otherwise to its end."""
        number = self._reading.lines.get(line)
        if number is None:
            self.edit.moveCursor(QTextCursor.MoveOperation.End)
            return
        problem = next((each for each in self._reading.problems if each.line >= number), None)
        if problem and self._command_line_at(problem.line) == line:
            self.edit.setTextCursor(self.edit.cursor_at(problem.line, problem.end))
        else:
            cursor = self.edit.cursor_at(number, len(self._text))
            if cursor.block().text().split()[-1:] == [_NO_WORDS]:  # what is typed takes their place
                cursor.movePosition(
                    QTextCursor.MoveOperation.PreviousCharacter, QTextCursor.MoveMode.KeepAnchor, 2
                )
            self.edit.setTextCursor(cursor)

    @property
    def current_line(self) -> ScriptLine | None:
        """Of the command that the cursor is in."""
        return self._command_line_at(self.edit.textCursor().blockNumber())

    def _command_line_at(self, number: int) -> ScriptLine | None:
        return next((line for line, first in reversed(self._reading.lines.items()) if first <= number), None)

    def light(self, line: ScriptLine | None) -> None:
        """Marks the command that the game is at."""
        if line != self._lit:
            self._lit = line
            self._show_problems()
            if line in self._reading.lines and not self.edit.hasFocus():  # not while the designer types
                after_layout(self, partial(self.edit.scroll_to_line, self._reading.lines[line]))

    def _completions(self, above: Sequence[str], typed: str) -> list[Completion]:
        return completions(above, typed, RecordNames(self._session.project), self._cast)

    def _end_step(self) -> None:
        self._step = object()

    def _text_changed(self) -> None:
        if self.edit.exact_text != self._text:
            lines = self.edit.textCursor().blockNumber(), self.edit.text_document.blockCount()
            self._send((self._step, lines))

    def _send(self, gesture: object) -> None:
        """What is typed on one line is one undo step."""
        self._remember(None)
        self._text = self.edit.exact_text
        self._reading = read_screenplay(
            self._text, RecordNames(self._session.project), self._cast, self._script
        )
        if self._reading.script != self._script:
            self._is_sending = True
            try:
                self.edited.emit(self._reading.script, gesture)
            finally:
                self._is_sending = False
        self._remember(gesture)
        self._follow_cursor()
        after_layout(self, self._scroll_to_cursor)

    def _remember(self, gesture: object) -> None:
        """So that undo and redo give back the very text."""
        last = self._versions[-1] if self._versions else None
        if last and last.script is self._script:
            gesture = last.gesture
        if last and (last.script is self._script or (gesture and last.gesture == gesture)):
            self._versions.pop()
        self._versions.append(_TypedScript(self._script, self._text, self._cast, gesture))

    def _follow_cursor(self) -> None:
        if self.edit.exact_text != self._text:  # it has moved for a change that is yet to be read
            return
        line = self.current_line
        command = command_at(self._reading.script, line) if line else None
        if isinstance(command, EventCommand) and hinted_fields(type(command), Hint.DIALOGUE):
            self.preview.show_command(self._session.project, command)
        else:
            self.preview.hide()
        tints = (
            [getattr(command, name) for name in hinted_fields(type(command), Hint.TINT)] if command else []
        )
        TintPreview.of(self._session).show(self, tints[0] if tints and self.isVisible() else None)
        self._show_problems()
        if self.edit.hasFocus():
            self.edit.scroll_to_rect(self.edit.cursorRect())
            if line:
                self.moved.emit(line)

    def _scroll_to_cursor(self) -> None:
        """Once the text has grown. With the mistake or the preview under the text, if both fit."""
        if self.edit.hasFocus():
            scroll_to_point(self, self.rect().bottomLeft(), 4)
            self.edit.scroll_to_rect(self.edit.cursorRect())

    def _shown_problems(self) -> list[TextProblem]:
        """That of the cursor's line first. A line is not wrong while a list offers ways to go on with it."""
        here = self.edit.textCursor().blockNumber()
        own = [each for each in self._reading.problems if each.line == here]
        others = [each for each in self._reading.problems if each.line != here]
        return others if self.edit.completions.isVisible() else own + others

    def _show_problems(self) -> None:
        problems, message, remedy = self._shown_problems(), "", ""
        if problems:
            more = f" ({counted(len(problems), 'mistake')} in all)" if problems[1:] else ""
            message = f"Line {problems[0].line + 1}: {problems[0].message}{more}"
            if (missing := problems[0].missing) and missing.ref.kind in CREATABLE:
                remedy = f"Make this {missing.ref.kind.noun}" * (len(missing.name) <= _LONGEST_NAME)
        elif not self._reading.problems and self._reading.script != self._script:
            message, remedy = _MENDED, "Make them commands"
        show_or_hide(self.problem, message)
        self._help.setVisible(not message and self.preview.isHidden())
        self.mend.setText(remedy)
        self.mend.setVisible(bool(remedy))
        self.edit.show_faulty_lines({each.line for each in problems})
        self.edit.setExtraSelections([*self._lit_line(), *map(self._underline, problems[:_MOST_MARKED])])

    def _lit_line(self) -> list[QTextEdit.ExtraSelection]:
        if self._lit not in self._reading.lines:
            return []
        mark = QTextEdit.ExtraSelection()
        mark.cursor = self.edit.cursor_at(self._reading.lines[self._lit], 0)
        mark.format.setBackground(_LIT)
        mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
        return [mark]

    def _selection_of(self, problem: TextProblem) -> QTextCursor:
        """Where something is missing, the character before the gap."""
        cursor = self.edit.cursor_at(problem.line, max(0, min(problem.start, problem.end - 1)))
        end = self.edit.cursor_at(problem.line, problem.end).position()
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _underline(self, problem: TextProblem) -> QTextEdit.ExtraSelection:
        mark, wash = QTextEdit.ExtraSelection(), QColor(colour("danger"))
        wash.setAlpha(40)
        mark.cursor = self._selection_of(problem)
        mark.format.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        mark.format.setUnderlineColor(colour("danger"))
        mark.format.setBackground(wash)
        return mark

    def _mend(self) -> None:
        """Makes the record that the line names. With the line becoming a command, that is one undo step."""
        gesture, problems = object(), self._shown_problems()
        if missing := problems[0].missing if problems else None:
            self._is_sending = True
            try:
                self._session.put(f"Add {missing.name}", new_record_for(*missing), gesture)
            finally:
                self._is_sending = False
        self.edit.setFocus()
        self._send(gesture)

    def _fit(self) -> None:
        """It grows with its text, until what is under it would be out of sight."""
        fewest = _FEWEST_LINES * self.fontMetrics().lineSpacing()
        wanted = round(self.edit.text_document.size().height()) + 2 * self.fontMetrics().lineSpacing()
        self.edit.setFixedHeight(max(fewest, min(wanted, room_around(self) - _ROOM_BELOW)))

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if watched is self.problem and event and event.type() is QEvent.Type.MouseButtonPress:
            for problem in self._shown_problems()[:1]:
                self.edit.setFocus()
                self.edit.setTextCursor(self._selection_of(problem))
            return True
        if isinstance(event, QFocusEvent) and event.gotFocus():
            self.show_script(self._script)  # what it names may have been renamed meanwhile
        return False

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self._fit()

    def hideEvent(self, event: QHideEvent | None) -> None:
        TintPreview.of(self._session).show(self, None)
