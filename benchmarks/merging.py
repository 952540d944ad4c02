"""Merges of one file, against git's merge of its lines: python -m benchmarks.merging"""

import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.measuring import Table
from editor.merging.driver import merge_files
from engine.commands.dialogue import Say
from engine.commands.flow import Wait
from engine.model.scripts import Command, SpecialEvent
from engine.storage.layout import content_of

Script = list[Command]


def edited(script: Script, share: float) -> Script:
    place = int(len(script) * share)
    return [*script[:place], Wait(seconds=9), *script[place + 1 :]]


def moved(script: Script, share: float) -> Script:
    place = int(len(script) * share)
    return [*script[:place], *script[place + 1 : place + 20], script[place], *script[place + 20 :]]


def seconds(base: Script, change: Callable[[Script, float], Script]) -> tuple[float, float]:
    """By the clock, reading and writing included: ours, and git's."""
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in ("base", "ours", "theirs")]
        for file, script in zip(files, (base, change(base, 0.1), change(base, 0.7)), strict=True):
            file.write_bytes(content_of(SpecialEvent(id="long", name="Long", script=tuple(script))))
        began = time.perf_counter()
        subprocess.run(
            ["git", "merge-file", "-p", files[1], files[0], files[2]], capture_output=True, check=False
        )
        between = time.perf_counter()
        if merge_files(files[0], files[1], files[2], "events/long.json"):
            raise SystemExit("the merge had a conflict")
        return time.perf_counter() - between, between - began


def main() -> None:
    table = Table("git")
    for count in (2_000, 20_000):
        like: Script = [Wait()] * count
        lines: Script = [Say(text=f"Line {number}") for number in range(count)]
        table.add(f"{count:,} like commands, one edited on each side", *seconds(like, edited), "s")
        table.add(f"{count:,} lines, one moved on each side", *seconds(lines, moved), "s")


if __name__ == "__main__":
    main()
