"""The prover's verdict, with a list of what it has found and the steps that lead to each."""

from PyQt6.QtGui import QIcon
from PyQt6.QtWidgets import QWidget

from editor.analysis.checks.problem import Problem
from editor.analysis.finding.places import Place
from editor.analysis.progression.unseen_problems import unseen_problems
from editor.session.navigation import go_to, go_to_command
from editor.session.notices import Change
from editor.ui.prover.progress_strip import ProgressStrip
from editor.ui.prover.state import NO_ENDING, Prover
from editor.ui.widgets.controls import label, show_or_hide
from editor.ui.widgets.layouts import Grow, as_widget, column, row
from editor.ui.widgets.row_list import ListRow, RowList
from editor.ui.widgets.theme import icon
from editor.ui.widgets.watching import watch_while_shown
from engine.model.wording import counted
from engine.state.threads import Address

_INVITATION = (
    "Choose Game › Prove that it can be finished, to find out whether a player could get stuck anywhere."
)
_Topic = tuple[str, QIcon, list[ListRow]]


def plain_rows(lines: list[str]) -> list[ListRow]:
    """A click on them leads nowhere."""
    return [ListRow(number, line, QIcon()) for number, line in enumerate(lines)]


def step_rows(steps: tuple[str, ...]) -> list[ListRow]:
    return plain_rows([f"{number}. {step}" for number, step in enumerate(steps, 1)])


class VerdictPage(QWidget):
    def __init__(self, prover: Prover) -> None:
        super().__init__()
        self._prover = prover
        self.headline, self.summary = label(role="heading", wrap=True), label(wrap=True)
        self.progress = ProgressStrip(prover)
        self.findings, self.steps = RowList("Findings"), RowList("Steps and obstacles")
        for each in (self.findings, self.steps):
            each.wrap_rows()
        self._lists = as_widget(row(Grow(self.findings, 2), Grow(self.steps, 3)))
        self.setLayout(
            column(self.headline, self.summary, self.progress, Grow(self._lists, 100), Grow(QWidget()))
        )
        self.findings.chosen.connect(prover.choose)
        self.steps.chosen.connect(self._go_to)
        watch_while_shown(self, prover.session, self._refresh, Change.PROJECT, Prover)

    def _go_to(self, key: Place | Problem | Address | int) -> None:
        if isinstance(key, Address):
            go_to_command(self._prover.session, key, to_edit=True)
        elif isinstance(key, Problem) and key.address:
            go_to_command(self._prover.session, key.address)
        elif isinstance(key, Place) and (key.subject or key.map_id):
            go_to(self._prover.session, key)

    def _refresh(self) -> None:
        prover, proof = self._prover, self._prover.proof
        show_or_hide(self.headline, prover.headline)
        self._lists.setVisible(proof is not None)
        if proof is None:
            self.summary.setText("You can go on working meanwhile." if prover.process else _INVITATION)
            return
        self.summary.setText(proof.summary.removeprefix(f"{NO_ENDING}. "))
        topics = self._topics()
        number = min(prover.number, len(topics) - 1)
        self.findings.show_rows(
            [ListRow(n, title, mark) for n, (title, mark, _) in enumerate(topics)], number
        )
        self.steps.show_rows(topics[number][2] if topics else [], None)

    def _topics(self) -> list[_Topic]:
        """The proof's findings come first, and in their order."""
        proof = self._prover.proof
        assert proof
        fine, stuck = icon("mdi6.flag-checkered", "accent"), icon("mdi6.lock-alert", "danger")
        remark, topics = icon("mdi6.information-outline", "muted"), list[_Topic]()
        for each in proof.findings:
            rows = [ListRow(place, text, stuck) for text, place in each.obstacles]
            mark = fine if each is proof.walkthrough else stuck
            mark = icon("mdi6.map-marker-distance", "caution") if each is proof.furthest else mark
            topics.append((each.title, mark, rows + step_rows(each.steps)))
        if proof.reasons:
            doubt = icon("mdi6.help-circle-outline", "caution")
            rows = [
                ListRow(place or number, f"{words[0].upper()}{words[1:]}.", doubt)
                for number, (words, place) in enumerate(proof.reasons)
            ]
            topics.append(("Why nothing is proved", doubt, rows))
        notes = [*proof.other_notes, *["Prove it again to allow four times as long."] * proof.out_of_time]
        if notes:
            topics.append(
                (counted(len(notes), "note"), icon("mdi6.alert-outline", "caution"), plain_rows(notes))
            )
        topics += self._dialogue()
        if proof.assumptions:
            topics.append(("Assumptions", remark, plain_rows(proof.assumptions)))
        return topics

    def _dialogue(self) -> list[_Topic]:
        prover, mark = self._prover, icon("mdi6.message-off-outline", "caution")
        if prover.unseen is None or prover.is_stale or not any(prover.unseen):
            return []
        problems = unseen_problems(prover.session.project, prover.unseen.found)
        rows = [ListRow(problem, problem.message, mark) for problem in problems]
        title = f"Dialogue that nobody can see, in {counted(len(rows), 'place')}"
        if unjudged := prover.unseen.unjudged:
            title = title if rows else "Dialogue that was not checked"
            rows += plain_rows([f"The prover cannot tell whether {counted(unjudged, 'line')} can be seen."])
        return [(title, mark, rows)]
