"""The list of categories, and the list of one category's records."""

from PyQt6.QtCore import QSize, Qt
from PyQt6.QtGui import QIcon
from PyQt6.QtWidgets import QListWidget, QListWidgetItem

from editor.document.edits.subjects import Subject
from editor.render.overlays.passability import level_colour
from editor.ui.common.binding import quiet
from editor.ui.common.pictures import swatch
from editor.ui.common.rows import Row, RowList
from editor.ui.common.theme import icon
from editor.ui.common.widgets import search_line
from editor.ui.database.categories import GROUPS, Category
from editor.ui.database.focus import Focus
from editor.ui.forms.reference_fields import record_icon
from editor.ui.media.adding import FROM_FILES
from engine.model.ids import Named
from engine.model.media import Sound
from engine.model.project import PassabilityLevel


class CategoryList(QListWidget):
    def __init__(self, focus: Focus) -> None:
        super().__init__()
        self._focus = focus
        self._rows: dict[int, Category] = {}
        self.setAccessibleName("Categories")
        self.setProperty("role", "grouped")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for title, categories in GROUPS.items():
            heading, font = QListWidgetItem(title, self), self.font()
            font.setBold(True)
            heading.setFont(font)
            heading.setFlags(Qt.ItemFlag.NoItemFlags)
            for category in categories:
                self._rows[self.count()] = category
                QListWidgetItem(icon(category.icon), category.title, self)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("Sounds and music") + 56)
        self.currentRowChanged.connect(lambda row: focus.turn_to(self._rows.get(row, focus.category)))
        focus.workspace.watch(lambda: focus.category, self._show_current)

    def _show_current(self) -> None:
        with quiet(self):
            self.setCurrentRow(next(n for n, each in self._rows.items() if each is self._focus.category))


def advice_for(category: Category, query: str) -> str:
    """For a list with no rows."""
    if query.strip():
        return f"Nothing here is called “{query.strip()}”."
    how = (
        "Drop files on this window, or press Add from file." if category.kind in FROM_FILES else "Press New."
    )
    return f"No {category.title.lower()} yet.\n\n{how}"


class RecordList(RowList):
    def __init__(self, focus: Focus) -> None:
        super().__init__("Records")
        self._focus = focus
        self.setStyleSheet("QListWidget { qproperty-iconSize: 28px 28px; }")
        self.setIconSize(QSize(28, 28))
        self.search = search_line("Search")
        self.search.textChanged.connect(focus.search)
        self.chosen.connect(focus.show)
        focus.workspace.watch(
            lambda: (focus.category, focus.query, focus.subject, id(focus.project)), self._refresh
        )

    def _refresh(self) -> None:
        focus = self._focus
        if self.search.text() != focus.query:
            self.search.setText(focus.query)
        self.when_empty = advice_for(focus.category, focus.query)
        rows = [Row(key, text, self._icon_of(key)) for text, key in focus.listed]
        self.show_rows(rows, focus.subject)
        if item := self.currentItem():
            self.scrollToItem(item)

    def _icon_of(self, subject: Subject) -> QIcon:
        workspace = self._focus.workspace
        (record,) = subject.read(workspace.project)
        if isinstance(record, PassabilityLevel):
            return swatch(level_colour(workspace.project.settings.levels, record.value))
        if isinstance(record, Sound) and record.role == "music":
            return icon("mdi6.music", "muted")
        art = record_icon(workspace, record) if isinstance(record, Named) else None
        return art or icon(self._focus.category.icon, "muted")
