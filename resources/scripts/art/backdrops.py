"""Pictures that fill the screen: the battle backgrounds, the title and the ending."""

from itertools import pairwise

from resources.scripts.art.areas import Area, ellipse, limb, moved, paint, polygon, rectangle
from resources.scripts.art.lighthouse import dawn, dusk
from resources.scripts.art.picture import Picture, by_band, drawn, noise, tone
from resources.scripts.art.scenery import (
    HEIGHT,
    WIDTH,
    bands,
    billows,
    cloud,
    pick,
    ridge,
    scatter,
    stars,
    swell,
)

_HORIZON = 85


def _tree(picture: Picture, x: int, foot: int, size: int) -> None:
    picture.oval(x - 4 * size, foot - size, 9 * size, 2 * size, "c")
    trunk = limb(f"0,{-size},{2 * size} 0,{-2 * size},{size + 1} 0,{-6 * size},{size + 1}")
    paint(picture, moved(trunk, x, foot), "ghi", "g", 2)
    for left, top in ((-3, 12), (-5, 10), (0, 10), (-5, 8), (0, 8), (-3, 9)):
        leaves = ellipse(x + left * size, foot - top * size, 11 * size // 2, 9 * size // 2)
        paint(picture, leaves, "abccd", "a" if top > 9 else "b", size)


def _meadow() -> Picture:
    meadow = Picture(WIDTH, HEIGHT)
    bands(meadow, 0, _HORIZON, "qrrs")
    for x, y, size in ((18, 30, 4), (128, 20, 2), (196, 40, 5), (100, 50, 2)):
        cloud(meadow, x, y, size)
    ridge(meadow, _HORIZON, 40, 42, "rq", 3)
    ridge(meadow, _HORIZON, 20, 60, "dc", 12)
    bands(meadow, _HORIZON, HEIGHT, "eedddcc")
    for x, y in scatter(46, _HORIZON - 6, _HORIZON - 2, 20):
        meadow.oval(x, y, 11, 8, "bbcd")
    for x, y in scatter(70, 92, 170, 2):
        meadow.oval(x, y, (y - 70) // 2, (y - 70) // 20, "e" if y > 122 else "d")
    for x, y in scatter(170, 96, HEIGHT, 4):
        meadow.put(by_band(y, (122, 192), ("d.d .d.", "c.c.c .ccc.", "..b.. b.b.b .bbb.")), x, y)
    for index, (x, y) in enumerate(scatter(44, 100, HEIGHT, 6)):
        petal = "WyE"[index % 3]
        meadow.put(petal if y < 125 else f".{petal}. {petal}w{petal} .{petal}. .b.", x, y)
    for tree in ((52, 94, 2), (274, 96, 3), (14, 112, 5), (312, 116, 5)):
        _tree(meadow, *tree)
    return meadow


def _spike(picture: Picture, x: int, base: int, length: int, ramp: str) -> None:
    """Hangs down, or stands up if the length is negative."""
    half, waist = abs(length) // 5 + 2, base + length // 3
    tip = base + length
    corners = f"{-half},{base} {-half // 2},{waist} 0,{tip} 1,{tip} {half // 2 + 1},{waist} {half},{base}"
    for dx, y in polygon(corners):
        picture.dot(x + dx, y, ramp[(dx >= 0) + (dx > half // 3)])


def _crystals(picture: Picture, x: int, foot: int, ramp: str) -> None:
    for shard in (
        "-2,0 -9,-8 -10,-14 -5,-11 1,-2",
        "2,0 9,-6 11,-12 5,-10 0,-2",
        "-3,0 -4,-15 0,-22 4,-15 3,0",
    ):
        paint(picture, moved(polygon(shard), x, foot), ramp, "K", 2)


def _cave() -> Picture:
    cave = Picture(WIDTH, HEIGHT, "1")
    for index, (x, y) in enumerate(sorted(scatter(120, 0, _HORIZON - 6, 30), key=lambda spot: spot[1])):
        ramp = "K112" if abs(x - 150) > 50 else "K11"
        cave.oval(x - 8, y, 20 + pick(16, index, 3), 12 + pick(8, index, 4), ramp)
    paint(cave, polygon("124,86 128,62 138,44 156,36 176,40 190,56 197,86"), "K", "3")
    for x, y in ((148, 62), (170, 54)):
        cave.put("vw...wv .v...v.", x, y)
    bands(cave, _HORIZON, HEIGHT, "1")
    for colour, margin in (("2", 26), ("3", 0)):
        pool = ellipse(34 - 2 * margin, 114 - margin, 252 + 4 * margin, 54 + 3 * margin)
        paint(cave, {(x + int(30 * swell(y // 2, 2, margin)) - 15, y) for x, y in pool}, colour)
    for x, y in scatter(90, 96, HEIGHT, 32):
        pebble_or_crack = drawn(".44. 4422 .222" if x % 3 == 0 else "2222.... ...222.. ......22")
        cave.put(pebble_or_crack.recoloured("24", "24" if cave.at(x, y) == "3" else "13"), x, y)
    for index in range(18):
        x = index * 19 + pick(12, index, 34) - 6
        _spike(cave, x, 0, 14 + pick(18, index, 35) + abs(x - 160) // 6, "321")
        if abs(x - 160) > 44:
            _spike(cave, x + 5, 90 + pick(8, index, 36), -10 - pick(22, index, 37), "321")
    for x in range(WIDTH):
        cave.box(x, 0, 1, 3 + int(8 * swell(x, 9, 38)), "K")
    for x, base, length in ((10, 140, -74), (28, 146, -32), (310, 136, -66), (294, 142, -26)):
        cave.oval(x + length // 4 - 2, base - 4, -length // 2 + 6, 8, "2")
        _spike(cave, x, base, length, "421")
    for x, foot, ramp in ((58, 104, "oprs"), (256, 102, "BCDE"), (306, 160, "oprs")):
        _crystals(cave.oval(x - 15, foot - 4, 30, 8, "n" if ramp == "oprs" else "A"), x, foot, ramp)
    return cave


def _sandbar(sea: Picture) -> None:
    """Something for enemies to stand on."""
    for colour, margin in (("q", 12), ("r", 6), ("W", 3), ("k", 1), ("l", -1)):
        for x, y in ellipse(24 - 2 * margin, 124 - margin, 272 + 4 * margin, 36 + 2 * margin):
            sea.rows[y + int(5 * swell(x, 22, 44) + 2 * swell(x, 7, margin))][x] = colour
    for index, (x, y) in enumerate(scatter(70, 128, 160, 46)):
        if sea.at(x - 4, y - 1) == sea.at(x + 8, y + 2) == "l":
            sea.put(("kk... ..kkk", "mmmm", "k")[index % 3], x, y)
    sea.put("..w.. wwxwv .wwv. .w.v.", 42, 143).put(".EEE. EDEDE .DDD. ..k..", 274, 145)


def _sea() -> Picture:
    sea = Picture(WIDTH, HEIGHT)
    bands(sea, 0, _HORIZON, "qqrrs")
    for x, y, size in ((-10, 62, 5), (84, 28, 3), (232, 46, 6), (170, 72, 2)):
        cloud(sea, x, y, size)
    paint(sea, polygon("232,85 244,79 252,72 260,74 268,80 278,78 292,85"), "bcd")
    sea.box(230, 84, 64, 1, "l")
    bands(sea, _HORIZON, HEIGHT, "opppppppoo")
    for x, y in scatter(280, _HORIZON + 1, HEIGHT, 40):
        sea.box(x - 6, y, 3 + (y - _HORIZON) // 9, 1, {"o": "p", "p": "q"}.get(sea.at(x, y), "r"))
    for x, y in scatter(44, 94, HEIGHT, 42):
        far, near = "..ss... rr..rrr", "......WWW...... ....WWsrsWs.... .rssrqpppqrssr. r....ppppp....r"
        sea.put(far if y < 106 else near, x - 6, y)
    for x, y in ((146, 40), (162, 32), (66, 52)):
        sea.put(".33...33. 3..3.3..3 ....3....", x, y)
    for rock in ("-4,124 2,102 10,92 18,96 24,112 32,116 35,124", "294,112 299,102 307,98 314,104 322,112"):
        area = polygon(rock)
        left, right, foot = min(area)[0], max(area)[0], max(y for _, y in area)
        paint(sea.oval(left - 4, foot - 3, right - left + 10, 8, "s"), area, "1234", "1", 6)
    _sandbar(sea)
    return sea


def _column(picture: Picture, x: int, foot: int, width: int, height: int, whole: bool) -> None:
    picture.oval(x - width, foot - 4, 2 * width + 6, 8, "2")
    left, top = x - width // 2, foot - height
    tops = [top + (0 if whole else pick(3, dx // 2, x) + dx * 7 // width) for dx in range(width)]
    shaft = {(left + dx, y) for dx in range(width) for y in range(tops[dx], foot - 3)}
    paint(picture, shaft, "3", "1")
    for column, y in shaft:
        groove = (column - left) % 4 == 3 or (foot - y) % (width + 6) == 0
        picture.dot(column, y, tone("2345", 0.95 - 0.75 * (column - left) / width - 0.25 * groove))
    for y in (foot - 5, top)[: 1 + whole]:
        paint(picture, rectangle(left - 2, y, width + 4, 5), "2345", "1", 1)
    for step in range(height // 4):
        picture.put(".c cb ba", left + int(width * swell(step, 4, x)) - 1, foot - 4 - 3 * step)


def _flagstones(picture: Picture) -> None:
    """In perspective, and lightest where the enemies stand."""
    rows = (85, 89, 95, 103, 114, 129, 149, 176, 210, 240)
    for row, (top, bottom) in enumerate(pairwise(rows)):
        for x, y in rectangle(0, top, WIDTH, bottom - top):
            slab, across = divmod((x - 160) * 90 // (y - 30) + 22 * row, 44)
            light = 0.6 - abs(row - 5) / 14 - abs(slab - row / 2) / 30 + 0.34 * noise(slab, row)
            seam = y == top or across < 1 + (y < 120)
            mossy = seam and swell(x + 9 * y, 14, row) > 0.72
            picture.dot(x, y, "b" if mossy else tone("12334", light - 0.3 * seam + 0.14 * (y == top + 1)))


def _ruins() -> Picture:
    ruins = Picture(WIDTH, HEIGHT)
    bands(ruins, 0, _HORIZON, "nnopq")
    stars(ruins, 40, 44)
    ruins.oval(148, 36, 24, 24, "s").put(
        ".rr...... rrr...... .r.....rr .......rr ......... ...rr....", 156, 44
    )
    ridge(ruins, _HORIZON, 18, 22, "on", 70)
    arches: Area = set()
    for left in (4, 68, 132, 196, 260):
        arches |= ellipse(left + 8, 28, 40, 40) | rectangle(left + 8, 48, 40, 40)
    skyline = [int(4 + 26 * swell(x // 12 * 12, 36, 72)) // 6 * 6 for x in range(WIDTH)]
    wall = {(x, y) for x in range(WIDTH) for y in range(skyline[x], _HORIZON)} - arches
    for x, y in wall:
        brick, across = divmod(x + y // 6 % 2 * 6, 12)
        ruins.dot(x, y, "1" if y % 6 == 5 or across == 0 else "223"[pick(3, brick, y // 6)])
    paint(ruins, wall - moved(wall, 1, 1), "4")
    for x, length in scatter(34, 3, 12, 74):
        for y in range(skyline[x], skyline[x] + 3 * length, 3):
            if (x, y) in wall:
                ruins.put(".cb bba .a.", x - y % 2, y)
    _flagstones(ruins)
    for x, y in scatter(26, 92, HEIGHT, 76):
        ruins.put(".44. 4332 1221" if x % 2 else "c..c .cb. .bb.", x, y)
    _column(ruins, 64, 100, 12, 34, whole=False)
    _column(ruins, 256, 98, 12, 58, whole=False)
    _column(ruins, 16, 134, 20, 134, whole=True)
    _column(ruins, 304, 138, 20, 64, whole=False)
    return ruins


def _window(room: Picture, x: int) -> None:
    paint(room, rectangle(x - 3, 17, 40, 40), "ghij", "g", 1)
    pane = Picture(34, 34)
    bands(pane, 0, 34, "qrrs")
    for left in (-6, 8, 20):
        pane.oval(left, 25 + left % 3, 20, 16, "bccd")
    room.put(pane, x, 20).box(x + 16, 20, 2, 34, "h").box(x, 36, 34, 2, "h")
    for left in (x - 8, x + 33):
        for fold, colour in enumerate("tuvuuvvut"):
            room.box(left + fold, 15, 1, 44 + fold % 3, colour)
    room.box(x - 10, 13, 54, 2, "g")


def _floorboards(room: Picture) -> None:
    """In perspective, with a rug where the enemies stand."""
    for x, y in rectangle(0, _HORIZON, WIDTH, HEIGHT - _HORIZON):
        across, depth = (x - 160) * 110 / (y - 10), 9000 / (y - 10)
        board, within = divmod(int(across + 900), 18)
        joint = (y + 37 * board) % 71 == 0
        colour = "h" if within == 0 or joint else "iij"[pick(3, board, (y + 37 * board) // 71)]
        inside = min(108 - abs(across), 2.2 * min(depth - 55, 98 - depth))
        if inside > 0:
            diamond = abs(across % 24 - 12) + abs(depth * 2.2 % 24 - 12) < 4
            colour = "t" if diamond and inside >= 10 else by_band(inside, (3, 6, 10), "txtu")
        room.dot(x, y, "h" if y < _HORIZON + 3 else colour)


def _room() -> Picture:
    room = Picture(WIDTH, HEIGHT)
    bands(room, 0, 64, "klmmm")
    for x, y in scatter(60, 14, 62, 80):
        room.put("ll. .ll", x, y)
    for x in range(0, WIDTH, 10):
        paint(room, rectangle(x, 66, 10, _HORIZON - 66), "hiij", "h", 1)
    for x in (0, 106, 206, 312):
        paint(room, rectangle(x, 0, 8, _HORIZON), "ghi", "g", 1)
    for y, height in ((0, 8), (62, 4), (_HORIZON - 4, 4)):
        paint(room, rectangle(-2, y, WIDTH + 4, height), "ghi", "g", 1)
    for x in (40, 246):
        _window(room, x)
    paint(room, rectangle(126, 40, 68, 4), "hij", "g", 1)
    for x, ramp in ((131, "opqr"), (146, "tuvw"), (176, "bcde")):
        paint(room, ellipse(x, 29, 11, 11) | rectangle(x + 3, 26, 5, 5), ramp, "K", 2)
    for x, colour in zip(range(161, 173, 3), "uoxB", strict=True):
        room.box(x, 27 + x % 2, 3, 13 - x % 2, colour).box(x, 31, 3, 1, "m")
    _floorboards(room)
    for x, foot, width in ((4, 112, 30), (284, 106, 26), (300, 128, 32)):
        top = foot - width * 5 // 4
        barrel = ellipse(x, top - 8, width, foot - top + 16) & rectangle(x, top, width, foot - top)
        paint(room.oval(x - 2, foot - 6, width + 6, 10, "h"), barrel, "ghij", "g", 5)
        paint(room, {(dx, y) for dx, y in barrel if min(y - top, foot - y) in (7, 8)}, "2")
    return room


def _sky() -> Picture:
    sky = Picture(WIDTH, HEIGHT)
    bands(sky, 0, 124, "1nnABCD")
    for bolt in (
        "46,4,2 38,36,2 45,42,2 34,62,2 41,66,1 30,88,1 34,92,1 28,112,1",
        "45,42,1 57,52,1 55,60,1 66,72,1",
        "282,4,2 290,34,2 281,44,2 293,66,2 286,72,1 295,90,1 290,112,1",
        "281,44,1 268,52,1 270,60,1 261,68,1",
    ):
        paint(sky, limb(bolt), "W", "C")
    for top, size, ramp in ((16, 26, "B22"), (-6, 28, "K11")):
        billows(sky, top, size, ramp, hanging=True)
    for top, size, ramp in (
        (94, 20, "BCE"),
        (108, 28, "CDE"),
        (126, 36, "5WW"),
        (156, 44, "45W"),
        (192, 52, "345"),
    ):
        billows(sky, top, size, ramp)
    return sky


def backdrops() -> dict[str, Picture]:
    return {
        "Meadow": _meadow(),
        "Cave": _cave(),
        "Sea": _sea(),
        "Ruins": _ruins(),
        "Room": _room(),
        "Sky": _sky(),
        "Title": dusk(),
        "Ending": dawn(),
    }
