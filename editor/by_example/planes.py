"""Which layers an example is read from, and which layers of another map they are painted on."""

from collections.abc import Sequence
from enum import Enum, auto

from editor.document.edits.map_edits import new_layer, place_layer, unused_name
from engine.model.maps import Depth, Layer, Map


class PlaneRole(Enum):
    DRAWN = auto()
    UNSEEN = auto()  # such as invisible walls, which go along with the tiles
    VALUES = auto()


def role_of(layer: Layer) -> PlaneRole:
    return PlaneRole.DRAWN if layer.in_game else PlaneRole.UNSEEN


def in_drawing_order(layers: Sequence[Layer]) -> list[Layer]:
    return sorted(layers, key=lambda layer: list(Depth).index(layer.depth))


def ground_layers(game_map: Map) -> list[Layer]:
    """As they are in effect, in the order of drawing. A far-away backdrop is no part of the ground."""
    return in_drawing_order([layer for layer in game_map.tiles_in_effect if not layer.has_parallax])


def is_open(layer: Layer) -> bool:
    """Invisible walls are often hidden, and must still follow what is painted."""
    return not layer.locked and (layer.visible or not layer.in_game)


def _look(layer: Layer) -> object:
    return layer.depth, layer.in_game, layer.underfoot, layer.opacity, layer.offset


def _namesakes(sources: Sequence[Layer], layers: Sequence[Layer]) -> dict[str, Layer]:
    """By the source's id: itself, or else a layer of its name. Names may repeat."""
    found = {each.id: layer for each in sources for layer in layers if layer.id == each.id}
    for source in sources:
        taken = {layer.id for layer in found.values()}
        for layer in layers:
            same_side = (layer.depth is Depth.ABOVE_ACTORS) == (source.depth is Depth.ABOVE_ACTORS)
            if same_side and layer.id not in taken and layer.name.casefold() == source.name.casefold():
                found.setdefault(source.id, layer)
    return found


def matched_layers(sources: Sequence[Layer], game_map: Map) -> tuple[Map, list[str]]:
    """The map with a layer for each source, and the ids of those.

    One with no namesake takes the next layer that shows tiles as it does, or else a new one.
    """
    found = _namesakes(sources, ground_layers(game_map))
    ids: list[str] = []
    for source in sources:
        layer = found.get(source.id) or _stand_in(source, game_map, ids, found)
        if layer is None:
            layer = new_layer(unused_name(source.name, game_map.tiles), *game_map.size)
            layer = source.swap(
                id=layer.id,
                name=layer.name,
                cells=layer.cells,
                group=None,
                locked=False,
                visible=source.in_game,
            )
            order = list(Depth).index
            under = [
                number
                for number, other in enumerate(game_map.tiles, 1)
                if other.id in ids or order(other.depth) < order(source.depth)
            ]
            game_map = place_layer(game_map, layer, max(under, default=0))
        ids.append(layer.id)
    return game_map, ids


def _stand_in(source: Layer, game_map: Map, under: list[str], found: dict[str, Layer]) -> Layer | None:
    """It lies over the layers that are matched so far, and under those that have namesakes to come."""
    layers = ground_layers(game_map)
    first = max((number for number, layer in enumerate(layers, 1) if layer.id in under), default=0)
    named = {layer.id for layer in found.values()}
    for layer in layers[first:]:
        if layer.id in named:
            break
        if is_open(layer) and _look(layer) == _look(source):
            return layer
    return None
