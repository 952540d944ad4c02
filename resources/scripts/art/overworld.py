"""Forests, mountains and places at the scale of a world map."""

from engine.model.limits import SOLID
from resources.scripts.art.areas import limb, paint, polygon
from resources.scripts.art.forest import crowded
from resources.scripts.art.picture import TILE, Picture, drawn, noise, tone
from resources.scripts.art.pieces import AIRSHIP, WALK, Piece
from resources.scripts.art.shapes import PARTS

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
_CRAG = """
    ................
    ................
    .......hg.......
    ......hlig......
    .....hlkihg.....
    .....hkkkihg....
    ....hkkkjihg....
    ...hkkjkjiihg...
    ..hkkjkkkjihhg..
    ..hkjjkjjjiihg..
    .hkjjkjjjiiihhg.
    hjjjjjjjjiihihhg
    jjijjjijjjiihihh
    .jjjijjjijiiihh.
    ..ij.jij.iih.h..
    ................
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


def _port() -> Picture:
    red = drawn(_COTTAGE)
    blue, green, straw = (red.recoloured("tuvw", ramp) for ramp in ("nopr", "abcd", "ijkl"))
    port = Picture(48, 48).oval(0, 10, 48, 38, "3").oval(1, 11, 46, 36, "5").put(_SMALL_TREE, 0, 9)
    port.box(19, 0, 10, 13, "j").box(20, 0, 8, 22, "k").put(_beacon(), 34, 1)
    for house, x, y in (
        (green, 7, 7),
        (straw, 28, 14),
        (red, 1, 20),
        (blue, 33, 23),
        (red, 17, 23),
        (blue, 3, 33),
        (straw, 32, 34),
    ):
        port.put(house, x, y)
    return port


def _beacon() -> Picture:
    bands = " .WWW54. " * 3 + " .wvvuu. " * 3
    return (
        Picture(9, 24)
        .put("...v... ..vvu.. .vvuut. .syyxq. .syyxq. 3333222" + bands * 2 + " 5544332 5544332", 1, 1)
        .outlined()
    )


def _desert_town() -> Picture:
    house = drawn(
        "hhhhhhhhhhh hmmmmmmmmmh hmkkkkkkkmh hmmmmmmmmmh h555555555h hWnWWooWW5h hWWWWooWW5h hhhhhhhhhhh"
    )
    town = Picture(48, 48).oval(0, 12, 48, 36, "j").oval(1, 13, 46, 34, "z")
    for x, y, size, ramp in ((15, 4, 18, "hiwxy"), (3, 14, 11, "nopqr"), (34, 13, 11, "nopqr")):
        dome = Picture(size + 2, size + 4).oval(1, 3, size, size, ramp).put("x x", size // 2 + 1, 1)
        town.put(dome.outlined(ramp[0]), x - 1, y - 3)
    for x, y in ((13, 17), (24, 17), (3, 22), (34, 21), (18, 25), (5, 34), (32, 34)):
        town.put(house, x, y)
    return town


def _volcano() -> Picture:
    cone = Picture(48, 48).put(_peak(48, 54, -9).cropped(0, 10, 48, 44), 0, 4).recoloured("kjihg", "4321K")
    cone.oval(17, 1, 14, 7, "K").oval(18, 2, 12, 5, "vwxy")
    paint(cone, limb("21,6,3 19,13,2 21,18,2 16,26,1") | limb("27,6,2 30,14,2 29,19,1"), "vwx", depth=1)
    return cone.oval(17, 33, 14, 15, "4").oval(19, 35, 10, 13, "K").box(19, 42, 10, 6, "K")


def _tower() -> Picture:
    tower = Picture(48, 64)
    for left, top, width in ((7, 34, 9), (32, 34, 9), (16, 16, 16)):
        for x, y in Picture(width, 62 - top).points():
            tower.dot(left + x, top + y, tone("2345W5"[::-1], x / width * 0.8 + 0.2 * (y % 6 == 5)))
        spire = f"{left + width // 2},{top - width + 1} {left + width + 2},{top + 1} {left - 2},{top + 1}"
        paint(tower, polygon(spire), "nopq")
        tower.put("nn yx xw", left + width // 2 - 1, top + 6)
    return tower.oval(20, 51, 8, 10, "K").box(20, 56, 8, 6, "K").outlined().shadowed(2, 56, 44, 8)


def _ruins() -> Picture:
    ruins = Picture(48, 32).box(4, 24, 40, 3, "5").box(2, 27, 44, 3, "4").box(12, 12, 22, 12, "1")
    for left, top in ((6, 10), (14, 10), (29, 10), (38, 17)):
        ruins.put(drawn("W554").tiled(4, 25 - top), left, top)
    paint(ruins, polygon("4,9 23,1 29,3 30,6 35,7 35,11 4,11"), "45WW", depth=1)
    ruins.box(4, 11, 31, 1, "3").put(".x. xyw .w.", 21, 5).put("W5.. W554", 38, 15)
    for x, y in ((7, 7), (30, 17), (39, 22)):
        ruins.put("dc. bcd .cb ..c", x, y)
    return ruins.outlined("1").shadowed(0, 25, 48, 7)


def _place(name: str, art: Picture, door_row: int = -1) -> Piece:
    """Solid, since an airship that was left on its roof could be boarded only from the door."""
    door = (1, door_row % (art.height // TILE))
    return Piece(name, art, SOLID, "world place", passabilities={door: WALK}, door=door)


def pieces() -> list[Piece]:
    peak = drawn(_CRAG)
    fir = (
        "....d.... ...edc... ...dcb... ..edccb.. ..dccbb.. .eddccbb. ..dccbb.. .edccbbb. eddccbbbb ....h...."
    )
    trees = Picture().put(fir, 3, 3).outlined("a")
    palm = (
        "..ee..ed... .eddeedcc.. ed.ddcdc.cb d.dc.jcb..b ..c..ji.b.. .....ji.... ....ji..... ....ji..... "
        "....ji..... ...jjih...."
    )
    forest = Picture().put(_SMALL_TREE, 5, 0).put(_SMALL_TREE, 0, 4)
    cave = Picture().oval(1, 2, 14, 22, "23345").cropped(0, 0, TILE, 14).cropped(0, 0).outlined("1")
    cave.put("..5544.. .41KK13. 41KKKK12 4KKKKKK2 3KKKKKK2 3KKKKKK2 3KKKKKK2 1KKKKKK1", 4, 7)
    return [
        Piece("forest", forest.put(_SMALL_TREE, 7, 7), WALK, "world plant"),
        Piece("hills", _hills(), WALK, "world"),
        Piece("mountain", _peak(TILE, TILE, 0), AIRSHIP, "world mountain"),
        Piece("snowy mountain", _peak(32, 32, 11), AIRSHIP, "world mountain"),
        Piece("high mountain", _peak(32, 32, -9), AIRSHIP, "world mountain"),
        Piece("town", _town(), WALK, "world place"),
        Piece(
            "mountains",
            crowded(peak, peak.recoloured("kjih", "jihg")),
            AIRSHIP,
            "world mountain",
            parts=PARTS,
        ),
        Piece("woods", crowded(trees, trees.recoloured("edc", "dcb")), WALK, "world plant", parts=PARTS),
        Piece(
            "small palm", Picture().put(palm, 2, 2).outlined("a").shadowed(3, 12, 10, 4), WALK, "world plant"
        ),
        _place("port", _port(), door_row=0),
        _place("desert town", _desert_town()),
        _place("volcano", _volcano()),
        _place("tower", _tower()),
        _place("ruins", _ruins()),
        Piece("cave", cave, WALK, "world place"),
    ]
