"""Adds value layers and rule layers to a map, and finds which belong together."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from editor.document.edits.map_edits import place_layer, place_over
from editor.document.edits.record_edits import by_name
from editor.document.edits.tileset_edits import usual_tile_size
from editor.document.edits.value_edits import new_rule_layer, new_value_layer
from engine.model.layers import AnyLayer, Depth, Layer
from engine.model.limits import MAX_CELL_SIDE
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.rule_sets import RuleSet, RuleTile
from engine.model.tiles import Tileset


def value_layer_of(game_map: Map, layer: Layer | None) -> Layer | None:
    """The layer itself if it holds values, or else the one that its rules read."""
    if layer and layer.rules:
        layer = game_map.layer(layer.rules.source)
    return layer if layer and layer.values else None


def rule_layers_of(game_map: Map, values: Layer) -> list[Layer]:
    """Those that read this value layer, bottom first."""
    return [layer for layer in game_map.tiles if layer.rules and layer.rules.source == values.id]


def block_side(game_map: Map, values: Layer) -> int:
    """How many cells across all its rules take for one, as they do where values came from a coarser grid."""
    return math.gcd(*(layer.rules.span for layer in rule_layers_of(game_map, values) if layer.rules)) or 1


def layers_using(project: Project, rule_set_id: str) -> Iterator[tuple[Map, Layer]]:
    """On all maps."""
    for game_map in project.maps.values():
        for layer in game_map.tiles:
            if layer.rules and layer.rules.rule_set == rule_set_id:
                yield game_map, layer


def usable_rule_sets(project: Project) -> list[RuleSet]:
    """Those whose values the project has, by name."""
    return sorted(
        (each for each in project.rule_sets.values() if each.values in project.tilesets), key=by_name
    )


def rule_sets_for(project: Project, value_set_id: str) -> list[RuleSet]:
    """Bottom first: as they lie on a map that has them, or else by name."""

    def height(rule_set: RuleSet) -> int:
        return next((each.tiles.index(layer) for each, layer in layers_using(project, rule_set.id)), 0)

    rule_sets = (each for each in project.rule_sets.values() if each.values == value_set_id)
    return sorted(sorted(rule_sets, key=by_name), key=height)


def with_value_layer(game_map: Map, value_set: Tileset) -> tuple[Map, Layer]:
    """A new one, at the bottom, so that what rules draw and what is painted by hand cover it."""
    layer = new_value_layer(game_map, value_set)
    return place_layer(game_map, layer, 0), layer


def with_rule_layer(
    project: Project,
    game_map: Map,
    rule_set: RuleSet,
    source: Layer | None = None,
    over: AnyLayer | None = None,
) -> tuple[Map, Layer]:
    """It reads `source`, or else a layer of the set's values, which is added if need be.

    Without `over` it lies on the rule layers that read the same values, or else on those values.
    Raises ValueError past the limit of layers.
    """
    source = source or next((each for each in game_map.tiles if each.values == rule_set.values), None)
    if source is None:
        game_map, source = with_value_layer(game_map, project.tilesets[rule_set.values])
    layer = new_rule_layer(game_map, rule_set, source)
    if model := next((each for _, each in layers_using(project, rule_set.id)), None):
        looks = ("depth", "underfoot", "opacity", "tint", "offset")
        layer = layer.evolve(**{name: getattr(model, name) for name in looks})
        if layer.rules and model.rules:
            layer = layer.evolve(rules=layer.rules.evolve(span=model.rules.span))
    elif (tiles := _tiles_of(rule_set)) and all(_is_overhead(project, tile) for tile in tiles):
        layer = layer.evolve(depth=Depth.ABOVE_ACTORS)
    elif tiles and _are_tall(project, tiles, game_map):
        layer = layer.evolve(depth=Depth.AMONG_ACTORS)
    over = over or [source, *rule_layers_of(game_map, source)][-1]
    return with_cell_size_for(project, place_over(game_map, layer, over), rule_set), layer


def with_rule_layers(project: Project, game_map: Map, rule_sets: Sequence[RuleSet]) -> Map:
    """`with_rule_layer` for each, bottom first."""
    for rule_set in rule_sets:
        game_map, _ = with_rule_layer(project, game_map, rule_set)
    return game_map


def with_cell_size_for(project: Project, game_map: Map, rule_set: RuleSet) -> Map:
    """A map that shows no other tiles yet takes the size of those that the rules draw most."""
    others = (
        project.rule_sets.get(layer.rules.rule_set)
        for layer in game_map.tiles
        if layer.rules and layer.rules.rule_set != rule_set.id
    )
    is_painted = any(not (layer.values or layer.cells.is_empty()) for layer in game_map.tiles)
    if is_painted or game_map.objects or any(each and _tiles_of(each) for each in others):
        return game_map
    for user, _ in layers_using(project, rule_set.id):
        if user.id != game_map.id:
            return game_map.evolve(cell_size=user.cell_size)
    for key, _ in Counter(tile.tile.tileset for tile in _tiles_of(rule_set)).most_common():
        tileset = project.tilesets.get(key)
        if tileset and not tileset.fit_to_cell and (size := usual_tile_size(tileset)):
            fits = size != game_map.cell_size and max(size) <= MAX_CELL_SIDE
            return game_map.evolve(cell_size=size) if fits else game_map
    return game_map


def _tiles_of(rule_set: RuleSet) -> list[RuleTile]:
    return [tile for rule in rule_set.rules for output in rule.outputs for tile in output.tiles]


def _is_overhead(project: Project, tile: RuleTile) -> bool:
    tileset = project.tilesets.get(tile.tile.tileset)
    return tileset is not None and tileset.stored(tile.tile.place).overhead


def _are_tall(project: Project, tiles: list[RuleTile], game_map: Map) -> bool:
    """Whether they are pictures of their own, as of whole trees, and some stand higher than a cell."""
    known = [each.tile for each in tiles if each.tile.tileset in project.tilesets]
    sizes = [project.tilesets[each.tileset].stored(each.place).art_resolution for each in known]
    return all(sizes) and any(size.y > game_map.cell_size.y for size in filter(None, sizes))
