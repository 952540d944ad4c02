"""The ember drake, a boss: as it is fought, and as it stands on a map."""

from resources.scripts.art.areas import Area, ellipse, inked, limb, paint, paired, polygon, put_pair
from resources.scripts.art.picture import Picture, side_by_side

_WIDTH, _HEIGHT = 104, 88
_HIDE = "tuvvw"
_EYE = "KK...... .KKK.... .KyyKK.. .KxyKyKK ..KxKxxK ...KKKK."
_JAWS = """
    K.......
    KK......
    .KKKKKKK
    .KWWtWtW
    .KWttttt
    .KWttuuv
    ..Ktuvwx
    ..Ktvwxy
    ..KWvxyy
    ..KWwWxW
    ...KKKKK
"""
_SMALL_HEADS = side_by_side("""
    m..........l  .........ml...  m..........l
    ml...xx...lk  .......mlk....  ml...xx...lk
    .lkwwwvvvlk.  .....wwlkvx...  .lkwwxwvvlk.
    ..wwvvvvvu..  ....wwvvvvuxw.  ..wwvxwvvu..
    xwKKvvvvKKuw  .wwwvKKvvvu...  xwwvvvvvvuuw
    .wvyKvvKyuu.  wKvvvyKvvuuxw.  .wvvvxwvvuu.
    ..vvwwwvvu..  vvvvvvvvvuu...  ..vvvxwvuu..
    ..uvKwvKut..  tWtWtvvvuut...  ..uvvvvuut..
    ...WttttW...  .wxxtvvuut....  ...uuxwut...
    ...utwwtu...  .uuuuuutt.....  ...uvxwuu...
    ....uuut....  ..............  ....vvuu....
""")


def _both(area: Area) -> Area:
    return paired(area, _WIDTH)


def _wings(picture: Picture) -> None:
    sail = polygon("42,40 22,7 10,13 2,26 1,44 5,38 9,37 12,40 13,50 17,44 22,43 25,46 27,53 31,49 40,52")
    paint(picture, _both(sail), "t")
    for glow in ("19,13 6,28 3,39 9,35 12,37", "21,16 15,32 15,44 21,41 24,42", "25,20 28,48 37,48 36,38"):
        paint(picture, _both(polygon(glow)), "wvuu", depth=5)
    for finger in ("22,8,3 13,27,2 13,48,1", "22,8,3 25,30,2 27,51,1", "22,8,4 10,14,3 3,26,2 1,43,1"):
        paint(picture, _both(limb(finger)), "uvw", "t", 1)
    paint(picture, _both(limb("22,6,3 24,3,2 26,1,1")), "klm", "K", 1)
    paint(picture, _both(limb("42,42,7 31,30,5 22,8,5")), "uvw", "K", 2)


def _body(picture: Picture) -> None:
    for spine in ("76,75 80,69 83,75", "84,73 85,67 89,72"):
        paint(picture, polygon(spine), "wx", "K", 1)
    paint(picture, limb("62,74,13 80,78,9 90,75,7 95,68,5 94,62,3"), _HIDE, "K")
    paint(picture, polygon("93,53 99,64 94,62 89,65"), "jklm", "K", 2)
    paint(picture, _both(ellipse(27, 57, 20, 23)), _HIDE, "K", 5)
    trunk = ellipse(36, 39, 32, 41) | limb("52,28,18 52,46,22")
    paint(picture, trunk, _HIDE, "K", 5)
    belly = ellipse(42, 45, 20, 34) | limb("52,36,12 52,52,14")
    paint(picture, belly, "jwxxy", "t", 4)
    paint(picture, {(x, y) for x, y in belly if (y + (2 * x - 103) ** 2 // 130) % 5 == 0}, "v")
    paint(picture, _both(ellipse(25, 76, 18, 9)), _HIDE, "K")
    put_pair(picture, ".KK..KK..KK. KmlKKmlKKmlK KmkKKmkKKmkK Km...Km..Km.", 25, 81)
    paint(picture, _both(limb("39,46,8 33,55,6 39,60,7")), _HIDE, "K", 2)
    put_pair(picture, "KmKmKm KmKmKm KlKlK. .K.K..", 37, 61)
    put_pair(picture, "u.u.... .u..u.u .....u. ....... ..u.u.. ...u...", 29, 66)


def _head(picture: Picture) -> None:
    paint(picture, _both(limb("45,15,5 39,10,4 37,5,3 38,1,1")), "jklm", "K", 2)
    paint(picture, _both(polygon("43,17 33,16 38,21 33,24 39,26 37,30 45,28")), "wx", "K", 2)
    paint(picture, _both(polygon("52,4 49,12 52,14")), "wxy", "K", 1)
    skull = polygon("52,11 46,11 41,15 39,23 43,29 44,37 48,42 52,42")
    paint(picture, _both(skull), _HIDE, "K", 4)
    paint(picture, _both(polygon("52,18 50,18 49,24 46,26 46,29 52,29")), "vww", depth=2)
    put_pair(picture, "ww...... .www.... ...www..", 41, 15)
    put_pair(picture, _EYE, 41, 17)
    put_pair(picture, "Kt .K", 48, 26)
    put_pair(picture, _JAWS, 44, 28)
    put_pair(picture, ".x .w .. .x", 50, 13)


def drake() -> Picture:
    picture = Picture(_WIDTH, _HEIGHT)
    _wings(picture)
    _body(picture)
    _head(picture)
    picture = inked(picture).shadowed(16, 77, 78, 11)
    for x, y in ((9, 60), (17, 68), (6, 73), (84, 59), (100, 49), (72, 3), (4, 9)):
        picture.put("x w", x, y)
    return picture


def small_drake(view: int, frame: int) -> Picture:
    """Views are 0 for the front, 1 for the left and 2 for behind."""
    art, lift = Picture(32, 32), 2 * frame
    wing = polygon(f"13,16 6,{2 + lift} 1,{8 + lift} 1,{17 + lift} 4,{14 + lift} 7,{18 + frame} 13,21")
    bones = limb(f"12,16,2 6,{3 + lift},2 1,{9 + lift},1") | limb(f"6,{4 + lift},1 6,{15 + lift},1")
    if view == 1:
        paint(art, limb("20,25,6 27,26,3 29,20,1"), _HIDE, "K", 1)
        paint(art, ellipse(8, 15, 16, 13) | limb("11,11,6 12,19,8"), _HIDE, "K")
        paint(art, limb("9,15,2 9,21,3 13,26,3"), "wxy", depth=1)
        paint(art, paired(wing, 32) - wing, "tuu", "K")
        paint(art, paired(bones, 32) - bones, "w")
    else:
        paint(art, paired(wing, 32), "tuu")
        paint(art, paired(bones, 32), "w")
        paint(art, limb("18,26,5 26,27,3 29,24,1"), _HIDE, "K", 1)
        paint(art, ellipse(9, 13, 14, 16), _HIDE, "K")
        belly = ".xxxw. xyyxxw wwwwww xyxxxw wwwwww xxxxww .wwww."
        art.put(belly if view == 0 else "..xw.. ..xw.. ...... ..xw.. ..xw.. ...... ..xw..", 13, 19)
    for left, raised in ((8, frame == 0), (18, frame == 2)):
        paint(art, ellipse(left, 24 - raised, 6, 6), _HIDE, "K", 1)
        art.put("m.m.m" if view < 2 else "uuuut", left, 29 - raised)
    art.put(Picture(16, 13).put(_SMALL_HEADS[view], 1, 1).outlined(), 0 if view == 1 else 9, 3 + (frame != 1))
    return inked(art).shadowed(4, 26, 24, 6)
