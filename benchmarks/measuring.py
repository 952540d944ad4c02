"""What the benchmarks share: CPU clocks, Tiled's set-up, and the table."""

import compileall
import os
import resource
import statistics
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

TILEWRIGHT = (sys.executable, "-m", "editor")


def compile_sources() -> None:
    """As pip does on installing, so that no run pays for it."""
    for package in ("editor", "engine"):
        compileall.compile_dir(Path(__file__).parents[1] / package, quiet=1)


def process_seconds(*command: str | Path) -> float:
    """The CPU time of a whole process, with no display."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(
        command, check=True, capture_output=True, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def side_by_side(ours: Callable[[], float], theirs: Callable[[], float], runs: int) -> tuple[float, float]:
    """Medians of runs that take turns, so that a busy spell of the machine falls on both."""
    pairs = [(ours(), theirs()) for _ in range(runs)]
    return statistics.median(pair[0] for pair in pairs), statistics.median(pair[1] for pair in pairs)


class Table:
    """Prints each row as it comes."""

    def __init__(self, peer: str = "Tiled") -> None:
        print(f"| work | Tilewright | {peer} | {peer} ÷ Tilewright |\n| --- | --- | --- | --- |")

    def add(self, work: str, ours: float, theirs: float | None, unit: str) -> None:
        def shown(number: float) -> str:
            return f"{number:.0f}" if number >= 100 else f"{number:.3g}"

        against = f"{shown(theirs)} {unit} | {shown(theirs / ours)}" if theirs else "|"
        print(f"| {work} | {shown(ours)} {unit} | {against} |", flush=True)
