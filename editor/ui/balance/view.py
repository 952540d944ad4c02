"""What the Balance panel holds: the summary, the points of the game, and a page about them."""

from PyQt6.QtGui import QIcon
from PyQt6.QtWidgets import QTabBar, QWidget

from editor.analysis.balance.report import BalancePoint, BalanceReport
from editor.session.notices import Change
from editor.ui.balance.plots import BalancePlots
from editor.ui.balance.state import Balance
from editor.ui.balance.tuning_page import TuningPage
from editor.ui.prover.progress_strip import ProgressStrip
from editor.ui.widgets.controls import label, stacked
from editor.ui.widgets.layouts import Grow, as_widget, column, row
from editor.ui.widgets.row_list import ListRow, RowList
from editor.ui.widgets.theme import icon
from editor.ui.widgets.watching import watch_while_shown

_INVITATION = "Choose Game › Measure the balance, to see how three kinds of player fare in your game."
_ICONS = {
    "start": ("mdi6.ray-start-arrow", "muted"),
    "map": ("mdi6.map-outline", "muted"),
    "battle": ("mdi6.sword-cross", "text"),
    "optional": ("mdi6.sword", "muted"),
    "end": ("mdi6.flag-checkered", "muted"),
}


def _icon_of(point: BalancePoint) -> QIcon:
    if any(each.gave_up for each in point.readings.values()):
        return icon("mdi6.skull-outline", "danger")
    return icon(*_ICONS[point.kind])


def _remarks(report: BalanceReport) -> list[ListRow]:
    kinds = (
        (report.findings, icon("mdi6.alert-outline", "caution")),
        (report.total_lines(), icon("mdi6.account-outline", "muted")),
        (report.notes, icon("mdi6.information-outline", "muted")),
    )
    return [ListRow(line, line, mark) for lines, mark in kinds for line in lines]


class BalanceView(QWidget):
    def __init__(self, balance: Balance, tabs: QTabBar) -> None:
        super().__init__()
        self._balance = balance
        self.summary, self.progress = label(wrap=True), ProgressStrip(balance)
        self.points = RowList("Points of the game", "Nothing has been measured.")
        self.plots, self.tuning = BalancePlots(), TuningPage(balance)
        self.findings = RowList("Findings about the balance")
        self.findings.wrap_rows()
        pages = stacked(self.plots, self.findings, self.tuning)
        pages.setCurrentIndex(tabs.currentIndex())
        tabs.currentChanged.connect(pages.setCurrentIndex)
        self.setLayout(
            column(self.summary, self.progress, Grow(as_widget(row(Grow(self.points, 2), Grow(pages, 7)))))
        )
        self.setFocusProxy(self.points)
        self.points.chosen.connect(balance.choose)
        self.plots.chosen.connect(balance.choose)
        for signal in (self.points.itemActivated, self.plots.activated):
            signal.connect(lambda *_: balance.go_there())
        self.points.itemClicked.connect(self._follow_click)
        watch_while_shown(self, balance.session, self._refresh, Change.PROJECT, Balance)

    def _follow_click(self) -> None:
        """While an enemy is tuned it only chooses, as going there may open a window over the panel."""
        if not self.tuning.isVisible():
            self._balance.go_there()

    def _refresh(self) -> None:
        balance, report = self._balance, self._balance.report
        if report is None:
            self.summary.setText("You can go on working meanwhile." if balance.process else _INVITATION)
        else:
            self.summary.setText(
                f"{'' if balance.is_current else 'Before the latest edits: '}{report.summary}"
            )
        points = report.points if report else []
        rows = [ListRow(n, f"{n + 1}. {each.name}", _icon_of(each)) for n, each in enumerate(points)]
        self.points.show_rows(rows, balance.number)
        self.plots.show_points(points, balance.number)
        self.findings.show_rows(_remarks(report) if report else [], None)
