"""The storm king, a final boss, as tall as a battle allows."""

from resources.scripts.art.areas import Area, ellipse, inked, limb, paint, paired, polygon, put_pair
from resources.scripts.art.picture import Picture
from resources.scripts.art.scenery import cumulus

_WIDTH, _HEIGHT = 152, 112
_STEEL, _GOLD, _SKIN = "11234", "iwxxy", "pqr"


def _both(area: Area) -> Area:
    return paired(area, _WIDTH)


def _cloak(art: Picture) -> None:
    cloak = "76,30 52,34 34,48 20,68 6,80 19,79 14,92 28,87 30,100 76,100"
    paint(art, _both(polygon(cloak)), "tuuv", "K", 4)
    for fold in ("48,50,1 34,70,3 22,85,2", "52,56,1 42,78,3 38,94,4"):
        paint(art, _both(limb(fold)), "t")
    paint(art, _both(polygon("70,40 56,36 49,14 57,20 59,12 70,28")), "ABBC", "K")


def _armour(art: Picture) -> None:
    for plate in ("76,74 58,74 52,98 76,100", "74,70 60,70 53,86 69,90", "76,58 61,58 63,74 76,76"):
        paint(art, _both(polygon(plate)), "K123", "K")
    paint(art, _both(polygon("76,36 56,38 55,54 62,64 76,67")), _STEEL, "K", 5)
    paint(art, _both(limb("57,54,2 63,63,2 75,66,2") | limb("55,85,2 68,89,2")), "wx", depth=1)
    paint(art, _both(polygon("76,71 61,70 61,75 76,77")), _GOLD, "K", 1)
    paint(art, ellipse(70, 68, 12, 12), _GOLD, "K", 2)
    paint(art, ellipse(73, 71, 6, 6), "qrsW", "n", 1)
    paint(art, _both(limb("49,46,12 39,60,10")), "K123", "K")
    paint(art, _both(limb("38,60,11 26,51,11")), _STEEL, "K")
    paint(art, _both(limb("31,48,3 24,56,3")), _GOLD, "K", 1)
    for spike in ("42,39 33,26 48,34", "48,35 44,22 54,33"):
        paint(art, _both(polygon(spike)), _GOLD, "K", 1)
    paint(art, _both(ellipse(38, 36, 24, 16)), _GOLD, "K", 2)
    paint(art, _both(ellipse(39, 32, 23, 16)), _STEEL, "K", 4)
    put_pair(art, "...rr.. ..rr... .rsssr. ...rr.. ..rr... ..r....", 46, 36)
    put_pair(art, "r.... .r... .r... ..rr. ....r", 60, 53)
    put_pair(art, "x...x...x", 57, 80)


def _head(art: Picture) -> None:
    paint(art, _both(polygon("76,14 64,16 60,28 56,34 62,33 60,41 76,44")), "45WW", "K")
    paint(art, _both(polygon("76,15 66,16 66,30 70,36 76,38")), _SKIN, "1", 2)
    beard = "76,31 70,32 65,27 64,38 67,46 68,44 71,56 73,53 76,64"
    paint(art, _both(polygon(beard)), "45WW", "2", 3)
    put_pair(art, "4.... 4.... .4..4 .4..4 ....4 ..4.. ..4.. ..4.. ...4. ...4.", 69, 40)
    put_pair(art, "..KKKK .KKWKW .KKKKK ..K111", 70, 34)
    paint(art, _both(limb("74,32,3 69,33,3 65,38,1")), "5WW", "3", 1)
    put_pair(
        art,
        "WW........ WWWW...... KKWWWW.... .KKKKWW.p. .KyWWKKKpr .KxyWWyK.r ..KKKKK..r ..p.....rs .p.....nop",
        66,
        20,
    )
    crown = "76,0 73,10 69,3 68,11 61,4 64,19 76,18"
    paint(art, _both(polygon(crown)), _GOLD, "K", 2)
    put_pair(art, "...........s ..v...v...sW ..u...u...qr ...........q", 64, 13)


def _cloud(art: Picture) -> None:
    far = [(8, 90, 16), (18, 81, 24), (37, 85, 20), (52, 89, 24)]
    near = [(2, 101, 12), (12, 96, 18), (27, 93, 22), (45, 98, 16), (55, 93, 23)]
    for puffs, ramp in ((far, "123"), (near, "345")):
        cumulus(art, puffs + [(_WIDTH - x - size, y, size) for x, y, size in puffs], ramp, "K")


def storm_king() -> Picture:
    art = Picture(_WIDTH, _HEIGHT)
    _cloak(art)
    _armour(art)
    _head(art)
    _cloud(art)
    bolt = polygon("27,1 12,22 20,23 12,40 19,41 15,60 19,60 11,78 26,55 22,54 28,35 21,34 31,17 22,17")
    paint(art, bolt, "xyWW", "w", 1)
    paint(art, ellipse(15, 42, 13, 12), _SKIN, "K", 2)
    art.put("nnnnnn ...... ...... nnnnnn ...... ...... .nnnnn", 15, 45)
    for finger in ("127,48,4 123,42,2", "130,47,4 130,40,2", "133,48,4 137,42,2", "130,50,9 131,49,9"):
        paint(art, limb(finger), _SKIN, "K", 1)
    art = inked(art)
    for spark in (
        "126,18,1 122,12,1 126,10,1 122,3,1",
        "138,20,1 143,14,1 141,11,1 148,6,1",
        "140,30,1 146,32,1 145,36,1 150,40,1",
    ):
        paint(art, limb(spark), "s", "q")
    return art.oval(121, 17, 20, 20, "q").oval(123, 19, 16, 16, "rsW").oval(127, 23, 8, 8, "W")
