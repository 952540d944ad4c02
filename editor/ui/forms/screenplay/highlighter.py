"""Colours a screenplay as the list of commands is coloured."""

import re

from PyQt6.QtGui import QFont, QSyntaxHighlighter, QTextCharFormat

from editor.screenplay.lines import LineKind, TextLine, line_of
from editor.screenplay.reader import branch_named
from editor.screenplay.vocabulary import branches_of, titles_in
from editor.ui.forms.script_rows import GROUP_TONES, tone_of
from editor.ui.widgets.pyqt import qt_length
from editor.ui.widgets.theme import colour
from engine.commands.base import EventCommand
from engine.model.markup import MARKUP

_MARKUP = re.compile(r"\{[^{}]*\}|" + MARKUP.pattern + r"|\[icon \{[^{}]*\}\]")


class ScreenplayHighlighter(QSyntaxHighlighter):
    def highlightBlock(self, text: str | None) -> None:
        line = line_of(text or "")
        if line.kind is LineKind.NOTE:
            self._paint(line, line.start, None, "muted")
        elif line.kind is LineKind.COMMAND:
            self._paint_command(line)
        elif line.kind is not LineKind.BLANK:
            self._paint_words(line)

    def _paint(self, line: TextLine, start: int, end: int | None, tone: str, bold: bool = False) -> None:
        look = QTextCharFormat()
        look.setForeground(colour(tone))
        if bold:
            look.setFontWeight(QFont.Weight.DemiBold)
        self.setFormat(qt_length(line.text[:start]), qt_length(line.text[start:end]), look)

    def _paint_command(self, line: TextLine) -> None:
        for command in EventCommand.kinds().values():
            if branches_of(command) and branch_named(line, command):
                self._paint(line, line.start, None, tone_of(command), bold=True)
                return
        found = titles_in(EventCommand).find(line.text, line.body)
        if found and issubclass(found[0], EventCommand):
            self._paint(line, line.start, None, tone_of(found[0]))
            self._paint(line, line.start, found[1], tone_of(found[0]), bold=True)

    def _paint_words(self, line: TextLine) -> None:
        speech = GROUP_TONES["Message"]
        self._paint(line, line.start, None if line.kind is LineKind.OPTION else line.body, speech)
        if line.speaker:
            self._paint(line, line.speaker.start, line.speaker.end, speech, bold=True)
        for found in _MARKUP.finditer(line.text, line.body):
            self._paint(line, *found.span(), GROUP_TONES["Memory"])
        if (settings := line.words()[1]) is not None:
            self._paint(line, settings - 1, None, GROUP_TONES["Flow"])
