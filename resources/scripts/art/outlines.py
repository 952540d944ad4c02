"""Grounds for rules to draw. A tile lies where four cells meet, so shores and paths can run at a slant.

All that is outside a ground is left clear, so any of them can lie on any other.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from resources.scripts.art.dungeon import GLOWS, MAGMA
from resources.scripts.art.ground import COBBLES, DIRT, GRASS, SAND
from resources.scripts.art.palette import CLEAR, SHADOW
from resources.scripts.art.picture import TILE, Picture, by_band, drawn, noise

Corners = tuple[bool, ...]  # whether the ground is in the cell to the north-west, north-east, and so on
BULGES = (0.0, 0.13, -0.1)  # an edge comes in these variants
FRAMES = 3
_BRINK = 0.42  # under a half, so that cells which touch at a corner are joined
_LOW_FACE, _HIGH_FACE = 15, 24
_SWELL = (0, 0.06, 0.03)
_ROCK = drawn("""
    jjihjjjihjjjjiih
    jiihjjiihjjjiiih
    jiihjiiihjjiiihh
    iiihjiiihjiiiihj
    iihhjiihhjiiiihj
    hhhjjiihjhhiihhj
    jjhjiiihjjjhhhji
    jiihiiihjjiihjji
    jiihhihhjiiihjii
    iiihjhhjjiiihjii
    iiihjjihjiiihjih
    iihhjiihiiihhiih
    iihjjiihhihhjhhh
    hhhjiiihjhhjjjih
    jjhhiihhjjhjjiih
    jjihhhhjjihjjiih
""")


class GroundPixel(NamedTuple):
    """A pixel, and how far into the ground it is: 0 amid a bare cell, and 1 amid one of the ground."""

    x: int
    y: int
    inside: float
    south: float  # how fast that rises towards the south, from about -1 to 1
    east: float

    @property
    def rough(self) -> float:
        """For an outline that is frayed."""
        return self.inside + 0.09 * (noise(self.x // 2, self.y // 2, 4) - 0.5) * (0 < self.inside < 1)


def _inside(corners: Corners, bulge: float, x: float, y: float) -> float:
    def eased(pixel: float) -> float:
        part = min(1, max(0, (pixel + 0.5) / TILE))
        return 0.65 * part + 0.35 * part * part * (3 - 2 * part)

    if corners[0] == corners[3] != corners[1] == corners[2]:
        bulge = 0.24 + bulge / 3  # or a slanting line would be a string of beads
    across, down = eased(x), eased(y)
    upper, lower = (corners[n] * (1 - across) + corners[n + 1] * across for n in (0, 2))
    level = upper * (1 - down) + lower * down
    return level + bulge * 64 * across * (1 - across) * down * (1 - down) * level * (1 - level)


@cache
def _levels(corners: Corners, bulge: float) -> list[GroundPixel]:
    def slope(x: int, y: int, dx: float, dy: float) -> float:
        return 2 * TILE * (_inside(corners, 0, x + dx, y + dy) - _inside(corners, 0, x - dx, y - dy))

    return [
        GroundPixel(x, y, round(_inside(corners, bulge, x, y), 6), slope(x, y, 0, 0.25), slope(x, y, 0.25, 0))
        for x, y in Picture().points()
    ]


def corner_tile(colour_of: Callable[[GroundPixel], str], corners: Corners, bulge: float) -> Picture:
    levels = _levels(corners, bulge)
    return Picture.of(TILE, TILE, lambda x, y: colour_of(levels[y * TILE + x]))


def _worn(fill: Picture, shade: str, at: GroundPixel) -> str:
    is_shaded = at.south + at.east > 0.3
    limits = (_BRINK - 0.08, _BRINK, _BRINK + (0.09 if is_shaded else 0.04))
    return by_band(at.rough, limits, (CLEAR, "c" if is_shaded else "e", shade, fill.at(at.x, at.y)))


def path(at: GroundPixel) -> str:
    return _worn(DIRT, "j", at)


def street(at: GroundPixel) -> str:
    return _worn(COBBLES, "3", at)


def forest_floor(at: GroundPixel) -> str:
    return by_band(at.rough, (0.27, 0.6), (CLEAR, "c", "b"))


def shore(frame: int, at: GroundPixel) -> str:
    """A beach, with the tide on it."""
    tide = _BRINK + 0.04 - _SWELL[frame]
    if at.inside < tide:
        sand = "k" if at.inside > _BRINK - 0.07 else SAND.at(at.x, at.y)
        return by_band(at.rough, (0.09, 0.14), (CLEAR, "c" if at.south > 0.2 else "e", sand))
    return "W" if at.inside < tide + 0.07 else "r" if at.rough < 0.7 else "q"


def _basin(at: GroundPixel, bank: str, fill: Callable[[float], str]) -> str:
    """Sunk into the floor, so that the far bank shows its face. `bank` is its lip, edge, face and foot."""
    foot = _BRINK - 0.04 + 0.22 * max(0, at.south)
    if at.inside < foot:
        return by_band(at.inside, (0.24, 0.31, 0.38, foot - 0.07), (CLEAR, *bank))
    return fill(at.inside - foot)


def pond(frame: int, at: GroundPixel) -> str:
    """With a kerb of stone."""
    bands = (0.05 + _SWELL[frame], 0.22 * max(0.3, at.south) + 0.06)
    return _basin(at, "3543", lambda depth: by_band(depth, bands, "spq"))


def pool(frame: int, at: GroundPixel) -> str:
    return _basin(at, "4221", lambda depth: by_band(depth, (0.05 + _SWELL[frame], 0.24), "qpo"))


def lava(frame: int, at: GroundPixel) -> str:
    glow = MAGMA.at(at.x, at.y).translate(str.maketrans("uvwx", GLOWS[frame]))
    return _basin(at, "21tu", lambda depth: "xyw"[frame] if depth < 0.07 else glow)


def _raised(at: GroundPixel, rock: str, top: str) -> str:
    """`rock` is the outline, three tones of the side, and two of the brink."""
    if at.inside < _BRINK:
        return SHADOW if at.inside > _BRINK + 0.24 * min(0, at.south + at.east) else CLEAR
    side = _BRINK + 0.07 + 0.17 * min(1, abs(at.east)) * (at.south < 0.6)
    face = rock[1 + "hij".index(_ROCK.at(at.x, at.y))]
    if at.inside < _BRINK + 0.07:
        return rock[0]
    return by_band(at.rough, (side, side + 0.05, side + 0.14), (face, rock[4], rock[5], top))


def cliff_top(at: GroundPixel) -> str:
    return _raised(at, "ghijbf", GRASS.at(at.x, at.y).translate(str.maketrans("de", "ef")))


def cave_top(at: GroundPixel) -> str:
    return _raised(at, "Kghijh", "g" if at.rough < 0.9 else "K")


def rock_face(rock: str, corners: Corners, bulge: float, is_high: bool) -> Picture:
    """Three tiles high: it rises from the southern edge, into the tiles above. `rock` is as for the top.

    A low one keeps within a single row of rock, and a high one needs a second row behind that.
    """
    face = Picture(TILE, 3 * TILE)
    above = (*(corners[:2] if is_high else (False, False)), *corners[:2])

    def is_rock(x: int, y: int) -> bool:
        return _inside(corners, bulge, x, y) >= _BRINK

    for x in range(TILE):
        for foot in (y for y in range(-1, TILE) if is_rock(x, y) and not is_rock(x, y + 1)):
            height = (_HIGH_FACE if is_high else _LOW_FACE) - (noise(x // 3, 0, 9) > 0.6)
            for up in range(height + 2):
                y = foot - up
                level = _inside(corners, bulge, x, y) if y >= 0 else _inside(above, 0, x, y + TILE)
                if level < _BRINK + 0.07 and up:
                    continue
                shade = (
                    1 + "hij".index(_ROCK.wrapped_at(x, y)) - (up < height // 4 + x % 2 or up == height - 1)
                )
                face.dot(x, 2 * TILE + y, rock[4 + up - height] if up >= height else rock[shade if up else 0])
    return face


def blot(colour: str, solid: float, seed: int = 0) -> Picture:
    """Two tiles across. It thins out from `solid` pixels off its middle, and many of them make a patch."""

    def colour_at(x: int, y: int) -> str:
        reach = (x - 15.5) ** 2 + (y - 15.5) ** 2
        is_dithered = (x + y) % 2 == 0 and reach < (15 + 2 * noise(x // 2, y // 2, seed)) ** 2
        return colour if is_dithered or reach < solid**2 else CLEAR

    return Picture.of(2 * TILE, 2 * TILE, colour_at)
