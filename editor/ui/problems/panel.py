"""Lists the problems. Choosing one goes to it."""

from collections.abc import Sequence

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QIcon, QResizeEvent
from PyQt6.QtWidgets import QCheckBox, QWidget

from editor.analysis.checks.problem import Problem
from editor.ui.common.binding import quiet
from editor.ui.common.layouts import column, holding, row
from editor.ui.common.rows import Row, RowList
from editor.ui.common.theme import icon
from editor.ui.common.widgets import search_line, with_help
from editor.ui.problems.checker import Checker
from editor.ui.state.workspace import Workspace
from engine.model.dismissals import Dismissal
from engine.player.qt.signals import Signal

_MOST_LISTED = 500
_ROOM_TO_SEARCH = 460  # pixels
Entry = Problem | Dismissal  # a dismissal alone, if its warning no longer arises


def icon_for(problems: Sequence[Problem]) -> QIcon:
    """Of the first, which is the worst."""
    if not problems:
        return icon("mdi6.check", "muted")
    return icon("mdi6.alert-circle", "danger") if problems[0].is_error else icon("mdi6.alert", "caution")


def _words(entry: Entry) -> str:
    if isinstance(entry, Problem):
        return f"{entry.message}  [{entry.code}]"
    return f"A warning that no longer arises, about {entry.about or 'the game'}  [{entry.name}]"


class ProblemList(QWidget):
    refreshed = Signal()  # what is listed or chosen may have changed

    def __init__(self, workspace: Workspace, checker: Checker) -> None:
        super().__init__()
        self._workspace, self._checker = workspace, checker
        self.listed: list[Entry] = []
        self.rows = RowList("Problems")
        self.rows.wrap_rows()
        self.search = search_line("Filter")
        self.search.setMaximumWidth(220)
        self.this_map, self.dismissed = (
            with_help(QCheckBox("This map"), "Lists only the problems of the map that is open."),
            with_help(
                QCheckBox("Dismissed"), "Lists the warnings that were dismissed, in place of the others."
            ),
        )
        self.filters = holding(row(self.search, self.this_map, self.dismissed, spacing=10))
        self.setLayout(column(self.rows))
        self.rows.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.rows.chosen.connect(self._go_to)
        for signal in (self.search.textChanged, self.this_map.toggled, self.dismissed.toggled):
            signal.connect(self._refresh)
        checker.found.connect(self._refresh)
        workspace.watch(lambda: self.this_map.isChecked() and workspace.view.map_id, self._refresh)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self.search.setVisible(self.width() >= _ROOM_TO_SEARCH or bool(self.search.text()))

    @property
    def chosen(self) -> Entry | None:
        number = self.rows.currentRow()
        return self.listed[number] if 0 <= number < min(len(self.listed), _MOST_LISTED) else None

    def step(self, by: int) -> None:
        """To the next or the one before, round the ends."""
        if count := min(len(self.listed), _MOST_LISTED):
            now = self.rows.currentRow()
            number = (now + by) % count if now >= 0 or by > 0 else count - 1
            with quiet(self.rows):
                self.rows.setCurrentRow(number)
            self._go_to()

    def _refresh(self) -> None:
        findings, before, hidden = self._checker.findings, self.chosen, self.dismissed.isChecked()
        entries: list[Entry] = []
        if findings:
            entries += [*findings.dismissed, *findings.spent] if hidden else findings.problems
        count = len(findings.dismissed) + len(findings.spent) if findings else 0
        self.dismissed.setText(f"Dismissed ({count})" if count else "Dismissed")
        nothing = (
            "Nothing is dismissed." if hidden else "No problems. The game is checked again after each edit."
        )
        self.rows.when_empty = "None matches the filter." if entries else nothing if findings else "Checking…"
        if self.this_map.isChecked():
            here = self._workspace.view.map_id
            entries = [each for each in entries if isinstance(each, Problem) and each.place.map_id == here]
        for word in self.search.text().casefold().split():
            entries = [each for each in entries if word in _words(each).casefold()]
        self.listed, muted = entries, icon("mdi6.bell-off-outline", "muted")
        rows = [
            Row(number, _words(each), muted if hidden or isinstance(each, Dismissal) else icon_for([each]))
            for number, each in enumerate(entries[:_MOST_LISTED])
        ]
        current = next((each.key for each in rows if before and each.text == _words(before)), None)
        if more := entries[_MOST_LISTED:]:
            rows.append(Row(_MOST_LISTED, f"…and {len(more):,} more. Filter to see them.", QIcon()))
        self.rows.show_rows(rows, current)
        self.refreshed.emit()

    def _go_to(self) -> None:
        workspace, problem = self._workspace, self.chosen
        if isinstance(problem, Problem):
            if address := problem.address:
                workspace.go_to_command(address)
            elif problem.place.subject or problem.place.map_id:
                workspace.go_to(problem.place)
                if problem.page is not None:
                    workspace.set(page=problem.page)
        self.refreshed.emit()
