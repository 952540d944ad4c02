"""The reachability overlay on 1024x1024 maps, and the analysis of 500 maps: python -m benchmarks.reach

Needs Linux with Xvfb and openbox.
"""

import multiprocessing
import os
import random
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median, quantiles

import numpy as np

from benchmarks.desktop import desktop
from benchmarks.measuring import Table
from benchmarks.playtest import Rows, with_large_map
from benchmarks.projects import many_maps
from benchmarks.studio import Studio
from editor.analysis.reach.reached import ReachabilityCache
from editor.document.blocks import grid_of, read_block, whole
from editor.document.edits.map_edits import with_cells
from editor.painting.stamps import tile_stamp
from editor.session.asserts import not_none
from editor.session.holding import hold_stamp
from editor.session.state import Overlays
from editor.shipped_projects import sample_folders
from engine import OrderedPair, Project, load
from engine.commands.party import Board
from engine.model.actors import EntityPage, Placement, Start
from engine.model.cells import pack_override, pack_tile
from engine.model.limits import SOLID
from engine.model.scripts import Trigger
from engine.rules.entities.intelligences import Idle
from engine.storage.folder import save_folder

_SIDE, _STROKES, _STROKE_CELLS = 1024, 20, 60
_LAND, _WATER, _WALL = range(3)
Kinds = np.typing.NDArray[np.intp]


def _continents(chance: np.random.Generator) -> Kinds:
    from scipy.ndimage import gaussian_filter

    height = gaussian_filter(chance.random((_SIDE, _SIDE)), 12)
    return np.select(
        [height < np.quantile(height, 0.45), height < np.quantile(height, 0.92)], [_WATER, _LAND], _WALL
    )


def _maze(chance: np.random.Generator) -> Kinds:
    """Passages one cell wide, with one way between any two cells."""
    kinds, north = np.full((_SIDE, _SIDE), _WALL), chance.random((_SIDE // 2, _SIDE // 2)) < 0.5
    north[0], north[1:, 0] = False, True
    kinds[1::2, 1::2] = _LAND
    kinds[::2, 1::2][north] = kinds[1::2, ::2][~north] = _LAND
    return kinds


def _noise(chance: np.random.Generator) -> Kinds:
    """Land is just common enough to hang together."""
    return chance.choice(3, (_SIDE, _SIDE), p=(0.6, 0.3, 0.1))


def _with_terrain(sample: Project, kinds: Kinds) -> Project:
    """The top layer of four holds the water, and walls are painted passability. A boat waits at the start."""
    project, middle = with_large_map(sample, 0), _SIDE // 2
    large, boat = project.maps["large"], min(sample.vehicles.values(), key=lambda v: v.travel_power)
    kinds[middle - 8 : middle + 8, middle - 8 : middle + 1] = _LAND
    kinds[middle - 8 : middle + 8, middle + 1 : middle + 8] = _WATER
    tiles = project.tilesets[large.tilesets[0]].tiles
    water = pack_tile(1, next(t.place for t in tiles if t.passability == 1 and "water" in t.tags))
    top = read_block(large.tiles[-1].cells, whole(large.overrides))
    page = EntityPage(control=Idle(), trigger=Trigger.BUMP, script=(Board(vehicle=boat.id),))
    return project.put(
        with_cells(large, large.tiles[-1], grid_of(np.where(kinds == _WATER, np.uint32(water), top))).evolve(
            overrides=grid_of((kinds == _WALL) * np.uint32(pack_override(SOLID))),
            actors=(
                Placement(id="boat", name="Boat", position=OrderedPair(middle + 1, middle), pages=(page,)),
            ),
        )
    )


def painting(folder: Path) -> Rows:
    studio, rows = Studio(folder), Rows()
    session = studio.session
    large = not_none(session.map)
    tileset = session.project.tilesets[large.tilesets[0]]
    places = [next(tile.place for tile in tileset.tiles if tile.passability == level) for level in (0, 1)]
    for overlay in (False, True):
        chance, moves, refreshes = random.Random(1), list[float](), []
        first = studio.until_charted(partial(session.update, overlays=Overlays(reach=overlay)))
        for number in range(_STROKES):
            hold_stamp(session, tile_stamp(tileset.id, [places[number % 2]]))
            session.select_layer(large.tiles[-1].id)
            x, y = (_SIDE // 2 + chance.randrange(-40, 10) for _ in range(2))
            cells = [OrderedPair(x + n // 2, y + (n + 1) // 2) for n in range(_STROKE_CELLS)]
            stroke = studio.stroke(cells)
            moves += stroke[0]
            refreshes.append(stroke[1])
        state = "on" if overlay else "off"
        rows.append((f"brush move, overlay {state}, median", median(moves), "ms"))
        rows.append((f"brush move, overlay {state}, 99th percentile", quantiles(moves, n=100)[-1], "ms"))
        while session.document.history.done:
            session.document.undo()
    return [
        *rows,
        ("first overlay", first.cpu, "ms"),
        ("overlay after a stroke, median", median(took.cpu for took in refreshes), "ms"),
        ("overlay after a stroke, worst", max(took.cpu for took in refreshes), "ms"),
        ("overlay after a stroke, median by the clock", median(took.wall for took in refreshes), "ms"),
    ]


def _many_maps(table: Table) -> None:
    project, explorer = many_maps(500), ReachabilityCache()
    cells = [(x, y) for x in range(60) for y in range(x * 3 // 4 - 1, x * 3 // 4 + 2) if y >= 0]
    roads = dict.fromkeys(cells, pack_override(0))  # past every door
    maps = [m.swap(overrides=m.overrides.with_cells(roads)) for m in project.maps.values() if m.width == 64]
    project = project.put(*maps).with_settings(start=Start(map=maps[0].id, position=OrderedPair(1, 1)))
    walled = maps[7].swap(overrides=maps[7].overrides.with_cells({(30, 5): pack_override(SOLID)}))
    for work, version in (
        ("the first time", project),
        ("after painting on one", project.put(walled)),
        ("after deleting a door", project.put(walled.swap(events=walled.events[1:]))),
    ):
        before = time.process_time()
        count = len(explorer.explore(version).maps)
        table.add(f"{count} maps reached, {work}", (time.process_time() - before) * 1000, None, "ms")


def main() -> None:
    table, sample = Table(), load(sample_folders()[0])
    with tempfile.TemporaryDirectory() as scratch, desktop(Path(scratch)) as screen:
        os.environ.update(screen.environment, XDG_CONFIG_HOME=scratch, XDG_DATA_HOME=scratch)
        for name, draw in {"continents": _continents, "maze": _maze, "noise": _noise}.items():
            save_folder(_with_terrain(sample, draw(np.random.default_rng(1))), folder := Path(scratch) / name)
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                for work, figure, unit in process.submit(painting, folder).result():
                    table.add(f"{name}: {work}", figure, None, unit)
    _many_maps(table)


if __name__ == "__main__":
    main()
