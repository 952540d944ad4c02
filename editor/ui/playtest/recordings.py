"""The recorded playtests, how each fared when it was last replayed, and its steps."""

from PyQt6.QtGui import QIcon, QShowEvent
from PyQt6.QtWidgets import QWidget

from editor.document.edits.record_edits import by_name
from editor.ui.common.background import run_with_progress
from editor.ui.common.binding import present
from editor.ui.common.layouts import column, row
from editor.ui.common.rows import Row, RowList
from editor.ui.common.theme import icon
from editor.ui.common.widgets import label
from editor.ui.playtest.controls import Controls
from editor.ui.state.workspace import Workspace
from engine.model.project import Project
from engine.model.recordings import Recording
from engine.rules.entities.population import CannotStartError
from engine.session.playtesting.debugger import Halted
from engine.session.playtesting.step_words import step_words
from engine.session.replay.pilot import Result, replay
from engine.storage.progress import Progress


def step_rows(project: Project, recording: Recording, failed_at: int | None = None) -> list[Row]:
    failed, plain = icon("mdi6.close-circle", "danger"), QIcon()
    return [
        Row(n, f"{n + 1}. {step_words(project, deed)}", failed if n == failed_at else plain)
        for n, deed in enumerate(recording.steps)
    ]


class PlaytestList(QWidget):
    def __init__(self, workspace: Workspace, controls: Controls) -> None:
        super().__init__()
        self._workspace, self._controls = workspace, controls
        self._chosen: str | None = None
        self.results: dict[str, tuple[Project, Result]] = {}
        self.list = RowList("Recorded playtests", "Play, and then choose Game › Keep this run as a test.")
        self.steps = RowList("Steps", "This run has no steps.")
        self.verdict = label(wrap=True)
        self.steps.wrap_rows()
        lists = row(self.list, self.steps)
        lists.setStretch(0, 2)
        lists.setStretch(1, 3)
        layout = column(lists, self.verdict)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.list.chosen.connect(self.choose)
        self.list.itemActivated.connect(lambda: self.open())
        workspace.watch(lambda: workspace.document, self.results.clear)
        workspace.watch(lambda: self.isVisible() and id(workspace.project), self._refresh)

    def showEvent(self, event: QShowEvent | None) -> None:
        self._refresh()

    @property
    def chosen(self) -> Recording | None:
        every = self._workspace.project.playtests
        return every.get(self._chosen or "") or min(every.values(), key=by_name, default=None)

    @property
    def failure(self) -> Result | None:
        _, result = self.results.get(self.chosen.id if self.chosen else "", (None, None))
        return result if result and not result.passed else None

    def choose(self, key: str) -> None:
        self._chosen = key
        self._refresh()
        self._workspace.set()

    def run(self, *recordings: Recording) -> None:
        project = self._workspace.project

        def replay_all(progress: Progress) -> list[Result]:
            # Only a failed run is worth its memory.
            results = (replay(project, each, progress) for each in recordings)
            return [result._replace(run=None) if result.passed else result for result in results]

        if results := run_with_progress(self.window() or self, "Replaying", replay_all):
            self.results |= {result.recording.id: (project, result) for result in results}
            failed = [result for result in results if not result.passed]
            self.choose((failed or results)[0].recording.id)
            self._workspace.notice.emit(f"{len(results) - len(failed)} of {len(results)} playtests passed.")

    def open(self) -> None:
        """At the moment where it first went another way. One that has not failed is watched."""
        project = self._workspace.project
        if (failure := self.failure) and (
            failure.run is None or self.results[failure.recording.id][0] is not project
        ):
            self.run(present(self.chosen))
        if (failure := self.failure) and (run := failure.run):
            # The pane may play on with this run, so it serves only once.
            self.results[failure.recording.id] = project, failure._replace(run=None)
            run.seek(failure.frame)
            run.halted = Halted(failure.report[0], is_fault=True)
            self._controls.show(run, paused=True)
            self._workspace.set(map_id=run.state.party().map_id, world=False)
            self._workspace.reveal.emit(run.state.party().current_location)
        elif self.chosen and not failure:
            try:
                self._controls.watch(self.chosen)
            except CannotStartError as error:
                self._workspace.notice.emit(str(error))

    def _refresh(self) -> None:
        project, chosen, rows = self._workspace.project, self.chosen, []
        for each in sorted(project.playtests.values(), key=by_name):
            tested, result = self.results.get(each.id, (None, None))
            tone = "muted" if tested is not project else "accent" if result and result.passed else "danger"
            name = (
                "mdi6.circle-outline"
                if not result
                else "mdi6.check-circle"
                if result.passed
                else "mdi6.close-circle"
            )
            rows.append(Row(each.id, each.label, icon(name, tone)))
        self.list.show_rows(rows, chosen and chosen.id)
        tested, result = self.results.get(chosen.id if chosen else "", (None, None))
        failed_at = result.step if result and not result.passed and tested is project else None
        self.steps.show_rows(step_rows(project, chosen, failed_at) if chosen else [], failed_at)
        self.steps.setVisible(chosen is not None)
        stale = "Before the latest edits: " * (tested is not project)
        self.verdict.setText(stale + (" ".join(result.report) or "It passed.") if result else "")
        self.verdict.setVisible(result is not None)
