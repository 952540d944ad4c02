"""The prover, with its replays: python -m benchmarks.prover"""

import time

from benchmarks.measuring import Table
from benchmarks.quests import dungeon
from editor.analysis.prover.proof import prove
from editor.shipped_projects import sample_folders
from engine import load


def main() -> None:
    table = Table()
    games = {game.settings.name: game for game in map(load, sample_folders())}
    for seed in range(3):
        for softlock in (False, True):
            games[f"100 maps, 30 gates and 200 chests, seed {seed}{', planted' * softlock}"] = dungeon(
                100, 30, 200, softlock, seed
            )
    for name, project in games.items():
        before = time.process_time()
        verdict = prove(project).verdict
        table.add(f"{name}: {verdict}", time.process_time() - before, None, "s")


if __name__ == "__main__":
    main()
