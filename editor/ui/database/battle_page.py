"""Tries a troop or an enemy: in the playtest pane, or a thousand times by the computer."""

import secrets
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from PyQt6.QtGui import QShowEvent
from PyQt6.QtWidgets import QWidget

from editor.document.edits.trial_battles import TRIAL_TROOP, trial
from editor.ui.actions.action import Context
from editor.ui.actions.playing import start
from editor.ui.common.background import run_with_progress
from editor.ui.common.layouts import STRETCH, column, holding, row
from editor.ui.common.messages import show_error
from editor.ui.common.widgets import ElidedLabel, label, push_button
from editor.ui.database.focus import Focus
from editor.ui.database.party_grid import PartyGrid
from editor.ui.database.plots import BLUE, GREEN, GREY, RED, Bar, BarPlot, round_step
from engine.commands.context import CommandError
from engine.model.enemies import Enemy, Outcome, Troop
from engine.model.project import Project
from engine.rules.entities.population import new_game
from engine.session.battles import MOST_ROUNDS, Result, in_battle, simulate
from engine.state.fighters import enemies_of
from engine.state.game import GameState
from engine.storage.progress import Progress

FIGHTS = 1000
_MOST_BARS = 16


class BattlePage(QWidget):
    def __init__(self, context: Context, focus: Focus) -> None:
        super().__init__()
        self._context, self._focus = context, focus
        self._simulated: object = None
        self.results: list[Result] = []
        self.party = PartyGrid(focus.workspace)
        self.verdict, self.note = ElidedLabel("heading"), label(role="muted", wrap=True)
        self.outcomes, self.turns, self.health = BarPlot("Outcome"), BarPlot("Turns"), BarPlot("HP left")
        self._plots = holding(row(self.outcomes, self.turns, self.health, spacing=8))
        buttons = row(
            push_button("Test this battle", self.test, "mdi6.play", tip="Plays it in the playtest pane."),
            push_button(
                f"Simulate {FIGHTS:,} fights",
                self.simulate,
                "mdi6.chart-bar",
                tip="The computer plays both sides many times, and plots how it went.",
            ),
            STRETCH,
        )
        parts = label("The party", "group"), self.party, label("The fight", "group"), buttons
        layout = column(*parts, self.verdict, self.note, self._plots, margin=6, spacing=8)
        layout.setStretchFactor(self._plots, 1)
        self.setLayout(layout)
        workspace = focus.workspace
        self.party.changed.connect(self._advise)
        workspace.watch(lambda: workspace.document, self.party.reset)
        workspace.watch(lambda: focus.subject, lambda: self._show([]))
        workspace.watch(lambda: self.isVisible() and id(workspace.project), self._refresh)

    def showEvent(self, event: QShowEvent | None) -> None:
        self._refresh()

    def _refresh(self) -> None:
        self.party.refresh()
        self._advise()

    def _trial(self) -> Project | None:
        foes = self._focus.record
        if not isinstance(foes, Troop | Enemy):
            return None
        project = trial(self._focus.workspace.project, foes, self.party.party)
        if not enemies_of(project, project.troops[TRIAL_TROOP]):
            show_error(self, f"“{foes.label}” has no enemies.", "Add one to the troop first.")
        elif not self.party.party:
            show_error(self, "The party has nobody to fight.", "Add a member on the Battle test page.")
        else:
            return project
        return None

    def test(self) -> None:
        foes, party = self._focus.record, self.party.party
        if not (isinstance(foes, Troop | Enemy) and self._trial()):
            return

        def vary(project: Project) -> Project:
            edited = (project.troops if isinstance(foes, Troop) else project.enemies).get(foes.id)
            return trial(project, edited or foes, party)

        def begin(project: Project) -> GameState:
            return in_battle(project, new_game(project, seed=secrets.randbits(31)), TRIAL_TROOP)

        start(self._context, lambda controls: controls.play_variation(vary, begin))

    def simulate(self) -> None:
        if not (project := self._trial()):
            return

        def fight(progress: Progress) -> list[Result]:
            results: list[Result] = []
            for result in simulate(project, TRIAL_TROOP, FIGHTS):
                results.append(result)
                progress(f"Fight {len(results):,} of {FIGHTS:,}", len(results), FIGHTS)
            return results

        try:
            results = run_with_progress(self, "Simulating", fight)
        except CommandError as error:
            show_error(self, "The battle cannot be fought.", error)
            return
        if results:
            self._simulated = self._focus.workspace.project, self.party.party
            self._show(results)

    def _advise(self) -> None:
        if not self.results:
            self.note.setText(
                "Test plays the battle in the playtest pane. Simulate lets the computer play both sides."
            )
        elif self._simulated != (self._focus.workspace.project, self.party.party):
            self.note.setText("Something has changed since. Simulate again to see its effect.")
        else:
            self.note.setText("Each fight began in full health, with the party's starting items.")

    def _show(self, results: list[Result]) -> None:
        self.results = results
        won = [result.hp_left for result in results if result.outcome == "won"]
        rounds = [result.rounds for result in results]
        self.verdict.setText(f"The party won {len(won):,} of {len(results):,} fights." * bool(results))
        self.verdict.setVisible(bool(results))
        self.outcomes.show_bars(
            f"Win rate: {len(won) / len(results):.1%}" if results else "Win rate", _outcomes(results)
        )
        self.turns.show_bars(f"Turns: {fmean(rounds):.1f} on average" if rounds else "Turns", _turns(rounds))
        self.health.show_bars(
            f"HP left after a win: {fmean(won):.0%}" if won else "HP left after a win", _health(won)
        )
        self._advise()


def _outcomes(results: Sequence[Result]) -> list[Bar]:
    counts = Counter(result.outcome for result in results)
    kinds: tuple[tuple[Outcome | None, str, str], ...] = (
        ("won", "Won", GREEN),
        ("lost", "Lost", RED),
        ("fled", "Fled", BLUE),
        (None, f"Over {MOST_ROUNDS} turns", GREY),
    )
    return [
        Bar(title, 100 * counts[key] / len(results), ink)
        for key, title, ink in kinds
        if results and (key in counts or key in ("won", "lost"))
    ]


def _turns(rounds: Sequence[int]) -> list[Bar]:
    if not rounds:
        return []
    step = round_step(max(rounds), _MOST_BARS)
    counts = Counter((number - 1) // step for number in rounds)
    return [
        Bar(
            f"{n * step + 1}–{(n + 1) * step}" if step > 1 else str(n + 1),
            100 * counts[n] / len(rounds),
            BLUE,
        )
        for n in range(max(counts) + 1)
    ]


def _health(shares: Sequence[float]) -> list[Bar]:
    """To the nearest tenth."""
    counts = Counter(round(share * 10) for share in shares)
    return [Bar(f"{n * 10}%", 100 * counts[n] / len(shares), GREEN) for n in range(11) if shares]
