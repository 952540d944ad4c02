"""What furnishes a square, a farmyard, a quay or an oasis."""

from engine.model.limits import SOLID
from resources.scripts.art.areas import ellipse, limb, paint
from resources.scripts.art.houses import awning
from resources.scripts.art.picture import TILE, Picture, drawn, noise, side_by_side, standing
from resources.scripts.art.pieces import Piece

_CACTUS, _JARS, _SACKS, _ANCHOR = side_by_side("""
    .....eD.....  ..kjji......  ............  ....5443....
    ....edcb....  ..jggh......  ....l.k.....  ....4..3....
    ....edcb..e.  ...ji.......  .....ih.....  .....43.....
    .e..edcb.edb  .wwwvvu.....  ...mmllk....  ..kjj43iih..
    edb.edcb.edb  wzwwvvuu....  ..mmlllkk...  .....43.....
    edb.edcbddcb  wzwvvvuurqqp  ..mlllkkjk.j  .....43.....
    eddcedcbccb.  mmlmlklk.nn.  .mmllkkj.ih.  5....43....3
    .ccbedcb....  wwvvvuutrqpo  .mllkkjmllkj  54...43...32
    ....edcb....  .vvvuuursqpo  .llkkjmlllkj  .44..43..32.
    ....edcb....  .vvuuutrqqpo  .kkkjjlllkkj  ..44443322..
    ....dcbb....  ..uutt..ppo.  ..jjj..kkjj.  ....3322....
""")


def _stall(stripes: str, goods: tuple[str, ...]) -> Picture:
    stall = Picture(48, 32).box(3, 19, 42, 6, "k").put(drawn("jjjih").tiled(42, 5), 3, 25)
    for index, ramp in enumerate(goods):
        stall.box(6 + 13 * index, 19, 11, 6, "h")
        for dx, dy in ((0, 0), (4, -1), (7, 0), (2, 2), (6, 2)):
            stall.oval(6 + 13 * index + dx, 18 + dy, 4, 4, ramp)
    for left in (3, 43):
        stall.put(drawn("jh").tiled(2, 12), left, 9)
    cloth = awning(44, stripes)
    stall.put(cloth.cropped(0, 0, 44, 4), 2, 1).put(cloth, 2, 5)
    return stall.outlined("g").shadowed(0, 25, 48, 7)


def _fountain(frame: int) -> Picture:
    basin = Picture(48, 32).oval(2, 12, 44, 19, "jk").oval(2, 8, 44, 19, "lmm").oval(6, 11, 36, 13, "j")
    basin.oval(6, 13, 36, 11, "q").oval(15 - 2 * frame, 14, 18 + 4 * frame, 6 + frame, "r")
    basin.oval(17 - 2 * frame, 15, 14 + 4 * frame, 4 + frame, "q").put(drawn("mlkj").tiled(4, 10), 22, 9)
    basin = basin.oval(17, 6, 14, 6, "klm").oval(19, 7, 10, 3, "r").outlined("h")
    for y in range(9, 18):
        spray = "Wsr"[(y - frame) % 3]
        basin.dot(17 - (y - 7) // 4, y, spray).dot(30 + (y - 7) // 4, y, spray)
    return basin.put((".ss. sWWs .Wr. .sr. .Wr.", "s..s .WW. sWrs .Wr. .sr.")[frame % 2], 22, 2)


def _palm() -> Picture:
    palm = Picture(48, 48)
    paint(palm, limb("25,15,4 22,28,4 23,38,5 24,43,7"), "hijk", depth=2)
    for y in range(19, 44, 4):
        for x in range(48):
            palm.dot(x, y, "h" if palm.at(x, y) != "." else ".")
    palm = palm.outlined("g").shadowed(12, 41, 26, 7)
    fronds = ("17,4,5 10,4,1", "32,4,5 39,5,1", "14,10,6 7,15,4 5,20,1", "36,10,6 42,15,4 43,21,1")
    for frond in (*fronds, "18,16,6 14,24,1", "31,16,6 35,25,1", "25,7,5 26,2,1"):
        paint(palm, limb(f"25,12,3 {frond}"), "bcdef", "a", depth=2)
    return palm.put(".gg.gg. gjigjig gihgihg .gg.gg.", 22, 13)


def _haystack() -> Picture:
    stack = Picture()
    paint(stack, {(x, y) for x, y in ellipse(1, 1, 14, 20) if y < 14}, "ijkxy")
    for x, y in stack.points():
        if stack.at(x, y) in "wxy" and noise(x, y // 2) > 0.8:
            stack.dot(x, y, "j")
    return stack.outlined("h").shadowed(0, 11, TILE, 5)


def _line(*hung: str) -> Picture:
    line = Picture(32, 32).box(2, 13, 28, 1, "l")
    for left in (1, 29):
        line.put(drawn("jh").tiled(2, 19), left, 11)
    left = 5
    for art in map(drawn, hung):
        line.put(art, left, 14)
        left += art.width + 2
    return line.outlined("g").shadowed(0, 27, 32, 4)


def _flower_bed() -> Picture:
    bed = Picture().box(1, 6, 14, 5, "b").put(drawn("k j i h").tiled(14, 4), 1, 10)
    for index, (x, y) in enumerate(((1, 4), (6, 3), (11, 4), (3, 7), (9, 6))):
        bed.put(drawn(".P.d PyPc dPc.").recoloured("P", "DWvCx"[index]), x, y)
    return bed.outlined("a").shadowed(0, 12, TILE, 4)


def _stall_posts() -> Picture:
    """They go between a stall's awning and its counter, to make room for a keeper."""
    posts = Picture(48)
    for left in (3, 43):
        posts.put(drawn("jh").tiled(2, 16), left, 0)
    return posts.outlined("g")


def pieces() -> list[Piece]:
    bench = Picture(26, 11).put(drawn("k j . l k k i").tiled(26, 7), 0, 1)
    for left in (2, 22):
        bench.put("ih ih ih ih", left, 0).put("ih ih ih", left, 8)
    shirt = "qqq..qqp qqqqqqpp q.qqqp.p ..qqqp.. ..qqqp.. ..qppp.."
    fish = ".l. r.r .r. srq srq srq sKq .q."
    fountain, *later = map(_fountain, range(3))
    small = {"cactus": (_CACTUS, "a"), "jars": (_JARS, "g"), "sacks": (_SACKS, "g"), "anchor": (_ANCHOR, "1")}
    stalls = {
        "fruit stall": _stall("vu", ("uvD", "cde", "wxy")),
        "spice stall": _stall("BA", ("vwx", "hij", "tuv")),
    }
    tall = {
        "washing line": _line(shirt, "WWWWWW5 " * 8 + "WW555.5", "vu WW vu vu vv"),
        "drying fish": _line(*[fish] * 5),
    }
    return [
        *(Piece(name, standing(art, ink), SOLID, "prop town") for name, (art, ink) in small.items()),
        *(Piece(name, art, SOLID, "prop town", overhead_rows=1) for name, art in tall.items()),
        *(
            Piece(name, art, SOLID, "prop town", overhead_rows=1, counter=True)
            for name, art in stalls.items()
        ),
        Piece("stall posts", _stall_posts(), SOLID, "prop town"),
        Piece("fountain", fountain, SOLID, "prop town", later, frame_milliseconds=200),
        Piece(
            "palm", _palm(), SOLID, "plant tree", overhead_rows=2, passabilities={(0, 2): None, (2, 2): None}
        ),
        Piece("haystack", _haystack(), SOLID, "prop town"),
        Piece("bench", standing(bench, "g", width=32), SOLID, "prop town"),
        Piece("flower bed", _flower_bed(), SOLID, "plant flowers town"),
    ]
