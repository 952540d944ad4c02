"""Balance over the whole game, with the prover's search: python -m benchmarks.balance"""

import time

from benchmarks.measuring import Table
from editor.analysis.balance.measuring import RUNS, balance_again
from editor.analysis.balance.tuning import enemies_of, propose
from editor.analysis.prover.proof import SECONDS
from editor.shipped_projects import sample_folders
from engine import load
from engine.storage.progress import no_progress


def main() -> None:
    table, project = Table(), load(sample_folders()[0])
    before = time.process_time()
    report, proof = balance_again(project, None, SECONDS, RUNS, 0, no_progress)
    table.add(f"{project.settings.name}, in under 60 s", time.process_time() - before, None, "s")
    before = time.process_time()
    balance_again(project, proof, SECONDS, RUNS, 0, no_progress)
    table.add("Again, after an enemy was edited", time.process_time() - before, None, "s")
    boss = [point for point in report.points if point.kind == "battle"][-1]
    enemy, before = enemies_of(project, boss.troop or "")[0], time.process_time()
    propose(project, boss.readings["ordinary"].arrivals, enemy.id, 0.8)
    table.add(f"Figures for {enemy.label}", time.process_time() - before, None, "s")
    print(report.summary, *report.notes, sep="\n")


if __name__ == "__main__":
    main()
