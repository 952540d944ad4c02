"""An empty rule map, ready to be painted."""

from editor.document.edits.map_edits import new_layer, with_layers
from editor.painting.automapping.layer_names import RULE_OPTIONS
from editor.painting.automapping.special_tiles import with_special_tiles
from engine.model.grid import Grid
from engine.model.ids import new_id
from engine.model.layers import AnyLayer, Layer, ObjectLayer
from engine.model.maps import Map
from engine.model.project import Project

_SIZE = 24, 16
_OUTPUT_OPACITY = 0.7  # the input shows through


def with_new_rule_map(
    project: Project, name: str, like: Map, reads: Layer, writes: Layer
) -> tuple[Project, Map]:
    """For rules that read and write these layers of the map `like`. No list names it yet."""
    project, special = with_special_tiles(project)
    output = new_layer(f"output_{writes.name}"[:200], *_SIZE, writes.depth)
    layers: list[AnyLayer] = [
        new_layer(f"input_{reads.name}"[:200], *_SIZE),
        output.evolve(opacity=_OUTPUT_OPACITY, in_game=writes.in_game, underfoot=writes.underfoot),
        ObjectLayer(id=new_id(RULE_OPTIONS), name=RULE_OPTIONS),
    ]
    blank = Map(
        id=new_id(name),
        name=name,
        width=_SIZE[0],
        height=_SIZE[1],
        cell_size=like.cell_size,
        folder=like.folder,
        open_ground=True,
        tilesets=tuple(dict.fromkeys((*like.tilesets, special.id))),
        overrides=Grid.empty(*_SIZE),
    )
    rule_map = with_layers(blank, layers)
    return project.put(rule_map), rule_map
