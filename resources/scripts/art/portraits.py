"""Faces for dialogue and menus, in the hair and clothes of the walking people.

As in `people`, I, H, J stand for hair and U, T, V for clothes, light to dark.
"""

from collections.abc import Callable

from resources.scripts.art.areas import (
    Area,
    ellipse,
    inked,
    limb,
    moved,
    paint,
    paired,
    polygon,
    put_pair,
    rectangle,
)
from resources.scripts.art.people import LOOKS
from resources.scripts.art.picture import Picture

SIZE = 40
_HAIR, _CLOTH = "JHHI", "VTTU"
_SMILE = "h....h .hhhh."
_LAUGH = "tttttt tuDDut .tttt."
_LIPS = "u....u .uuuu. ..DD.."


def _both(area: Area) -> Area:
    return paired(area, SIZE)


_OVAL = _both(polygon("20,9 12,10 10,15 10,25 12,29 17,33 20,33"))
_SQUARE = _both(polygon("20,9 12,10 10,15 10,27 12,31 16,33 20,33"))
_ROUND = ellipse(9, 12, 22, 21)


def _bust(art: Picture, face: Area, shoulders: int = 36) -> None:
    paint(art, ellipse(20 - shoulders // 2, 33, shoulders, 18), _CLOTH, "K")
    paint(art, ellipse(16, 28, 8, 9), "Z", "V")
    paint(art, _both(ellipse(8, 20, 4, 6)), "Z", "h")
    paint(art, face, "Z", "h")
    paint(art, face & moved(face, -2, -1), "z")
    art.put(".Z ZZ", 19, 25)


def _cover(art: Picture, area: Area, ramp: str, edge: str = "K") -> None:
    """Hair or a hat, which shades the skin beneath it."""
    paint(art, {cell for cell in moved(area, 0, 2 if edge else 1) if art.at(*cell) == "z"}, "Z")
    paint(art, area, ramp, edge)


def _eyes(art: Picture, iris: str, lashes: bool = False) -> None:
    put_pair(art, "KKKKK .W... .W... ..W.." if lashes else "..KKK .K... .W... .W...", 12, 20)
    for left in (14, 23):
        art.put(f"KKK WK{iris[0]} {iris[0]}K{iris[0]} {iris[1] * 3}", left, 20)


def _hero(art: Picture) -> None:
    _bust(art, _OVAL)
    paint(art, limb("30,15,3 35,18,3 36,24,2") | limb("30,15,2 34,13,3 37,14,1"), "uv", "K", 1)
    spikes = (
        "8,22 6,14 3,11 7,9 6,4 12,5 15,1 19,4 25,1 26,4 33,4 31,8 35,10 32,13 32,22 29,20 28,15 12,15 11,20"
    )
    _cover(art, polygon(spikes), _HAIR)
    art.put("II.....I.... .III...II... ...II...II..", 11, 6).put("J...J. .J...J .J...J", 22, 7)
    _cover(art, polygon("8,13 14,12 26,12 32,13 32,17 26,15 14,15 8,17"), "uvvw", "t")
    _cover(art, polygon("15,10 22,10 20,14 17,18 17,14"), "HHI", "")
    put_pair(art, "JJJ. ...J", 13, 18)
    _eyes(art, "oq")
    paint(art, _both(polygon("15,33 8,34 5,37 13,39 20,39 20,36")), "uvw", "t", 1)
    art.put(".yx. yxxw .ww.", 18, 36)
    art.put("h.....h .hWWWh. ..hhh..", 17, 28)


def _mage(art: Picture) -> None:
    paint(art, _both(polygon("20,10 8,12 5,26 3,35 7,38 20,36")), "CCD", "K")
    _bust(art, _OVAL, 30)
    locks = polygon("20,12 8,12 7,24 8,33 11,38 12,32 11,22 13,17 15,19 17,16 19,18 20,17")
    _cover(art, _both(locks), _HAIR, "")
    paint(art, ellipse(1, 9, 38, 7), _CLOTH, "K")
    paint(art, polygon("10,12 14,5 20,1 28,0 33,4 27,3 27,6 30,12 20,13"), _CLOTH, "V")
    paint(art, polygon("11,9 20,10 29,9 30,12 20,13 10,12"), "wxxy", depth=1)
    _eyes(art, "BC", lashes=True)
    put_pair(art, "DD", 13, 26)
    art.put("u....u .uuuu.", 17, 28).put("m....m mmxxmm .xrqx. .xqpx. .mxxm.", 17, 35)


def _elder(art: Picture) -> None:
    _bust(art, _OVAL | ellipse(10, 5, 20, 20))
    art.put("..mmm .mmm. mm...", 13, 7).put("ZZZZZZZZ ........ .ZZZZZZ.", 16, 12)
    paint(art, _both(polygon("11,12 7,14 5,19 7,19 6,24 11,22")), "JHI", "3", 2)
    beard = polygon("20,27 14,27 10,23 9,29 12,35 15,36 17,39 20,40")
    paint(art, _both(beard), "JHII", "3", 4)
    put_pair(art, "H... H..H .H.H ...H", 14, 32)
    art.put("hhhh .uu.", 18, 30)
    paint(art, _both(limb("18,28,3 15,29,3 12,31,1")), "HII", "J", 1)
    put_pair(art, "..IIII IIIIIH HJJ...", 12, 16)
    put_pair(art, "..KKK. .K...K Z..... ..ZZZ.", 12, 21)
    art.put(".zzZ. zmzZZ ZzZZi .iii.", 18, 23)


def _sailor(art: Picture) -> None:
    _bust(art, _SQUARE, 40)
    paint(art, _both(polygon("15,33 6,35 10,40 20,40")), "opp", "n", 1)
    put_pair(art, "W..... .WW... ...WW. .....W", 9, 35)
    art.put("vwvu .vu. vvuu", 18, 37)
    _cover(art, _both(polygon("20,11 8,12 8,20 10,24 12,24 12,17 15,16 17,17 20,15")), _HAIR, "")
    paint(art, ellipse(17, 1, 6, 5), "uvw", "K", 1)
    paint(art, ellipse(5, 4, 30, 9), "45WW", "K")
    paint(art, rectangle(9, 11, 22, 3), "nop", "K", 1)
    _eyes(art, "hi")
    art.box(23, 20, 5, 4, "z").put(".KKK. K...K", 23, 21).put("yx xw", 19, 11)
    put_pair(art, ".JJJJ", 12, 18)
    art.put("h......h .hhhhhh. .hWWWWh. ..hhhh..", 16, 27).put("x.x .x.", 7, 26)
    put_pair(art, "Z.. ..Z", 12, 27)


def _guard(art: Picture) -> None:
    _bust(art, _SQUARE, 38)
    paint(art, _both(ellipse(0, 33, 13, 12)), "345W", "K")
    _cover(art, ellipse(7, 5, 26, 24) & rectangle(0, 0, SIZE, 16), "3455W")
    paint(art, _both(polygon("7,16 11,16 11,24 13,30 9,29 7,25")), "345", "K", 2)
    paint(art, rectangle(6, 14, 28, 3) | rectangle(19, 14, 2, 7), "345", "1", 1)
    put_pair(art, "W...W...W", 8, 15)
    paint(art, limb("20,7,4 20,3,6 25,3,5 30,5,2"), "uvw", "K", 2)
    art.put("yxxw xxww", 18, 8).put(".WW WW. W..", 12, 8)
    _eyes(art, "bc")
    put_pair(art, "H...HH JHHHHJ .JJJ..", 14, 25)
    art.put("h....h .hhhh.", 17, 29)


def _child(art: Picture) -> None:
    _bust(art, _ROUND, 26)
    fringe = polygon("0,0 40,0 40,23 30,23 28,17 26,19 23,16 21,19 18,16 15,18 13,16 10,23 0,23")
    _cover(
        art,
        ellipse(7, 7, 26, 25) & fringe
        | polygon("15,9 18,5 24,3 22,6 27,6 26,10")
        | _both(polygon("9,12 4,16 8,17 5,21 9,21")),
        _HAIR,
        "",
    )
    art.put("..yy..I.. yy...II.. .....I...", 12, 10).put("J.... .J..J .J..J", 23, 12)
    _eyes(art, "bd")
    put_pair(art, "DDD .D.", 11, 25)
    art.box(19, 25, 2, 2, "z").put("ZZ", 19, 25).put(_LAUGH, 17, 27)
    put_pair(art, "WWW... .WWWW. ..WW..", 14, 35)


def _villager_man(art: Picture) -> None:
    _bust(art, _SQUARE)
    _cover(art, _both(polygon("20,12 8,13 8,20 10,23 12,22 12,18 15,16 20,16")), _HAIR, "")
    _cover(art, ellipse(1, 9, 38, 7), "jkllm")
    paint(art, ellipse(10, 2, 20, 18) & rectangle(0, 0, SIZE, 12), "jklm", "i")
    paint(art, polygon("10,9 30,9 30,12 20,13 10,12"), "hi", depth=1)
    art.put("k..k..k..k .......... .k..k..k..", 15, 5)
    put_pair(art, "j....... ...j...j", 4, 12)
    _eyes(art, "hi")
    put_pair(art, ".HHH", 13, 18)
    put_pair(art, "Z.Z", 12, 25)
    put_pair(art, "jih jih jih jxh jih", 9, 35)
    art.put(_SMILE, 17, 28).put("......ml ....llk. ..kk.... kk......", 23, 26)


def _villager_woman(art: Picture) -> None:
    paint(art, ellipse(6, 4, 28, 28) | _both(limb("10,22,9 8,32,9")), "JJH", "K")
    _bust(art, _OVAL, 30)
    parting = polygon(
        "22,12 18,16 12,19 11,24 12,31 10,38 7,33 8,25 6,17 9,8 15,4 "
        "25,4 31,8 34,17 32,25 33,33 30,38 28,31 29,24 27,18"
    )
    _cover(art, parting, _HAIR, "")
    art.put("....J ...J. ...J. ..J.. ..J..", 20, 6).put("....III ..III.. .II.... I......", 11, 8)
    art.put(".WW.. WWWWW WWvWW .WWW. .W.5c", 27, 9)
    _eyes(art, "oq", lashes=True)
    put_pair(art, "DD", 13, 26)
    put_pair(art, "mm.... .mm... ..mmmm ....ml", 14, 35)
    art.put(_LIPS, 17, 28)


def _archer(art: Picture) -> None:
    paint(art, limb("3,30,1 7,37,1") | limb("7,27,1 9,36,1"), "i")
    art.put("W... WW.. 5WW. .5W.", 1, 26).put(".W. WWW 5W5 .5.", 6, 24)
    _bust(art, _OVAL, 30)
    paint(art, limb("10,35,3 17,40,3"), "hij", "g", 1)
    for x, y in ((30, 33), (30, 29), (29, 25)):
        paint(art, ellipse(x - 1, y, 6, 5), _HAIR, "t", 1)
    art.put("xxxw .IH. .HJ.", 30, 37)
    fringe = "8,12 31,12 33,20 31,26 28,23 27,16 23,15 19,18 19,16 13,19 11,21 11,28 8,24 7,18"
    _cover(art, polygon(fringe), _HAIR, "")
    _cover(art, polygon("7,13 11,6 18,2 24,2 30,7 33,13 20,12"), _CLOTH)
    paint(art, limb("28,10,2 32,5,5 37,1,2"), "45WW", "K", 1)
    paint(art, polygon("2,14 9,10 20,10 33,8 34,14 20,13 10,15"), "TUUe", "V", 1)
    art.put("yx xw", 27, 10).put("JJJJ", 23, 18)
    _eyes(art, "bd", lashes=True)
    put_pair(art, "Z.Z .Z.", 12, 25)
    art.put(".....u u...u. .uuu..", 18, 27).put("yx xw", 19, 37)


def _merchant(art: Picture) -> None:
    _bust(art, _ROUND | ellipse(8, 18, 24, 16), 40)
    paint(art, _both(polygon("5,36 12,34 16,40 4,40")), "tuv", "t", 1)
    _cover(art, ellipse(5, 2, 30, 15), "45WW")
    for fold in ("8,13,5 17,10,5 28,5,3", "32,13,5 23,11,5 12,5,3"):
        paint(art, limb(fold), "5WW", "4", 1)
    paint(art, limb("20,7,2 20,3,4 23,1,2"), "pqr", "n", 1)
    paint(art, ellipse(17, 7, 6, 7), "wxy", "h", 1)
    art.put("Wv vu uu", 19, 9).put(".x. x.x x.x .w.", 6, 26)
    _eyes(art, "gh")
    put_pair(art, ".JJJ", 13, 18)
    art.put("gWWWWg .gggg. ...... ..JJ.. .JHHJ. ..JJ..", 17, 29).put(".kj. kjZZ .hh.", 18, 23)
    put_pair(art, "J........ J....JJJJ JJJJJHHJJ .JJJJJ...", 11, 25)


def _captain(art: Picture) -> None:
    _bust(art, _SQUARE, 40)
    paint(art, _both(ellipse(0, 33, 11, 5)), "wxy", "K", 1)
    put_pair(art, "x.x.x.x w.w.w.w", 1, 38)
    beard = polygon("20,26 14,27 11,23 11,15 8,15 8,29 11,34 14,35 15,37 18,37 20,39")
    paint(art, _both(beard), _HAIR, "t", 2)
    put_pair(art, "J.... J..J. ...J. .J...", 12, 30)
    art.put("tttttt tWWWWt .tttt.", 17, 29)
    paint(art, _both(limb("18,27,2 15,28,3 12,27,1")), "HII", depth=1)
    _eyes(art, "oq")
    paint(art, limb("12,16,1 30,22,1") | ellipse(22, 19, 7, 6), "K")
    art.put("22 2.", 23, 20).put("JJJ.. .JJJJ", 12, 17).put(".zZ. zzZZ .ii.", 18, 23)
    hat = _both(polygon("20,2 14,3 10,8 5,8 1,6 2,12 8,16 20,15"))
    _cover(art, hat, "wxxy")
    paint(art, hat & moved(hat, 0, 2), "1122")
    art.put("...xx... ..xxxx.. ...xx... x..xx..x xx.xx.xx .wwwwww.", 16, 7)


def _inventor(art: Picture) -> None:
    mane = "20,3 16,1 14,5 8,2 8,7 2,7 5,12 1,15 5,18 2,23 8,23 9,27 20,26"
    paint(art, _both(polygon(mane)), "JHII", "K")
    put_pair(art, "JJ.... ..J... ...... ...... .JJJ.. ...... ...... ..JJ.. .J....", 5, 10)
    _bust(art, _OVAL, 32)
    paint(art, _both(polygon("9,12 14,7 20,6 20,11")), "HII", depth=1)
    paint(art, rectangle(8, 11, 24, 3), "ghi", "g", 1)
    for left in (10, 21):
        paint(art, ellipse(left, 7, 9, 9), "jwxy", "g", 1)
        paint(art, ellipse(left + 2, 9, 5, 5), "pqr", depth=1)
        art.put(".W W.", left + 3, 10)
    _eyes(art, "hj")
    art.put("IIIII JJ..J", 12, 18).put(".IIII I...J", 23, 17).put("33. .33", 26, 25)
    art.put("t......t .tttttt. .tWWtWt. .tuDDut. ..tttt..", 16, 27)
    put_pair(art, "vv... vwvuu vvu.u uu...", 15, 35)


def _innkeeper(art: Picture) -> None:
    paint(art, ellipse(13, 1, 14, 10), _HAIR, "K", 1)
    _bust(art, _ROUND | ellipse(9, 17, 22, 16), 38)
    put_pair(art, "WW5...... WW5...... WW5...... WWWWWWWWW WWWWWWWWW", 11, 35)
    _cover(art, _both(polygon("20,6 13,7 8,12 6,19 8,24 10,23 11,18 16,16 20,12")), _HAIR, "")
    band = ellipse(7, 5, 26, 18) - ellipse(7, 8, 26, 20)
    paint(art, band & rectangle(0, 0, SIZE, 14), "5WW", "g", 1)
    put_pair(art, "....II ..II.. II....", 11, 11)
    put_pair(art, "..KKK. KK...K", 11, 21)
    put_pair(art, ".DD. DDDD .DD.", 11, 24)
    put_pair(art, "y x", 8, 26)
    art.put("u......u .uuuuuu. .uWWWWu. ..uuuu..", 16, 27)


def _priestess(art: Picture) -> None:
    veil = _both(polygon("20,3 13,4 8,9 5,20 4,31 1,40 20,40"))
    paint(art, veil, "45WW", "K")
    paint(art, ellipse(8, 10, 24, 28), "J")
    _bust(art, _OVAL, 26)
    _cover(art, _both(polygon("20,10 10,11 8,22 9,35 11,33 11,22 13,17 18,15 20,12")), _HAIR, "")
    put_pair(art, "..5 ..5 ..5 .5. .5. .5. .5. 5.. 5.. 5..", 5, 26)
    paint(art, polygon("8,12 14,9 26,9 32,12 32,14 26,11 14,11 8,14"), "wxxy", depth=1)
    art.put("..yx.. .yxxw. yxWvxw xxvuww .xwww. ..ww..", 17, 6)
    _eyes(art, "bc", lashes=True)
    art.put("t....t .tuut. ..uu..", 17, 28)
    put_pair(art, "rq...... qrq..... .qrrqqxy ..qqqqwx", 12, 35)


# Each sitter's backdrop is a dark colour and a lighter one.
_SITTERS: dict[str, tuple[Callable[[Picture], None], str]] = {
    "Hero": (_hero, "bc"),
    "Mage": (_mage, "no"),
    "Elder": (_elder, "hi"),
    "Sailor": (_sailor, "qr"),
    "Guard": (_guard, "no"),
    "Child": (_child, "cd"),
    "Villager man": (_villager_man, "qr"),
    "Villager woman": (_villager_woman, "ab"),
    "Archer": (_archer, "kl"),
    "Merchant": (_merchant, "AB"),
    "Captain": (_captain, "qr"),
    "Inventor": (_inventor, "ab"),
    "Innkeeper": (_innkeeper, "bc"),
    "Priestess": (_priestess, "op"),
    "Old sailor": (_sailor, "hi"),
    "Desert woman": (_villager_woman, "op"),
    "Desert child": (_child, "kl"),
    "Trader": (_villager_man, "bc"),
}


def _portrait(name: str) -> Picture:
    draw, colours = _SITTERS[name]
    art = Picture(SIZE, SIZE)
    draw(art)
    backdrop = Picture(SIZE, SIZE, colours[0]).oval(0, 0, SIZE, SIZE, colours[1])
    return LOOKS[name].coloured(backdrop.put(inked(art)))


def portraits() -> dict[str, Picture]:
    return {name: _portrait(name) for name in _SITTERS}
