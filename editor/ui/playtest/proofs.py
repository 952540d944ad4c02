"""Runs the prover in the background, and shows its verdict with the steps that lead to each finding."""

from typing import TYPE_CHECKING

from PyQt6.QtCore import QTimer
from PyQt6.QtGui import QIcon
from PyQt6.QtWidgets import QProgressBar, QWidget

from editor.analysis.finding.places import Place
from editor.ui.common.layouts import column, holding, row
from editor.ui.common.messages import show_error
from editor.ui.common.rows import Row, RowList
from editor.ui.common.theme import icon
from editor.ui.common.widgets import label, push_button
from editor.ui.state.workspace import Workspace
from engine.model.project import FOR_TESTING, TABLES, Project

if TYPE_CHECKING:
    from editor.analysis.prover.process import Proving
    from editor.analysis.prover.proof import Finding, Proof

_FIRST_SECONDS = 60
_HEADLINES = {
    "finishable": "The game can always be finished, if its battles are won.",
    "softlock": "A player can get stuck.",
    "unfinishable": "The game cannot be finished.",
    "unknown": "No verdict.",
}
_INVITATION = (
    "Choose Game › Prove that it can be finished, to find out whether a player could get stuck anywhere."
)


def _same_game(one: Project, other: Project) -> bool:
    tables = ("settings", *(table for kind, (table, _) in TABLES.items() if kind not in FOR_TESTING))
    return all(getattr(one, name) is getattr(other, name) for name in tables)


class ProofPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._proved = workspace, workspace.project
        self._seconds, self._chosen = _FIRST_SECONDS, 0
        self.proving: Proving | None = None
        self.proof: Proof | None = None
        self.headline, self.summary = label(role="heading", wrap=True), label(wrap=True)
        self.bar = QProgressBar()
        self.bar.setAccessibleName("Time used")
        self._progress = holding(row(self.bar, push_button("Cancel", self.cancel)))
        self.findings, self.steps = RowList("Findings"), RowList("Steps and obstacles")
        for each in (self.findings, self.steps):
            each.wrap_rows()
        lists = row(self.findings, self.steps)
        lists.setStretch(0, 2)
        lists.setStretch(1, 3)
        self._lists = holding(lists)
        layout = column(self.headline, self.summary, self._progress, self._lists, holding(column()))
        layout.setStretchFactor(self._lists, 100)
        layout.setStretch(layout.count() - 1, 1)
        self.setLayout(layout)
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._poll)
        self.findings.chosen.connect(self._choose)
        self.steps.chosen.connect(lambda place: workspace.go_to(place) if isinstance(place, Place) else None)
        workspace.watch(lambda: workspace.document, self._forget)
        workspace.watch(self._is_stale, self._refresh)

    @property
    def chosen(self) -> "Finding | None":
        return next(iter(self.proof.findings[self._chosen :]), None) if self.proof else None

    @property
    def misgiving(self) -> str:
        """The last verdict, if it is that a player may not get to the end."""
        return (
            self.headline.text() if self.proof and self.proof.verdict in ("softlock", "unfinishable") else ""
        )

    def _is_stale(self) -> bool:
        return not _same_game(self._proved, self._workspace.project)

    def start(self) -> None:
        """Asked again after time ran out, it takes four times as long."""
        from editor.analysis.prover.process import Proving

        again = self.proof and self.proof.out_of_time and not self._is_stale()
        self._seconds = self._seconds * 4 if again else _FIRST_SECONDS
        self.cancel()
        self._proved, self.proof = self._workspace.project, None
        self.proving = Proving(self._proved, self._seconds)
        self._timer.start(50)
        self._changed()

    def cancel(self) -> None:
        if self.proving:
            self.proving.stop()
            self._end()

    def _end(self) -> None:
        self._timer.stop()
        self.proving, self._chosen = None, 0
        self._changed()

    def _forget(self) -> None:
        self.proof = None
        self.cancel()
        self._refresh()

    def _changed(self) -> None:
        self._refresh()
        self._workspace.set()

    def _choose(self, number: int) -> None:
        self._chosen = number
        self._changed()

    def _poll(self) -> None:
        from editor.analysis.prover.process import ProvingError

        assert self.proving
        try:
            self.proof = self.proving.poll()
        except ProvingError as error:
            self._end()
            show_error(self, "The prover has failed.", "Your project is untouched.", str(error))
            return
        if self.proof:
            self._workspace.notice.emit(_HEADLINES[self.proof.verdict])
            self._end()
        else:
            doing, done, total = self.proving.latest
            self.bar.setMaximum(total)
            self.bar.setValue(done)
            self.bar.setFormat(f"{doing}… {done // 10} of at most {total // 10} s")

    def _refresh(self) -> None:
        proof, chosen = self.proof, self.chosen
        self._progress.setVisible(self.proving is not None)
        self._lists.setVisible(proof is not None)
        self.headline.setVisible(proof is not None)
        if proof is None:
            self.summary.setText("You can go on working meanwhile." if self.proving else _INVITATION)
            return
        self.headline.setText("Before the latest edits: " * self._is_stale() + _HEADLINES[proof.verdict])
        more = ["Prove it again to allow four times as long."] * proof.out_of_time
        self.summary.setText(" ".join((proof.summary, *proof.notes, *more)))
        fine, stuck = icon("mdi6.flag-checkered", "accent"), icon("mdi6.lock-alert", "danger")
        rows = [
            Row(n, f.title, fine if f is proof.walkthrough else stuck) for n, f in enumerate(proof.findings)
        ]
        rows.append(Row(len(rows), "Assumptions", icon("mdi6.information-outline", "muted")))
        self.findings.show_rows(rows, self._chosen)
        lines = [f"{n}. {step}" for n, step in enumerate(chosen.steps, 1)] if chosen else proof.assumptions
        blocked = [Row(place, text, stuck) for text, place in chosen.obstacles] if chosen else []
        self.steps.show_rows([*blocked, *(Row(n, line, QIcon()) for n, line in enumerate(lines))], None)
