"""A map without what neither shows nor blocks, and the tiles that it uses."""

import struct
from functools import partial

from engine.model.cells import FLIP_SHIFT, in_slot, unpack_tile
from engine.model.grid import CHUNK
from engine.model.maps import Depth, Map
from engine.storage.stripping.memo import IdentityCache
from engine.storage.stripping.needs import Needs, needs_of
from engine.storage.stripping.notes import without_notes, without_own_notes

_CELLS = struct.Struct(f"<{CHUNK * CHUNK}I")
_WITHOUT_FLIPS = (1 << FLIP_SHIFT) - 1


def stripped_map(game_map: Map, for_plugins: bool, memo: IdentityCache) -> tuple[Map, Needs]:
    """After a stroke, only the bands of cells that it touched are read again."""
    key, layers, objects = game_map.id, game_map.tiles, game_map.objects
    if not for_plugins:
        layers = tuple(layer for layer in layers if layer.in_game or layer.depth is not Depth.ABOVE_ACTORS)
        drawn = {layer.id for layer in layers if layer.in_game}
        pictures = (o for o in objects if o.visible and (o.tile or o.image) and o.layer in drawn)
        objects = memo.steady((key, "pictures"), tuple(pictures))
    bare = without_own_notes(game_map.swap(tiles=(), overrides=None, objects=objects), for_plugins)
    stated = {name: getattr(bare, name) for name in Map.model_fields if getattr(bare, name)}
    fields = {
        name: memo.get((key, name), (value,), partial(without_notes, value, for_plugins))
        for name, value in stated.items()
    }
    bare = bare.swap(**fields)
    needs = Needs()
    needs.add(memo.get((key, "needs"), tuple(fields.values()), partial(needs_of, bare)))
    cells: set[int] = set()
    for layer in layers:
        for row, band in enumerate(layer.cells.bands):
            cells |= memo.get((key, layer.id, row), (band,), partial(_cells_in, band))
    for slot, place, _ in map(unpack_tile, cells):
        if tileset := in_slot(game_map.tilesets, slot):
            needs.tiles.setdefault(tileset, set()).add(place)
    return bare.swap(tiles=without_notes(layers, for_plugins), overrides=game_map.overrides), needs


def _cells_in(band: tuple[bytes, ...]) -> set[int]:
    return {cell & _WITHOUT_FLIPS for cell in set().union(*map(_CELLS.unpack, set(band)))}
