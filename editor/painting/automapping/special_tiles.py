"""Tiles that stand for a condition in a rule, such as “any tile”. Their property MatchType says which."""

from enum import StrEnum
from functools import cache

import numpy as np

from editor.media.assets import ImageFile, add_asset, encode_pixels
from engine.model.custom_properties import effective_properties
from engine.model.frozen import FrozenMap
from engine.model.geometry import OrderedPair
from engine.model.ids import new_id
from engine.model.project import Project
from engine.model.tiles import MapTile, Sheet, Tileset

MATCH_TYPE = "MatchType"
SPECIAL_TILESET_NAME = "Automapping"
_SIDE = 16


class MatchType(StrEnum):
    """In the order of the tiles in Tiled's own tileset of them."""

    NEGATE = "Negate"
    IGNORE = "Ignore"
    NON_EMPTY = "NonEmpty"
    EMPTY = "Empty"
    OTHER = "Other"


_BY_NAME = {each.value: each for each in MatchType}
_LOOKS = {
    MatchType.NEGATE: (
        "e8903a",
        "..##.. ..##.. ..##.. ..##.. ...... ..##..",
        "Negate: turns this cell's test round",
    ),
    MatchType.IGNORE: (
        "9aa0a8",
        "...... ...... ..##.. ..##.. ...... ......",
        "Ignore: only joins a rule's parts",
    ),
    MatchType.NON_EMPTY: ("4cb860", "###### ###### ###### ###### ###### ######", "Non-empty: any tile"),
    MatchType.EMPTY: ("e04848", "#....# .#..#. ..##.. ..##.. .#..#. #....#", "Empty: no tile, or erases"),
    MatchType.OTHER: (
        "4c94e8",
        ".####. ##..## ...##. ..##.. ...... ..##..",
        "Other: none of the rule's tiles",
    ),
}


def special_tiles_in(project: Project, tileset: Tileset) -> dict[OrderedPair, MatchType]:
    """By their places."""
    tiles = (tile for tile in tileset.tiles if tile.category or MATCH_TYPE in tile.properties)
    stated = ((tile.place, effective_properties(project, tile).get(MATCH_TYPE)) for tile in tiles)
    return {place: _BY_NAME[name] for place, name in stated if isinstance(name, str) and name in _BY_NAME}


@cache
def special_picture() -> ImageFile:
    """A frame and a sign for each, through which the tile underneath shows."""
    pixels = np.zeros((_SIDE, _SIDE * len(MatchType), 4), np.uint8)
    for column, kind in enumerate(MatchType):
        digits, rows, _ = _LOOKS[kind]
        colour, tile = tuple(bytes.fromhex(digits)), pixels[:, column * _SIDE : (column + 1) * _SIDE]
        tile[1:-1, 1:-1] = (*colour, 255)
        tile[2:-2, 2:-2] = (*colour, 70)
        sign = np.array([[dot == "#" for dot in row] for row in rows.split()])
        tile[5:11, 5:11][sign] = (*colour, 255)
    size = OrderedPair(pixels.shape[1], _SIDE)
    return ImageFile(name="automapping", content=encode_pixels(pixels), size=size)


def special_tileset(key: str, art_path: str) -> Tileset:
    """Of the `special_picture`."""
    tiles = (
        MapTile(
            place=OrderedPair(column, 0),
            description=_LOOKS[kind][2],
            properties=FrozenMap({MATCH_TYPE: kind.value}),
        )
        for column, kind in enumerate(MatchType)
    )
    sheet = Sheet(art_path=art_path, art_resolution=OrderedPair(_SIDE, _SIDE))
    return Tileset(id=key, name=SPECIAL_TILESET_NAME, sheet=sheet, fit_to_cell=True, tiles=tuple(tiles))


def with_special_tiles(project: Project) -> tuple[Project, Tileset]:
    """With a tileset that has all five. One is added only if there is none."""
    for _, tileset in sorted(project.tilesets.items()):
        if {tile.properties.get(MATCH_TYPE) for tile in tileset.tiles} >= _BY_NAME.keys():
            return project, tileset
    project, path = add_asset(project, special_picture())
    tileset = special_tileset(new_id(SPECIAL_TILESET_NAME), path)
    return project.put(tileset), tileset
