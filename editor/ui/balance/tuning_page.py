"""Asks for an enemy's figures at a chosen win rate, and applies them."""

from PyQt6.QtWidgets import QComboBox, QWidget

from editor.analysis.balance.report import PLAYERS
from editor.analysis.balance.tuning import TunedFigures, enemies_of, other_troops
from editor.session.notices import Change
from editor.ui.balance.state import Balance, EnemyTuning
from editor.ui.prover.progress_strip import ProgressStrip
from editor.ui.widgets.combo_box import ListOption, choice_box, fill_box, index_of, options_for
from editor.ui.widgets.controls import label, number_box, push_button
from editor.ui.widgets.layouts import Grow, as_widget, column, row
from editor.ui.widgets.watching import watch_while_shown

_FIGURES: dict[TunedFigures, str] = {"all": "HP, attack and magic", "hp": "HP", "power": "attack and magic"}


class TuningPage(QWidget):
    def __init__(self, balance: Balance) -> None:
        super().__init__()
        self._balance, self._tuning = balance, (tuning := EnemyTuning.of(balance.session))
        self.player = choice_box("Player", "Whose party comes to the battle.")
        self.rate = number_box("Win rate", 5, 99, 80, "How often that player is to win at the first try.")
        self.rate.setSuffix("%")
        self.enemy = choice_box("Enemy", "The one whose figures change.")
        self.figures = choice_box("Figures", "Those that may change.")
        self.figures.addItems(_FIGURES.values())
        self._options: dict[QComboBox, list[ListOption]] = {self.player: [], self.enemy: []}
        self.propose = push_button("Propose", self._propose, tip="Tries figures. It changes nothing yet.")
        self.apply = push_button(
            "Apply", tuning.apply, tip="Gives the enemy these figures, as one undo step."
        )
        self.result, self.progress = label(wrap=True), ProgressStrip(tuning)
        wish = row(label("The"), Grow(self.player), label("player is to win"), self.rate, Grow(QWidget(), 2))
        means = row(
            label("Change"), Grow(self.figures), label("of"), Grow(self.enemy), self.propose, self.apply
        )
        self._form = as_widget(column(wish, means))
        self.setLayout(column(self._form, self.progress, self.result, Grow(QWidget()), margin=4))
        watch_while_shown(self, balance.session, self._refresh, Change.PROJECT, Balance, EnemyTuning)

    def _value_of(self, box: QComboBox) -> str:
        return str(self._options[box][box.currentIndex()].value) if self._options[box] else ""

    def _offer(self, box: QComboBox, options: list[ListOption], usual: str = "") -> None:
        """What was chosen stays so, if it can."""
        if options != self._options[box]:
            current = index_of(options, self._value_of(box), index_of(options, usual, 0))
            self._options[box] = options
            fill_box(box, options, current)

    def _propose(self) -> None:
        figures, wanted = list(_FIGURES)[self.figures.currentIndex()], self.rate.value() / 100
        self._tuning.start(self._value_of(self.enemy), self._value_of(self.player), wanted, figures)

    def _refresh(self) -> None:
        point, project, proposal = self._balance.chosen, self._balance.session.project, self._tuning.proposal
        enemies = enemies_of(project, point.troop) if point and point.troop else []
        if point and enemies:
            self._offer(self.enemy, options_for(enemies))
            self._offer(self.player, [ListOption(n, n) for n in PLAYERS if n in point.readings], "ordinary")
        self._form.setEnabled(bool(enemies))
        self.propose.setEnabled(self._balance.is_current)
        self.apply.setEnabled(bool(proposal and proposal.changes))
        if not (point and enemies):
            self.result.setText("Choose a battle in the list.")
        elif proposal:
            others = ", ".join(each.label for each in other_troops(project, proposal.before.id, point.troop))
            self.result.setText(f"{proposal}{f' It also fights in: {others}.' * bool(others)}")
        elif self._balance.is_current:
            wins = (f"{name} {each.defeat.opposite}" for name, each in point.readings.items() if each.defeat)
            self.result.setText(f"Won at the first try now: {', '.join(wins)}.")
        else:
            self.result.setText("The game has changed, so its balance must first be measured again.")
