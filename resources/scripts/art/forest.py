"""Dense forest: a tree in each cell, with more crowns wherever cells of it meet."""

from engine.model.limits import SOLID
from resources.scripts.art.borders import every_shape
from resources.scripts.art.ground import GRASS
from resources.scripts.art.picture import TILE, Picture
from resources.scripts.art.pieces import Piece
from resources.scripts.art.plants import Clump, foliage
from resources.scripts.art.shapes import NE, NW, PARTS, SE, SW, E, N, S, Shape, W

_CROWN: tuple[Clump, ...] = (
    (8, 8.6, 3.6),
    (11.4, 7.6, 3.5),
    (4.6, 7.6, 3.5),
    (10, 4.8, 3.6),
    (6.2, 4.8, 3.8),
)
_TRUNK = ".ghhg. .gihg. gijhhg .gggg."


def crowded(lit: Picture, shaded: Picture, foot: str = "") -> Picture:
    """A terrain of one thing to a cell, and more wherever cells meet. `foot` shows on the south edge."""
    half = TILE // 2

    def tile_of(shape: Shape) -> Picture:
        # Each lies only on cells that all know of it, so each can draw its share. Far ones come first.
        tile = GRASS.cropped(0, 0)
        if S not in shape:
            tile.oval(2, 10, 14, 6, "c")
        for dx, _ in (W, E):
            if (dx, 0) in shape:
                tile.oval(dx * half, 8, TILE, 8, "c").oval(dx * half + 1, 9, 14, 6, "b")
        for dx, dy in (N, W, E, S):
            if (dx, dy) in shape:
                tile.put(shaded, dx * half, dy * half if dy else TILE - shaded.height)
        if foot and S not in shape:
            tile.put(foot, 5, 12)
        for dx, dy in (NW, NE, (0, 0), SW, SE):
            if (dx, dy) in shape or not dx:
                tile.put(lit, dx * half, dy * half)
        return tile

    return every_shape(tile_of)


def _forest() -> Picture:
    lit, shaded = (foliage(TILE, _CROWN, ramp).outlined("a") for ramp in ("abbcdef", "aabbcde"))
    return crowded(lit, shaded.cropped(0, 0, TILE, 14), _TRUNK)


def pieces() -> list[Piece]:
    return [Piece("dense forest", _forest(), SOLID, "plant tree", parts=PARTS)]
