"""What shows behind a map's battles. On a world map that goes by the terrain."""

from typing import Any

import numpy as np

from editor.formats.rpgmaker.art import GameArt
from editor.formats.rpgmaker.art.files import MediaFiles
from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.maps.documents import MapFileData, Numbers
from editor.formats.rpgmaker.maps.tile_ids import FIRST_AUTOTILE, SHAPES
from engine.model.maps import TerrainBackground

# For each tag: its autotiles, and the images of its floor and of its walls.
_TERRAINS = {
    "poison swamp": ((4, 5), "PoisonSwamp", "PoisonSwamp"),
    "wasteland": ((24, 25), "Wasteland", "Wasteland"),
    "dirt field": ((26, 27), "DirtField", "Wasteland"),
    "desert": ((32, 33), "Desert", "Desert"),
    "rocky land": ((34,), "Lava1", "Lava"),
    "lava": ((35,), "Lava2", "Lava"),
    "snowfield": ((40, 41), "Snowfield", "Snowfield"),
    "clouds": ((42,), "Clouds", "Clouds"),
    "forest": ((20, 21), "", "Forest"),
    "hills": ((22, 30, 38), "", "Cliff"),
}
TERRAIN_TAGS = {autotile: tag for tag, (autotiles, _, _) in _TERRAINS.items() for autotile in autotiles}
_USUAL, _ABOARD = "Grassland", "Ship"


def _stock_background(conversion: Conversion, floor: str, walls: str) -> str | None:
    """Of the images that the game has. It names them nowhere, so it may well have removed them."""
    has = conversion.shared(MediaFiles).has_image
    floor, walls = floor * has("battlebacks1", floor), walls * has("battlebacks2", walls)
    return conversion.shared(GameArt).battle_background(floor, walls)


def _layered_tags(ids: Numbers) -> list[tuple[str, ...]]:
    """Each choice of tags that a cell's first two layers have, the upper first. Pairs come last."""
    autotiles = np.maximum(0, (ids[:2] - FIRST_AUTOTILE) // SHAPES)
    pairs = (divmod(pair, 256) for pair in np.unique(autotiles[1] * 256 + autotiles[0]).tolist())
    found = {tuple(dict.fromkeys(TERRAIN_TAGS[n] for n in pair if n in TERRAIN_TAGS)) for pair in pairs}
    return sorted(found - {()}, key=lambda tags: (len(tags), tags))


def background_fields(
    conversion: Conversion, data: MapFileData, is_overworld: bool, ids: Numbers
) -> dict[str, Any]:
    """The map's `battle_background` and `terrain_backgrounds`."""
    if data.specify_battleback:
        art = conversion.shared(GameArt)
        return {"battle_background": art.battle_background(data.battleback1_name, data.battleback2_name)}
    if not is_overworld:
        return {}
    rows = []
    for tags in _layered_tags(ids):
        floor = next(filter(None, (_TERRAINS[tag][1] for tag in tags)), _USUAL)
        background = _stock_background(conversion, floor, _TERRAINS[tags[0]][2])
        rows.append(TerrainBackground(tags=tags, background=background))
    if ((ids[:2] >= FIRST_AUTOTILE) & (ids[:2] < FIRST_AUTOTILE + 16 * SHAPES)).any():
        rows.append(
            TerrainBackground(aboard=True, background=_stock_background(conversion, _ABOARD, _ABOARD))
        )
    return {
        "battle_background": _stock_background(conversion, _USUAL, _USUAL),
        "terrain_backgrounds": tuple(row for row in rows if row.background),
    }
