"""What a tile's art and its place on the sheet tell of its four sides."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from editor.document.caches import by_identity
from editor.document.edits import shadows
from editor.painting.terrain import terrain_of
from editor.painting.tile_art import HIDING_ALPHA, TileArt, art_of
from engine.model.cells import MAX_SHEET_SIDE, in_slot, pack_tile, unpack_tile
from engine.model.geometry import STRAIGHT, Compass, OrderedPair
from engine.model.maps import Map
from engine.model.project import Project

SIDES = (Compass.EAST, Compass.SOUTH, Compass.WEST, Compass.NORTH)  # the first two number the axes
RIM_PARTS = 4
_SEEN_ALPHA = 40


def opposite(side: int) -> int:
    return side ^ 2


class TileSides(NamedTuple):
    """Each of the first four goes by `SIDES`. Colours are multiplied by alpha."""

    rims: NDArray[np.float32]  # the outermost pixels in a few parts: red, green, blue and alpha
    touches: tuple[bool, ...]  # whether its art reaches that side
    fills: tuple[bool, ...]  # whether it hides all that is under it there
    on_sheet: tuple[int, ...]  # the cell that lies there on its sheet, or 0
    colour: NDArray[np.float32]
    is_faint: bool  # no pixel of it hides what is under it
    is_terrain: bool  # ground whose edges can be fitted
    is_wall: bool  # a piece of a building, even where it lies on the lowest layer

    def is_shadow(self, side: int) -> bool:
        """Whether it is partly clear shade that falls from that side."""
        return self.touches[side] and not self.touches[opposite(side)] and self.is_faint


def _remembered(art: TileArt) -> dict[int, TileSides]:
    return {}


_known = by_identity(_remembered, most=4)


def sides_of(project: Project, game_map: Map, cells: list[int]) -> dict[int, TileSides]:
    """For these cells of the map, none of which is 0."""
    art = art_of(project, game_map)
    known = _known(art)
    for cell in cells:
        if cell not in known:
            known[cell] = _measure(project, game_map, art, cell)
    return known


def _measure(project: Project, game_map: Map, art: TileArt, cell: int) -> TileSides:
    pixels = art.samples(cell)
    if pixels is None:  # with no art, it looks like no other tile
        colour = [cell * factor % 251 for factor in (37, 101, 173)]
        pixels = np.full((16, 16, 4), [*colour, 255], np.float32)
    rims = np.array([pixels[:, -1], pixels[-1], pixels[:, 0], pixels[0]])
    slot, place, flip = unpack_tile(cell)
    on_sheet = {}
    for way in STRAIGHT:
        beside = OrderedPair(*place).towards(way)
        is_there = min(beside) >= 0 and max(beside) < MAX_SHEET_SIDE
        on_sheet[flip.turn(way)] = pack_tile(slot, beside, flip) if is_there else 0
    tileset = project.tilesets.get(in_slot(game_map.tilesets, slot) or "")
    is_wall = bool(tileset and tileset.autotiles and tileset.autotiles.layout == "A3")
    is_terrain = terrain_of(project, game_map, cell) is not None
    return TileSides(
        rims.reshape(len(SIDES), RIM_PARTS, -1, 4).mean(2),
        tuple(bool(rim[:, 3].max() >= _SEEN_ALPHA) for rim in rims),
        tuple(bool(rim[:, 3].min() >= HIDING_ALPHA) for rim in rims),
        tuple(0 if is_terrain else on_sheet[side] for side in SIDES),
        pixels.mean((0, 1)),
        bool(pixels[..., 3].max() < HIDING_ALPHA or (tileset and tileset.id == shadows.TILESET_ID)),
        is_terrain and not is_wall,
        is_wall,
    )
