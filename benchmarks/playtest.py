"""Live playtests, on the sample and on a 1024x1024 map: python -m benchmarks.playtest

Needs Linux with Xvfb and openbox. Each part runs in a fresh process, with the editor's window on a display of
its own.
"""

import argparse
import gc
import multiprocessing
import os
import random
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path
from statistics import median, quantiles

import numpy as np

from benchmarks.desktop import desktop, mebibytes_of
from benchmarks.measuring import Table, compile_sources
from benchmarks.studio import Studio, Took
from editor.document.blocks import grid_of
from editor.document.edits.map_edits import new_layer, with_cells
from editor.shipped_projects import sample_folders
from engine import Input, OrderedPair, Project, load
from engine.model.actors import EntityPage, Placement, Start
from engine.model.cells import FLIP_SHIFT, pack_tile
from engine.model.geometry import STRAIGHT, Flip
from engine.model.grid import Grid
from engine.model.maps import Map
from engine.model.openings import Opening
from engine.model.recordings import Recording
from engine.rules.entities.intelligences import Wander
from engine.session.playtesting.playtest import Playtest
from engine.session.replay.replayer import replay
from engine.state.entities import TICKS_PER_SECOND
from engine.storage.folder import save_folder

Rows = list[tuple[str, float, str]]

_SIDE, _RUNS, _MINUTE = 1024, 9, 60 * TICKS_PER_SECOND
_STROKE_EVERY, _STROKE_CELLS = 15 * TICKS_PER_SECOND, 20


def with_large_map(sample: Project, wanderers: int) -> Project:
    """Four layers of the sample's tiles, 100%, 30%, 10% and 5% painted. The party is amid the wanderers."""
    world, chance = max(sample.maps.values(), key=lambda m: m.width), np.random.default_rng(1)
    tileset, layers = sample.tilesets[world.tilesets[0]], []
    walkable = [
        pack_tile(1, place)
        for place in (OrderedPair(x, y) for y in range(4) for x in range(8))
        if not (tileset.tile(place).passability or tileset.tile(place).specials)
    ]
    for share in (1, 0.3, 0.1, 0.05):
        cells = chance.choice(np.array(walkable, np.uint32), (_SIDE, _SIDE))
        painted = grid_of(cells * (chance.random(cells.shape) < share))
        layers.append(new_layer(f"{share:.0%}", _SIDE, _SIDE).swap(cells=painted))
    page, middle = EntityPage(control=Wander(), sprite=min(sample.sprites)), _SIDE // 2
    spots = ((middle - 41 + n % 20 * 4, middle - 11 + n // 20 * 4) for n in range(wanderers))
    large = Map(
        id="large",
        name="Large",
        width=_SIDE,
        height=_SIDE,
        music=world.music,
        tilesets=world.tilesets,
        tiles=tuple(layers),
        overrides=Grid.empty(_SIDE, _SIDE),
        actors=tuple(
            Placement(id=f"n{n}", name="Wanderer", position=OrderedPair(*spot), pages=(page,))
            for n, spot in enumerate(spots)
        ),
    )
    start = Start(map=large.id, position=OrderedPair(middle, middle))
    return sample.put(large).with_settings(start=start).evolve(playtests={})


def _roaming(run: Playtest, chance: random.Random) -> Iterator[None]:
    """A tick at a time. It walks at random, talks to whoever is there, and fights with what comes first."""
    direction = STRAIGHT[0]
    while True:
        seat, presses = run.state.seats[0], run.frame % 20 == 0
        if run.frame % 40 == 0:
            direction = chance.choice(STRAIGHT)
        if seat.occupied:
            leaves = bool(seat.menus) and not seat.battle and chance.random() < 0.5
            keys = Input(action=presses and not leaves, cancel=presses and leaves)
        else:
            keys = Input(direction=direction, action=chance.random() < 0.01)
        run.advance((keys,))
        if run.halted:
            raise SystemExit(f"The run halted. {run.halted.reason}")
        yield


def _repainted(project: Project, run: Playtest, chance: random.Random) -> Project:
    """One tile near the party is flipped, which leaves every way open."""
    party = run.state.party()
    game_map, (x, y) = project.maps[party.map_id], party.current_location
    layer = game_map.tiles[0]
    cell = x + chance.randint(-8, 8), y + chance.randint(-8, 8)
    flipped = layer.cells.get(*cell) and layer.cells.get(*cell) ^ Flip.HORIZONTAL << FLIP_SHIFT
    return project.put(with_cells(game_map, layer, layer.cells.with_cells({cell: flipped})))


def _timed(work: str, times: list[Took], pick: Callable[[list[float]], float] = median) -> Rows:
    return [
        (f"{work}, CPU", pick([took.cpu for took in times]), "ms"),
        (f"{work}, by the clock", pick([took.wall for took in times]), "ms"),
    ]


def playing(folder: Path, minutes: int) -> Rows:
    studio = Studio(folder)
    rows, plays = _timed("first play of a launch", [studio.play()]), []
    rows.append(("longest wait for a frame after it, while sound loads", studio.longest_gap(0.5), "ms"))
    for _ in range(_RUNS):
        studio.press("Ctrl+Shift+R")
        plays.append(studio.play())
    return rows + _timed("a later play", plays)


def editing(folder: Path, minutes: int) -> Rows:
    studio = Studio(folder)
    studio.play()
    studio.take_a_brush()
    clicks, undos, tiles, art = [], [], [], []
    for _ in range(_RUNS):
        clicks.append(studio.until_seen(studio.click))
        undos.append(studio.until_seen(lambda: studio.press("Ctrl+Z")))
        tiles.append(studio.until_seen(studio.change_a_tile))
        art.append(studio.until_seen(studio.new_art()))
    rows = _timed("a click seen", clicks) + _timed("slowest click seen", clicks, max)
    rows += _timed("its undo seen", undos) + _timed("a tile's passability seen", tiles)
    return rows + _timed("new art seen", art) + _painting(studio, "painting")


def _painting(studio: Studio, name: str) -> Rows:
    frames, share = studio.paint_for(seconds=5)
    gaps = np.diff(frames) * 1000
    return [
        (f"{name}: frames a second", 1000 / float(gaps.mean()), ""),
        (f"{name}: 99th percentile between frames", quantiles(gaps, n=100)[-1], "ms"),
        (f"{name}: share of a core", share * 100, "%"),
    ]


def rewinding(folder: Path, minutes: int) -> Rows:
    """The run is made as fast as it goes, and then handed to the window."""
    studio, chance = Studio(folder), random.Random(1)
    project = studio.session.project
    gc.collect()
    before, run, edits = mebibytes_of(os.getpid()), Playtest(project, Opening()), 0
    for _ in islice(_roaming(run, chance), minutes * _MINUTE):
        if run.frame % _STROKE_EVERY < _STROKE_CELLS:
            run.edit(project := _repainted(project, run, chance))
            edits += 1
    rows = [
        (f"{minutes} minutes with {edits} edits: memory", mebibytes_of(os.getpid()) - before, "MiB"),
        ("as the timeline weighs itself", run.timeline.weight / 2**20, "MiB"),
        ("minutes that can be gone back to", (run.timeline.last - run.timeline.first) / _MINUTE, ""),
    ]
    studio.session.document.commit("Paint", project)
    studio.playback.show(run, paused=True)
    studio.wait(0.5)
    # Each is the last frame before a kept state, and so the dearest of its stretch.
    spacing = run.timeline.spacing
    ends = range(run.timeline.first // spacing * spacing + 2 * spacing - 1, run.timeline.last, spacing)
    seeks = [studio.seek(frame) for frame in chance.sample(ends, min(100, len(ends)))]
    rows += _timed("seek, median", seeks) + _timed(f"seek, worst of {len(seeks)}", seeks, max)
    studio.seek(run.timeline.last)
    studio.playback.pause(False)
    studio.take_a_brush()
    return rows + _painting(studio, "painting at its end")


def replaying(folder: Path, minutes: int) -> Rows:
    """The project's own recording, or else one of two minutes' roaming."""
    project = load(folder)
    if not (recording := next(iter(project.playtests.values()), None)):
        run = Playtest(project, Opening())
        for _ in islice(_roaming(run, random.Random(1)), 2 * _MINUTE):
            pass
        recording = Recording(id="roam", name="Roam", steps=run.recorder.steps(run.frame, run.state))
    speeds = []
    for _ in range(3):
        fresh, before = project.swap(), time.process_time()
        result = replay(fresh, recording)
        if not result.passed:
            raise SystemExit(" ".join(result.report))
        speeds.append(result.frame / TICKS_PER_SECOND / (time.process_time() - before))
    return [(f"replay of {result.frame / TICKS_PER_SECOND:.0f} s", median(speeds), "× real time")]


def main() -> None:
    parts = {"play": playing, "edit": editing, "rewind": rewinding, "replay": replaying}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, nargs="+", default=list(parts))
    parser.add_argument("--on", choices=("sample", "1024"), nargs="+", default=("sample", "1024"))
    parser.add_argument("--minutes", type=int, default=60, help="of the run that is rewound")
    parser.add_argument("--wanderers", type=int, default=100, help="on the large map")
    given, table, sample = parser.parse_args(), Table(), load(sample_folders()[0])
    compile_sources()
    with tempfile.TemporaryDirectory() as scratch, desktop(Path(scratch)) as screen:
        os.environ.update(screen.environment, XDG_CONFIG_HOME=scratch, XDG_DATA_HOME=scratch)
        for name in given.on:
            folder = Path(scratch) / name
            save_folder(sample if name == "sample" else with_large_map(sample, given.wanderers), folder)
            for part in given.only:
                with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                    for work, figure, unit in process.submit(parts[part], folder, given.minutes).result():
                        table.add(f"{name}: {work}", figure, None, unit)


if __name__ == "__main__":
    main()
