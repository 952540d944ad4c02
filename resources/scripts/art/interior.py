"""Rooms and their furniture."""

from engine.model.limits import SOLID
from resources.scripts.art.borders import Spot, terrain
from resources.scripts.art.buildings import WINDOW
from resources.scripts.art.furniture import case
from resources.scripts.art.houses import ARCHED_WINDOW
from resources.scripts.art.picture import TILE, Picture, drawn, noise, side_by_side, standing
from resources.scripts.art.pieces import WALK, Piece
from resources.scripts.art.shapes import PARTS

_STOOL, _POTTED_PLANT = side_by_side("""
    ........  ...fe...
    ........  .e.ed.e.
    ........  eedcdedc
    ........  .dcdbcb.
    .kkkkkj.  dc.cb.cb
    klllkkkj  wwvvvvuu
    kkkkkkjj  .uuuutt.
    .iiiihh.  .wvvvuu.
    .ih..ih.  .wvvvuu.
    .ih..ih.  ..vuuu..
""")


def _wall_top(spot: Spot) -> str:
    return "gkjihgK"[min(6, int(spot.depth))]


def _floor() -> Picture:
    boards = drawn("j j j i").tiled(TILE, TILE).box(3, 0, 1, 3, "i").box(11, 8, 1, 3, "i")
    return boards.box(4, 0, 5, 1, "k").box(12, 8, 4, 1, "k")


def _wall() -> Picture:
    wall = drawn("mmmmmmml").tiled(TILE, 2 * TILE).box(0, 0, TILE, 3, "k").box(0, 3, TILE, 1, "l")
    wall.put(drawn("jiih").tiled(TILE, 8), 0, 22).put(drawn("k i g").tiled(TILE, 3), 0, 20)
    return wall.put(drawn("h g").tiled(TILE, 2), 0, 30)


def _plaster() -> Picture:
    wall = Picture(TILE, 32, "z").box(0, 0, TILE, 3, "Z").put("mm", 3, 9).put("ZZ", 11, 15)
    return (
        wall.put(drawn("pWpp WsWp pWpp pppo").tiled(TILE, 8), 0, 22)
        .box(0, 21, TILE, 1, "o")
        .box(0, 30, TILE, 2, "n")
    )


def _table() -> Picture:
    table = Picture(32, TILE).box(2, 1, 28, 9, "k").box(2, 1, 28, 1, "l").box(2, 10, 28, 2, "i")
    table.box(11, 1, 10, 11, "W").box(11, 10, 10, 2, "5").put(".vw.x. uvvxxw poooon .onnn.", 13, 3)
    table.put("ih ih", 3, 12).put("ih ih", 27, 12).put("WW5 W55", 5, 4).put("WW5 W55", 24, 5)
    return table.outlined("g").shadowed(1, 11, 31, 5)


def _bed() -> Picture:
    bed = Picture(TILE, 32).box(1, 2, 14, 28, "i").box(1, 2, 14, 1, "k").box(2, 6, 12, 20, "5")
    bed.box(3, 7, 10, 4, "W").box(2, 13, 12, 2, "W").put(drawn("qqpp qqpp ppqq ppqq").tiled(12, 11), 2, 15)
    return bed.box(13, 15, 1, 11, "o").box(1, 26, 14, 1, "k").box(1, 29, 14, 1, "h").outlined("g")


def _store() -> Picture:
    shelf = case()
    for top in (8, 15, 22):
        shelf.box(2, top, 12, 6, "g").box(1, top + 6, 14, 1, "j")
        for book in range(6):
            spine = ("vu", "qo", "dc", "xw", "CB", "ml")[int(noise(book, top, 2) * 6)]
            height = 4 + (noise(book, top) > 0.5)
            shelf.put(drawn(spine).tiled(2, height), 2 + 2 * book, top + 6 - height)
    return shelf.outlined("g")


def _hearth(frame: int) -> Picture:
    hearth = Picture(TILE, 32).put(drawn("5443 4443 3333 4354 4344 3333").tiled(14, 30), 1).outlined("1")
    hearth.box(0, 15, TILE, 1, "k").box(0, 16, TILE, 2, "h").oval(3, 20, 10, 8, "K").box(3, 24, 10, 6, "K")
    fire = drawn("...v.... ..vw..v. .vwxwvw. .wxyxxw. vwyyyxwv hihhihhi")
    return hearth.put(fire.mirrored() if frame else fire, 4, 24)


def _rug() -> Picture:
    def colour_of(spot: Spot) -> str:
        diamond = abs(spot.x - 7.5) + abs(spot.y - 7.5)
        if spot.depth < 9:
            return "...txuvvx"[int(spot.depth)]
        if diamond < 2 and spot.depth > 15:
            return "x"
        return "v" if diamond == 5 else "u"

    return terrain(colour_of, rounded=False).cropped(0, 0, 3 * TILE, 3 * TILE)


def pieces() -> list[Piece]:
    tiles = drawn("lllllllk " * 3 + "lllkkllk " + "lllllllk " * 3 + "kkkkkkkj")
    mat = Picture().box(1, 3, 14, 11, "h").put(drawn("lk kl").tiled(12, 9), 2, 4)
    return [
        Piece("wooden floor", _floor(), WALK, "interior ground"),
        Piece("room wall", _wall(), SOLID, "interior wall"),
        Piece("room window", _wall().put(WINDOW, 2, 6), SOLID, "interior wall"),
        Piece("room wall top", terrain(_wall_top, rounded=False), SOLID, "interior wall", parts=PARTS),
        Piece("table", _table(), SOLID, "interior furniture", counter=True),
        Piece("stool", standing(_STOOL, "g"), SOLID, "interior furniture"),
        Piece("potted plant", standing(_POTTED_PLANT, "g"), SOLID, "interior furniture plant"),
        Piece("bed", _bed(), SOLID, "interior furniture"),
        Piece("bookshelf", _store(), SOLID, "interior furniture"),
        Piece("hearth", _hearth(0), SOLID, "interior furniture", [_hearth(1)], frame_milliseconds=220),
        Piece("rug", _rug(), None, "interior decoration"),
        Piece("blue rug", _rug().recoloured("tuvx", "nops"), None, "interior decoration"),
        Piece("red bed", _bed().recoloured("qpo", "vut"), SOLID, "interior furniture"),
        Piece("tiled floor", tiles.tiled(TILE, TILE), WALK, "interior ground"),
        Piece("plaster wall", _plaster(), SOLID, "interior wall"),
        Piece(
            "plaster window",
            _plaster().put(ARCHED_WINDOW.recoloured("no", "rW"), 4, 8),
            SOLID,
            "interior wall",
        ),
        Piece("doormat", mat, None, "interior decoration door"),
    ]
