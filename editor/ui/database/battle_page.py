"""Tries a troop or an enemy: in the playtest pane, or a thousand times by the computer."""

import secrets
from collections import Counter
from collections.abc import Callable, Sequence
from statistics import fmean

from PyQt6.QtWidgets import QPushButton, QWidget

from editor.document.edits.subjects import Subject
from editor.document.edits.trial_battles import TRIAL_TROOP, trial
from editor.session.notices import Change
from editor.ui.database.party_grid import PartyGrid
from editor.ui.database.state import DatabaseState
from editor.ui.playtest.actions import starting
from editor.ui.widgets.controls import ElidedLabel, label, push_button
from editor.ui.widgets.layouts import STRETCH, Grow, as_widget, column, row
from editor.ui.widgets.plots import BLUE, GREEN, GREY, RED, Bar, BarPlot, round_step
from editor.ui.widgets.watching import watch_while_shown
from engine.commands.context import CommandError
from engine.model.enemies import Enemy, Outcome
from engine.model.project import Project
from engine.model.troops import Troop
from engine.rules.entities.population import new_game
from engine.session.battles import MOST_ROUNDS, BattleResult, in_battle, simulate
from engine.state.fighters import enemies_of
from engine.state.game import GameState
from engine.storage.progress import Progress

FIGHTS = 1000
_MOST_BARS = 16


def battle_buttons(test: Callable[[], object], plot: Callable[[], object], title: str) -> list[QPushButton]:
    tip = "The computer plays both sides many times, and plots how it went."
    return [
        push_button("Test this battle", test, "mdi6.play", tip="Plays it in the playtest pane."),
        push_button(title, plot, "mdi6.chart-bar", tip),
    ]


class BattlePage(QWidget):
    def __init__(self, state: DatabaseState) -> None:
        super().__init__()
        self._state, self._session = state, state.session
        self._subject: Subject | None = None
        self._simulated: object = None
        self.results: list[BattleResult] = []
        self.party = PartyGrid(state.session)
        self.verdict, self.note = ElidedLabel("heading"), label(role="muted", wrap=True)
        self.outcomes, self.turns, self.health = BarPlot("Outcome"), BarPlot("Turns"), BarPlot("HP left")
        self._plots = as_widget(row(self.outcomes, self.turns, self.health, spacing=8))
        buttons = row(*battle_buttons(self.test, self.simulate, f"Simulate {FIGHTS:,} fights"), STRETCH)
        parts = label("The party", "group"), self.party, label("The fight", "group"), buttons
        self.setLayout(column(*parts, self.verdict, self.note, Grow(self._plots), margin=6, spacing=8))
        self.party.changed.connect(self._advise)
        self._show([])
        state.session.watch(self.party.reset, Change.DOCUMENT)
        state.session.watch(self._follow_subject, DatabaseState)
        watch_while_shown(self, state.session, self._refresh, Change.PROJECT)

    def _refresh(self) -> None:
        self.party.refresh()
        self._advise()

    def _follow_subject(self) -> None:
        self.setEnabled(self._state.subject is not None)
        if self._state.subject != self._subject:
            self._subject = self._state.subject
            self._show([])

    def _trial(self) -> Project | None:
        foes = self._state.record
        if not isinstance(foes, Troop | Enemy):
            return None
        project = trial(self._session.project, foes, self.party.party)
        prompts = self._session.prompts
        if not enemies_of(project, project.troops[TRIAL_TROOP]):
            prompts.show_error(f"“{foes.label}” has no enemies.", "Add one to the troop first.")
        elif not self.party.party:
            prompts.show_error("The party has nobody to fight.", "Add a member on the Battle test page.")
        else:
            return project
        return None

    def test(self) -> None:
        """Plays the battle in the playtest pane, where edits to the enemies reach it."""
        foes, party = self._state.record, self.party.party
        if not (isinstance(foes, Troop | Enemy) and self._trial()):
            return

        def vary(project: Project) -> Project:
            edited = (project.troops if isinstance(foes, Troop) else project.enemies).get(foes.id)
            return trial(project, edited or foes, party)

        def begin(project: Project) -> GameState:
            return in_battle(project, new_game(project, seed=secrets.randbits(31)), TRIAL_TROOP)

        with starting(self._session) as playback:
            playback.play_variation(vary, begin)

    def simulate(self) -> None:
        """Plots how FIGHTS fights go with the computer on both sides."""
        if not (project := self._trial()):
            return

        def fight(progress: Progress) -> list[BattleResult]:
            results: list[BattleResult] = []
            for result in simulate(project, TRIAL_TROOP, FIGHTS):
                results.append(result)
                progress(f"Fight {len(results):,} of {FIGHTS:,}", len(results), FIGHTS)
            return results

        try:
            results = self._session.prompts.run("Simulating", fight)
        except CommandError as error:
            self._session.prompts.show_error("The battle cannot be fought.", error)
            return
        if results:
            self._simulated = self._session.project, self.party.party
            self._show(results)

    def _advise(self) -> None:
        note = "Each fight began in full health, with the party's starting items."
        if not self.results:
            note = "Test plays the battle in the playtest pane. Simulate lets the computer play both sides."
        elif self._simulated != (self._session.project, self.party.party):
            note = "Something has changed since. Simulate again to see its effect."
        self.note.setText(note)

    def _show(self, results: list[BattleResult]) -> None:
        self.results = results
        won = [result.hp_left for result in results if result.outcome == "won"]
        rounds = [result.rounds for result in results]
        self.verdict.setText(f"The party won {len(won):,} of {len(results):,} fights.")
        self.verdict.setVisible(bool(results))
        self.outcomes.show_bars("Win rate", [])
        self.turns.show_bars("Turns", [])
        self.health.show_bars("HP left after a win", [])
        if results:
            self.outcomes.show_bars(f"Win rate: {len(won) / len(results):.1%}", _outcomes(results))
            self.turns.show_bars(f"Turns: {fmean(rounds):.1f} on average", _turns(rounds))
        if won:
            self.health.show_bars(f"HP left after a win: {fmean(won):.0%}", _health(won))
        self._advise()


def _outcomes(results: Sequence[BattleResult]) -> list[Bar]:
    counts = Counter(result.outcome for result in results)
    kinds: tuple[tuple[Outcome | None, str, str], ...] = (
        ("won", "Won", GREEN),
        ("lost", "Lost", RED),
        ("fled", "Fled", BLUE),
        (None, f"Over {MOST_ROUNDS} turns", GREY),
    )
    shown = {"won", "lost", *counts}
    return [Bar(title, 100 * counts[key] / len(results), ink) for key, title, ink in kinds if key in shown]


def _turns(rounds: Sequence[int]) -> list[Bar]:
    step, bars = round_step(max(rounds), _MOST_BARS), []
    counts = Counter((number - 1) // step for number in rounds)
    for n in range(max(counts) + 1):
        title = f"{n * step + 1}–{(n + 1) * step}" if step > 1 else str(n + 1)
        bars.append(Bar(title, 100 * counts[n] / len(rounds), BLUE))
    return bars


def _health(shares: Sequence[float]) -> list[Bar]:
    """To the nearest tenth."""
    counts = Counter(round(share * 10) for share in shares)
    return [Bar(f"{n * 10}%", 100 * counts[n] / len(shares), GREEN) for n in range(11)]
