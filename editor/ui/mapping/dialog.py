"""Lists the rows of the mapping with what each matches, and edits the chosen one."""

from functools import partial

from PyQt6.QtGui import QIcon, QPaintEvent
from PyQt6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from editor.analysis.finding.places import Place
from editor.analysis.mapping.matches import MappingSurvey, RowMatch
from editor.analysis.mapping.suggestions import SuggestedRow, suggestions
from editor.session.asserts import not_none
from editor.session.session import Session
from editor.ui.forms.field import Edit, raised, replaced
from editor.ui.forms.form import new_form
from editor.ui.mapping.wording import meaning_words, subject_words
from editor.ui.widgets.controls import (
    icon_button,
    label,
    paint_placeholder,
    push_button,
    stretch_first_column,
    tooltip,
    with_help,
)
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.layouts import STRETCH, Grow, column, row, scrolling
from editor.ui.widgets.popup_menus import add_entry, below, popup_menu
from editor.ui.widgets.pyqt import single_shot
from editor.ui.widgets.theme import icon
from engine.model.mapping import MAX_MAPPING_ROWS, MappingRow
from engine.storage.errors import explain

_COUNT_AFTER_MS = 200
_NO_ROWS = "No rows yet. Add one to say which layers, classes or properties are walls, water or doors."
_NO_CHOICE = "What the chosen row matches is listed here."
_NO_MATCH = "Nothing in the maps fits this row. Check its spelling, or empty a field."
_ADVICE = (
    "What the layers, classes and properties of your maps mean in play. Nothing is written into the maps. "
    "Where several rows give a thing a passability, the lowest row counts."
)


class _Listing(QTreeWidget):
    def __init__(self, name: str, placeholder: str, *headers: str) -> None:
        super().__init__()
        self.placeholder = placeholder
        self.setAccessibleName(name)
        self.setHeaderLabels(headers)
        self.setRootIsDecorated(False)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        super().paintEvent(event)
        if not self.topLevelItemCount():
            paint_placeholder(not_none(self.viewport()), self.placeholder)


class MappingDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Mapping", "OK")
        self.rows = session.project.settings.mapping
        self._settings, self._survey = session.project.settings, MappingSurvey(session.project)
        self._listed: list[RowMatch] = []
        self._chosen_place: Place | None = None
        self._suggestions: dict[str, list[SuggestedRow]] | None = None
        self._recount = single_shot(self, self._show_counts)

        self.table = _Listing("Rows of the mapping", _NO_ROWS, "In the maps", "Means", "Matches")
        with_help(self.table, "Choose a row to edit it, and to see what it matches.")
        self.matches = _Listing("What the row matches", _NO_CHOICE, "It matches", "")
        with_help(self.matches, "Double-click one to keep your changes and go there.")
        header = stretch_first_column(self.table)
        header.resizeSection(1, 230)
        header.resizeSection(2, 340)
        stretch_first_column(self.matches).resizeSection(1, 410)
        self.form = new_form(session, draft=True)
        self.add = push_button(
            "Add a row", self._offer, "mdi6.plus", "From examples in your maps, or an empty one."
        )
        self.up = icon_button("mdi6.arrow-up", "Move the row up", partial(self._move, -1))
        self.down = icon_button("mdi6.arrow-down", "Move the row down", partial(self._move, 1))
        self.remove = icon_button("mdi6.delete-outline", "Delete the row", self._remove)
        fields = scrolling(column(self.form, STRETCH))
        fields.setFixedWidth(370)
        buttons = row(self.add, STRETCH, self.up, self.down, self.remove)
        lists = column(Grow(self.table), buttons, Grow(self.matches), spacing=6)
        self.lay_out(
            column(label(_ADVICE, "muted", wrap=True), Grow(row(Grow(lists), fields, spacing=12)), spacing=8)
        )
        self.resize(1300, 600)

        self.table.currentItemChanged.connect(self._show_chosen)
        self.matches.itemDoubleClicked.connect(self._go)
        self.form.edited.connect(self._edit)
        self._show_rows(0)
        (self.table if self.rows else self.add).setFocus()

    def answer(self) -> tuple[tuple[MappingRow, ...], Place | None]:
        """The rows, and where the designer asked to be taken."""
        return self.rows, self._chosen_place

    @property
    def _at(self) -> int:
        """The chosen row's number, or -1."""
        return self.table.indexOfTopLevelItem(self.table.currentItem())

    def _offer(self) -> None:
        if self._suggestions is None:
            self._suggestions = suggestions(self._survey)
        menu = popup_menu(self)
        for heading, offers in self._suggestions.items():
            submenu = not_none(menu.addMenu(heading))
            for words, offered in offers:
                add_entry(submenu, " ".join(words.split("\t")), partial(self.add_row, offered))
        menu.addSeparator()
        add_entry(menu, "An empty row", partial(self.add_row, MappingRow(category="new class")))
        menu.popup(below(self.add))

    def add_row(self, new: MappingRow) -> None:
        self.rows = (*self.rows, new)
        self._show_rows(len(self.rows) - 1)
        self.form.setFocus()

    def _move(self, by: int) -> None:
        at = self._at
        self.rows = raised(self.rows, max(at, at + by))
        self._show_rows(at + by)

    def _remove(self) -> None:
        at = self._at
        self.rows = replaced(self.rows, at)
        self._show_rows(min(at, len(self.rows) - 1))

    def _edit(self, change: Edit) -> None:
        at = self._at
        try:
            edited = change(self.rows[at])
        except ValueError as error:
            self.show_problem(f"The pattern cannot be used: {explain(error)[1]}.")
            return
        self.show_problem(None)
        self.rows = replaced(self.rows, at, edited)
        self.form.show_values([edited])
        self._show_words(not_none(self.table.topLevelItem(at)), edited)
        self._recount.start(_COUNT_AFTER_MS)

    def _go(self, item: QTreeWidgetItem) -> None:
        if self.ok.isEnabled():
            self._chosen_place = self._listed[self.matches.indexOfTopLevelItem(item)].place
            self.accept()

    def _show_rows(self, current: int) -> None:
        self.table.blockSignals(True)
        self.table.clear()
        for each in self.rows:
            self._show_words(QTreeWidgetItem(self.table), each)
        self.table.setCurrentItem(self.table.topLevelItem(current))
        self.table.blockSignals(False)
        self._show_chosen()

    def _show_words(self, item: QTreeWidgetItem, shown: MappingRow) -> None:
        for number, words in enumerate((subject_words(shown), meaning_words(shown, self._settings))):
            _set_words(item, number, words)

    def _show_chosen(self) -> None:
        at = self._at
        self.show_problem(None)
        self.form.setVisible(at >= 0)
        if at >= 0:
            self.form.show_values([self.rows[at]])
        self.add.setEnabled(len(self.rows) < MAX_MAPPING_ROWS)
        self.up.setEnabled(at > 0)
        self.down.setEnabled(0 <= at < len(self.rows) - 1)
        self.remove.setEnabled(at >= 0)
        self._show_counts()

    def _show_counts(self) -> None:
        for number, each in enumerate(self.rows):
            found, item = self._survey.matches(each), not_none(self.table.topLevelItem(number))
            _set_words(item, 2, self._survey.summary_among(each, self.rows))
            item.setIcon(2, icon("mdi6.alert-outline") if found.faults else QIcon())
        self._listed = self._survey.matches(self.rows[self._at]).listed if self._at >= 0 else []
        self.matches.placeholder = _NO_MATCH if self._at >= 0 else _NO_CHOICE
        self.matches.clear()
        for place, remark, is_faulty in self._listed:
            item = QTreeWidgetItem(self.matches)
            _set_words(item, 0, place.words + (f" (at {place.cell.x}, {place.cell.y})" if place.cell else ""))
            _set_words(item, 1, remark)
            if is_faulty:
                item.setIcon(1, icon("mdi6.alert-outline"))


def _set_words(item: QTreeWidgetItem, part: int, words: str) -> None:
    item.setText(part, words)
    item.setToolTip(part, tooltip(words))
