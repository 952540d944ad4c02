"""Walking through worlds of few and of many maps, with no window: python -m benchmarks.worlds"""

import time
from statistics import fmean

from engine import Compass, Input, OrderedPair, Project, new_game, step
from engine.model.actors import Start
from engine.model.cells import pack_tile
from engine.model.grid import Grid
from engine.model.maps import Layer, Map, WorldPlace
from engine.model.settings import Settings
from engine.model.tiles import Sheet, Tileset
from engine.scene.compose import Scene

_SIDE, _TICKS, _WINDOW = 20, 900, OrderedPair(960, 720)


def world_of(across: int, down: int, side: int = _SIDE) -> Project:
    """Open fields. The party starts on the border between the first two rows of them."""
    cells = {(x, y): pack_tile(1, OrderedPair((x + y) % 4, 0)) for x in range(side) for y in range(side)}
    blank = Grid.empty(side, side)
    ground = Layer(id="ground", name="", cells=blank.with_cells(cells))
    field = Map(id="m", name="", width=side, height=side, overrides=blank, tiles=(ground,), tilesets=("t",))
    maps = [
        field.swap(
            id=f"m{x}-{y}",
            world=WorldPlace(world="", position=OrderedPair(x * side * 16, y * side * 16), joined=True),
        )
        for x in range(across)
        for y in range(down)
    ]
    tiles = Tileset(id="t", name="", sheet=Sheet(art_path="assets/t.png", art_resolution=OrderedPair(16, 16)))
    start = Start(map="m0-0", position=OrderedPair(0, _SIDE - 1))
    project = Project(settings=Settings(name="World", start=start))
    return project.put(tiles, *(maps if len(maps) > 1 else [maps[0].swap(world=None)]))


def walk(project: Project) -> tuple[float, float]:
    """The mean milliseconds of a tick and of composing a frame, on a walk east."""
    state, scene, ticks, frames = new_game(project), Scene(), [], []
    scene.compose(project, state, _WINDOW)
    for _ in range(_TICKS):
        before = time.process_time()
        state = step(project, state, [Input(direction=Compass.EAST)])
        between = time.process_time()
        scene.compose(project, state, _WINDOW)
        ticks.append(between - before)
        frames.append(time.process_time() - between)
    return fmean(ticks) * 1000, fmean(frames) * 1000


def main() -> None:
    worlds = {"one map": world_of(1, 1, 5 * _SIDE), "10 maps": world_of(5, 2), "500 maps": world_of(25, 20)}
    for name, project in worlds.items():
        print("{}: a tick takes {:.3f} ms, and a frame {:.3f} ms".format(name, *walk(project)))


if __name__ == "__main__":
    main()
