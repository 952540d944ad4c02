"""Pictures that fill the screen: the battle backgrounds and the title."""

from resources.scripts.art.areas import Area, ellipse, limb, moved, paint, polygon
from resources.scripts.art.picture import Picture, drawn, noise, tone

WIDTH, HEIGHT = 320, 240
_HORIZON = 85
_DITHER = ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))


def _pick(count: int, index: int, seed: int) -> int:
    return int(noise(index, seed, 7) * count)


def _bands(picture: Picture, top: int, bottom: int, ramp: str) -> None:
    """Flat bands from top to bottom, dithered where they meet."""
    for y in range(top, bottom):
        band, part = divmod((y - top) * len(ramp) * 40 // (bottom - top), 40)
        pair = ramp[band] + ramp[min(band + 1, len(ramp) - 1)]
        picture.rows[y] = [pair[part - 24 > limit] for limit in _DITHER[y % 4]] * (WIDTH // 4)


def _swell(x: int, length: int, seed: int) -> float:
    """0 to 1, changing smoothly over about that length."""
    index, part = x // length, x % length / length
    start, end = noise(index, seed), noise(index + 1, seed)
    return start + (end - start) * part * part * (3 - 2 * part)


def _ridge(picture: Picture, foot: int, height: int, length: int, colours: str, seed: int) -> None:
    """Hills, in a colour for the crest and one for the rest."""
    for x in range(WIDTH):
        top = foot - int(
            height * (0.15 + 0.7 * _swell(x, length, seed) + 0.15 * _swell(x, length // 3, seed + 1))
        )
        for y in range(top, foot):
            picture.dot(x, y, colours[y > top + 1])


def _scatter(count: int, top: int, bottom: int, seed: int) -> list[tuple[int, int]]:
    return [(_pick(WIDTH, n, seed), top + _pick(bottom - top, n, seed + 1)) for n in range(count)]


def _cloud(picture: Picture, x: int, y: int, size: int) -> None:
    cloud: Area = set()
    for left, width, height in ((0, 5, 3), (2, 6, 6), (6, 5, 4), (9, 5, 2)):
        cloud |= ellipse(x + left * size, y - height * size * 2 // 3, width * size, height * size)
    cloud = {(x, row) for x, row in cloud if row < y}
    paint(picture, cloud, "s")
    paint(picture, cloud & moved(cloud, -2, -size), "W")


def _tree(picture: Picture, x: int, foot: int, size: int) -> None:
    picture.oval(x - 4 * size, foot - size, 9 * size, 2 * size, "c")
    trunk = limb(f"0,{-size},{2 * size} 0,{-2 * size},{size + 1} 0,{-6 * size},{size + 1}")
    paint(picture, moved(trunk, x, foot), "ghi", "g", 2)
    for left, top in ((-3, 12), (-5, 10), (0, 10), (-5, 8), (0, 8), (-3, 9)):
        leaves = ellipse(x + left * size, foot - top * size, 11 * size // 2, 9 * size // 2)
        paint(picture, leaves, "abccd", "a" if top > 9 else "b", size)


def _meadow() -> Picture:
    meadow = Picture(WIDTH, HEIGHT)
    _bands(meadow, 0, _HORIZON, "qrrs")
    for cloud in ((18, 30, 4), (128, 20, 2), (196, 40, 5), (100, 50, 2)):
        _cloud(meadow, *cloud)
    _ridge(meadow, _HORIZON, 40, 42, "rq", 3)
    _ridge(meadow, _HORIZON, 20, 60, "dc", 12)
    _bands(meadow, _HORIZON, HEIGHT, "eedddcc")
    for x, y in _scatter(46, _HORIZON - 6, _HORIZON - 2, 20):
        meadow.oval(x, y, 11, 8, "bbcd")
    for x, y in _scatter(70, 92, 170, 2):
        meadow.oval(x, y, (y - 70) // 2, (y - 70) // 20, "e" if y > 122 else "d")
    for x, y in _scatter(170, 96, HEIGHT, 4):
        meadow.put("d.d .d." if y < 122 else "c.c.c .ccc." if y < 192 else "..b.. b.b.b .bbb.", x, y)
    for index, (x, y) in enumerate(_scatter(44, 100, HEIGHT, 6)):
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
    for index, (x, y) in enumerate(sorted(_scatter(120, 0, _HORIZON - 6, 30), key=lambda spot: spot[1])):
        ramp = "K112" if abs(x - 150) > 50 else "K11"
        cave.oval(x - 8, y, 20 + _pick(16, index, 3), 12 + _pick(8, index, 4), ramp)
    paint(cave, polygon("124,86 128,62 138,44 156,36 176,40 190,56 197,86"), "K", "2")
    _bands(cave, _HORIZON, HEIGHT, "12333221")
    for x, y in _scatter(90, 96, HEIGHT, 32):
        pebble_or_crack = drawn(".44. 4422 .222" if x % 3 == 0 else "2222.... ...222.. ......22")
        cave.put(pebble_or_crack.recoloured("24", "24" if 118 < y < 178 else "13"), x, y)
    for index in range(18):
        x = index * 19 + _pick(12, index, 34) - 6
        _spike(cave, x, 0, 14 + _pick(18, index, 35) + abs(x - 160) // 6, "321")
        if abs(x - 160) > 44:
            _spike(cave, x + 5, 90 + _pick(8, index, 36), -10 - _pick(22, index, 37), "321")
    for x in range(WIDTH):
        cave.box(x, 0, 1, 3 + int(8 * _swell(x, 9, 38)), "K")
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
            sea.rows[y + int(5 * _swell(x, 22, 44) + 2 * _swell(x, 7, margin))][x] = colour
    for index, (x, y) in enumerate(_scatter(70, 128, 160, 46)):
        if sea.at(x - 4, y - 1) == sea.at(x + 8, y + 2) == "l":
            sea.put(("kk... ..kkk", "mmmm", "k")[index % 3], x, y)
    sea.put("..w.. wwxwv .wwv. .w.v.", 42, 143).put(".EEE. EDEDE .DDD. ..k..", 274, 145)


def _sea() -> Picture:
    sea = Picture(WIDTH, HEIGHT)
    _bands(sea, 0, _HORIZON, "qqrrs")
    for cloud in ((-10, 62, 5), (84, 28, 3), (232, 46, 6), (170, 72, 2)):
        _cloud(sea, *cloud)
    paint(sea, polygon("232,85 244,79 252,72 260,74 268,80 278,78 292,85"), "bcd")
    sea.box(230, 84, 64, 1, "l")
    _bands(sea, _HORIZON, HEIGHT, "opppppppoo")
    for x, y in _scatter(280, _HORIZON + 1, HEIGHT, 40):
        sea.box(x - 6, y, 3 + (y - _HORIZON) // 9, 1, {"o": "p", "p": "q"}.get(sea.at(x, y), "r"))
    for x, y in _scatter(44, 94, HEIGHT, 42):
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


def _lighthouse(picture: Picture, x: int, top: int) -> None:
    """Lit from the left, by the setting sun."""
    for dx, dy in polygon("-4,0 4,0 7,34 -7,34"):
        ramp = "tuv" if dy // 7 % 2 else "3DE"
        picture.dot(x + dx, top + 12 + dy, tone(ramp, 0.55 - dx / (7 + dy / 5)))
    lamp = """
        .....KK..... ....uttK.... ..uuttttKK.. .uttttttKKK. ..KyyWWyyK.. ..KyWWWWyK.. ..KyWWWWyK..
        ..KxyyyyxK.. K.KxxxxxxK.K KKKKKKKKKKKK K.K.K..K.K.K KKKKKKKKKKKK
    """
    picture.put(lamp, x - 6, top).put("yx xw", x - 1, top + 21).put(
        ".KK. KxwK KxwK KwwK KwwK", x - 2, top + 41
    )


def _title() -> Picture:
    title, horizon = Picture(WIDTH, HEIGHT), 138
    _bands(title, 0, 90, "1nnAA")
    _bands(title, 76, horizon, "ABCDwx")
    for index, (x, y) in enumerate(_scatter(60, 2, 40, 50)):
        title.put(".4. 4W4 .4." if index % 12 == 0 else "45"[index % 2], x, y)
    title.oval(58, 120, 36, 36, "y").oval(62, 124, 28, 28, "W")
    for x, y, width in ((8, 104, 70), (40, 110, 56), (96, 122, 44), (262, 114, 66), (-12, 126, 50)):
        title.oval(x + 3, y + 1, width, 4, "E").oval(x, y, width, 4, "B" if y < 120 else "C")
    for beam in ("226,89 130,82 130,100 226,91", "226,89 320,82 320,100 226,91"):
        for x, y in polygon(beam):
            if _DITHER[y % 4][x % 4] < 14 - abs(x - 226) // 7:
                title.dot(x, y, "y" if abs(x - 226) < 30 else "E")
    _bands(title, horizon, HEIGHT, "BAnnnn11")
    for x, y in _scatter(150, horizon + 1, HEIGHT, 52):
        title.box(x - 4, y, 4 + (y - horizon) // 9, 1, "C" if y < 148 else "B" if y < 162 else "A")
    for y in range(horizon, 176, 2):
        width = 34 - (y - horizon) * 3 // 4 - _pick(8, y, 54)
        title.box(73 - width // 2 + _pick(7, y, 55), y, width, 1, tone("yxwDC", (y - horizon) / 38))
    for y in range(147, 164, 2):
        title.box(146 + (y - 147) * 2 + _pick(9, y, 56), y, 140 - (y - 147) * 4, 1, "1")
    island = polygon(
        "132,147 146,141 164,138 180,132 200,131 212,127 244,127 256,131 262,138 276,141 290,147"
    )
    paint(title, island, "K112", depth=5)
    for x in range(144, 280, 7):
        title.put(".32. 3221 2211 211K", x + _pick(4, x, 58), 140 + _pick(4, x, 59))
    paint(
        title,
        {(x, y) for x, y in island if (x, y - 5 - int(5 * _swell(x, 6, 60))) not in island and y < 143},
        "a",
    )
    paint(title, {(x, y) for x, y in island - moved(island, 1, 2) if y < 143}, "b")
    for x, y in ((166, 129), (175, 125), (243, 119), (251, 122)):
        title.put("...a... ...a... ..baa.. ..aaK.. .baaaK. ..aaK.. .baaKK. baaaaKK ...K... ...K...", x - 3, y)
    title.put(
        "..uuuuuut... .uttttttttK. uttttttttKKK .D444443322. .D4yx43yx22. .D4xw43xw22. .D444443322.", 192, 125
    )
    _lighthouse(title, 226, 84)
    for x in range(130, 292, 9):
        title.box(x + _pick(3, x, 57), 146, 5, 1, "C")
    return title


def backdrops() -> dict[str, Picture]:
    return {"Meadow": _meadow(), "Cave": _cave(), "Sea": _sea(), "Title": _title()}
