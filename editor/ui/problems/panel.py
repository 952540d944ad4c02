"""Lists the problems. Choosing one goes to it."""

from collections.abc import Sequence

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QIcon, QResizeEvent
from PyQt6.QtWidgets import QCheckBox, QWidget

from editor.analysis.checks.problem import Problem
from editor.ui.problems.state import MOST_LISTED, ProblemFilter, Problems, words_of
from editor.ui.widgets.controls import search_line, with_help
from editor.ui.widgets.layouts import as_widget, column, row
from editor.ui.widgets.row_list import ListRow, RowList
from editor.ui.widgets.theme import icon
from editor.ui.widgets.watching import watch_while_shown
from engine.model.dismissals import Dismissal

_ROOM_TO_SEARCH = 460  # pixels


def icon_for(problems: Sequence[Problem]) -> QIcon:
    """Of the first, which is the worst."""
    if not problems:
        return icon("mdi6.check", "muted")
    return icon("mdi6.alert-circle", "danger") if problems[0].is_error else icon("mdi6.alert", "caution")


class ProblemList(QWidget):
    def __init__(self, problems: Problems) -> None:
        super().__init__()
        self._problems = problems
        self.rows = RowList("Problems")
        self.rows.wrap_rows()
        self.search = search_line("Filter")
        self.search.setMaximumWidth(220)
        self.this_map = with_help(QCheckBox("This map"), "Lists only the problems of the map that is open.")
        tip = "Lists the warnings that were dismissed, in place of the others."
        self.dismissed = with_help(QCheckBox("Dismissed"), tip)
        self.filters = as_widget(row(self.search, self.this_map, self.dismissed, spacing=10))
        self.setLayout(column(self.rows))
        self.rows.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.rows.chosen.connect(problems.choose)
        for signal in (self.search.textChanged, self.this_map.toggled, self.dismissed.toggled):
            signal.connect(self._filter)
        watch_while_shown(self, problems.session, self._refresh, Problems)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self.search.setVisible(self.width() >= _ROOM_TO_SEARCH or bool(self.search.text()))

    def _filter(self) -> None:
        wanted = ProblemFilter(self.search.text(), self.this_map.isChecked(), self.dismissed.isChecked())
        self._problems.set_filter(wanted)

    def _refresh(self) -> None:
        problems, findings, rows = self._problems, self._problems.findings, []
        count = findings and len(findings.dismissed) + len(findings.spent)
        self.dismissed.setText(f"Dismissed ({count})" if count else "Dismissed")
        self.rows.placeholder = self._placeholder()
        for number, each in enumerate(problems.listed[:MOST_LISTED]):
            if problems.filter.dismissed or isinstance(each, Dismissal):
                rows.append(ListRow(number, words_of(each), icon("mdi6.bell-off-outline", "muted")))
            else:
                rows.append(ListRow(number, words_of(each), icon_for([each])))
        if more := problems.listed[MOST_LISTED:]:
            rows.append(ListRow(MOST_LISTED, f"…and {len(more):,} more. Filter to see them.", QIcon()))
        self.rows.show_rows(rows, problems.number)

    def _placeholder(self) -> str:
        if self._problems.findings is None:
            return "Checking…"
        if self._problems.unfiltered():
            return "None matches the filter."
        if self._problems.filter.dismissed:
            return "Nothing is dismissed."
        return "No problems. The game is checked again after each edit."
