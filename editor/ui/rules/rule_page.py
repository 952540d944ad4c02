"""The palette's page of rules: their list, under a line that filters it."""

from PyQt6.QtWidgets import QWidget

from editor.session.session import Session
from editor.ui.rules.rule_list import RuleList
from editor.ui.widgets.controls import search_line
from editor.ui.widgets.layouts import column


class RulePage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.filter, self.rules = search_line("Filter by name, value or tag"), RuleList(session)
        self.filter.textChanged.connect(self.rules.set_filter)
        self.rules.filter_dropped.connect(self.filter.clear)
        self.setLayout(column(self.filter, self.rules, spacing=2))
