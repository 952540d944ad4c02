"""Importing an RPG Maker game, and opening it: python -m benchmarks.whole_game GAME_FOLDER"""

import resource
import statistics
import sys
import tempfile
from pathlib import Path

from benchmarks.desktop import desktop
from benchmarks.measuring import TILEWRIGHT, compile_sources, process_seconds

_RUNS = 3


def main() -> None:
    compile_sources()
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(scratch, "project")
        seconds = process_seconds(*TILEWRIGHT, "import", sys.argv[1], "--into", project)
        mebibytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
        shown, checked = [], []
        with desktop(Path(scratch)) as screen:
            for _ in range(_RUNS):
                with screen.open(*TILEWRIGHT, project) as window:
                    shown.append(window.titled("Tilewright"))
                    checked.append(window.settle(1.0))
    print("| work | CPU time |\n| --- | --- |")
    print(f"| import and save, in {mebibytes:.0f} MiB at most | {seconds:.1f} s |")
    print(f"| launch, until the window has it open | {statistics.median(shown):.1f} s |")
    print(f"| the same, until the first check is over too | {statistics.median(checked):.1f} s |")


if __name__ == "__main__":
    main()
