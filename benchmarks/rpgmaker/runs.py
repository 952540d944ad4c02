"""Compares the runs of event pages in `events.jsonl` with the engine's. It skips those marked `timing`.

A run is right if all of these are equal, and the engine reports no fault. Its notice of a missing picture or
movie is none: the script goes on, and the reference loads no files.

- `answers`, `troops`, `opened` and `said`, in order.
- Every key of `later`, or else of `end`, after unfinished routes have had their time. A key that only one
  side has is a difference.
- The timer as the list ends, in the whole seconds that the player sees. Frames would measure our pace.

Not compared are `frames`, `cut` and `restless`, which say how a run went and not what came of it, and any
switches and variables that the import adds, which have no number. Screens are closed with their answer, not
worked by keys. A run is hard if it has an answer, a troop, an opened screen, or any outcome but the player's
place.
"""

import json
from pathlib import Path
from typing import Any

from benchmarks.rpgmaker.numbering import OriginalNumbers
from benchmarks.rpgmaker.repeating import Repetition, without_other_scripts
from editor.formats.rpgmaker.importing import ImportedGame
from engine.state.entities import TICKS_PER_SECOND

_LISTS = ("answers", "troops", "opened", "said")


def compare_runs(
    imported: ImportedGame,
    game: Path,
    reference: Path,
    only_map: int | None = None,
    only_event: int | None = None,
) -> dict[str, list[int]]:
    """Prints each difference. Returns `[right, all]` under “runs” and “hard_runs”."""
    scores = {"runs": [0, 0], "hard_runs": [0, 0]}
    numbers, quiet = OriginalNumbers(imported, game), without_other_scripts(imported.project)
    for line in (reference / "events.jsonl").read_text("utf-8").splitlines():
        run = json.loads(line)
        if run.get("timing") or only_map not in (None, run["map"]) or only_event not in (None, run["event"]):
            continue
        expected = _expected(run)
        try:
            found = Repetition(imported, quiet, numbers, run).outcome()
        except Exception as error:
            found = expected | {"faults": f"{type(error).__name__}: {error}"}
        for key in sorted(key for key in expected | found if expected.get(key) != found.get(key)):
            place = f"map {run['map']} event {run['event']} page {run['page']} pick {run['pick']}"
            print(f"{place}: {key} should be {expected.get(key)}, and is {found.get(key)}")
        for name in scores if expected.keys() - {"player", "said"} else ["runs"]:
            scores[name][0] += expected == found
            scores[name][1] += 1
    return scores


def _expected(run: dict[str, Any]) -> dict[str, Any]:
    outcome = {key: value for key, value in run.get("later", run["end"]).items() if key != "timer"}
    if "timer" in run["end"]:
        outcome["timer"] = -(-run["end"]["timer"] // TICKS_PER_SECOND)
    return outcome | {key: run[key] for key in _LISTS if run[key]}
