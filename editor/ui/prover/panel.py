"""Shows the prover's progress, and its verdict with the steps that lead to each finding."""

from PyQt6.QtGui import QIcon
from PyQt6.QtWidgets import QProgressBar, QWidget

from editor.analysis.finding.places import Place
from editor.session.asserts import not_none
from editor.session.navigation import go_to
from editor.session.notices import Change
from editor.ui.prover.state import Prover
from editor.ui.widgets.controls import label, push_button, show_or_hide
from editor.ui.widgets.layouts import Grow, as_widget, column, row
from editor.ui.widgets.pyqt import single_shot
from editor.ui.widgets.row_list import ListRow, RowList
from editor.ui.widgets.theme import icon
from editor.ui.widgets.watching import watch_while_shown

_INVITATION = (
    "Choose Game › Prove that it can be finished, to find out whether a player could get stuck anywhere."
)


class ProverPanel(QWidget):
    def __init__(self, prover: Prover) -> None:
        super().__init__()
        self._prover = prover
        self.headline, self.summary = label(role="heading", wrap=True), label(wrap=True)
        self.bar = QProgressBar()
        self.bar.setAccessibleName("Time used")
        self._progress = as_widget(row(self.bar, push_button("Cancel", prover.close)))
        self.findings, self.steps = RowList("Findings"), RowList("Steps and obstacles")
        for each in (self.findings, self.steps):
            each.wrap_rows()
        self._lists = as_widget(row(Grow(self.findings, 2), Grow(self.steps, 3)))
        top = self.headline, self.summary, self._progress
        self.setLayout(column(*top, Grow(self._lists, 100), Grow(QWidget())))
        self._timer = single_shot(self, self._poll)
        self.findings.chosen.connect(prover.choose)
        self.steps.chosen.connect(self._go_to)
        prover.session.watch(self._refresh, Prover)
        watch_while_shown(
            self, prover.session, lambda: show_or_hide(self.headline, prover.headline), Change.PROJECT, Prover
        )

    def _go_to(self, key: Place | int) -> None:
        if isinstance(key, Place):
            go_to(self._prover.session, key)

    def _poll(self) -> None:
        if self._prover.proving:
            self._prover.poll()
        if proving := self._prover.proving:
            doing, done, total = proving.latest
            self.bar.setMaximum(total)
            self.bar.setValue(done)
            self.bar.setFormat(f"{doing}… {done // 10} of at most {total // 10} s")
            self._timer.start(50)

    def _refresh(self) -> None:
        prover, proof = self._prover, self._prover.proof
        self._progress.setVisible(prover.proving is not None)
        self._lists.setVisible(proof is not None)
        if prover.proving:
            self.summary.setText("You can go on working meanwhile.")
            self._timer.start(50)
        elif proof is None:
            self.summary.setText(_INVITATION)
        else:
            notes = [proof.summary, *proof.notes]
            if proof.out_of_time:
                notes.append("Prove it again to allow four times as long.")
            self.summary.setText(" ".join(notes))
            self._list_findings()

    def _list_findings(self) -> None:
        proof, chosen = not_none(self._prover.proof), self._prover.chosen
        fine, stuck = icon("mdi6.flag-checkered", "accent"), icon("mdi6.lock-alert", "danger")
        findings = enumerate(proof.findings)
        rows = [ListRow(n, each.title, fine if each is proof.walkthrough else stuck) for n, each in findings]
        rows.append(ListRow(len(rows), "Assumptions", icon("mdi6.information-outline", "muted")))
        self.findings.show_rows(rows, self._prover.number)
        rows, lines = [], list(proof.assumptions)
        if chosen:
            rows = [ListRow(place, text, stuck) for text, place in chosen.obstacles]
            lines = [f"{n}. {step}" for n, step in enumerate(chosen.steps, 1)]
        self.steps.show_rows([*rows, *(ListRow(n, line, QIcon()) for n, line in enumerate(lines))], None)
