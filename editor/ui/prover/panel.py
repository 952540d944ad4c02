"""The prover's panel: the verdict or the chart, and beside them the answer to a question."""

from PyQt6.QtWidgets import QWidget

from editor.session.notices import Change
from editor.ui.prover.answer_view import AnswerView
from editor.ui.prover.asking import Asking
from editor.ui.prover.chart_state import Progression
from editor.ui.prover.state import Prover, ProverPage
from editor.ui.prover.verdict_page import VerdictPage
from editor.ui.widgets.controls import page_tabs, stacked
from editor.ui.widgets.layouts import Grow, row
from editor.ui.widgets.pyqt import signals_blocked, single_shot
from editor.ui.widgets.watching import watch_while_shown

PAUSE_MS = 1500  # after an edit, before the prover begins again


class ProverPanel(QWidget):
    """Its `tabs` stand in the title bar."""

    def __init__(self, prover: Prover) -> None:
        super().__init__()
        self._prover, self._session = prover, (session := prover.session)
        self._progression = Progression.of(session)
        self.tabs = page_tabs("Pages of the prover", ("Verdict", "Chart"))
        self.tabs.currentChanged.connect(lambda number: prover.turn_to(ProverPage(number)))
        self.verdict, self.answer = VerdictPage(prover), AnswerView(Asking.of(session))
        self.chart: QWidget | None = None  # made when it is first wanted
        self._pages = stacked(self.verdict)
        self.setLayout(row(Grow(self._pages, 3), Grow(self.answer, 2), spacing=10))
        self.pause = single_shot(self, self._catch_up)
        session.notices.subscribe(self._wait, Change.PROJECT, Change.DRAG)
        session.notices.subscribe(self._follow_prover, Prover)
        watch_while_shown(self, session, self._turn, Prover, Asking)

    def focus(self) -> None:
        """Gives the keyboard to the page that shows."""
        (self.chart if self.chart and self.chart.isVisible() else self.verdict.findings).setFocus()

    def _turn(self) -> None:
        page = self._prover.page
        if page is ProverPage.CHART and self.chart is None:
            from editor.ui.prover.chart_page import ChartPage

            self.chart = ChartPage(self._progression)
            self._pages.addWidget(self.chart)
        with signals_blocked(self.tabs):
            self.tabs.setCurrentIndex(page)
        self._pages.setCurrentIndex(page)
        is_empty = page is ProverPage.VERDICT and not (self._prover.proof or self._prover.process)
        self._pages.setVisible(not (is_empty and Asking.of(self._session).question))
        if self._is_chart_due():
            self.pause.start(0 if self._progression.chart is None else PAUSE_MS)

    def _is_chart_due(self) -> bool:
        """It is drawn only while it is in sight."""
        progression = self._progression
        if not (self.chart and self.chart.isVisible()) or progression.is_cancelled:
            return False
        if progression.chart is None and not progression.process:
            return True
        return self._prover.proves_again and (progression.was_interrupted or progression.is_stale)

    def _follow_prover(self) -> None:
        if self._prover.is_due and not self.pause.isActive():
            self.pause.start(PAUSE_MS)

    def _wait(self) -> None:
        if self._prover.proves_again:
            self._progression.stop_if_stale()
        if self._prover.is_due or self._is_chart_due():
            self.pause.start(PAUSE_MS)

    def _catch_up(self) -> None:
        """Never during a stroke or a drag, whose end starts the pause anew."""
        if self._session.drag or not self._session.is_open:
            return
        if self._prover.is_due:
            self._prover.start_again()
        if self._is_chart_due():
            self._progression.start()
