"""Both real windows, side by side: python -m benchmarks.windows 64.tmx 1024.tmx 2048.tmx

Needs Linux with tiled, Xvfb, openbox, xdotool and ImageMagick. It starts a display of its own.
"""

import argparse
import tempfile
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from statistics import mean, median, quantiles
from typing import TypeVar
from xml.etree.ElementTree import SubElement

import numpy as np
from defusedxml.ElementTree import parse

from benchmarks.desktop import Desktop, Edit, Window, desktop
from benchmarks.measuring import TILEWRIGHT, Table, compile_sources, process_seconds, side_by_side
from editor.shipped_projects import sample_folders, starter_project
from engine import load
from engine.storage.folder import save_folder

T = TypeVar("T")
_RUNS, _NOTCHES, _MOVES = 5, 60, 120
_ON_CANVAS, _OFF_CANVAS = "mousemove 800 450", "mousemove 800 10"
_GRASS_IN_OUR_PALETTE = "mousemove 176 290 click 1"
_SAMPLED = "300x300+700+200"  # inside both canvases
_WIDEN_TILED = (
    "mousemove 263 450 mousedown 1",
    "mousemove 200 450",
    "mousemove 92 450",
    "mouseup 1",
)  # to ours
_MINIMAP = 1322, 612, 228  # the left, top and side of a square map in ours
# Both programs have the same keys for these: go to 100%, and take a tile from the map.
_TAKE_A_TILE = _ON_CANVAS, "key ctrl+0", "key b", "mousemove 810 460", "click 3"


class Contest:
    def __init__(self, screen: Desktop, scratch: Path, files: Iterable[Path]) -> None:
        self.screen = screen
        self.sides: dict[Path, int] = {}
        self._scratch = scratch
        starter = starter_project("")
        for file in files:
            process_seconds(*TILEWRIGHT, "import", file, "--into", scratch / file.stem)
            project = load(scratch / file.stem)
            self.sides[file] = next(iter(project.maps.values())).width
            with_terrains = project.evolve(assets=project.assets.merged(starter.assets))
            save_folder(
                with_terrains.put(*starter.tilesets.values(), *starter.events.values()),
                scratch / file.stem,
                project,
            )

    def ours(self, file: Path) -> AbstractContextManager[Window]:
        return self.screen.open(*TILEWRIGHT, self._scratch / file.stem)

    def both(self, file: Path, work: Callable[[Window, bool], dict[str, float]], table: Table) -> None:
        results = []
        for opening, is_ours in ((self.ours(file), True), (self.screen.open("tiled", file), False)):
            with opening as window:
                window.shown()
                window.settle(1)
                results.append(work(window, is_ours))
        for name, ours in results[0].items():
            table.add(
                f"{name}, {self.sides[file]}", ours, results[1][name], "MiB" if "memory" in name else "ms"
            )


def _changing(window: Window, send: Callable[[str], T], words: str) -> T:
    """An input that leaves the canvas as it was would make a fine figure, and mean nothing."""
    before, spent = window.pixels(_SAMPLED), send(words)
    if window.pixels(_SAMPLED) == before:
        raise SystemExit(f"“{words}” changed nothing in “{window.title()}”, so there is nothing to compare.")
    return spent


def _medians(work: str, edits: list[Edit]) -> dict[str, float]:
    return {
        f"{work}, the window's thread": median(edit.window_thread for edit in edits),
        f"{work}, all threads": median(edit.all_threads for edit in edits),
    }


def _whole_map(side: int) -> Callable[[Window, bool], dict[str, float]]:
    def work(window: Window, is_ours: bool) -> dict[str, float]:
        memory = window.mebibytes()
        zoom = ("mousemove 1545 885 click 1", "key ctrl+a", f"type {4096 // side}%", "key Return")
        *approach, zoom_out = [_OFF_CANVAS, "key ctrl+slash"] if is_ours else zoom
        afresh = []
        for _ in range(_RUNS):  # at 100% we keep no picture of the whole map
            window.prepare("key ctrl+0", *approach)
            afresh.append(_changing(window, window.edit, zoom_out).all_threads)
        window.prepare(_OFF_CANVAS)
        toggles = [_changing(window, window.edit, "key ctrl+h") for _ in range(2 * _RUNS)]
        return _medians("whole map, after showing a layer", toggles[1::2]) | {
            "whole map with nothing cached, all threads": median(afresh),
            "memory when open": memory,
        }

    return work


def _scrolling(window: Window, is_ours: bool) -> dict[str, float]:
    window.prepare(*(() if is_ours else _WIDEN_TILED), *_TAKE_A_TILE)
    _changing(window, window.send, "click 5")
    rolls = [window.send(f"click --repeat {_NOTCHES} --delay 25 {4 + run % 2}", 0.2) for run in range(_RUNS)]
    return {
        "scrolling, for each notch of a rolling wheel": median(rolls) / _NOTCHES,
        "scrolling by one notch alone": mean(window.send("click 5", 0.15) for _ in range(_NOTCHES // 2)),
    }


def _with_empty_layer(file: Path, scratch: Path) -> Path:
    """A copy with a fifth layer on top."""
    tree = parse(file)
    root, copy = tree.getroot(), scratch / f"{file.stem}_to_fill.tmx"
    for image in root.iter("image"):
        image.set("source", str(file.resolve().parent / image.attrib["source"]))
    size = {name: root.attrib[name] for name in ("width", "height")}
    data = SubElement(SubElement(root, "layer", size, id="99", name="empty"), "data", encoding="csv")
    data.text = ",".join("0" * (int(size["width"]) * int(size["height"])))
    tree.write(copy)
    return copy


def _filling(window: Window, is_ours: bool) -> dict[str, float]:
    # Both take a tile of the ground. From the map we would take the topmost, which may be see-through.
    window.prepare(*_TAKE_A_TILE, *[_GRASS_IN_OUR_PALETTE] * is_ours)
    window.prepare(_OFF_CANVAS, *["key ctrl+Prior"] * 4, "key f")
    window.settle(2)
    previews, clicks, undos = [], [], []
    hover = partial(window.send, quiet_seconds=0.2)
    for run in range(_RUNS):
        previews.append(_changing(window, hover, f"mousemove {700 + 40 * run} 400"))
        clicks.append(window.edit("click 1"))
        window.prepare(_OFF_CANVAS)
        pixels = np.frombuffer(window.pixels(_SAMPLED), np.uint8)
        if (pixels[16 * 3 :] == pixels[: -16 * 3]).mean() < 0.8:
            raise SystemExit(f"The fill did not cover the view in “{window.title()}”.")
        undos.append(_changing(window, window.edit, "key ctrl+z"))
    return {"fill preview": median(previews)} | _medians("fill click", clicks) | _medians("fill undo", undos)


def _stroke(window: Window, top: int) -> float:
    """Each move enters a new cell. The 95th percentile."""
    before = window.pixels(_SAMPLED)
    window.send(f"mousemove 560 {top} mousedown 1")
    spots = ((576 + 16 * min(n % 60, 59 - n % 60), top + 16 * (n // 30 * 3 + n % 2)) for n in range(_MOVES))
    moves = [window.send(f"mousemove {x} {y}", 0.06) for x, y in spots]
    window.prepare("mouseup 1", _OFF_CANVAS)
    if window.pixels(_SAMPLED) == before:
        raise SystemExit("The stroke painted nothing.")
    return quantiles(moves, n=20)[-1]


def _strokes(contest: Contest, file: Path, table: Table) -> None:
    with contest.ours(file) as window:
        window.shown()
        window.prepare(*_TAKE_A_TILE, "key shift+F6")
        brush = _stroke(window, 210)
        window.prepare("key ctrl+p", "type cliff", "key Return")
        terrain = _stroke(window, 400)
    with contest.screen.open("tiled", file) as window:
        window.shown()
        window.prepare(*_TAKE_A_TILE)
        table.add(f"brush move, 95th percentile, {contest.sides[file]}", brush, _stroke(window, 210), "ms")
    table.add(f"terrain move, 95th percentile, {contest.sides[file]}", terrain, None, "ms")


def _memory_after_roaming(contest: Contest, file: Path, table: Table) -> None:
    """Every screenful at 100%, reached through the minimap."""
    with contest.ours(file) as window:
        window.shown()
        window.prepare(_ON_CANVAS, "key ctrl+0")
        (left, top, side), steps = _MINIMAP, contest.sides[file] * 16 // 700 + 1
        for row in range(steps):
            y = top + side * row // steps
            spots = " ".join(f"mousemove {left + side * n // steps} {y} sleep 0.03" for n in range(steps))
            sweep = f"mousemove {left + 2} {y} mousedown 1 {spots} mouseup 1"
            if row == steps // 2:
                _changing(window, window.send, sweep)
            else:
                window.send(sweep)
        table.add(f"memory after scrolling all over, {contest.sides[file]}", window.mebibytes(), None, "MiB")


def _launch(screen: Desktop, *command: str | Path) -> float:
    with screen.open(*command) as window:
        return window.shown()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "maps", type=Path, nargs=3, metavar="TMX", help="a small, a large and a huge square map"
    )
    parts = ("whole", "scroll", "fill", "stroke", "roam", "launch")
    parser.add_argument("--only", choices=parts, nargs="+", default=parts)
    given, table = parser.parse_args(), Table()
    small, large, huge = given.maps
    compile_sources()
    with tempfile.TemporaryDirectory() as scratch, desktop(Path(scratch)) as screen:
        to_fill = _with_empty_layer(large, Path(scratch))
        contest = Contest(screen, Path(scratch), [*given.maps, to_fill])
        for file in (large, huge) * ("whole" in given.only):
            contest.both(file, _whole_map(contest.sides[file]), table)
        for part, file, work in (("scroll", large, _scrolling), ("fill", to_fill, _filling)):
            if part in given.only:
                contest.both(file, work, table)
        for file in (small, huge) * ("stroke" in given.only):
            _strokes(contest, file, table)
        if "roam" in given.only:
            _memory_after_roaming(contest, huge, table)
        if "launch" in given.only:
            ours, theirs = (*TILEWRIGHT, sample_folders()[0]), ("tiled", small)
            table.add(
                "launch",
                *side_by_side(lambda: _launch(screen, *ours), lambda: _launch(screen, *theirs), _RUNS),
                "ms",
            )


if __name__ == "__main__":
    main()
