"""Value layers and rule layers in Tiled's files, in both directions.

What rules draw is written on locked layers of its own, so that Tiled and other games show the same picture.
Those are left out on reading, since the rules draw them again.
"""

import json
from collections.abc import Mapping

from editor.document.edits.baking import with_plain_layers
from editor.formats.tiled.own_data import PREFIX, unpack
from engine.model.fields import PropertyValue
from engine.model.frozen import FrozenMap
from engine.model.layer_tree import layer_fields
from engine.model.layers import AnyLayer, Layer, LayerRules
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.tiles import Tileset

DRAWN, RULES, VALUES, KEY = LAYER_PROPERTIES = tuple(
    PREFIX + name for name in ("drawn", "rules", "values", "key")
)


def as_for_tiled(project: Project, game_map: Map, is_in_place: bool = False) -> Map:
    """With its drawn tiles on plain layers, and its `with_rule_properties`.

    In place, tiles that no rule draws any more are kept in our own files, and so are marked like the others.
    """

    def marked(made: AnyLayer, origin: Layer) -> AnyLayer:
        if not (origin.rules or is_in_place):
            return made
        return made.swap(
            name=f"{made.name[:180]} (by rules)", locked=True, properties=FrozenMap({DRAWN: True})
        )

    game_map = with_plain_layers(project, game_map, marked)
    value_sets = (layer.values for layer in game_map.tiles if layer.values in project.tilesets)
    if unlisted := [key for key in dict.fromkeys(value_sets) if key and key not in game_map.tilesets]:
        game_map = game_map.swap(tilesets=(*game_map.tilesets, *unlisted))
    return with_rule_properties(project, game_map)


def with_rule_properties(project: Project, game_map: Map) -> Map:
    """Its value layers and rule layers say so in their properties. Layers get other ids on reading."""
    if not any(layer.values or layer.rules for layer in game_map.tiles):
        return game_map
    read = [
        key for each in game_map.tiles if each.rules for key in (each.rules.source, each.rules.blocked_by)
    ]
    keys = {
        layer.id: str(n) for n, layer in enumerate((each for each in game_map.tiles if each.id in read), 1)
    }

    def stating(layer: Layer) -> Layer:
        own: dict[str, PropertyValue] = {KEY: keys[layer.id]} if layer.id in keys else {}
        if layer.values and layer.values in project.tilesets:
            own[VALUES] = project.tilesets[layer.values].name
        if use := layer.rules:
            use = use.swap(source=keys.get(use.source, ""), blocked_by=keys.get(use.blocked_by or ""))
            own[RULES] = json.dumps(use.model_dump(mode="json", exclude_defaults=True))
        return layer.swap(properties=layer.properties.merged(own)) if own else layer

    return game_map.swap(tiles=tuple(map(stating, game_map.tiles)))


def with_rule_layers(game_map: Map, tilesets: Mapping[str, Tileset]) -> Map:
    """The reverse of `as_for_tiled`, for a map that has these tilesets. Raises ValueError."""
    flat = game_map.all_layers
    if all(layer.properties.keys().isdisjoint(LAYER_PROPERTIES) for layer in flat):
        return game_map
    ids = {str(layer.properties[KEY]): layer.id for layer in reversed(flat) if KEY in layer.properties}
    value_sets = [tileset for tileset in tilesets.values() if tileset.holds_values]

    def restored(layer: AnyLayer) -> AnyLayer:
        stated = layer.properties
        layer = layer.swap(
            properties=FrozenMap({n: v for n, v in stated.items() if n not in LAYER_PROPERTIES})
        )
        if isinstance(layer, Layer) and VALUES in stated and value_sets:
            layer = layer.swap(values=min(value_sets, key=lambda each: each.name != stated[VALUES]).id)
        if isinstance(layer, Layer) and RULES in stated:
            use = LayerRules.model_validate(unpack(stated, RULES))
            layer = layer.swap(
                rules=use.swap(source=ids.get(use.source, ""), blocked_by=ids.get(use.blocked_by or ""))
            )
        return layer

    gone = {layer.id for layer in flat if DRAWN in layer.properties}
    objects = tuple(thing for thing in game_map.objects if thing.layer not in gone)
    return game_map.swap(
        objects=objects, **layer_fields([restored(each) for each in flat if each.id not in gone])
    )
