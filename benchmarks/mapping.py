"""What live collision costs a brush move and a dragged object: python -m benchmarks.mapping"""

import time
from collections.abc import Callable

from benchmarks.measuring import Table
from editor.document.edits.map_edits import new_map, put_part, with_cells
from engine import Project
from engine.model.cells import pack_tile
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.layers import ObjectLayer
from engine.model.mapping import MappingRow, RowSubject
from engine.model.objects import MapObject
from engine.model.played import played

_MOVES, _OBJECTS = 200, 200
_WALL = pack_tile(1, ORIGIN)


def walled(side: int) -> Project:
    """One map, with a wall in every eighth row of its collision layer, and some collision objects."""
    blank = new_map("Field", side, side)
    walls = blank.overrides.with_cells({(x, y): _WALL for y in range(0, side, 8) for x in range(side)})
    rocks = tuple(
        MapObject(
            id=f"rock-{n}", name="", layer="rocks", position=OrderedPair(n % 60, n // 4), width=32, height=32
        )
        for n in range(_OBJECTS)
    )
    game_map = blank.evolve(
        id="field",
        tiles=(blank.tiles[0].evolve(name="Collision", cells=walls),),
        object_layers=(ObjectLayer(id="rocks", name="Rocks"),),
        objects=rocks,
    )
    rows = MappingRow(looks_for=RowSubject.TILE_LAYERS, layer="Collision"), MappingRow(layer="Rocks")
    return Project.empty().put(game_map).with_settings(mapping=rows)


def painted(project: Project, move: int) -> Project:
    game_map = project.maps["field"]
    layer = game_map.tiles[0]
    return project.put(
        with_cells(game_map, layer, layer.cells.with_cells({(move % 60, 1 + move // 60): _WALL}))
    )


def dragged(project: Project, move: int) -> Project:
    game_map = project.maps["field"]
    return project.put(put_part(game_map, game_map.objects[0].evolve(position=(move % 60, 60))))


def milliseconds(project: Project, edit: Callable[[Project, int], Project]) -> float:
    """That `played` takes after each edit."""
    spent = 0.0
    for move in range(_MOVES):
        project, began = edit(project, move), time.process_time()
        played(project)
        spent += time.process_time() - began
    return 1000 * spent / _MOVES


def main() -> None:
    table = Table()
    played(walled(8))  # loads the code
    for side in (64, 2048):
        project, began = walled(side), time.process_time()
        played(project)
        table.add(f"all the collision of {side}×{side}", 1000 * (time.process_time() - began), None, "ms")
        table.add("after a brush move", milliseconds(project, painted), None, "ms")
        table.add(f"after a move of one of {_OBJECTS} objects", milliseconds(project, dragged), None, "ms")


if __name__ == "__main__":
    main()
