"""Moves layers of any kind about their tree: up, down, into groups and out of them."""

from typing import Literal

from editor.document.edits.map_edits import unused_name, with_changes, with_layers, with_members
from engine.model.ids import new_id
from engine.model.layer_tree import within_group
from engine.model.layers import AnyLayer, LayerGroup
from engine.model.maps import Map

# Beside another layer, or in a group as its top or its bottom member.
Side = Literal["over", "under", "top", "bottom"]
LayerPlace = tuple[AnyLayer, Side]


def put_layer(game_map: Map, layer: AnyLayer, place: LayerPlace | None) -> Map:
    """Adds or moves it, with all that is in it. None is the very top. A group stays out of itself."""
    moving = with_members(game_map, layer) or [layer]
    gone = {each.id for each in moving}
    rest = [each for each in game_map.all_layers if each.id not in gone]
    group, at = None, len(rest)
    if place:
        target, side = place
        if target.id in gone:
            return game_map
        group = target.id if side in ("top", "bottom") else game_map.in_effect[target.id].group
        at = [each.id for each in rest].index(target.id)
        if side in ("over", "top"):
            at += sum(each.id not in gone for each in with_members(game_map, target))
        elif side == "bottom":
            at += 1
    rest[at:at] = [with_changes(moving[0], group=group), *moving[1:]]
    return with_layers(game_map, rest)


def neighbour(game_map: Map, layer: AnyLayer, step: int) -> AnyLayer | None:
    """The next in its group, upwards with 1 or downwards with -1."""
    siblings = game_map.members(game_map.in_effect[layer.id].group)
    index = [each.id for each in siblings].index(layer.id) + step
    return siblings[index] if 0 <= index < len(siblings) else None


def next_place(game_map: Map, layer: AnyLayer, step: int) -> LayerPlace | None:
    """One step up or down: past a layer, into a group or out of one. None at the end."""
    beside: Side = "over" if step > 0 else "under"
    other = neighbour(game_map, layer, step)
    if isinstance(other, LayerGroup):
        return other, "bottom" if step > 0 else "top"
    other = other or game_map.any_layer(game_map.in_effect[layer.id].group)
    return (other, beside) if other else None


def grouped(game_map: Map, layer: AnyLayer | None) -> tuple[Map, LayerGroup]:
    """With a new group in the layer's place, which holds it."""
    group = LayerGroup(id=new_id("group"), name=unused_name("Group", game_map.all_layers))
    game_map = put_layer(game_map, group, (layer, "over") if layer else None)
    return put_layer(game_map, layer, (group, "top")) if layer else game_map, group


def ungrouped(game_map: Map, group: LayerGroup) -> Map:
    """Its members take its place, and take on its settings, so that they look as they did."""
    rest = (each for each in game_map.all_layers if each.id != group.id)
    freed = [
        within_group(group, each).evolve(group=group.group) if each.group == group.id else each
        for each in rest
    ]
    return with_layers(game_map, freed)


def rows_of(game_map: Map, folded: set[str]) -> list[tuple[AnyLayer, int]]:
    """As a list shows them, the top one first, each with the number of groups around it."""
    members: dict[str | None, list[AnyLayer]] = {}
    for layer in game_map.all_layers:
        members.setdefault(game_map.in_effect[layer.id].group, []).append(layer)
    rows, waiting = [], [(layer, 0) for layer in members.get(None, ())]
    while waiting:
        layer, level = waiting.pop()
        rows.append((layer, level))
        if layer.id not in folded:
            waiting += [(member, level + 1) for member in members.get(layer.id, ())]
    return rows
