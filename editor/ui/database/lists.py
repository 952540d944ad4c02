"""The list of categories, and the list of one category's records."""

from PyQt6.QtCore import QSize, Qt
from PyQt6.QtGui import QIcon
from PyQt6.QtWidgets import QListWidget, QListWidgetItem

from editor.document.edits.subjects import Subject
from editor.render.overlays.passability import level_colour
from editor.ui.database.categories import GROUPS, Category
from editor.ui.database.state import DatabaseState
from editor.ui.forms.record_icons import record_icon
from editor.ui.media.adding import FROM_FILES
from editor.ui.widgets.controls import bold, search_line
from editor.ui.widgets.pyqt import signals_blocked
from editor.ui.widgets.row_list import ListRow, RowList
from editor.ui.widgets.theme import icon, swatch
from engine.model.fields import Kind
from engine.model.ids import Named
from engine.model.media import Sound
from engine.model.settings import PassabilityLevel

_SOUND_ICONS = {
    "music": "mdi6.music",
    "ambience": "mdi6.weather-windy",
    "fanfare": "mdi6.bugle",
    "movie": "mdi6.movie-open-outline",
}


class CategoryList(QListWidget):
    def __init__(self, state: DatabaseState) -> None:
        super().__init__()
        self._state = state
        self._rows: dict[int, Category] = {}
        self.setAccessibleName("Categories")
        self.setProperty("role", "grouped")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for title, categories in GROUPS.items():
            heading = QListWidgetItem(title, self)
            heading.setFont(bold(self.font()))
            heading.setFlags(Qt.ItemFlag.NoItemFlags)
            for category in categories:
                self._rows[self.count()] = category
                QListWidgetItem(icon(category.icon), category.title, self)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("Sounds and music") + 56)
        self.currentRowChanged.connect(lambda row: state.turn_to(self._rows.get(row, state.category)))
        state.session.watch(self._show_current, DatabaseState)

    def _show_current(self) -> None:
        with signals_blocked(self):
            self.setCurrentRow(next(n for n, each in self._rows.items() if each is self._state.category))


def advice_for(category: Category, query: str) -> str:
    """For a list with no rows."""
    if query.strip():
        return f"Nothing here is called “{query.strip()}”."
    how = "Press New."
    if category.kind in FROM_FILES:
        how = "Drop files on this window, or press Add from file."
    if category.kind is Kind.HUD:
        return "Nothing is on the screen yet.\n\nPress New, or add a ready-made one."
    return f"No {category.title.lower()} yet.\n\n{how}"


class RecordList(RowList):
    def __init__(self, state: DatabaseState) -> None:
        super().__init__("Records")
        self._state = state
        self.setStyleSheet("QListWidget { qproperty-iconSize: 28px 28px; }")
        self.setIconSize(QSize(28, 28))
        self.search = search_line("Search")
        self.search.textChanged.connect(state.search)
        self.chosen.connect(state.show)
        state.session.watch(self._refresh, DatabaseState)

    def _refresh(self) -> None:
        state = self._state
        if self.search.text() != state.query:
            self.search.setText(state.query)
        self.placeholder = advice_for(state.category, state.query)
        rows = [ListRow(key, text, self._icon_of(key)) for text, key in state.listed]
        self.show_rows(rows, state.subject)
        if item := self.currentItem():
            self.scrollToItem(item)

    def _icon_of(self, subject: Subject) -> QIcon:
        session = self._state.session
        (record,) = subject.read(session.project)
        if isinstance(record, PassabilityLevel):
            return swatch(level_colour(session.project.settings.levels, record.value))
        if isinstance(record, Sound) and record.role in _SOUND_ICONS:
            return icon(_SOUND_ICONS[record.role], "muted")
        if isinstance(record, Named) and (art := record_icon(session.project, record)):
            return art
        return icon(self._state.category.icon, "muted")
