"""Keeps values and tiles apart: whatever a stamp holds of values goes on a value layer, and only there."""

from collections.abc import Sequence

import numpy as np

from editor.document.blocks import Cells
from editor.document.edits.rule_layers import rule_sets_for, with_rule_layers, with_value_layer
from editor.painting.stamps import Plane, Stamp
from engine.model.cells import FLIP_SHIFT, in_slot, unpack_tile
from engine.model.maps import Layer, Map
from engine.model.project import Project


def holds_values(project: Project, stamp: Stamp) -> list[bool]:
    """For each tileset that it uses, whether that is a set of values."""
    return [key in project.tilesets and project.tilesets[key].holds_values for key in stamp.used_tilesets]


def value_set_of(project: Project, tilesets: Sequence[str], plane: Plane) -> str | None:
    """None for a plane of tiles."""
    tileset = project.tilesets.get(in_slot(tilesets, unpack_tile(int(plane.cells.max()))[0]) or "")
    return tileset.id if tileset and tileset.holds_values else None


def layer_for_values(
    project: Project, game_map: Map, value_set_id: str, wanted: Sequence[str], with_rules: bool = True
) -> tuple[Map, Layer]:
    """Of several, one whose id or name is `wanted`. A map that has none gets it, and its rules."""
    fitting = [layer for layer in game_map.tiles if layer.values == value_set_id]
    if fitting:
        return game_map, min(fitting, key=lambda layer: (layer.id not in wanted, layer.name not in wanted))
    game_map, layer = with_value_layer(game_map, project.tilesets[value_set_id])
    rule_sets = rule_sets_for(project, value_set_id) if with_rules else []
    return with_rule_layers(project, game_map, rule_sets), layer


def unflipped(cells: Cells) -> Cells:
    """A value is the same whichever way it is turned."""
    return cells & np.uint32((1 << FLIP_SHIFT) - 1)
