"""The prover, with its replays: python -m benchmarks.prover"""

import time

from benchmarks.measuring import Table
from benchmarks.quests import dungeon, errands
from editor.analysis.prover.proof import prove
from editor.shipped_projects import sample_folders
from engine import load
from engine.model.project import Project

_SECONDS = 600  # by the clock, so that a busy machine gives the same verdicts


def _timed(table: Table, name: str, project: Project) -> float:
    before = time.process_time()
    verdict = prove(project, _SECONDS).verdict
    table.add(f"{name}: {verdict}", spent := time.process_time() - before, None, "s")
    return spent


def main() -> None:
    table = Table()
    for game in map(load, sample_folders()):
        _timed(table, game.settings.name, game)
    for softlock in (False, True):
        name = f"100 maps, 30 gates and 200 chests{', planted' * softlock}"
        _timed(table, name, dungeon(100, 30, 200, softlock))
    _timed(table, "100 maps, 60 quests that can be failed", errands(100, 60, can_fail=True))
    small = _timed(table, "100 maps, 60 quests", errands(100, 60))
    large = _timed(table, "1,000 maps, 600 quests", errands(1000, 600))
    table.add("Ten times as much takes", large / small, None, "times as long")


if __name__ == "__main__":
    main()
