"""The recorded playtests, how each fared when it was last replayed, and its steps."""

from PyQt6.QtGui import QIcon
from PyQt6.QtWidgets import QWidget

from editor.document.edits.record_edits import by_name
from editor.session.notices import Change
from editor.ui.recordings.state import Recordings
from editor.ui.widgets.controls import label, show_or_hide
from editor.ui.widgets.layouts import Grow, column, row
from editor.ui.widgets.row_list import ListRow, RowList
from editor.ui.widgets.theme import icon
from editor.ui.widgets.watching import watch_while_shown
from engine.model.recordings import Recording
from engine.session.playtesting.step_words import step_words


class RecordingList(QWidget):
    def __init__(self, recordings: Recordings) -> None:
        super().__init__()
        self._recordings = recordings
        self.list = RowList("Recorded playtests", "Play, and then choose Game › Keep this run as a test.")
        self.steps = RowList("Steps", "This run has no steps.")
        self.steps.wrap_rows()
        self.verdict = label(wrap=True)
        self.setLayout(column(Grow(row(Grow(self.list, 2), Grow(self.steps, 3))), self.verdict))
        self.list.chosen.connect(recordings.choose)
        self.list.itemActivated.connect(lambda: recordings.open())
        watch_while_shown(self, recordings.session, self._refresh, Recordings, Change.PROJECT)

    def _refresh(self) -> None:
        project, chosen = self._recordings.session.project, self._recordings.chosen
        every = sorted(project.playtests.values(), key=by_name)
        rows = [ListRow(each.id, each.label, self._icon_of(each)) for each in every]
        self.list.show_rows(rows, chosen and chosen.id)
        verdict, failed_at = "", None
        if chosen and (last := self._recordings.results.get(chosen.id)):
            verdict = " ".join(last.result.report) or "It passed."
            if last.project is not project:
                verdict = f"Before the latest edits: {verdict}"
            elif not last.result.passed:
                failed_at = last.result.step
        show_or_hide(self.verdict, verdict)
        self.steps.setVisible(chosen is not None)
        if chosen:
            rows = []
            for number, step in enumerate(chosen.steps):
                mark = icon("mdi6.close-circle", "danger") if number == failed_at else QIcon()
                rows.append(ListRow(number, f"{number + 1}. {step_words(project, step)}", mark))
            self.steps.show_rows(rows, failed_at)

    def _icon_of(self, recording: Recording) -> QIcon:
        last = self._recordings.results.get(recording.id)
        if last is None:
            return icon("mdi6.circle-outline", "muted")
        name, tone = "mdi6.close-circle", "danger"
        if last.result.passed:
            name, tone = "mdi6.check-circle", "accent"
        return icon(name, tone if last.project is self._recordings.session.project else "muted")
