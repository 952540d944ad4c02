"""A small map on which to see what rules draw."""

import numpy as np

from editor.document.blocks import grid_of
from editor.document.edits.map_edits import new_map
from editor.document.edits.rule_layers import rule_layers_of, value_layer_of
from editor.document.edits.value_edits import value_cell, values_of
from engine.model.autotiling.cell_by_cell import holds
from engine.model.grid import Grid
from engine.model.maps import Layer, Map
from engine.model.project import Project
from engine.model.rule_sets import PatternCell

_PATCH = (
    "..........",
    ".######...",
    ".#######..",
    ".#######..",
    ".#######..",
    ".##.#####.",
    ".######.#.",
    "..###...#.",
    "...#..#...",
    "..........",
)


def rule_sample(project: Project, game_map: Map, layer: Layer, what: PatternCell) -> Map:
    """The map's rule layers that read this one's values, on a patch of `what` amid some other value."""
    source = value_layer_of(game_map, layer)
    span = layer.rules.span if layer.rules else 1
    sample = new_map("", len(_PATCH[0]) * span, len(_PATCH) * span).evolve(cell_size=game_map.cell_size)
    if source is None or not source.values or source.values not in project.tilesets:
        return sample
    values = values_of(project.tilesets[source.values])
    groups = {value.number: value.groups for value in values}
    numbers = [*groups, 0]
    inside = next((number for number in numbers if holds(what, number, groups)), 0)
    outside = next((number for number in numbers if not holds(what, number, groups)), 0)
    sample, inner = value_cell(sample, source.values, inside)
    sample, outer = value_cell(sample, source.values, outside)
    marks = np.array([list(row) for row in _PATCH]).repeat(span, 0).repeat(span, 1)
    empty = Grid.empty(*sample.size)
    layers = [source.swap(cells=grid_of(np.where(marks == "#", inner, outer).astype(np.uint32)))]
    layers += [each.swap(cells=empty, drawn=()) for each in rule_layers_of(game_map, source)]
    return sample.evolve(tiles=tuple(each.swap(group=None, visible=True) for each in layers))
