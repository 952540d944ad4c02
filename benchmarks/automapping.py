"""Automapping beside Tiled's, on the same files: python -m benchmarks.automapping [MAP.tmx...]

Each further map is timed with the rules.txt beside it. Tiled is timed from a script of its own, around
`map.autoMap()`. Both sides have read the rules before; what that takes is a row of its own. The rules have
`regions` layers, so that Tiled before 1.9 reads them alike. It needs Linux and `tiled`.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from benchmarks.measuring import Table
from editor.document.blocks import read_whole
from editor.document.edits.map_edits import with_cells
from editor.formats.importing.finishing import finish_import
from editor.formats.reading import read_all
from editor.painting.automapping.applying import automapped
from editor.painting.automapping.drawing import StrokeSoFar, automapped_move
from editor.painting.automapping.in_force import rules_in_force
from editor.painting.regions import Region
from engine.model.cells import pack_tile
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.draw import Rect

Gids = NDArray[np.int64]
_COLUMNS, _RULES, _MOVES = 16, 100, 200
_WALL, _FLOOR = 1, 2
_SCRIPT = """
function firstLine(path) {
    const file = new TextFile(path, TextFile.ReadOnly);
    const line = file.readLine();
    file.close();
    return line;
}
function spent() {
    firstLine("/proc/self/stat");  // which brings the next up to date
    return Number(firstLine("/proc/self/schedstat").split(" ")[0]) / 1e6 || Date.now();
}
const jobs = JOBS;
let started = false;
tiled.assetOpened.connect(() => {
    if (started) return;
    started = true;
    const times = jobs.map(job => {
        const map = tiled.open(job.map);
        tiled.activeAsset = map;
        const first = spent();
        map.autoMap(Qt.rect(-99, -99, 1, 1));  // which reads the rules, and finds nothing to do
        const start = spent();
        if (job.cells) job.cells.forEach(cell => map.autoMap(Qt.rect(cell[0], cell[1], 1, 1)));
        else map.autoMap();
        const time = [start - first, spent() - start];
        tiled.mapFormat("tmx").write(map, job.result);
        return time;
    });
    const report = new TextFile(REPORT, TextFile.WriteOnly);
    report.write(JSON.stringify(times));
    report.commit();
});
"""


def in_tiled(folder: Path, jobs: Sequence[Mapping[str, object]]) -> list[list[float]]:
    """For each job, the milliseconds for reading its rules and for applying them.

    A job has a `map`, a file for its `result`, and perhaps `cells` to apply the rules at one by one.
    """
    with tempfile.TemporaryDirectory(dir=folder) as home:
        report, settings = Path(home, "report.json"), Path(home, "tiled")
        (settings / "extensions").mkdir(parents=True)
        (settings / "tiled.conf").write_text("[Install]\nCheckForUpdates=false\nDisplayNews=false\n")
        script = _SCRIPT.replace("JOBS", json.dumps(jobs, default=str)).replace(
            "REPORT", json.dumps(str(report))
        )
        (settings / "extensions/timing.js").write_text(script)
        first = write_map(Path(home, "first.tmx"), {})
        places = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"), home)
        environment = os.environ | places | {"QT_QPA_PLATFORM": "offscreen"}
        with subprocess.Popen(
            ["tiled", "--new-instance", first], env=environment, stderr=subprocess.DEVNULL
        ) as tiled:
            deadline = time.monotonic() + 900
            while not report.exists() and tiled.poll() is None and time.monotonic() < deadline:
                time.sleep(0.1)
            tiled.kill()
        times: list[list[float]] = json.loads(report.read_text())
        return times


def write_map(file: Path, layers: Mapping[str, Gids], **options: object) -> Path:
    """A name may end in spaces, which tell apart layers that are called the same."""
    height, width = next(iter(layers.values())).shape if layers else (1, 1)
    size = f'width="{width}" height="{height}"'
    lines = [
        f'<map version="1.8" orientation="orthogonal" {size} tilewidth="16" tileheight="16"><properties>'
    ]
    lines += [f'<property name="{name}" value="{value}"/>' for name, value in options.items()]
    lines.append("</properties>")
    if layers:
        Image.new("RGB", (16 * _COLUMNS,) * 2).save(file.parent / "sheet.png")
        image = f'<image source="sheet.png" width="{16 * _COLUMNS}" height="{16 * _COLUMNS}"/>'
        lines.append(f'<tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16">{image}</tileset>')
    for name, gids in layers.items():
        data = ",\n".join(",".join(map(str, row)) for row in gids.tolist())
        lines.append(f'<layer name="{name.strip()}" {size}><data encoding="csv">{data}</data></layer>')
    file.write_text("\n".join([*lines, "</map>"]))
    return file


def _caves(side: int) -> Gids:
    noise = np.random.default_rng(side).random((side, side))
    for _ in range(2):
        noise = sum((np.roll(noise, by, axis) for by in (-1, 1) for axis in (0, 1)), noise)
    return np.where(noise > np.median(noise), _WALL, _FLOOR)


def _case(folder: Path, side: int, target: str) -> Path:
    """A hundred rules of 3 by 3, for the commonest neighbourhoods. Each writes its middle cell."""
    folder.mkdir()
    windows = np.lib.stride_tricks.sliding_window_view(_caves(128), (3, 3)).reshape(-1, 9)
    patterns, counts = np.unique(windows, axis=0, return_counts=True)
    inputs, outputs = np.zeros((2, 40, 40), np.int64)
    for number, pattern in enumerate(patterns[np.argsort(-counts, kind="stable")][:_RULES]):
        y, x = number // 10 * 4, number % 10 * 4
        inputs[y : y + 3, x : x + 3], outputs[y + 1, x + 1] = pattern.reshape(3, 3), 3 + number
    layers = {"regions": inputs, "input_set": inputs, f"output_{target}": outputs}
    write_map(folder / "rules.tmx", layers, MatchOutsideMap="false")
    (folder / "rules.txt").write_text("rules.tmx\n")
    return write_map(folder / "map.tmx", {"set": _caves(side)})


def imported(*files: Path) -> tuple[Project, Map]:
    """And the first file's map."""
    result = finish_import(read_all(Project.empty(), files), None, keeps_files=False)
    return result.project, result.project.maps[result.map_ids[0]]


def _milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def _whole_map(file: Path, result: Path) -> tuple[float, bool]:
    """The time, and whether the tiles are those of Tiled's result."""
    project, game_map = imported(file, file.parent / "rules.txt")
    done: list[Project] = []
    automapped(project, game_map, Region.of(Rect(0, 0, 1, 1)))
    spent = _milliseconds(lambda: done.append(automapped(project, game_map)))
    ours, theirs = (_tiles_of(*each) for each in ((done[0], done[0].maps[game_map.id]), imported(result)))
    return spent, ours == theirs


def _tiles_of(project: Project, game_map: Map) -> object:
    names = [project.tilesets[key].name for key in game_map.tilesets]
    layers = (each for each in game_map.tiles if not each.cells.is_empty())
    return names, {each.name: read_whole(each.cells).tobytes() for each in layers}


def _brush(file: Path, cells: Sequence[tuple[int, int]]) -> float:
    project, game_map = imported(file, file.parent / "rules.txt")
    game_map, so_far, times = automapped(project, game_map).maps[game_map.id], StrokeSoFar(), []
    wall, floor = (pack_tile(1, OrderedPair(gid - 1, 0)) for gid in (_WALL, _FLOOR))
    for cell in cells:
        grid = game_map.tiles[0].cells
        after = with_cells(
            game_map, game_map.tiles[0], grid.with_cells({cell: floor if grid.get(*cell) == wall else wall})
        )
        start = time.process_time()
        game_map, so_far = automapped_move(project, game_map, after, so_far)
        times.append((time.process_time() - start) * 1000)
    return statistics.mean(times)


def _reading(file: Path) -> float:
    game_map = imported(file)[1]
    return _milliseconds(lambda: rules_in_force(imported(file.parent / "rules.txt")[0], game_map))


def main() -> None:
    if not shutil.which("tiled"):
        sys.exit("Tiled is not installed.")
    with tempfile.TemporaryDirectory() as name:
        folder, table = Path(name), Table()
        cases = {
            f"{_RULES} rules on {side}×{side}{words}": _case(folder / f"{side}-{target}", side, target)
            for side, target, words in (
                (64, "art", ""),
                (256, "art", ""),
                (1024, "art", ""),
                (256, "set", ", each match seeing the last"),
            )
        }
        cases |= {Path(each).name: Path(each).absolute() for each in sys.argv[1:]}
        for work, file in cases.items():
            result = folder / "result.tmx"
            ((_, theirs),) = in_tiled(folder, [{"map": file, "result": result}])
            runs = [_whole_map(file, result) for _ in range(3)]
            remark = "" if all(is_alike for _, is_alike in runs) else " (OTHER TILES THAN TILED'S)"
            table.add(work + remark, statistics.median(spent for spent, _ in runs), theirs, "ms")
        cells = [(20 + number, 30 + number // 2) for number in range(_MOVES)]
        for side in (256, 1024):
            file = folder / f"{side}-art/map.tmx"
            job = {"map": file, "result": folder / "result.tmx", "cells": cells}
            ((reading, theirs),) = in_tiled(folder, [job])
            table.add(
                f"a brush move under {_RULES} rules on {side}×{side}",
                _brush(file, cells),
                theirs / _MOVES,
                "ms",
            )
        table.add(f"reading {_RULES} rules from their files, once", _reading(file), reading, "ms")


if __name__ == "__main__":
    main()
