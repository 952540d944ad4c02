"""What fills a shop, a kitchen or a workshop, and what hangs on their walls."""

from engine.model.limits import SOLID
from resources.scripts.art.picture import TILE, Picture, drawn, side_by_side, standing
from resources.scripts.art.pieces import Piece

_CHAIR, _ROUND_TABLE, _ANVIL, _CUSHION, _BOOKS = side_by_side("""
    kj.......  ......y.......  ..............  ............  ............
    kj.......  ......xw......  ..............  ............  ............
    ki.......  ...kkkW5kkk...  ..............  ............  ............
    ki.......  .klllxW5wllkk.  ..............  ............  ..qqqqqqo...
    ki.......  kllllkwwkllkkj  55555555555443  ............  ..ommmmmo...
    kivvvvvv.  kllllllllkkkkj  .4444444443332  x..CCCCCC..x  .vvvvvvvvu..
    kivDvvvuu  jkklllkkkkkkji  ...333333222..  .CCDDCCCCCB.  .ummmmmmlu..
    kiuuuuuut  .ijjkkkkkjjih.  .....3322.....  CCDCCxxCCCBB  ...dddddddc.
    jjjjjjjji  ...hhiiihhh...  .....3322.....  CCCCCxwCCBBB  ...cmmmmmlc.
    ih.....ih  ......ih......  ...44433322...  .BCCCCCBBBA.  xxxxxxxxxw..
    ih.....ih  ....jjiihh....  ..3333222221..  x..BBBBAA..x  wmmmmmmmlw..
""")
_ON_A_COUNTER = dict(
    zip(
        ("bottles", "mugs", "scales", "ledger"),
        side_by_side("""
            .j...j......  ............  .....xw.....  ............
            .s...s....j.  WWW.........  .xxxxxwwwww.  .WWWW5.WWW5.
            vDu.rsp...s.  xxwhh..WWW..  .w...xw...w.  .W33W5W333W.
            vvu.qqp..efc  yxw.h..xxwhh  yxw..xw..yxw  .WWWW5WWWWW.
            vvu.qqp..ddc  yxwhh..yxwhh  .....xw.....  .W33W5W33WW.
            .........ddc  .......xxw..  ...xxxwww...  uuuuuttuuuuu
        """),
        strict=True,
    )
)
_BOTTLES = ".j...j...j.. .s...s...s.. vDu.rsp.efc. vvu.qqp.ddc."
_PLATES = ".WW...WW.... WqqW.WqqW.xw WqqW.WqqW.xw .55...55..xw"
_LOAVES = "............ .kkj..xxxx.. klkji.xyxwv. jjjii.wwwwvu"
_SWORD = ".W. .W4 .W4 .W4 .W4 .W4 .W4 .W4 .W4 xxw .h. .h. .x."
_ARMOUR = """
    ....vvu..... ....5W43.... ...5W5443... ...5KKKK3... ...55KK33... ....5443.... .55.3332.43. 5W545W544343
    54355W543232 43.555443.32 43.554433.32 54..xxww..43 ...554433... ...54..43... ...54..43... ...43..32...
    ...54..43... ..554..433.. .jjjjjjjjii. .hhhhhhhhhh.
"""


def case(width: int = TILE) -> Picture:
    """The carcass of a tall piece of furniture."""
    return Picture(width, 32).box(1, 5, width - 2, 25, "i").box(1, 5, width - 2, 2, "k")


def _save_stores(*rows: str) -> Picture:
    shelves = case().put("jjjjj..jjjjj jkkkj..jkkkj jkkjx..xjkkj jkkkj..jkkkj jjjjj..jjjjj", 2, 23)
    for top, row in zip((8, 15, 22), rows, strict=False):
        shelves.box(2, top, 12, 6, "g").box(1, top + 6, 14, 1, "j").put(row, 2, top + 2)
    return shelves.outlined("g")


def _weapon_rack() -> Picture:
    rack = case(32).box(3, 8, 26, 19, "h").box(3, 20, 26, 1, "j")
    for left in (4, 9, 14):
        rack.put(_SWORD, left, 11)
    return rack.oval(18, 11, 11, 13, "345").oval(19, 12, 9, 11, "tuv").put("yx xw", 22, 16).outlined("g")


def _clock() -> Picture:
    clock = Picture(TILE, 32).box(4, 12, 8, 18, "i").oval(2, 2, 12, 12, "hij").oval(4, 4, 8, 8, "W")
    clock.put("K.. K.. KKK", 7, 5).box(6, 15, 4, 10, "g").put(".w .w .w .w .w yx xw", 7, 15)
    return clock.box(3, 27, 10, 3, "j").box(11, 13, 1, 14, "h").outlined("g")


def _counter() -> Picture:
    counter = Picture(48).box(1, 1, 46, 7, "l").box(1, 1, 46, 1, "m").box(1, 7, 46, 1, "k")
    return counter.put(drawn("hhhhhhhh" + " ijjjjjih" * 4 + " hhhhhhhh").tiled(46, 7), 1, 8).outlined("g")


def _kegs() -> Picture:
    kegs = Picture(32, 32)
    for x, y in ((1, 16), (16, 16), (8, 5)):
        kegs.oval(x, y, 15, 14, "g").oval(x + 1, y + 1, 13, 12, "234").oval(x + 2, y + 2, 11, 10, "ijjk")
        kegs.put("i..i i..i i..i i..i", x + 5, y + 3).put("yx .w", x + 6, y + 8)
    return kegs.outlined("g")


def _workbench() -> Picture:
    bench = Picture(32).box(1, 2, 30, 8, "j").box(1, 10, 30, 2, "h").put("ih ih ih", 2, 12)
    bench.put("ih ih ih", 28, 12).box(3, 3, 12, 6, "o").put(".ssssss. s......s .ssssss. ...ss...", 5, 4)
    return (
        bench.put(".x.x. xxxxw .xgw. xxwww .w.w.", 17, 4).put("5443 4332 .k.. .k.. .k..", 25, 3).outlined("g")
    )


def _cauldron(frame: int) -> Picture:
    pot = Picture().oval(1, 3, 14, 11, "K123").oval(2, 2, 12, 6, "3").oval(3, 3, 10, 4, "de")
    pot = pot.outlined().put(("f... ...f", "..f. f...")[frame], 6, 4).dot(6 + 3 * frame, 0, "f")
    return pot.put((".w..x..w vxwvywvx", "x..w..x. wvxywvxv")[frame], 4, 13)


def _framed(width: int, frame: str, ground: str) -> Picture:
    return Picture(width).box(2, 4, width - 4, 11, frame).box(3, 5, width - 6, 9, ground).outlined("g")


def _gears() -> Picture:
    gear = drawn("...xx... .x.xx.w. ..xxxw.. xxxggwww xxxggwii ..xwww.. .w.wi.i. ...wi...")
    return Picture().put(gear, 1, 2).put(gear.recoloured("xwi", "543"), 7, 7).outlined("g")


def pieces() -> list[Piece]:
    seascape = _framed(TILE, "x", "r").box(3, 11, 10, 3, "p").put("..W.. .WW.. WWW.W hhhhh .hhh.", 5, 7)
    chart = _framed(32, "i", "l").oval(5, 6, 8, 6, "cd").oval(20, 8, 6, 5, "jk").put("v.v.v.v", 13, 9)
    herbs = (
        Picture()
        .box(1, 5, 14, 1, "h")
        .put(".l...l...l.. .c...B...j.. dcb.CBA.xwi. dcb.CBA.xwi. e.c.D.B..x..", 2, 6)
    )
    small = {
        "chair facing east": _CHAIR,
        "chair facing west": _CHAIR.mirrored(),
        "round table": _ROUND_TABLE,
        "anvil": _ANVIL,
        "cushion": _CUSHION,
        "books": _BOOKS,
    }
    solid = {name: standing(art, "g") for name, art in small.items()} | {
        "potion shelf": _save_stores(_BOTTLES, _BOTTLES.translate(str.maketrans("vDuefc", "xywCDB"))),
        "dresser": _save_stores(_PLATES, _LOAVES),
        "weapon rack": _weapon_rack(),
        "clock": _clock(),
        "kegs": _kegs(),
        "workbench": _workbench(),
    }
    decorations = {"painting": seascape, "sea chart": chart, "dried herbs": herbs, "gears": _gears()}
    decorations |= {name: Picture().put(art, 2, 1).outlined("g") for name, art in _ON_A_COUNTER.items()}
    tags = "interior furniture"
    return [
        *(Piece(name, art, SOLID, tags) for name, art in solid.items()),
        *(Piece(name, art, None, "interior decoration") for name, art in decorations.items()),
        Piece("suit of armour", standing(drawn(_ARMOUR), height=32), SOLID, tags, overhead_rows=1),
        Piece("counter", _counter(), SOLID, tags, counter=True),
        Piece("cauldron", _cauldron(0), SOLID, tags, [_cauldron(1)]),
    ]
