"""Enemies as they face the party in battle."""

from resources.scripts.art import monsters
from resources.scripts.art.areas import ellipse, inked, limb, paint, paired, polygon, put_pair, rectangle
from resources.scripts.art.drake import drake
from resources.scripts.art.picture import Picture
from resources.scripts.art.storm_king import storm_king

_SKULL = """
    ....5WWWWW55....
    ..5WWWWWWWW554..
    .5WWWWWWW3W5554.
    .WWWWWWWWW35554.
    5WWWWWWWW3W55544
    5WKKWWWWWW55KK44
    5KKKKKWWW5KKKKK4
    5KKwxKKW5KKxwKK4
    5KKvwKKW5KKwvKK4
    .5KKKKWW55KKKK4.
    .5WWWWWKK555544.
    ..445WWKK55433..
    ...3WWWWW5553...
    ...KWKWKKWK5K...
    ...4KKKKKKKK3...
    ...5WKWKK5K54...
    ....55555444....
"""
_RIBS = """
    .5WWWWWW
    5KKKKKK5
    .WWWW5KW
    .5KKKWWW
    .KWW5KK5
    .5KKKWWW
    ..WW5KK5
    ..5KKWWW
    ...W5KK5
    .......W
    .......4
"""


def _slime() -> Picture:
    slime = Picture(40, 32)
    body = ellipse(3, 4, 34, 31) | ellipse(1, 22, 14, 8) | ellipse(24, 23, 15, 7)
    paint(slime, body & rectangle(0, 0, 40, 30), "bcdef", depth=7)
    slime.put("...WWW .WWWW. WWW... WW.... ...... W.....", 9, 8).put("dd...... .ddd....", 26, 26)
    for left in (12, 24):
        slime.put(".KK. KWWK KWKK KKKK KKaK .KK.", left, 14)
    slime.put("a......a .aaaaaa. .auDDua. ..aaaa..", 16, 21).put(".e. e.e .e.", 29, 13).put("ff ff", 7, 23)
    return slime.outlined().shadowed(0, 25, 40, 7)


def _bat() -> Picture:
    bat = Picture(48, 32)
    wing = polygon("20,13 11,3 5,5 1,12 1,20 4,16 7,16 8,22 11,18 14,18 16,23 20,20")
    paint(bat, paired(wing, 48), "ABB")
    paint(bat, paired(limb("11,4,1 8,11,1 8,20,1") | limb("11,4,1 14,13,1 15,21,1"), 48), "A")
    paint(bat, paired(limb("19,14,2 11,4,2 5,6,1 1,12,1 1,18,1") | limb("11,4,1 11,1,1"), 48), "C")
    put_pair(bat, ".B .B DD", 20, 24)
    ears = paired(polygon("17,11 17,1 19,2 23,8"), 48)
    paint(bat, ellipse(16, 6, 16, 13) | ellipse(18, 13, 12, 12) | ears, "ABBC", "K")
    put_pair(bat, "D. D. DD DD", 18, 4)
    put_pair(bat, "KK... KyyK. KyyKK .KKK.", 18, 9)
    put_pair(bat, "...D .... KKKK KWtt .W..", 20, 13)
    bat.put("CCCC .CC.", 22, 20)
    return inked(bat).shadowed(14, 28, 20, 4)


def _wolf() -> Picture:
    wolf = Picture(56, 44)
    paint(wolf, limb("44,22,4 49,16,8 50,10,7 48,4,2"), "2345")
    paint(wolf, limb("50,8,4 48,4,2"), "5W")
    paint(wolf, limb("37,28,7 39,34,4 38,39,4 36,39,4"), "123", "K")
    back = limb("24,23,20 40,24,14") | limb("43,26,11 48,34,4 47,40,4 45,41,4")
    paint(wolf, back | polygon("28,15 33,12 33,15 38,14 37,17 42,16 42,20"), "2334", "K", 4)
    for leg in ("12,28,7 11,35,5 10,40,5 8,41,4", "27,28,8 27,35,5 28,40,5 29,41,4"):
        paint(wolf, limb(leg), "2345", "K", 2)
    wolf.put("5K5K5 5K5K4", 6, 41).put("5K5K4 5K4K4", 26, 41).put("4K4K", 43, 41)
    paint(wolf, paired(polygon("19,18 8,20 7,27 10,26 11,32 14,30 16,35 17,34 19,38"), 38), "345W", "1")
    head = polygon("19,7 14,7 11,3 7,1 6,7 7,12 3,17 6,17 3,22 8,22 8,24 14,25 19,27")
    paint(wolf, paired(head, 38), "2344", "K")
    paint(wolf, paired(polygon("8,18 14,19 16,15 19,15 19,26 13,25 7,21"), 38), "5")
    face = Picture(38, 44)
    put_pair(face, "1... 11.. 1Z1. 1ZZ1 11..", 8, 3)
    put_pair(face, "...2 ..22 ..22 ...2 ...2", 15, 8)
    put_pair(face, "KK.... .KKK.. .xyKKK .KxKxK ..KKK.", 10, 12)
    muzzle = "...WW ..WWW .WWKK WWKKK WWWKK KWWWK KKKKK KWtWt KWttt 4Ktuu 4KWuD .4KKK ..555"
    put_pair(face, muzzle, 14, 17)
    wolf.put(face)
    return inked(wolf).shadowed(3, 37, 50, 7)


def _crab() -> Picture:
    crab = Picture(52, 36)
    for leg in ("15,22,3 6,22,3 2,29,1", "16,25,3 9,27,3 7,33,1", "19,27,3 15,30,3 14,33,1"):
        paint(crab, paired(limb(leg), 52), "uvw", "t", 1)
    paint(crab, paired(limb("16,21,4 9,17,4 8,13,4"), 52), "uvw", "t", 1)
    claw = ellipse(1, 1, 14, 15) - polygon("6,0 13,0 10,5 8,10 6,6")
    paint(crab, paired(claw, 52), "uvwx", "t")
    put_pair(crab, "m .. m", 6, 3)
    paint(crab, paired(limb("21,16,2 21,10,2"), 52), "v", "t")
    paint(crab, ellipse(16, 22, 20, 10), "jkl", "t", 2)
    spikes = paired(polygon("14,19 13,14 18,16"), 52)
    paint(crab, ellipse(11, 14, 30, 14) | spikes, "uvvwx", "t", 5)
    put_pair(crab, ".WWW. WWWWW WWKKW WWKK5 .555.", 18, 7)
    put_pair(crab, "t... .ttt ..W.", 22, 22)
    crab.put("yy.. y...", 17, 17).put("u... ...u .u..", 31, 18).put("i..i..i..i", 21, 30)
    return inked(crab.recoloured("t", "K")).shadowed(3, 29, 46, 7)


def _skeleton() -> Picture:
    bones = Picture(40, 60)
    paint(bones, polygon("12,19 28,19 31,46 27,43 25,48 20,44 15,48 13,43 9,46"), "1AA")
    for bone in ("16,40,3 14,47,2", "14,49,2 15,55,2", "12,22,3 9,29,2", "8,30,2 5,33,2"):
        paint(bones, paired(limb(bone), 40), "45W", "K", 1)
    put_pair(bones, ".WW. WWW5 .54.", 12, 47)
    put_pair(bones, "...WW5 .WWW55 W4W454", 10, 55)
    put_pair(bones, _RIBS, 12, 21)
    put_pair(bones, ".WW. WWW5 W554 .44.", 10, 20)
    paint(bones, polygon("14,34 26,34 27,42 23,40 21,44 18,40 13,42"), "tuv", "K", 2)
    bones.box(14, 33, 12, 2, "h").put("yx xw", 19, 33).put("54 43 54", 19, 18).put(_SKULL, 12, 1)
    paint(bones, polygon("3,29 3,9 5,5 7,9 7,29"), "4", "K")
    bones.box(3, 9, 1, 20, "W").box(4, 7, 1, 22, "5").put("i. ii .i", 5, 14).put("i", 5, 23)
    bones.put("yxxxxxww KKKihKKK ..WWW5.. ..5W54.. ...ih... ...xw...", 1, 29)
    paint(bones, ellipse(25, 25, 14, 17), "2345", "K", 2)
    paint(bones, ellipse(27, 27, 10, 13), "hij")
    bones.box(29, 29, 1, 10, "h").box(34, 29, 1, 10, "h").put(".55. 5W43 5433 .32.", 30, 31)
    return inked(bones).shadowed(6, 54, 28, 6)


def enemy_art() -> dict[str, Picture]:
    return {
        "Slime": _slime(),
        "Bat": _bat(),
        "Wolf": _wolf(),
        "Crab": _crab(),
        "Skeleton": _skeleton(),
        "Ember drake": drake(),
        "Wraith": monsters.wraith(),
        "Golem": monsters.golem(),
        "Jellyfish": monsters.jellyfish(),
        "Harpy": monsters.harpy(),
        "Fire imp": monsters.fire_imp(),
        "Storm king": storm_king(),
    }
