"""Shows a question, and then its answer with the causes or the steps."""

from typing import TYPE_CHECKING

from PyQt6.QtGui import QIcon
from PyQt6.QtWidgets import QWidget

from editor.session.asserts import not_none
from editor.session.navigation import go_to, go_to_command
from editor.session.notices import Change
from editor.ui.playtest.play_from import PLAY_FROM_ICON
from editor.ui.prover.actions import keep_recording
from editor.ui.prover.asking import Asking
from editor.ui.prover.progress_strip import ProgressStrip
from editor.ui.prover.verdict_page import step_rows
from editor.ui.widgets.controls import icon_button, label, show_or_hide
from editor.ui.widgets.layouts import Grow, column, row
from editor.ui.widgets.row_list import ListRow, RowList
from editor.ui.widgets.theme import icon
from editor.ui.widgets.watching import watch_while_shown

if TYPE_CHECKING:
    from editor.analysis.progression.causes import Reason


class AnswerView(QWidget):
    """It is hidden while there is no question."""

    def __init__(self, asking: Asking) -> None:
        super().__init__()
        self._asking, self._shown = asking, ""
        self.question, self.answer = label(wrap=True), label(role="heading", wrap=True)
        self.progress = ProgressStrip(asking)
        self.rows = RowList("Causes and steps")
        self.rows.wrap_rows()
        self.rows.chosen.connect(self._go_to)
        self._again = icon_button(PLAY_FROM_ICON, "Play from there again", asking.play)
        self._with_a_play = (
            icon_button("mdi6.television-play", "Watch the answer", asking.watch),
            icon_button("mdi6.clipboard-plus-outline", "Keep the answer as a playtest", self._keep),
        )
        close = icon_button("mdi6.close", "Put the question away", asking.cancel)
        middle = row(Grow(self.answer), self._again, *self._with_a_play, spacing=0)
        top = row(Grow(self.question), close, spacing=0)
        self.setLayout(column(top, middle, self.progress, Grow(self.rows, 100), Grow(QWidget())))
        self.hide()
        asking.session.notices.subscribe(self._refresh, Asking)
        watch_while_shown(self, asking.session, self._show_answer, Change.PROJECT)

    def _keep(self) -> None:
        keep_recording(self._asking.session, not_none(not_none(self._asking.reply).finding).recording)

    def _go_to(self, key: "Reason | int") -> None:
        if isinstance(key, int):
            return
        if key.line:
            go_to_command(self._asking.session, key.line)
        elif key.place and (key.place.subject or key.place.map_id):
            go_to(self._asking.session, key.place)

    def _show_answer(self) -> None:
        asking, words = self._asking, ""
        if asking.reply:
            words = f"{'Before the latest edits: ' * asking.is_stale}{asking.reply.summary}"
        show_or_hide(self.answer, "Playing up to there…" if asking.replaying else words)

    def _refresh(self) -> None:
        asking, reply = self._asking, self._asking.reply
        self.setVisible(bool(asking.question))
        if asking.question not in ("", self._shown):  # it may have been put in the Database window
            not_none(self.window()).raise_()
        self._shown = asking.question
        self.question.setText(asking.question)
        self._show_answer()
        finding, rows = reply and reply.finding, list[ListRow]()
        for each in reply.reasons if reply else ():
            rows.append(
                ListRow(each, each.text, icon("mdi6.lock-alert", "danger") if each.place else QIcon())
            )
        rows += step_rows(finding.steps if finding else ())
        self.rows.show_rows(rows, None)
        self.rows.setVisible(bool(rows))
        self._again.setVisible(bool(finding) and asking.has_destination)
        for button in self._with_a_play:
            button.setVisible(bool(finding))
