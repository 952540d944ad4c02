"""The chart of progression, unseen dialogue and the way to a step: python -m benchmarks.progression"""

import time

from benchmarks.measuring import Table
from benchmarks.quests import dungeon
from editor.analysis.progression.chart import charts
from editor.analysis.progression.questions import way_to
from editor.analysis.progression.unseen import unseen_dialogue
from editor.shipped_projects import sample_folders
from engine import load
from engine.model.project import Project

_SECONDS = 600


def _measure(table: Table, name: str, project: Project) -> None:
    before = time.process_time()
    drawn = charts(project, _SECONDS)
    chart = next(drawn)
    table.add(f"{name}: the arrows of {len(chart.steps)} steps", time.process_time() - before, None, "s")
    *_, chart = chart, *drawn
    table.add(f"{name}: with all their marks", time.process_time() - before, None, "s")
    before = time.process_time()
    unseen_dialogue(project, _SECONDS)
    table.add(f"{name}: dialogue that nobody sees", time.process_time() - before, None, "s")
    for step in [step for step in chart.steps if step.kind == "ending"][:1]:
        before = time.process_time()
        verdict = way_to(project, step.goal, _SECONDS).verdict
        table.add(f"{name}: the way to the ending ({verdict})", time.process_time() - before, None, "s")


def main() -> None:
    table = Table()
    for game in map(load, sample_folders()):
        _measure(table, game.settings.name, game)
    _measure(table, "100 maps and 60 gates", dungeon(100, 60, 200))


if __name__ == "__main__":
    main()
