"""Imports an RPG Maker game, and compares it with what RPG Maker's own runtime computes from it.

    python -m benchmarks.rpgmaker GAME_FOLDER REFERENCE_FOLDER [--only runs] [--map 3] [--event 12]

It prints each difference, and then one line of JSON with `[right, all]` for each part. The modules
`passage`, `runs`, `actors` and `damage` each say what they compare.
"""

import argparse
import json
from pathlib import Path

from benchmarks.rpgmaker.actors import compare_actors
from benchmarks.rpgmaker.damage import compare_damage
from benchmarks.rpgmaker.passage import compare_passage
from benchmarks.rpgmaker.runs import compare_runs
from editor.formats.rpgmaker.importing import import_game
from engine.model.project import Project

_PARTS = ("passage", "runs", "battle")


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.rpgmaker", description=__doc__.splitlines()[0]
    )
    parser.add_argument("game", type=Path)
    parser.add_argument("reference", type=Path)
    parser.add_argument("--only", choices=_PARTS, help="compare one part")
    parser.add_argument("--map", type=int, help="only the runs on this map")
    parser.add_argument("--event", type=int, help="only the runs of events with this number")
    given = parser.parse_args()
    parts = ("runs",) if given.map or given.event else (given.only,) if given.only else _PARTS
    imported, scores = import_game(given.game, Project.empty()), dict[str, list[int]]()
    if "passage" in parts:
        scores["passage"] = list(compare_passage(imported, given.reference))
    if "runs" in parts:
        scores |= compare_runs(imported, given.game, given.reference, given.map, given.event)
    if "battle" in parts:
        scores["actors"] = list(compare_actors(imported, given.reference))
        scores["damage"] = list(compare_damage(imported, given.reference))
    print(json.dumps(scores))


if __name__ == "__main__":
    main()
