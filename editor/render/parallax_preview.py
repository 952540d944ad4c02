"""A map as the editor shows it while parallax is previewed."""

from engine.model.geometry import OrderedPair
from engine.model.layer_tree import layer_fields
from engine.model.layers import AnyLayer, LayerGroup
from engine.model.maps import Map
from engine.scene.layer_art import parallax_shift
from engine.scene.projection import Spot


def has_parallax(game_map: Map) -> bool:
    return any(layer.has_parallax for layer in (*game_map.tiles, *game_map.other_layers))


def with_parallax(game_map: Map, middle: Spot | None, held: str | None = None) -> Map:
    """With the shifts for that middle of the view in its layers' offsets. The `held` layer stays."""
    if middle is None or not has_parallax(game_map):
        return game_map

    def shifted(layer: AnyLayer) -> AnyLayer:
        in_effect = game_map.in_effect[layer.id]
        if isinstance(layer, LayerGroup) or layer.id == held or not in_effect.has_parallax:
            return layer
        dx, dy = parallax_shift(game_map, in_effect, middle)
        return layer.swap(offset=OrderedPair(layer.offset.x + round(dx), layer.offset.y + round(dy)))

    return game_map.swap(**layer_fields(list(map(shifted, game_map.all_layers))))
