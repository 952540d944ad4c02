"""Duplicates and merges layers."""

import numpy as np

from editor.document.blocks import read_whole, write_whole
from editor.document.edits.copies import add_copies, id_for_copy
from editor.document.edits.map_edits import (
    put_part,
    remove_part,
    unused_name,
    with_layers,
    with_members,
)
from editor.document.edits.object_edits import onto_layer
from editor.document.edits.rule_edits import with_layer_ids
from engine.model.layers import AnyLayer, ObjectLayer
from engine.model.maps import Layer, Map
from engine.model.wording import counted

_LOOKS = ("depth", "opacity", "tint", "offset", "parallax")


def duplicate_layer(game_map: Map, layer: AnyLayer) -> tuple[Map, AnyLayer]:
    """The copy lies just above, with copies of all that is in it."""
    originals = with_members(game_map, layer)
    ids: dict[str | None, str] = {each.id: id_for_copy(each) for each in originals}
    copies = [each.evolve(id=ids[each.id], group=ids.get(each.group, each.group)) for each in originals]
    copies = [with_layer_ids(each, ids) for each in copies]
    copies[0] = copies[0].evolve(name=unused_name(layer.name, game_map.all_layers), locked=False)
    flat = list(game_map.all_layers)
    at = [each.id for each in flat].index(originals[-1].id) + 1
    objects = [thing.swap(layer=ids[thing.layer]) for thing in game_map.objects if thing.layer in ids]
    return add_copies(with_layers(game_map, flat[:at] + copies + flat[at:]), objects), copies[0]


def merge_objects_down(game_map: Map, upper: ObjectLayer, lower: ObjectLayer) -> Map:
    """The upper layer's objects and properties join the lower one, and it is gone."""
    kept = [thing for thing in game_map.objects if thing.layer != upper.id]
    moved = [onto_layer(game_map, thing, lower) for thing in game_map.objects if thing.layer == upper.id]
    merged = lower.evolve(
        properties=upper.properties.merged(lower.properties), visible=upper.visible or lower.visible
    )
    return remove_part(put_part(game_map.swap(objects=(*kept, *moved)), merged), upper)


def object_merge_losses(upper: ObjectLayer, lower: ObjectLayer) -> list[str]:
    """As `merge_losses`. Objects keep their places, whatever the offsets."""
    differ = [name for name in _LOOKS if name != "offset" and getattr(upper, name) != getattr(lower, name)]
    losses = [f"The objects of “{upper.label}” will take the {', '.join(differ)} of “{lower.label}”."] * bool(
        differ
    )
    if upper.in_game != lower.in_game:
        drawn = "be drawn" if lower.in_game else "no longer be drawn"
        losses.append(f"The objects of “{upper.label}” will {drawn} in the game.")
    return losses


def merge_losses(upper: Layer, lower: Layer) -> list[str]:
    """What merging would change beyond making two layers one."""
    cells = [read_whole(layer.cells) for layer in (upper, lower)]
    losses = []
    if both := int(np.count_nonzero((cells[0] != 0) & (cells[1] != 0) & (cells[0] != cells[1]))):
        losses.append(f"A cell holds one tile, so “{lower.label}” will lose {counted(both, 'tile')}.")
    if differ := [name for name in _LOOKS if getattr(upper, name) != getattr(lower, name)]:
        losses.append(f"The tiles of “{upper.label}” will take the {', '.join(differ)} of “{lower.label}”.")
    if upper.in_game != lower.in_game:
        drawn = "be drawn" if lower.in_game else "no longer be drawn"
        losses.append(f"The tiles of “{upper.label}” will {drawn} in the game.")
    if upper.underfoot != lower.underfoot:
        counts = "count" if lower.underfoot else "no longer count"
        losses.append(f"The tiles of “{upper.label}” will {counts} as ground.")
    if upper.rules or upper.drawn:
        losses.append(f"Only what was painted on “{upper.label}” by hand will stay, and not what rules drew.")
    if upper.values != lower.values:
        losses.append(
            f"“{upper.label}” and “{lower.label}” do not hold the same values, so rules will miss some."
        )
    return losses


def merge_down(game_map: Map, upper: Layer, lower: Layer) -> Map:
    """The upper layer's tiles and properties join the lower one, and it is gone."""
    cells = read_whole(upper.cells)
    merged = lower.evolve(
        cells=write_whole(lower.cells, cells, cells != 0),
        properties=upper.properties.merged(lower.properties),
        visible=upper.visible or lower.visible,
    )
    game_map = remove_part(put_part(game_map, merged), upper)
    return with_layers(game_map, [with_layer_ids(each, {upper.id: lower.id}) for each in game_map.all_layers])
