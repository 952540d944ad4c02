"""What painting by example costs, with pieces of the sample as examples: python -m benchmarks.by_example"""

import statistics
import time
from contextlib import suppress
from pathlib import Path

import numpy as np

from benchmarks.measuring import Table
from editor.by_example.example import Example, example_of
from editor.by_example.growing import grow
from editor.document.blocks import grid_of, read_whole, whole
from editor.document.edits.map_edits import new_map
from editor.painting.regions import Region
from editor.painting.surfaces import RefusedError
from engine import Project, load
from engine.model.maps import Map
from engine.scene.draw import Rect

_SAMPLE = Path(__file__).parents[1] / "sample_projects" / "lantern_isle"
_EXAMPLES = ("wick-harbour", "greenback-wood", "lantern-cave", "world")
_SEEDS = range(3)


def repeated(game_map: Map, side: int) -> Map:
    """Its tiles over and over, so that a stroke has houses to keep and ways to leave open."""
    times = side // game_map.height + 1, side // game_map.width + 1
    layers = (
        layer.swap(cells=grid_of(np.tile(read_whole(layer.cells), times)[:side, :side]))
        for layer in game_map.tiles
    )
    return new_map("Large", side, side).evolve(tiles=tuple(layers), tilesets=game_map.tilesets)


def milliseconds(project: Project, game_map: Map, area: Rect, example: Example, seed: int) -> float:
    """Until it is painted or refused."""
    project, began = project.put(game_map), time.process_time()
    with suppress(RefusedError):
        grow(project, game_map, Region.of(area), example, seed)
    return 1000 * (time.process_time() - began)


def main() -> None:
    table, project = Table(), load(_SAMPLE)
    maps = [next(each for each in project.maps.values() if each.id.startswith(key)) for key in _EXAMPLES]
    empty, large = new_map("Empty", 40, 30), repeated(maps[0], 2048)

    def add(work: str, game_map: Map, area: Rect, seeds: range = _SEEDS) -> None:
        """Each example is new, so the slowest includes learning it."""
        examples = (example_of(each, Region.of(whole(each.overrides))) for each in maps)
        times = [
            milliseconds(project, game_map, area, example, seed) for example in examples for seed in seeds
        ]
        table.add(f"{work}, median", statistics.median(times), None, "ms")
        table.add(f"{work}, slowest", max(times), None, "ms")

    add("40×30 on an empty map", empty, Rect(0, 0, 40, 30))
    add("40×30 in a town of 2048×2048", large, Rect(1000, 1000, 40, 30))
    add("a dab of 8×8 there", large, Rect(1000, 1000, 8, 8))
    for side in (64, 128):
        add(f"{side}×{side} there", large, Rect(1000, 1000, side, side), range(1))
    grass = example_of(maps[1], Region.of(Rect(9, 12, 1, 1)))
    for width, height in ((40, 30), (128, 128)):
        area = Rect(0, 0, width, height)
        lawn = grow(project, new_map("Lawn", width, height), Region.of(area), grass, 0)
        again = milliseconds(project, lawn, area, example_of(lawn, Region.of(Rect(0, 0, 2, 2))), 0)
        table.add(f"saying that nothing new fits {width}×{height}", again, None, "ms")
    add("refusing all of it", large, whole(large.overrides), range(1))


if __name__ == "__main__":
    main()
