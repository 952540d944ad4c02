"""The enemies of ruins, seas and skies."""

from resources.scripts.art.areas import ellipse, inked, limb, paint, paired, polygon, put_pair, rectangle
from resources.scripts.art.picture import Picture


def wraith() -> Picture:
    art = Picture(56, 64)
    paint(art, limb("47,6,2 47,56,2"), "hij", "K", 1)
    paint(art, polygon("49,3 41,1 31,2 22,7 32,5 41,6 49,9"), "345W", "K", 1)
    robe = "18,24 36,24 39,38 38,50 35,46 33,57 29,50 24,59 22,50 15,56 16,48 9,51 15,40"
    paint(art, polygon(robe), "AABC", "K", 4)
    for fold in ("21,34,1 19,47,2", "27,36,1 26,49,2", "33,35,1 33,46,1"):
        paint(art, limb(fold), "A")
    for sleeve in (
        "19,24 12,28 7,28 6,42 9,38 11,44 14,37 20,35",
        "34,24 41,28 44,29 43,43 40,38 38,42 33,34",
    ):
        paint(art, polygon(sleeve), "ABBC", "K", 2)
    paint(art, paired(polygon("27,22 17,23 16,28 21,28 23,32 27,30"), 54), "ABBC", "K", 2)
    paint(art, polygon("23,5 31,9 36,16 37,24 27,29 17,24 17,16 20,11"), "ABBC", "K")
    paint(art, polygon("27,12 32,15 34,22 27,27 20,22 21,15"), "K")
    art.put("rr......rr sWr....rWs .rr....rr. .......... ...n..n... ..n.nn.n..", 22, 18)
    art.put(".yx. ysrw xrqw .ww.", 25, 29).put(".WWW5 K5554 .WWW5 K5544", 44, 29)
    art.put("W..W... W..W.W. 5W.5.W. .5WWW5. ..5WW54 ...554.", 2, 24)
    art = inked(art).shadowed(13, 59, 28, 5)
    return art.put("..q.. ..qq. .qrq. .qrrq qrsrq qsWsq .qsq.", 3, 15)


def golem() -> Picture:
    art = Picture(72, 72)
    stones = (
        "23,46 34,48 33,61 21,61",
        "20,59 33,59 34,69 16,69 16,64",
        "7,28 18,30 16,44 5,43",
        "3,41 16,41 19,50 17,58 4,58 1,51",
        "26,38 36,38 36,53 29,52 24,47",
        "36,14 22,15 17,24 20,37 27,43 36,44",
        "9,14 19,12 24,18 21,29 11,32 4,27 4,19",
        "36,4 29,4 26,7 26,20 30,25 36,25",
    )
    for stone in stones:
        paint(art, paired(polygon(stone), 72), "hijkl", "g", 4)
    for moss in (
        "8,16,3 13,14,5 19,14,3",
        "10,16,2 10,21,1",
        "30,5,3 36,4,3",
        "54,14,3 61,16,4 62,21,1",
        "18,62,3 22,60,2",
    ):
        paint(art, limb(moss), "bcde", depth=1)
    put_pair(art, "kkkkkkkk gggggggg gKsWrKgh .KKrrKhj ..hhhh.j", 28, 11)
    put_pair(art, "ggggg g.g.g", 31, 20)
    put_pair(art, "g...g...g g...g...g g...g...g g...g...g", 5, 54)
    put_pair(art, "g....g g....g g....g", 21, 66)
    put_pair(art, "g..... g..... .gggg. .kk..g", 22, 35)
    put_pair(art, "kk.. h... .... .... ...k ..hh", 6, 22)
    paint(art, ellipse(31, 29, 10, 10), "opqrs", "g", 2)
    art.put("WW W.", 33, 31)
    put_pair(art, "r....... r....... qrr..... ..q..... ..qrrrr.", 23, 30)
    put_pair(art, "rrrrr r...q r.r.q q.qqq", 8, 45)
    for x, y in ((14, 21), (56, 22), (44, 53), (61, 33), (27, 52)):
        art.put("h... .h.. .hh. h..h", x, y)
    return inked(art).shadowed(6, 64, 60, 8)


def jellyfish() -> Picture:
    art = Picture(44, 52)
    for thread in ("8,22,2 4,29,2 7,35,2 3,41,1", "14,24,2 11,32,2 14,38,2 11,45,1"):
        paint(art, paired(limb(thread), 44), "qrs", depth=1)
    for arm in ("19,23,5 17,30,4 20,37,3 18,45,1", "25,23,5 27,30,4 24,36,3 26,43,1"):
        paint(art, limb(arm), "BCDE", "A", 1)
    for left in range(3, 38, 6):
        paint(art, ellipse(left, 19, 8, 7), "BCD", "A", 1)
    paint(art, ellipse(4, 2, 36, 32) & rectangle(0, 0, 44, 21) | ellipse(4, 17, 36, 6), "BCDDE", depth=5)
    art.put("...WWW .WWW.. WW.... W.....", 10, 5).put(".EE.... .EE..E. .......  ...EE.. ...EE..", 27, 6)
    put_pair(art, "KK... .KKKK KWWKK KWKKK KKKBK .KKK.", 13, 12)
    art.put(".AA. AuuA .AA.", 20, 17)
    art = inked(art).shadowed(10, 47, 24, 5)
    put_pair(art, "..y .y. yyy .y. y..", 0, 31)
    return art


def harpy() -> Picture:
    art = Picture(72, 62)
    for feather in (
        "28,28,5 21,38,4",
        "25,26,6 14,36,4",
        "22,23,6 8,31,4",
        "19,19,6 4,23,3",
        "17,15,6 2,14,2",
        "16,12,5 4,4,2",
    ):
        paint(art, paired(limb(feather), 72), "opqr", "n", 2)
    paint(art, paired(limb("31,25,5 22,21,8 15,11,5"), 72), "qrsW", "n", 2)
    put_pair(art, "q..... .q.... ...... ..q... ...q.q ......", 17, 17)
    paint(art, paired(limb("35,40,4 35,52,3") | limb("34,40,4 25,49,2"), 72), "nop", "K", 1)
    paint(
        art,
        paired(limb("31,44,3 30,52,2") | limb("26,55,1 30,52,2 33,55,1") | limb("30,52,2 30,56,1"), 72),
        "wxy",
        "K",
        1,
    )
    paint(art, paired(polygon("36,33 31,33 27,40 28,46 31,44 33,46 36,41"), 72), "opqr", "n", 2)
    mane = "36,3 32,1 31,5 25,3 27,8 23,10 26,14 24,20 28,19 28,24 36,22"
    paint(art, paired(polygon(mane), 72), "tuvw", "K", 2)
    paint(art, paired(polygon("36,20 34,22 30,24 32,32 31,35 36,36"), 72), "Zzz", "h", 1)
    paint(art, paired(polygon("36,27 30,24 30,30 33,31 36,35"), 72), "qrsW", "n", 1)
    paint(art, paired(polygon("36,11 33,8 29,10 29,18 33,23 36,23"), 72), "Zzz", "t", 1)
    put_pair(art, "KK..... .KKKK.. .KWcKK. ..WbK.. ....... ......Z ....u.. ....uWu .....uu", 29, 12)
    put_pair(art, "xxxxy", 31, 35)
    return inked(art).shadowed(22, 57, 28, 5)


def fire_imp() -> Picture:
    art = Picture(48, 48)
    paint(art, paired(polygon("20,28 10,18 4,22 2,31 7,28 9,33 13,30 19,34"), 48), "tuu", "K")
    paint(art, limb("27,38,3 36,41,2 41,38,2") | polygon("39,36 45,33 43,40"), "uvw", "K", 1)
    flame = polygon("16,15 15,7 19,9 21,3 23,5 26,0 28,7 32,4 32,15")
    paint(art, flame, "w")
    paint(art, polygon("19,15 19,10 22,11 25,4 27,10 30,9 29,15"), "xy", depth=1)
    paint(art, paired(limb("21,36,5 18,41,3 19,44,3 16,44,2"), 48), "tuvw", "K", 1)
    paint(art, paired(limb("20,29,3 14,33,3 12,30,4"), 48), "tuvw", "K", 1)
    paint(art, ellipse(18, 26, 12, 13), "tuvw", "K", 2)
    paint(art, ellipse(21, 30, 6, 8), "wx", depth=1)
    paint(art, paired(limb("17,14,4 12,11,3 11,6,1"), 48), "klm", "K", 1)
    paint(art, paired(polygon("16,17 7,15 11,21 16,23"), 48) | ellipse(14, 12, 20, 16), "tuvvw", "K")
    put_pair(art, "KK.... KyKK.. KyyKyK .KKKK.", 16, 16)
    put_pair(art, "K...... KKKKKKK .KWWtWt ..KKuuw ....KKK", 17, 21)
    art = inked(art).shadowed(11, 43, 26, 5)
    for x, y in ((7, 2), (36, 3), (42, 12)):
        art.put("x w", x, y)
    return art
