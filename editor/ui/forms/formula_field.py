"""The editor for a formula, and for a number that may be one."""

from collections.abc import Sequence
from typing import Any

from PyQt6.QtCore import QEvent, QModelIndex, QObject, Qt
from PyQt6.QtGui import QAction, QKeyEvent, QStandardItem, QStandardItemModel
from PyQt6.QtWidgets import QCompleter, QLineEdit

from editor.analysis.formula_mistakes import mistake_in, text_variables_of
from editor.session.asserts import not_none
from editor.session.wording import as_sentence
from editor.ui.forms.field import FieldEditor, FieldSpec, shared_text, show_text
from editor.ui.forms.formula_menu import FormulaMenu
from editor.ui.forms.formula_names import FormulaNames, Suggestion
from editor.ui.forms.plain_fields import limit
from editor.ui.widgets.controls import label, show_or_hide
from editor.ui.widgets.layouts import column
from editor.ui.widgets.popup_menus import below, popup_menu
from editor.ui.widgets.theme import icon
from engine.model.formulas.fields import Gives, NumberWithin, number_or_formula
from engine.model.formulas.parsing import LONGEST
from engine.model.formulas.vocabulary import NUMBER

_STEPS = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}
_ACCEPTS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab)


class FormulaField(FieldEditor):
    """A mistake shows under it while it is typed. Only a damage formula is not kept meanwhile."""

    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self._gives = spec.shape.note(Gives) or Gives(NUMBER)
        self._takes_numbers = spec.shape.note(NumberWithin) is not None
        self.wide = not (self._takes_numbers or spec.listed)
        self._known_names = FormulaNames(self.session.project)
        self._kept: object = None  # the record's value
        self._is_ahead = False  # the line has what could not be kept
        self._offered: list[Suggestion] = []
        self._completer: QCompleter | None = None

        self.line = QLineEdit()
        self.line.setAccessibleName(spec.title)
        self.line.setMaxLength(LONGEST)
        self.line.textEdited.connect(self._edited)
        self.insert = QAction(icon("mdi6.function-variant", "muted"), "", self)
        self.insert.setToolTip("Insert a value")
        self.insert.triggered.connect(self._offer_menu)
        self.line.addAction(self.insert, QLineEdit.ActionPosition.TrailingPosition)
        self.problem = label(role="error", wrap=True)
        self.problem.hide()
        self.filter_events_of(self.line)
        self.setLayout(column(self.line, self.problem, spacing=2))
        self.focus_on(self.line)

    @property
    def _names(self) -> FormulaNames:
        if self._known_names.project is not self.session.project:
            self._known_names = FormulaNames(self.session.project)
        return self._known_names

    def _typed_value(self) -> int | str | None:
        stored = self._names.stored(self.line.text())
        if self.spec.shape.optional and not stored.strip():
            return None
        return number_or_formula(stored) if self._takes_numbers else stored

    def show_values(self, values: Sequence[Any]) -> None:
        if self._is_ahead and values[0] == self._kept:
            return
        self._kept, self._is_ahead = values[0], False
        stored = shared_text(self.line, ["" if value is None else str(value) for value in values])
        is_being_typed = self.line.hasFocus() and self._typed_value() == values[0]
        if not is_being_typed and (shown := self._names.shown(stored)) != self.line.text():
            show_text(self.line, shown)
        self._show_problem(self._mistake(values[0]) if not self.line.placeholderText() else None)

    def _mistake(self, value: int | str | None) -> str | None:
        if isinstance(value, str):
            return mistake_in(value, self._gives, text_variables_of(self.session.project))
        bounds = [note for note in self.spec.shape.notes if isinstance(note, NumberWithin)]
        least, most = (
            max((each.ge for each in bounds), default=0),
            min((each.le for each in bounds), default=0),
        )
        return None if value is None or least <= value <= most else f"it should be from {least:,} to {most:,}"

    def _show_problem(self, mistake: str | None) -> None:
        words = mistake and (f"Not kept yet: {mistake}" if self._is_ahead else mistake)
        show_or_hide(self.problem, as_sentence(words) if words else "")

    def _edited(self) -> None:
        self._keep()
        if self.line.hasFocus():
            self._suggest()

    def _keep(self) -> None:
        value = self._typed_value()
        mistake = self._mistake(value)
        is_too_long = isinstance(value, str) and len(value) > limit(self.spec.shape, "max_length", LONGEST)
        is_refused = self._gives.in_battle or isinstance(value, int) or value in ("", "-")
        self._is_ahead = is_too_long or bool(mistake and is_refused)
        self._show_problem("it is too long" if is_too_long else mistake)
        if not self._is_ahead:
            self.typed(value)

    def put(self, stored: str) -> None:
        """At the cursor, or in the place of a plain number."""
        is_a_number = isinstance(number_or_formula(self.line.text()), int)
        self.line.setFocus()
        if is_a_number and not stored.startswith(" "):
            self.line.selectAll()
        self.line.insert(self._names.shown(stored))
        self._close_suggestions()

    def _offer_menu(self) -> None:
        menu = popup_menu(self)
        FormulaMenu(self.session, self.put).fill(menu, self._gives.in_battle)
        menu.popup(below(self.line))

    def _suggest(self) -> None:
        before = self.line.text()[: self.line.cursorPosition()]
        offers = self._names.suggestions(before, self._gives.in_battle)
        self._offered = [] if any(each.text == before[each.start :] for each in offers) else offers
        if not self._offered:
            self._close_suggestions()
            return
        completer = self._completer = self._completer or self._new_completer()
        model = completer.model()
        assert isinstance(model, QStandardItemModel)
        model.clear()
        for each in self._offered:
            model.appendRow(QStandardItem(f"{each.text}  —  {each.help}"))
        popup, room = not_none(completer.popup()), self.line.rect()
        room.setWidth(max(room.width(), popup.sizeHintForColumn(0) + 24))
        completer.complete(room)
        popup.setCurrentIndex(not_none(completer.completionModel()).index(0, 0))

    def _new_completer(self) -> QCompleter:
        completer = QCompleter(QStandardItemModel(self), self)
        completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        completer.setWidget(self.line)
        popup = not_none(completer.popup())
        popup.clicked.connect(self._accept)
        popup.installEventFilter(self)
        return completer

    def _close_suggestions(self) -> None:
        if self._completer:
            not_none(self._completer.popup()).hide()

    def _accept(self, index: QModelIndex) -> None:
        chosen, cursor = self._offered[max(0, index.row())], self.line.cursorPosition()
        self.line.setSelection(chosen.start, cursor - chosen.start)
        self.line.insert(chosen.text)
        self._close_suggestions()

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        is_a_press = isinstance(event, QKeyEvent) and event.type() is QEvent.Type.KeyPress
        key = event.key() if is_a_press and isinstance(event, QKeyEvent) else None
        if self._completer and watched is (popup := not_none(self._completer.popup())):
            if key in _ACCEPTS:
                self._accept(popup.currentIndex())
            return key in _ACCEPTS
        if key in _STEPS and isinstance(number := self._typed_value(), int):
            if self._mistake(stepped := number + _STEPS[Qt.Key(key)]) is None:
                self.line.setText(str(stepped))
                self._keep()
            return True
        return super().eventFilter(watched, event)
