"""The Balance panel. It measures again after edits, for as long as it is in sight."""

from PyQt6.QtWidgets import QWidget

from editor.session.notices import Change
from editor.ui.balance.state import Balance
from editor.ui.prover.panel import PAUSE_MS
from editor.ui.widgets.controls import page_tabs
from editor.ui.widgets.layouts import column
from editor.ui.widgets.pyqt import single_shot
from editor.ui.widgets.watching import watch_while_shown


class BalancePanel(QWidget):
    """Its `tabs` stand in the title bar."""

    def __init__(self, balance: Balance) -> None:
        super().__init__()
        self._balance, self._session = balance, balance.session
        self.tabs = page_tabs("Pages of the balance", ("Plots", "Findings", "Tune an enemy"))
        self.view: QWidget | None = None  # made when it is first wanted
        self._layout = column()
        self.setLayout(self._layout)
        self.pause = single_shot(self, self._catch_up)
        watch_while_shown(self, self._session, self._wait, Change.PROJECT, Change.DRAG)

    def focus(self) -> None:
        self._view().setFocus()

    def _view(self) -> QWidget:
        if self.view is None:
            from editor.ui.balance.view import BalanceView

            self.view = BalanceView(self._balance, self.tabs)
            self._layout.addWidget(self.view)
        return self.view

    def _wait(self) -> None:
        self._view()
        if self._balance.is_due:
            self._balance.stop()
            self._balance.changed()
            self.pause.start(PAUSE_MS)

    def _catch_up(self) -> None:
        """Never during a stroke or a drag, whose end starts the pause anew."""
        if self.isVisible() and self._session.is_open and not self._session.drag and self._balance.is_due:
            self._balance.start()
