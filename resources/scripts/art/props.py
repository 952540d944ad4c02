"""Things that stand about outdoors."""

from engine.model.limits import SOLID
from resources.scripts.art.picture import TILE, Picture, drawn, side_by_side, standing
from resources.scripts.art.pieces import Piece
from resources.scripts.art.shapes import PARTS

_SIGN, _BARREL, _CRATE, _ROCK = side_by_side("""
    .....ji.....  ..jjjjjj..  llllllllllll  ............
    lllllllllllk  .jhhhhhhi.  kkkkjkkkjkkj  ............
    lkkkkkkkkkkj  jhiijiiihi  kkkkjkkkjkkj  ............
    lkhhkhhhkhkj  jjhhhhhhii  hhhhhhhhhhhh  ...5554.....
    lkkkkkkkkkkj  4kjjjjiii2  kkkkkkkkkkkj  ..5W55544...
    lkhhhkhkhhkj  k55444332h  khhhhhhhjjhi  .5555544443.
    lkkkkkkkkkkj  kkjijjihih  khiiiijjjhhi  .5554444333.
    jjjjjjjjjjji  kkjijjihih  khiijjjhhihi  455443443332
    .....hh.....  4kjijjihi2  khjjjhhiiihi  444433333222
    .....ji.....  j55444332h  kjjhhiiiiihi  344333332222
    .....ji.....  .jjijiihh.  kjjjjjjjjjji  .3332222222.
    .....ji.....  ..iihhhh..  iiiiiiiiiiih  ...222222...
""")
_LAMP = """
    ...33... ..3322.. .332222. 33222221 .2yyyx1. .2yWyx1. .2yyxw1. .2xxww1. ..3221..
    ...32... ...32... ..4321.. ...32... ...32... ...32... ...32... ...32... ...32...
    ...32... ...32... ..4321.. ..3221.. .433221.
"""


def _fence(west: bool, east: bool, north: bool, south: bool) -> Picture:
    fence = Picture()
    for present, left in ((west, 0), (east, 8)):
        if present:
            fence.put(drawn("g k i g . g j g . _").tiled(8, 10), left, 4)
    if north:
        fence.put(drawn("gkig").tiled(4, 4), 6)
    fence.put(drawn("gkjig").tiled(5, 10), 5, 3).put(".ggg. glkjg", 5, 2).put(".ggg_ .___", 5, 13)
    return fence.put(drawn("gkig").tiled(4, 9), 6, 7) if south else fence


def _fences() -> Picture:
    """A pen, with a lone post in its middle and a straight run beneath."""
    joins = (("es", "we", "ws"), ("ns", "", "ns"), ("ne", "we", "nw"), ("e", "we", "w"))
    block = Picture(3 * TILE, 4 * TILE)
    for x, y in Picture(3, 4).points():
        block.put(_fence(*(side in joins[y][x] for side in "wens")), x * TILE, y * TILE)
    return block


def _well() -> Picture:
    well = Picture(32, 32).oval(5, 21, 22, 9, "23").box(5, 20, 22, 6, "3")
    well.put(drawn("4443444344433323332322 4443444344333323332322 3333333333222222222222"), 5, 23)
    well.put("44344434433323332 .3333333222222222", 7, 26)
    well.oval(5, 15, 22, 10, "455W").oval(8, 17, 16, 6, "1").oval(10, 20, 12, 3, "op")
    for left in (5, 25):
        well.put(drawn("jh").tiled(2, 12), left, 9)
    well.box(7, 12, 18, 1, "i").put(".ll. .l.. .l.. jjih 4332 jiih", 14, 12)
    for y in range(9):
        inset = (8 - y) // 2
        shingles = (
            drawn(("wvvv", "vvvu", "uutu")[y % 3]).tiled(34, 1).cropped(y // 3 * 2, 0, 28 - 2 * inset, 1)
        )
        well.put(shingles, 2 + inset, 1 + y)
    return well.outlined().shadowed(4, 24, 27, 8)


def pieces() -> list[Piece]:
    pebbles = Picture().put("554 433 ___", 3, 4).put("54 __", 11, 7).put("54 43 __", 6, 11)
    pen = {cell: part for cell, part in PARTS.items() if max(cell) < 3}
    run = {(0, 3): "west end", (1, 3): "straight", (2, 3): "east end", (1, 1): "post"}
    return [
        Piece("sign", standing(_SIGN, "g"), SOLID, "prop"),
        Piece("barrel", standing(_BARREL, "g"), SOLID, "prop"),
        Piece("crate", standing(_CRATE, "g"), SOLID, "prop"),
        Piece("rock", standing(_ROCK, "1"), SOLID, "prop"),
        Piece("pebbles", pebbles, None, "decoration"),
        Piece("street lamp", standing(drawn(_LAMP), height=2 * TILE), SOLID, "prop town", overhead_rows=1),
        Piece("well", _well(), SOLID, "prop town", overhead_rows=1),
        Piece("fence", _fences(), SOLID, "fence town", parts=pen | run),
    ]
