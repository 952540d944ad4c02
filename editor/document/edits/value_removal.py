"""Takes a value out of its set, off every map and out of every rule."""

import numpy as np

from editor.document.blocks import read_whole, write_whole
from editor.document.edits.map_edits import with_cells, with_changes
from editor.document.edits.value_edits import without_spare_swatches
from engine.model.cells import FLIP_SHIFT, pack_tile
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.rule_sets import Rule, RuleSet, value_place
from engine.model.tiles import Tileset


def delete_value(project: Project, value_set: Tileset, number: int) -> Project:
    """A rule that needed it is turned off, since without that condition it would fit anywhere."""
    place = value_place(number)

    def erased(game_map: Map) -> Map:
        if value_set.id not in game_map.tilesets:
            return game_map
        cell = pack_tile(game_map.tilesets.index(value_set.id) + 1, place)
        for layer in game_map.tiles:
            cells = read_whole(layer.cells)
            if (found := cells & (1 << FLIP_SHIFT) - 1 == cell).any():
                game_map = with_cells(game_map, layer, write_whole(layer.cells, np.zeros_like(cells), found))
        return game_map

    prefabs = (each for each in project.prefabs.values() if value_set.id in each.content.tilesets)
    project = project.put(
        value_set.evolve(tiles=tuple(tile for tile in value_set.tiles if tile.place != place)),
        *map(erased, project.maps.values()),
        *(each.evolve(content=erased(each.content)) for each in prefabs),
        *(_without(each, number) for each in project.rule_sets.values() if each.values == value_set.id),
    )
    return without_spare_swatches(project, value_set)


def _without(rule_set: RuleSet, number: int) -> RuleSet:
    def cleared(rule: Rule) -> Rule:
        needs_it = any(cell.value == number and not cell.negated for cell in rule.pattern)
        return with_changes(
            rule,
            pattern=tuple(cell for cell in rule.pattern if cell.value != number),
            active=rule.active and not needs_it,
            outside_value=0 if rule.outside_value == number else rule.outside_value,
        )

    groups = (with_changes(group, rules=tuple(map(cleared, group.rules))) for group in rule_set.groups)
    return with_changes(rule_set, groups=tuple(groups))
