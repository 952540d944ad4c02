"""What is left of a sandstone temple, and what has grown over it."""

from engine.model.limits import SOLID
from resources.scripts.art.areas import ellipse, paint, polygon, rectangle
from resources.scripts.art.buildings import BRICKS
from resources.scripts.art.dungeon import pillar
from resources.scripts.art.picture import TILE, Picture, drawn, standing
from resources.scripts.art.pieces import AIRSHIP, Piece

_IVY = "cd.. bcd. .bc. ..cd .dc. .c.."
_STUMP = drawn("...ml....... .mmmlk..k... .mmllkllkj.. " + ".lmmlkljkji. " * 6 + "mmmmmllllkkj kkkkkjjjjiii")
_MASONRY = BRICKS.recoloured("345", "ikl")


def _column() -> Picture:
    return pillar().recoloured("2345WK", "ijklmg")


def _arch() -> Picture:
    span = Picture(48, 48)
    stones = polygon("1,6 14,6 14,3 31,3 33,7 40,7 42,11 47,11 47,22 1,22") - ellipse(13, 12, 22, 22)
    for x, y in stones:
        span.dot(x, y, _MASONRY.wrapped_at(x, y) if (x, y - 1) in stones else "m")
    arch = Picture(48, 48).put(_column(), 0, 16).put(_column(), 32, 16).put(span.outlined("g"))
    return arch.put(".xx. xyxw xxww .ww.", 22, 6).put(_IVY, 4, 6).put(_IVY, 7, 11).put(_IVY, 36, 24)


def _wall() -> Picture:
    wall = Picture(30, 13)
    for x, y in polygon("0,4 4,4 4,0 15,0 15,4 22,4 22,8 30,8 30,13 0,13"):
        wall.dot(x, y, "m" if y in (0, 4, 8) and x > (3, 14, 21)[y // 4] else _MASONRY.wrapped_at(x, y))
    return standing(wall.put(_IVY, 7, 0), "g", width=32)


def _rubble() -> Picture:
    rubble = Picture()
    for block in (rectangle(3, 4, 3, 2), rectangle(9, 8, 4, 3), rectangle(5, 12, 2, 1)):
        paint(rubble, block, "klm", "i", depth=1)
    return rubble


def _sunken_column(frame: int) -> Picture:
    ripple = Picture().oval(frame, 9, TILE - 2 * frame, 7, "s").oval(2, 9, 12, 5, "p")
    return ripple.put(Picture(14, 12).put(_STUMP.cropped(0, 0, 12, 8), 1, 1).outlined("g"), 1, 2)


def pieces() -> list[Piece]:
    cracks = Picture().put(
        "i......... .ii....... ...i...ii. ...jiii..i ...i...... ..i....... ..ji......", 3, 4
    )
    moss = Picture().put("..de... .dcdde. dccbcd. .cb..c.", 1, 2).put(".ed.. dcdde .bcc.", 9, 10)
    return [
        Piece("old column", _column().put(_IVY, 3, 9), SOLID, "ruin prop", overhead_rows=1),
        Piece("broken column", standing(_STUMP, "g").put("dc cb", 4, 10), SOLID, "ruin prop"),
        Piece("old arch", _arch(), SOLID, "ruin prop", overhead_rows=2, passabilities={(1, 2): None}),
        Piece("broken wall", _wall(), SOLID, "ruin prop"),
        Piece("sunken column", _sunken_column(0), AIRSHIP, "ruin water prop", [_sunken_column(1)], 420),
        Piece("rubble", _rubble(), None, "ruin decoration"),
        Piece("cracks", cracks, None, "ruin decoration"),
        Piece("moss", moss, None, "ruin decoration"),
    ]
