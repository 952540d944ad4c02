"""Forests, mountains and places at the scale of a world map."""

from resources.scripts.art.picture import TILE, Picture, drawn, noise
from resources.scripts.art.pieces import AIRSHIP, WALK, Piece

_SMALL_TREE = """
    ..aaaaa..
    .adeedca.
    adeddccba
    addccccba
    acccbcbba
    abcbbbbaa
    .aabbaaa.
    ..._hg_..
    ..__hg__.
"""
_COTTAGE = """
    ..KKKKKKKKK..
    .KwwwwwwwwvK.
    .KwvvvvvvvuK.
    KwvvuvvuvvvuK
    KuuuuuuuuuutK
    .KkkkkkkkkkK_
    .KmpmmhhmplK_
    .KmmmmhhmmlK_
    .KKKKKKKKKKK_
"""


def _peak(width: int, height: int, snow_line: int) -> Picture:
    peak = Picture(width, height)
    for x, y in Picture(width, height - 2).points():
        across = x + 0.5 - width / 2
        reach = min(width / 2 - 1, 0.8 + y * width / (2 * height - 7) + noise(y // 2, across > 0) * 0.9)
        if abs(across) <= reach and y < height - 3 - abs(across) / 5 + noise(x // 2, 0):
            ridge = (0, 0, 1, 1, 2, 1, 0, -1, -1, 0)[y % 10] + y // 9
            gully = y > 4 and (abs(across) - y // 2 + noise(0, y // 3) * 2) % 6 < 1.2
            lit, shaded = ("W5", "r4") if y < snow_line + (0, 2, 3, 1)[x % 4] - 3 else ("kj", "ih")
            if lit == "kj" and y > height * 0.6 + (x * 5) % 3:
                lit, shaded = "ji", "hg"
            peak.dot(x, y + 1, (lit if across < ridge else shaded)[gully])
    return peak.outlined("g").shadowed(0, height - 6, width, 6)


def _hills() -> Picture:
    hill = drawn("...bbbb.... ..bfffeb... .bffeeecb.. bffeeedccb. beeeedcccbb ..dddcccb..")
    return Picture().put(hill, 5, 1).put(hill, 0, 8)


def _town() -> Picture:
    red = drawn(_COTTAGE)
    town = Picture(32, 32).oval(0, 8, 32, 24, "j").oval(1, 9, 30, 22, "k")
    town.put(red.recoloured("tuvw", "nopr"), 3, 5).put(_SMALL_TREE, 12, 9)
    tower = "..KK.. .KvuK. KvvutK KsyxqK KKKKKK KWW54K KvvutK KvvutK KWW54K KWW54K KvhhtK KKKKKK"
    return town.put(tower, 21, 3).put(red, 0, 17).put(red.recoloured("tuvw", "nopr"), 18, 19)


def pieces() -> list[Piece]:
    forest = Picture().put(_SMALL_TREE, 5, 0).put(_SMALL_TREE, 0, 4)
    cave = Picture().oval(1, 2, 14, 22, "23345").cropped(0, 0, TILE, 14).cropped(0, 0).outlined("1")
    cave.put("..5544.. .41KK13. 41KKKK12 4KKKKKK2 3KKKKKK2 3KKKKKK2 3KKKKKK2 1KKKKKK1", 4, 7)
    return [
        Piece("forest", forest.put(_SMALL_TREE, 7, 7), WALK, "world plant"),
        Piece("hills", _hills(), WALK, "world"),
        Piece("mountain", _peak(TILE, TILE, 0), AIRSHIP, "world mountain"),
        Piece("snowy mountain", _peak(32, 32, 11), AIRSHIP, "world mountain"),
        Piece("town", _town(), WALK, "world place"),
        Piece("cave", cave, WALK, "world place"),
    ]
