"""Values and value layers.

A value is a tile of a tileset that `holds_values`, so whatever paints, copies, merges or walks on tiles does
so with values. Its art is a swatch that is named after its colour.
"""

import zlib
from typing import NamedTuple

import numpy as np

from editor.document.edits.map_edits import new_layer, unused_name, with_changes
from editor.document.edits.tileset_edits import put_tiles
from editor.media.assets import encode_pixels
from engine.model.cells import in_slot, pack_tile, unpack_tile
from engine.model.geometry import OrderedPair
from engine.model.ids import new_id
from engine.model.layers import LayerRules
from engine.model.maps import Layer, Map
from engine.model.project import Project
from engine.model.rule_sets import MAX_VALUE, RuleSet, value_number, value_place
from engine.model.tiles import MapTile, Tileset

SWATCH_SIDE = 16
_SWATCHES = "assets/value-"
_LONGEST_STEP = 127


class PaintValue(NamedTuple):
    """What a designer sets of a value. Its tile may state more, such as events."""

    number: int  # from 1; rules name it by this
    name: str
    colour: str
    groups: tuple[str, ...] = ()
    passability: int | None = None


def new_value_set(name: str) -> Tileset:
    return Tileset(id=new_id(name), name=name, holds_values=True, fit_to_cell=True)


def values_of(value_set: Tileset) -> list[PaintValue]:
    """By their numbers."""
    return [
        PaintValue(number, tile.description, tile.colour or "#808080", tile.tags, tile.passability)
        for tile in value_set.tiles
        if (number := value_number(tile.place))
    ]


def unused_number(value_set: Tileset, name: str) -> int:
    """For a new value, after the others while there is room. Raises ValueError if there is none left.

    Its name says how far after, so that what two people add and paint is still two things after a merge.
    """
    taken = {value.number for value in values_of(value_set)}
    step = 1 + zlib.crc32(name.casefold().encode(errors="replace")) % _LONGEST_STEP
    for number in (max(taken, default=0) + step, *range(1, MAX_VALUE + 1)):
        if number <= MAX_VALUE and number not in taken:
            return number
    raise ValueError(f"a set holds {MAX_VALUE} values at most")


def swatch(colour: str) -> tuple[str, bytes]:
    """The path and content of the art of a value."""
    pixels = np.full((SWATCH_SIDE, SWATCH_SIDE, 4), (*bytes.fromhex(colour[-6:]), 255), np.uint8)
    return f"{_SWATCHES}{colour[-6:].lower()}.png", encode_pixels(pixels)


def value_tile(value: PaintValue, old: MapTile | None = None) -> MapTile:
    """With whatever else the old tile states. Its art is the `swatch` of its colour."""
    return (old or MapTile(place=value_place(value.number))).evolve(
        description=value.name,
        colour=value.colour,
        tags=value.groups,
        passability=value.passability,
        art_path=f"{_SWATCHES}{value.colour[-6:].lower()}.png",
        art_resolution=OrderedPair(SWATCH_SIDE, SWATCH_SIDE),
    )


def put_values(project: Project, value_set: Tileset, *values: PaintValue) -> Project:
    """Adds them, or replaces those with their numbers. The set need not be in the project yet."""
    tiles = [value_tile(value, value_set.stored(value_place(value.number))) for value in values]
    missing = (tile.colour for tile in tiles if tile.colour and tile.art_path not in project.assets)
    if added := dict(map(swatch, missing)):
        project = project.swap(assets=project.assets.merged(added))
    return without_spare_swatches(project.put(put_tiles(value_set, tiles)), value_set)


def without_spare_swatches(project: Project, former: Tileset) -> Project:
    """Without the swatches of a former version of a set that no tile has any more."""
    spare = {tile.art_path for tile in former.tiles if tile.art_path and tile.art_path.startswith(_SWATCHES)}
    spare -= {tile.art_path for tileset in project.tilesets.values() for tile in tileset.tiles}
    for path in spare & project.assets.keys():
        project = project.swap(assets=project.assets.without(path))
    return project


def new_value_layer(game_map: Map, value_set: Tileset, name: str = "Values") -> Layer:
    """For `place_layer`. Players never see it."""
    layer = new_layer(unused_name(name, game_map.all_layers), *game_map.size)
    return layer.evolve(values=value_set.id, in_game=False)


def new_rule_layer(game_map: Map, rule_set: RuleSet, source: Layer) -> Layer:
    """For `place_layer`. It is named after its rules, and reads that value layer."""
    layer = new_layer(unused_name(rule_set.name, game_map.all_layers), *game_map.size)
    return layer.evolve(rules=LayerRules(rule_set=rule_set.id, source=source.id))


def value_cell(game_map: Map, value_set_id: str, number: int) -> tuple[Map, int]:
    """The map with that set among its tilesets, and the cell for the value there. 0 is no value."""
    if value_set_id not in game_map.tilesets:
        game_map = with_changes(game_map, tilesets=(*game_map.tilesets, value_set_id))
    slot = game_map.tilesets.index(value_set_id) + 1
    return game_map, pack_tile(slot, value_place(number)) if number else 0


def value_at(game_map: Map, layer: Layer, cell: OrderedPair) -> int:
    """The number of the value that is painted there, or 0."""
    slot, place, _ = unpack_tile(layer.cells.get(*cell))
    return value_number(place) if slot and in_slot(game_map.tilesets, slot) == layer.values else 0
