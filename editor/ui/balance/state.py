"""The latest measure of the game's balance, the point of it that is chosen, and a proposal for an enemy."""

from typing import TYPE_CHECKING

from editor.analysis.finding.places import Place
from editor.document.edits.subjects import InTable
from editor.session.navigation import go_to, go_to_cell, go_to_command
from editor.session.session import Session
from editor.ui.prover.running import BackgroundAnalysis
from engine.model.fields import Kind
from engine.model.project import Project

if TYPE_CHECKING:
    from editor.analysis.balance.report import BalancePoint, BalanceReport
    from editor.analysis.balance.tuning import EnemyProposal, TunedFigures
    from editor.analysis.prover.proof import Proof
_WORK = "editor.analysis.balance.background"


class Balance(BackgroundAnalysis):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.report: BalanceReport | None = None
        self.number = 0  # of the chosen point
        self._is_wanted = False  # the designer has asked for it, and not cancelled it
        self._is_outdated = False  # the report is from before the measuring that began last
        self._measured: Project | None = None
        self._proved: tuple[Project, Proof] | None = None

    @property
    def chosen(self) -> "BalancePoint | None":
        return next(iter(self.report.points[self.number :]), None) if self.report else None

    @property
    def is_current(self) -> bool:
        """Whether the report is of the game as it is now."""
        return self.report is not None and not (self._is_outdated or self.is_stale)

    @property
    def is_due(self) -> bool:
        """Whether `start` should be called once the designer pauses."""
        return self._is_wanted and self.is_stale

    def start(self) -> None:
        """The last report stays in sight until there is a new one."""
        self._is_wanted = self._is_outdated = True
        self._measured = self.session.project
        self.launch(f"{_WORK}:report", self._proof_that_holds())

    def _proof_that_holds(self) -> "Proof | None":
        """A way through the game need not be found again while only its enemies' figures change."""
        from editor.analysis.progression.edits import matters

        if self._proved is None:
            return None
        (before, proof), now = self._proved, self.session.project
        drops = [{key: each.drops for key, each in project.enemies.items()} for project in (before, now)]
        is_alike = drops[0] == drops[1] and not matters(before.swap(enemies=now.enemies), now)
        return proof if is_alike and (proof.walkthrough or proof.out_of_time) else None

    def take(self, result: "tuple[BalanceReport, Proof | None]") -> None:
        before, (self.report, proof) = self.chosen, result
        self._proved = (self._measured, proof) if self._measured and proof else None
        self._is_outdated, points = False, self.report.points
        same = [n for n, each in enumerate(points) if before and each.title == before.title]
        battles = [n for n, each in enumerate(points) if each.kind == "battle"]
        self.number = min(same, key=lambda n: abs(n - self.number)) if same else next(iter(battles), 0)

    def cancel(self) -> None:
        """It does not begin again by itself."""
        self._is_wanted = False
        super().cancel()

    def forget(self) -> None:
        self.report = self._proved = self._measured = None
        super().forget()

    def choose(self, number: int) -> None:
        """The nearest point that there is."""
        self.number = max(0, min(number, len(self.report.points) - 1)) if self.report else 0
        self.changed()

    def go_there(self) -> None:
        """To the chosen battle's command, or else to its troop or its map."""
        session, point = self.session, self.chosen
        if point and point.address:
            go_to_command(session, point.address)
        elif point and point.troop and point.troop in session.project.troops:
            go_to(session, Place("", subject=InTable(Kind.TROOP, point.troop)))
        elif point and point.map_id and point.map_id in session.project.maps:
            go_to_cell(session, point.map_id, None)


class EnemyTuning(BackgroundAnalysis):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._proposal: EnemyProposal | None = None
        self._point: BalancePoint | None = None

    @property
    def proposal(self) -> "EnemyProposal | None":
        """For the chosen battle, while the game is as it was then."""
        is_for_it = self._point is Balance.of(self.session).chosen
        return self._proposal if is_for_it and not self.is_stale else None

    def start(self, enemy_id: str, player: str, wanted: float, figures: "TunedFigures") -> None:
        """For the chosen battle, which that player must come to."""
        self._point, self._proposal = Balance.of(self.session).chosen, None
        assert self._point
        self.launch(f"{_WORK}:proposal", self._point.readings[player].arrivals, enemy_id, wanted, figures)

    def take(self, result: "EnemyProposal") -> None:
        self._proposal = result

    def apply(self) -> None:
        """As one undo step."""
        if proposal := self.proposal:
            enemy = self.session.project.enemies[proposal.before.id]
            self.session.put(f"Tune {enemy.label}", proposal.applied_to(enemy))

    def forget(self) -> None:
        self._point = self._proposal = None
        super().forget()
