"""Which layers an example is read from, and which layers of another map they are painted on."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import reduce

from editor.document.edits.map_edits import new_layer, place_layer, remove_part, unused_name
from engine.model.maps import Depth, Layer, Map

_depth_order = list(Depth).index


class PlaneRole(Enum):
    DRAWN = auto()
    UNSEEN = auto()  # such as invisible walls, which go along with the tiles
    VALUES = auto()


def role_of(layer: Layer) -> PlaneRole:
    if layer.values:
        return PlaneRole.VALUES
    return PlaneRole.DRAWN if layer.in_game else PlaneRole.UNSEEN


def ground_layers(game_map: Map) -> list[Layer]:
    """As they are in effect, in the order of drawing. A far-away backdrop is no part of the ground."""
    layers = (layer for layer in game_map.tiles_in_effect if not layer.has_parallax)
    return sorted(layers, key=lambda layer: _depth_order(layer.depth))


def is_open(layer: Layer) -> bool:
    """Values and invisible walls are often hidden, and must still follow what is painted."""
    return not layer.locked and (layer.visible or not layer.in_game)


def matched_layers(source_map: Map, sources: Sequence[Layer], game_map: Map) -> tuple[Map, list[str]]:
    """The map with a layer for each source, and the ids of those.

    One with no namesake takes the next layer that shows tiles as it does, or else a new one. Values come with
    the rule layers that draw them, unless the map has its own for them.
    """
    found = _counterparts(sources, ground_layers(game_map))
    values = {source.id for source in sources if source.values}
    drawn_here = {layer.rules.source for layer in game_map.tiles if layer.rules}
    undrawn = {key for key in values if key not in found or found[key].id not in drawn_here}
    wanted = {source.id for source in sources}
    # Tiles must lie over what the map's own rules draw.
    under = [layer.id for layer in game_map.tiles if layer.rules and layer.depth is Depth.BELOW_ACTORS]
    under, ids, copies = [] if values else under, dict[str, str](), []
    for source in ground_layers(source_map):
        brings_rules = source.rules is not None and source.rules.source in undrawn
        if not (brings_rules or source.id in wanted):
            continue
        layer = None if brings_rules else found.get(source.id) or _stand_in(source, game_map, under, found)
        if layer is None:
            game_map, layer = _with_layer_like(source, game_map, under)
            copies += [source] * brings_rules
        ids[source.id] = layer.id
        under.append(layer.id)
    return _with_rules_of(copies, game_map, ids), [ids[source.id] for source in sources]


def _counterparts(sources: Sequence[Layer], layers: Sequence[Layer]) -> dict[str, Layer]:
    """By the source's id: itself, or else a layer of its name, its values or its rules. Names may repeat."""

    def kind(layer: Layer) -> object:
        return layer.values, layer.rules and layer.rules.rule_set, layer.depth is Depth.ABOVE_ACTORS

    def closeness(source: Layer, layer: Layer) -> int:
        if layer.id == source.id:
            return 3
        return 2 if layer.name.casefold() == source.name.casefold() else bool(source.values or source.rules)

    found: dict[str, Layer] = {}
    pairs = [(source, layer) for source in sources for layer in layers if kind(source) == kind(layer)]
    for source, layer in sorted(pairs, key=lambda pair: -closeness(*pair)):
        if closeness(source, layer) and all(each is not layer for each in found.values()):
            found.setdefault(source.id, layer)
    return found


def _stand_in(source: Layer, game_map: Map, under: list[str], found: dict[str, Layer]) -> Layer | None:
    """It lies over the layers that are matched so far, and under those that have namesakes to come."""

    def look(layer: Layer) -> object:
        return layer.values, layer.depth, layer.in_game, layer.underfoot, layer.opacity, layer.offset

    layers = ground_layers(game_map)
    first = max((number for number, layer in enumerate(layers, 1) if layer.id in under), default=0)
    named = {layer.id for layer in found.values()}
    for layer in layers[first:]:
        if layer.id in named:
            break
        if is_open(layer) and look(layer) == look(source) and not layer.rules:
            return layer
    return None


def _with_layer_like(source: Layer, game_map: Map, under: list[str]) -> tuple[Map, Layer]:
    blank = new_layer(unused_name(source.name, game_map.all_layers), *game_map.size)
    layer = source.swap(id=blank.id, name=blank.name, cells=blank.cells, group=None, rules=None)
    layer = layer.swap(locked=False, visible=source.visible or source.in_game, drawn=(), drawn_from="")
    lower = [
        number
        for number, other in enumerate(game_map.tiles, 1)
        if other.id in under or _depth_order(other.depth) < _depth_order(source.depth)
    ]
    return place_layer(game_map, layer, max(lower, default=0)), layer


def _with_rules_of(sources: Sequence[Layer], game_map: Map, ids: dict[str, str]) -> Map:
    """The layers that were added for these get their rules, which read the map's own layers."""
    rules = {
        ids[source.id]: use.swap(source=ids[use.source], blocked_by=ids.get(use.blocked_by or ""))
        for source in sources
        if (use := source.rules)
    }
    layers = (layer.swap(rules=rules[layer.id]) if layer.id in rules else layer for layer in game_map.tiles)
    return game_map.swap(tiles=tuple(layers)) if rules else game_map


def without_idle_layers(before: Map, after: Map) -> Map:
    """Without those that were added, but have nothing painted on them and draw nothing."""
    used = {layer.id for layer in after.tiles if before.layer(layer.id) or not layer.cells.is_empty()}
    idle = [
        layer
        for layer in after.tiles
        if layer.id not in used and not (layer.rules and layer.rules.source in used)
    ]
    return reduce(remove_part, idle, after)
