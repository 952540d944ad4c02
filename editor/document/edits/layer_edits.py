"""Duplicates and merges layers."""

import numpy as np

from editor.document.blocks import read_whole, write_whole
from editor.document.edits.map_edits import place_layer, put_part, remove_part, unused_name
from engine.model.ids import new_id
from engine.model.maps import Layer, Map
from engine.model.wording import counted

_LOOKS = ("depth", "opacity", "tint", "offset")


def duplicate_layer(game_map: Map, layer: Layer) -> tuple[Map, Layer]:
    """The copy lies just above."""
    copy = layer.evolve(id=new_id(layer.name), name=unused_name(layer.name, game_map.tiles), locked=False)
    return place_layer(game_map, copy, game_map.tiles.index(layer) + 1), copy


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
    return losses


def merge_down(game_map: Map, upper: Layer, lower: Layer) -> Map:
    """The upper layer's tiles and properties join the lower one, and it is gone."""
    cells = read_whole(upper.cells)
    merged = lower.evolve(
        cells=write_whole(lower.cells, cells, cells != 0),
        properties=upper.properties.merged(lower.properties),
        visible=upper.visible or lower.visible,
    )
    return remove_part(put_part(game_map, merged), upper)
