"""The lighthouse, far off at dusk for the title, and close by at dawn for the ending."""

from resources.scripts.art.areas import Area, ellipse, moved, paint, polygon, rectangle
from resources.scripts.art.people import LOOKS, figure
from resources.scripts.art.picture import Picture, by_band, drawn, tone
from resources.scripts.art.scenery import DITHER, HEIGHT, WIDTH, bands, cloud, pick, scatter, stars, swell
from resources.scripts.art.vessels import airship, ship


def _beam(picture: Picture, area: Area, lamp: int, colours: str) -> None:
    """Thins out towards its far end."""
    reach = max(abs(x - lamp) for x, _ in area)
    for x, y in area:
        if DITHER[y % 4][x % 4] < 16 - 15 * abs(x - lamp) // max(reach, 100):
            picture.dot(x, y, colours[abs(x - lamp) >= 30])


def _glitter(picture: Picture, x: int, horizon: int, length: int, ramp: str) -> None:
    """The sun's path on the water."""
    for dy in range(0, length, 2):
        width = length - 4 - dy * 3 // 4 - pick(8, dy, 54)
        picture.box(x - 3 - width // 2 + pick(7, dy, 55), horizon + dy, width, 1, tone(ramp, dy / length))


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


def dusk() -> Picture:
    title, horizon = Picture(WIDTH, HEIGHT), 138
    bands(title, 0, 90, "1nnAA")
    bands(title, 76, horizon, "ABCDwx")
    stars(title, 60, 40)
    title.oval(58, 120, 36, 36, "y").oval(62, 124, 28, 28, "W")
    for x, y, width in ((8, 104, 70), (40, 110, 56), (96, 122, 44), (262, 114, 66), (-12, 126, 50)):
        title.oval(x + 3, y + 1, width, 4, "E").oval(x, y, width, 4, "B" if y < 120 else "C")
    for beam in ("226,89 130,82 130,100 226,91", "226,89 320,82 320,100 226,91"):
        _beam(title, polygon(beam), 226, "yE")
    bands(title, horizon, HEIGHT, "BAnnnn11")
    for x, y in scatter(150, horizon + 1, HEIGHT, 52):
        title.box(x - 4, y, 4 + (y - horizon) // 9, 1, by_band(y, (148, 162), "CBA"))
    _glitter(title, 76, horizon, 38, "yxwDC")
    for y in range(147, 164, 2):
        title.box(146 + (y - 147) * 2 + pick(9, y, 56), y, 140 - (y - 147) * 4, 1, "1")
    island = polygon(
        "132,147 146,141 164,138 180,132 200,131 212,127 244,127 256,131 262,138 276,141 290,147"
    )
    paint(title, island, "K112", depth=5)
    for x in range(144, 280, 7):
        title.put(".32. 3221 2211 211K", x + pick(4, x, 58), 140 + pick(4, x, 59))
    paint(
        title,
        {(x, y) for x, y in island if (x, y - 5 - int(5 * swell(x, 6, 60))) not in island and y < 143},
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
        title.box(x + pick(3, x, 57), 146, 5, 1, "C")
    for x, y in scatter(26, 196, HEIGHT, 62):
        title.put("...ooo.... .oo...oo.. o.......oo", x, y)
    return title.put(ship(1, 1).mirrored().recoloured("W54lkjisr", "EDCjihgBB"), 26, 148)


def _near_lighthouse(picture: Picture, x: int) -> None:
    tower = moved(polygon("-11,70 11,70 18,168 -18,168"), x, 0)
    paint(picture, tower, "K", "K")
    for column, y in tower:
        across = (column - x) / (11 + (y - 70) / 14)
        ramp = "tuvvw" if (y - 70 + int(3 * across * across)) // 17 % 2 else "34EWW"
        picture.dot(column, y, tone(ramp, 0.55 - across / 2))
    for y in (92, 126):
        picture.put(".KKK. KyyxK KyxxK KKKKK KxxwK KxwwK KKKKK", x - 3, y)
    paint(picture, ellipse(x - 5, 151, 10, 10) | rectangle(x - 5, 156, 10, 12), "ghi", "K", 1)
    paint(picture, rectangle(x - 9, 48, 18, 18), "y", "K")
    picture.oval(x - 6, 49, 12, 15, "W").box(x - 6, 48, 1, 18, "w").box(x + 5, 48, 1, 18, "w")
    paint(
        picture,
        moved(polygon("-13,48 -7,40 0,36 7,40 13,48"), x, 0) | ellipse(x - 2, 32, 4, 4),
        "tuvw",
        "K",
        2,
    )
    paint(picture, moved(polygon("-16,66 16,66 12,71 -12,71"), x, 0), "1234", "K", 1)
    picture.put(drawn("KKKK K... K... K... K...").tiled(33, 5), x - 17, 60)


def _headland(picture: Picture) -> None:
    cliff = polygon("128,240 140,214 136,202 146,190 142,178 170,169 220,163 280,161 320,166 320,240")
    paint(picture, cliff, "1", "K")
    for index, (x, y) in enumerate(sorted(scatter(260, 176, HEIGHT, 80), key=lambda spot: -spot[1])):
        rock = ellipse(x - 8, y, 14 + pick(12, index, 81), 12 + pick(8, index, 82)) & cliff
        paint(picture, rock, by_band(x, (170, 230), ("234l", "2233", "1223")), "1", 2)
    turf = {(x, y) for x, y in cliff if y < 184 + (x - 142) // 9 + 7 * swell(x, 7, 83)}
    paint(picture, turf, "bcde", "a", 4)
    for index, (x, y) in enumerate(scatter(150, 166, 200, 84)):
        if {(x - 2, y - 2), (x + 4, y + 4)} <= turf:
            picture.put(("c.c .c.", "ee", "c.c .c.", "W c", "E c")[index % 5], x, y)


def dawn() -> Picture:
    ending, horizon, lamp = Picture(WIDTH, HEIGHT), 150, 258
    bands(ending, 0, horizon, "noopqrEmy")
    stars(ending, 14, 26)
    ending.oval(42, 126, 52, 52, "x").oval(47, 131, 42, 42, "W")
    for x, y, size in ((-14, 118, 4), (112, 132, 3), (176, 100, 3), (284, 128, 4)):
        cloud(ending, x, y, size, "DE")
    for beam in ("0,54 -150,36 -150,78 0,60", "0,54 70,44 70,70 0,60"):
        _beam(ending, moved(polygon(beam), lamp, 0), lamp, "Wy")
    bands(ending, horizon, HEIGHT, "rqqppoo")
    for x, y in scatter(240, horizon + 1, HEIGHT, 86):
        ending.box(x - 4, y, 4 + (y - horizon) // 8, 1, by_band(y, (166, 196), "Erq"))
    _glitter(ending, 68, horizon, 54, "WmyE")
    ending.put(ship(1, 1), 96, 140).put(airship(1, 1).cropped(0, 0, 32, 30), 26, 70)
    for x, y in ((98, 96), (112, 88), (206, 92)):
        ending.put(".WW...WW. W..W.W..W ....W....", x, y)
    _headland(ending)
    _near_lighthouse(ending, lamp)
    for name, x in (("Hero", 160), ("Mage", 177), ("Archer", 195)):
        ending.put(figure(LOOKS[name], 1, 1).outlined().shadowed(2, 20, 12, 4), x, 156)
    return ending
