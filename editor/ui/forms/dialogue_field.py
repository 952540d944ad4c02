"""Editors for text that may name things: dialogue and short lines."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PyQt6.QtGui import QAction, QColor, QTextCursor
from PyQt6.QtWidgets import QLineEdit, QMenu, QPlainTextEdit, QWidget

from editor.analysis.text_codes import LAYOUT, SHOW_GOLD, TIMING, OfferedCode
from editor.ui.forms.field import FieldEditor, FieldSpec, shared_text, show_text
from editor.ui.forms.mentions import Mentions
from editor.ui.forms.plain_fields import limit
from editor.ui.widgets.controls import icon_button, label
from editor.ui.widgets.layouts import STRETCH, column, row
from editor.ui.widgets.popup_menus import add_entry, below, popup_menu
from editor.ui.widgets.pyqt import signals_blocked
from editor.ui.widgets.theme import icon, swatch
from engine.commands.dialogue import Option
from engine.model.fields import Hint
from engine.model.items import Ability, Item
from engine.model.markup import COLOURS

_WITH_ICONS = ((Option, "Text"), (Item, "Description"), (Ability, "Description"))
_INSERT = "mdi6.code-braces"


class DialogueField(FieldEditor):
    wide = True
    titled = True

    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self._mentions = Mentions(self.session)
        self.text = QPlainTextEdit()
        self.text.setAccessibleName(spec.title)
        self.text.setTabChangesFocus(True)
        self.text.setUndoRedoEnabled(False)
        self.text.setFixedHeight(self.fontMetrics().lineSpacing() * 4 + 12)
        self.text.textChanged.connect(lambda: self.typed(self._stored()))
        self.filter_events_of(self.text)
        self._insert = icon_button(_INSERT, "Insert a name or a value", self._offer)
        self._colour = icon_button("mdi6.format-color-text", "Colour the selected words", self._offer_colours)
        self._size = icon_button(
            "mdi6.format-size", "Size and layout", lambda: self._offer_codes(self._size, LAYOUT)
        )
        self._timing = icon_button(
            "mdi6.timer-outline", "Pauses and speed", lambda: self._offer_codes(self._timing, TIMING)
        )
        self._icon = icon_button("mdi6.emoticon-outline", "Insert an icon", self._offer_icons)
        buttons = self._colour, self._size, self._timing, self._icon, self._insert
        is_styled = not spec.shape.hinted(Hint.UNSTYLED)
        self._is_timed = is_styled and not spec.shape.hinted(Hint.UNTIMED)
        heading = row(label(spec.title), STRETCH, *buttons, spacing=0)
        self.setLayout(column(heading, self.text, spacing=0))
        for button in (self._colour, self._size, self._icon):
            button.setVisible(is_styled)
        self._timing.setVisible(self._is_timed)
        self.focus_on(self.text)

    def show_values(self, values: Sequence[Any]) -> None:
        if self._stored() != values[0] or not self.text.hasFocus():
            shown = self._mentions.shown(values[0])
            if shown != self.text.toPlainText():
                with signals_blocked(self.text):
                    self.text.setPlainText(shown)
                    self.text.moveCursor(QTextCursor.MoveOperation.End)

    def _stored(self) -> str:
        return self._mentions.stored(self.text.toPlainText())

    def _offer(self) -> None:
        menu = popup_menu(self)
        self._mentions.offer(menu, self._stored(), self._put)
        if self._is_timed:
            add_entry(menu, SHOW_GOLD.title, partial(self._mark, SHOW_GOLD.opening))
        menu.popup(below(self._insert))

    def _put(self, text: str) -> None:
        self.text.setFocus()
        self.text.insertPlainText(text)

    def _offer_colours(self) -> None:
        menu = popup_menu(self)
        for name, value in COLOURS.items():
            add_entry(menu, name.capitalize(), partial(self._mark, f"[{name}]", "[/]")).setIcon(
                swatch(QColor(value))
            )
        menu.popup(below(self._colour))

    def _offer_codes(self, button: QWidget, groups: Sequence[Sequence[OfferedCode]]) -> None:
        menu = popup_menu(self)
        for group in groups:
            menu.addSeparator()
            for code in group:
                add_entry(menu, code.title, partial(self._mark, code.opening, code.closing))
        menu.popup(below(button))

    def _offer_icons(self) -> None:
        self._mentions.offer_icons(self._icon, self._stored(), self._put)

    def _mark(self, opening: str, closing: str = "") -> None:
        """Around the selected words, or around what is typed next. A code that stands alone follows them."""
        selected = self.text.textCursor().selectedText()
        self._put(f"{opening}{selected}{closing}" if closing else f"{selected}{opening}")
        if not selected:
            for _ in closing:
                self.text.moveCursor(QTextCursor.MoveOperation.PreviousCharacter)


class LineField(FieldEditor):
    """A short line that players read."""

    tip = "Insert a name or a value"

    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self.mentions = Mentions(self.session)
        self.line = QLineEdit()
        self.line.setMaxLength(limit(spec.shape, "max_length", 32767))
        self.line.textEdited.connect(self._edited)
        insert = QAction(icon(_INSERT, "muted"), "", self)
        self.line.addAction(insert, QLineEdit.ActionPosition.TrailingPosition)
        insert.setToolTip(self.tip)
        insert.triggered.connect(self._offer)
        self.lay_out()

    def lay_out(self) -> None:
        self.lay_out_row(self.line)

    def show_values(self, values: Sequence[Any]) -> None:
        stored = shared_text(self.line, values)
        if self.mentions.stored(self.line.text()) != stored or not self.line.hasFocus():
            shown = self.mentions.shown(stored)
            if shown != self.line.text():
                show_text(self.line, shown)

    def _edited(self, text: str) -> None:
        self.typed(self.mentions.stored(text))

    def fill_menu(self, menu: QMenu) -> None:
        stored = self.mentions.stored(self.line.text())
        self.mentions.offer(menu, stored, self.put)
        if (self.spec.owner, self.spec.title) in _WITH_ICONS:
            add_entry(menu, "An icon…", partial(self.mentions.offer_icons, self.line, stored, self.put))

    def put(self, text: str) -> None:
        """At the cursor, as if it were typed."""
        self.line.setFocus()
        self.line.insert(text)

    def _offer(self) -> None:
        menu = popup_menu(self)
        self.fill_menu(menu)
        menu.popup(below(self.line))
