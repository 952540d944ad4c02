"""Water with its shores, and what crosses it."""

from collections.abc import Callable
from functools import partial

from engine.model.limits import SOLID
from resources.scripts.art.borders import Spot, sunken, terrain
from resources.scripts.art.ground import GRASS, SAND
from resources.scripts.art.palette import SHADOW
from resources.scripts.art.picture import TILE, Picture, drawn
from resources.scripts.art.pieces import AIRSHIP, BOAT, SHIP, WALK, Piece
from resources.scripts.art.shapes import PARTS
from resources.scripts.art.vessels import boat

_SWELL = (0.0, 0.9, 0.5)
_WAVE = ("..... .rr..", ".rrr. r...r", "..... r..rr")
_WAVES = [
    Picture(colour="q").put(_WAVE[frame], 1, 3).put(_WAVE[frame - 1], 9, 11).put("pp", 10 + frame % 2, 5)
    for frame in range(len(_SWELL))
]
_KERB = 4
_DITHER = ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))
_DEEP_WAVES = [waves.recoloured("qrp", "pqo") for waves in _WAVES]


def _pond(frame: int, spot: Spot) -> str:
    depth = spot.rough_depth - 2.5
    bank = 1 + 2.6 * max(0, spot.north)  # seen from the south, only the far bank shows its face
    if depth < 0:
        return "e" if depth > -1 else GRASS.at(spot.x, spot.y)
    if depth < bank:
        if depth < 1:
            return "b"
        return "h" if depth > bank - 1 else "i"
    if depth < bank + 0.7 + _SWELL[frame]:
        return "s" if depth < bank + 0.7 else "r"
    return "p" if depth < bank + 3.5 * max(0, spot.north) else _WAVES[frame].at(spot.x, spot.y)


def _beach(frame: int, spot: Spot) -> str:
    depth, tide = spot.rough_depth, 7.5 - 1.4 * _SWELL[frame]
    if depth < 2:
        return "c" if depth > 1.1 and spot.north > 0.3 else GRASS.at(spot.x, spot.y)
    if depth < tide:
        return "k" if depth > 6.2 else SAND.at(spot.x, spot.y)
    if depth < tide + 1.3:
        return "W"
    return "r" if depth < 11 + _SWELL[frame] else _WAVES[frame].at(spot.x, spot.y)


def _deep_sea(frame: int, spot: Spot) -> str:
    """It darkens across the whole tile, so that no step of the grid shows."""
    threshold = 2.5 + 0.7 * _DITHER[spot.y % 4][spot.x % 4]
    return (_DEEP_WAVES if spot.rough_depth > threshold else _WAVES)[frame].at(spot.x, spot.y)


def _canal(frame: int, spot: Spot, drop: float) -> str:
    if spot.depth < _KERB:
        joint = (spot.x if abs(spot.north) > 0.8 else spot.y) % 8 == 7 and spot.depth < 3
        return "k" if joint else "jmlh"[int(spot.depth)]
    if drop < 9:
        return "h" if (spot.x + 4 * (spot.y // 3)) % 8 == 0 or spot.y % 3 == 0 else "i"
    from_the_wall = min(spot.depth - _KERB, drop - 9)
    if from_the_wall < 0.7 + _SWELL[frame]:
        return "s"
    return "p" if from_the_wall < 3 else _WAVES[frame].at(spot.x, spot.y)


def _water(name: str, colour_of: Callable[..., str], passability: int, draw: Callable[..., Picture]) -> Piece:
    first, *later = (draw(partial(colour_of, frame)) for frame in range(len(_SWELL)))
    return Piece(name, first, passability, "water", later, frame_milliseconds=420, parts=PARTS)


_POST = "gggg gkjg gjig gihg gggg"


def _bridge_across() -> Picture:
    bridge = Picture(3 * TILE).put(drawn("kjjh").tiled(48, 11), 0, 2).box(0, 15, 48, 1, SHADOW)
    for top in (0, 11):
        bridge.put(drawn("g k i g").tiled(48, 4), 0, top)
        for left in (0, 14, 30, 44):
            bridge.put(_POST, left, top)
    return bridge


def _dock() -> Picture:
    dock = Picture(TILE, 2 * TILE).box(0, 0, TILE, 28, "g").put(drawn("k j j h").tiled(14, 27), 1)
    for top in range(1, 27, 4):
        dock.dot(3, top, "i").dot(12, top, "i")
    for left in (0, 12):
        dock.put(_POST, left, 6).put("gggg gkjg gjig gihg gihg gihg ghhg sggs .ss.", left, 23)
    return dock.box(4, 28, 8, 2, SHADOW)


def pieces() -> list[Piece]:
    lilies = Picture().put(".eed. eeddc ed..c .cc..", 2, 8).put(".eed.. eedddc .dccc.", 8, 4)
    reeds = Picture().put("..h..... ..i...h. ..h...i. e.c...h. c.c.e.c. .cc.c.c. .bcc.cb. .sbbbbs.", 4, 4)
    rocks = Picture().oval(2, 3, 8, 9, "1234").oval(8, 7, 6, 6, "1234").outlined("1")
    rocks = Picture().oval(0, 8, TILE, 7, "s").put(rocks)
    moored, *later = (boat(1, frame, manned=False).cropped(0, 15, 32) for frame in range(3))
    return [
        _water("water", _pond, BOAT, partial(terrain, squeeze=1)),
        _water("shallow sea", _beach, BOAT, partial(terrain, squeeze=4.5)),
        _water("deep sea", _deep_sea, SHIP, partial(terrain, squeeze=2)),
        _water("canal", _canal, BOAT, partial(sunken, rim=_KERB)),
        Piece("sea rocks", rocks, AIRSHIP, "water prop"),
        Piece("moored boat", moored, SOLID, "water prop", later, frame_milliseconds=420),
        Piece("water lilies", lilies.put(".E. EyE .D.", 9, 2), None, "water decoration"),
        Piece("reeds", reeds, None, "water decoration"),
        Piece("east-west bridge", _bridge_across(), WALK, "bridge"),
        Piece("north-south bridge", _bridge_across().transposed(), WALK, "bridge"),
        Piece("dock", _dock(), WALK, "bridge town", parts={(0, 0): "", (0, 1): "end"}),
    ]
