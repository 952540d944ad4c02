"""The work that the editor has done in another process."""

from collections.abc import Sequence

from editor.analysis.balance.measuring import RUNS, balance_again
from editor.analysis.balance.odds import Arrival
from editor.analysis.balance.report import BalanceReport
from editor.analysis.balance.tuning import EnemyProposal, TunedFigures, propose
from editor.analysis.prover.proof import Proof
from engine.model.project import Project
from engine.storage.progress import Progress


def report(
    project: Project, proof: Proof | None, seconds: float, progress: Progress
) -> tuple[BalanceReport, Proof | None]:
    return balance_again(project, proof, seconds, RUNS, 0, progress)


def proposal(
    project: Project,
    arrivals: Sequence[Arrival],
    enemy_id: str,
    wanted: float,
    figures: TunedFigures,
    seconds: float,
    progress: Progress,
) -> EnemyProposal:
    """It takes as long as it needs."""
    return propose(project, arrivals, enemy_id, wanted, figures, progress=progress)
