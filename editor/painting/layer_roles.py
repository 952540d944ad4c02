"""What each layer of any map is for, as far as the editor must know to choose among them.

Ground layers lie below the actors. All others are scenery, which stands on the ground: those named Objects,
those among or above the actors, and those that are partly clear, such as shadows.
"""

import re
from functools import lru_cache

from editor.document.edits.map_edits import OBJECTS
from engine.model.geometry import ORIGIN
from engine.model.grid import Grid
from engine.model.layers import DrawnLayer
from engine.model.maps import Depth, Layer, Map

_OBJECTS = re.compile(rf"\s*{OBJECTS}( \d+)?\s*", re.IGNORECASE)


def is_objects(layer: Layer) -> bool:
    """Whether it is named Objects, with or without a number."""
    return _names_objects(layer.name)


@lru_cache(256)
def _names_objects(name: str) -> bool:
    return _OBJECTS.fullmatch(name) is not None


def is_ground(layer: Layer) -> bool:
    return layer.depth is Depth.BELOW_ACTORS and layer.opacity == 1 and not is_objects(layer)


def takes_paint(layer: Layer) -> bool:
    """Whether a tile may be put there, and is then seen on its cell as the palette shows it."""
    is_plain = layer.opacity == 1 and layer.offset == ORIGIN and layer.underfoot and not layer.has_parallax
    return is_plain and layer.visible and layer.in_game and not (layer.locked or layer.values)


def seen_layers(game_map: Map) -> list[Layer]:
    """Those that both the designer and the player see, bottom first.

    A layer of pictures hides tiles too, so an empty and locked tile layer stands in for it.
    """
    seen = [
        layer for layer in game_map.art_in_editor() if layer.in_game and not getattr(layer, "values", None)
    ]
    pictured = {thing.layer for thing in game_map.objects if thing.tile or thing.image}
    pictured |= {layer.id for layer in game_map.image_layers if layer.image}
    return [
        layer if isinstance(layer, Layer) else _stand_in(game_map, layer)
        for layer in seen
        if isinstance(layer, Layer) or layer.id in pictured
    ]


def _stand_in(game_map: Map, layer: DrawnLayer) -> Layer:
    fields = {name: getattr(layer, name) for name in DrawnLayer.model_fields}
    return Layer.model_construct(**fields, cells=Grid.empty(*game_map.size)).swap(locked=True)


def usual_layers(game_map: Map) -> tuple[Layer, Layer] | None:
    """The ground and the objects of a map that is layered as a new one is, which leaves nothing to choose."""
    below = [layer for layer in game_map.tiles_in_effect if layer.depth is Depth.BELOW_ACTORS]
    if len(below) != 2 or not (is_ground(below[0]) and is_objects(below[1])):
        return None
    has_pictures = game_map.image_layers or any(thing.tile or thing.image for thing in game_map.objects)
    return (
        (below[0], below[1]) if all(map(takes_paint, game_map.tiles_in_effect)) and not has_pictures else None
    )
