"""Shadows are tiles, one for each choice of a cell's quarters, on a half clear layer that is no ground."""

import numpy as np

from editor.document.edits.map_edits import new_layer, place_layer
from editor.media.assets import asset_path, encode_pixels
from engine.model.geometry import OrderedPair
from engine.model.maps import Depth, Layer, Map
from engine.model.project import Project
from engine.model.tiles import MapTile, Sheet, Tileset

SHADOWS = "Shadows"
TILESET_ID = "shadows"  # the same in every project, so that two who add it at once add one tileset
DARK_TILESET_ID = "dark-shadows"  # for rules, whose layer has other tiles too and so cannot darken them
_OPACITY = 0.4
_QUARTER = 8  # pixels of the sheet
# The tiles are pale, so that they can be told apart in the palette, and the layer darkens them.
_INK, _TINT = (132, 140, 176, 255), "#101024"
_DARK_INK = (16, 16, 36, 100)
_QUARTERS = ("top left", "top right", "bottom left", "bottom right")


def shadow_place(quarters: int) -> OrderedPair:
    """The tile for a sum of 1 (top left), 2 (top right), 4 (bottom left) and 8, as RPG Maker counts them."""
    return OrderedPair(quarters % 4, quarters // 4)


LEFT_HALF = shadow_place(1 + 4)


def _description(quarters: int) -> str:
    return "shadow: " + ", ".join(name for bit, name in enumerate(_QUARTERS) if quarters >> bit & 1)


def _sheet(ink: tuple[int, ...]) -> bytes:
    pixels = np.zeros((8, 8, 4), np.uint8)
    for quarters in range(16):
        column, row = shadow_place(quarters)
        for bit in range(4):
            if quarters >> bit & 1:
                pixels[2 * row + bit // 2, 2 * column + bit % 2] = ink
    return encode_pixels(pixels.repeat(_QUARTER, 0).repeat(_QUARTER, 1))


def with_shadow_tileset(project: Project) -> Project:
    """The very same project, if it has that tileset."""
    return _with_tileset(project, TILESET_ID, SHADOWS, _INK)


def with_dark_shadow_tileset(project: Project) -> Project:
    """As `with_shadow_tileset`, but these tiles are dark and half clear by themselves."""
    return _with_tileset(project, DARK_TILESET_ID, "Dark shadows", _DARK_INK)


def _with_tileset(project: Project, key: str, name: str, ink: tuple[int, ...]) -> Project:
    if key in project.tilesets:
        return project
    path = asset_path(name, project.assets)
    sheet = Sheet(art_path=path, art_resolution=OrderedPair(2 * _QUARTER, 2 * _QUARTER))
    tiles = tuple(MapTile(place=shadow_place(n), description=_description(n)) for n in range(1, 16))
    tileset = Tileset(id=key, name=name, sheet=sheet, fit_to_cell=True, tiles=tiles)
    return project.evolve(assets=project.assets.set(path, _sheet(ink))).put(tileset)


def with_shadow_layer(project: Project, game_map: Map) -> tuple[Project, Layer, Tileset]:
    """With that layer and its tileset, unless it has them. Raises ValueError past the limit of layers.

    A new layer lies on the lowest one below the actors, so that what stands on the ground stays bright.
    """
    project = with_shadow_tileset(project)
    layer = next((each for each in game_map.tiles if each.name == SHADOWS), None)
    if layer is None:
        layer = new_layer(SHADOWS, *game_map.size).evolve(opacity=_OPACITY, tint=_TINT, underfoot=False)
        below = (at for at, each in enumerate(game_map.tiles, 1) if each.depth is Depth.BELOW_ACTORS)
        project = project.put(place_layer(game_map, layer, next(below, 0)))
    return project, layer, project.tilesets[TILESET_ID]
