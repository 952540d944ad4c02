"""Houses of the green north and of the desert, and the signs that hang on them."""

from resources.scripts.art.areas import ellipse, paint, polygon
from resources.scripts.art.buildings import BRICKS, DOOR, SHINGLES, WINDOW, building, chimney, roof, timbered
from resources.scripts.art.palette import SHADOW
from resources.scripts.art.picture import TILE, Picture, drawn, noise, side_by_side, tone
from resources.scripts.art.pieces import Piece

_EMBLEMS = dict(
    zip(
        ("inn", "potion", "armour", "workshop"),
        side_by_side("""
            .WWWWW..  ...jj...  ......W5  ...33...
            WWWWWW..  ...rr...  .....W54  .3.44.2.
            .xxxwhh.  ..rssr..  .x..W54.  ..4443..
            .yxxw.h.  .vDvvuu.  ..xW54..  344..322
            .yxxwhh.  .vvvvuu.  ..hw4...  ..4332..
            .xxxw...  ..uuut..  .h..w...  .3.22.2.
        """),
        strict=True,
    )
)
ARCHED_WINDOW = drawn("..jjjj.. .jnnnnj. jnoonnnj jnonnnnj jnnnnnnj jnnnnnnj jnnnnnnj mmmmmmmm .kkkkkk.")


def awning(width: int, stripes: str) -> Picture:
    """`stripes` is the light and the shade of its colour."""
    cloth = drawn("aaaaWWWW aaaaWWWW aaaaWWWW aaaaWWWW bbbb5555 bbbb5555 .bb..55.").recoloured("ab", stripes)
    return cloth.tiled(width, cloth.height)


def _thatched_cottage() -> Picture:
    house = timbered(64, 38).put(BRICKS.recoloured("345", "jlm").tiled(72, 14), 4, 44)
    house.put(WINDOW, 14, 45).put(WINDOW, 54, 45).put(DOOR, 33, 48)
    thatch = Picture(80, 48)
    for x, y in ellipse(1, 6, 78, 74) - ellipse(30, 39, 20, 16):
        if y < 42 + noise(x, 0) * 1.6:
            course = (y + noise(x, 1) * 2.5 + ((x - 40) / 20) ** 2 * -1) % 9 / 9
            light = 1.02 - y / 130 - x / 330 - 0.42 * course**3 + 0.2 * (noise(x, y // 4) - 0.5)
            thatch.dot(x, y, tone("hiijkkl", light))
    return house.put(thatch.outlined("g")).put(chimney(), 18, 1)


def gable(width: int, height: int, depth: int, ramp: str) -> Picture:
    """A roof whose ridge runs towards the viewer, over its triangle of wall."""
    art = Picture(width, height + depth + 2)
    for x, y in art.points():
        below = y - 1 - abs(x - (width - 1) / 2) * 2 * height / width
        if not 0 < x < width - 1 or below < 0 or y > height + depth:
            continue
        if below < depth - 2:
            slope = SHINGLES.wrapped_at(y, int(abs(x - (width - 1) / 2)))
            lit = "w" if abs(2 * x + 1 - width) < 3 else slope
            art.dot(x, y, lit if 2 * x <= width else "ttuv"["tuvw".index(lit)])
        elif below < depth + 1:
            art.dot(x, y, "j" if below < depth else "g")
        else:
            art.dot(x, y, "k" if below < depth + 3 else "m")
    return art.recoloured("tuvw", ramp).outlined()


def _inn() -> Picture:
    house = timbered(80, 32).box(4, 55, 72, 2, "h").box(4, 57, 72, 1, "k")
    for left, top in ((18, 60), (50, 60), (18, 41), (50, 41), (34, 41)):
        house.put(WINDOW.recoloured("srqp", "yyxw") if top == 60 else WINDOW, left, top)
    house.put(DOOR, 33, 64).put(roof("abcd"), 0, -2).put(chimney(), 12, 0)
    return house.put(gable(34, 13, 13, "abcd"), 23, 10).put(".gg. gyxg gxwg .gg.", 38, 30)


def _shop() -> Picture:
    house = timbered(64, 38).put(BRICKS.recoloured("345", "hij").tiled(72, 16), 4, 42).put(DOOR, 33, 48)
    for left in (8, 50):
        house.box(left, 46, 22, 12, "g").box(left + 1, 47, 20, 9, "n").box(left, 56, 22, 1, "k")
        house.put(".j...j...xx...j. vDv.ded.xyxw.rsq vvu.dcc.xxww.qqp", left + 3, 53)
        house.put(Picture(26, 9).put(awning(24, "vu"), 1, 1).outlined("g"), left - 2, 41)
    return house.put(roof("1234"))


def _narrow_house() -> Picture:
    house = Picture(48, 64).box(3, 38, 42, 26, "g").box(4, 38, 40, 20, "m").box(45, 42, 3, 22, SHADOW)
    house.put(BRICKS.tiled(40, 5), 4, 58).put(DOOR, 17, 48)
    for left in (6, 34):
        house.put("gggggggg gsrhhrqg grqhhqpg ghhhhhhg gqphhppg gggggggg", left, 48)
    house.put(gable(48, 17, 24, "ABCD"), 0, 2).box(4, 44, 40, 1, "i").box(4, 45, 40, 1, "k")
    return house.put(WINDOW, 18, 32)


def _adobe(width: int, height: int, top: int) -> Picture:
    """Flat-roofed, with the ends of its beams showing."""
    eaves = height - 27
    house = Picture(width, height).box(2, top, width - 5, height - top - 1, "m")
    house.box(5, top + 3, width - 11, eaves - top - 6, "k").box(5, top + 3, width - 11, 3, "j")
    house.box(5, top + 3, 2, eaves - top - 6, "j")
    for x, y in Picture(width - 5, 26).points():
        worn = y > 21 + 3 * noise(x // 3, 0) or y < 2 or x > width - 9
        house.dot(2 + x, eaves + y, "5" if worn or noise(x // 3, y // 2, 5) > 0.96 else "W")
    for left in range(7, width - 7, 8):
        house.put("jh hg 55", left, eaves + 3)
    house.put(DOOR.recoloured("ghij345", "nopqjlk"), width // 2 - 7, height - TILE)
    for left in (5, width - 14) if width < 64 else (10, 21, 51, 62):
        house.put(ARCHED_WINDOW, left, height - 18)
    return house.outlined("h").box(width - 2, top + 4, 2, height - top - 4, SHADOW)


def _domed(width: int, height: int, ramp: str) -> Picture:
    size, foot = width * 5 // 8, height - 33
    left, dome = (width - size) // 2, Picture(width, height)
    paint(dome, ellipse(left + 1, foot - 10, size - 2, 13), "jklm")
    dome.oval(left, 8, size, foot - 9, ramp)
    paint(dome, polygon(f"{width // 2},4 {width // 2 + 5},10 {width // 2 - 5},10"), ramp[-2])
    dome.put("yx xw .w xw", width // 2 - 1, 1)
    return _adobe(width, height, height // 4 + 2).put(dome.outlined(ramp[0]))


def _flat_house() -> Picture:
    house = _adobe(80, 64, 12).put(drawn("vvxvvxvv uuuuuuuu xvvxvvxv").tiled(20, 11), 12, 20)
    house.put(Picture(28, 9).put(awning(26, "po"), 1, 1).outlined("n"), 26, 40)
    return house.put(".ed.e. dcedcd .cbcb. hwvvuh .wvuu. .huuh.", 58, 22).put("hhhhhh hggggh hjjjjh", 44, 24)


def _terraced_house() -> Picture:
    """Its roof is a shaded terrace."""
    house = _adobe(80, 64, 12).put(Picture(28, 9).put(awning(26, "wv"), 1, 1).outlined("t"), 26, 40)
    shade = Picture(36, 26).put(drawn("xxwwmmmm").tiled(32, 9), 2, 1).put(awning(32, "wv"), 2, 8)
    for left in (3, 31):
        shade.put(drawn("ih").tiled(2, 10), left, 14)
    house.box(40, 22, 30, 9, "j").put(shade.outlined("h"), 36, 6)
    for left in (11, 19):
        house.put(".hhhh. .hjih. hwvvuh hzvvuh hvvuuh .hhhh.", left, 22 + left // 6)
    return house


def _sign(emblem: Picture) -> Picture:
    board = Picture().box(2, 3, 12, 10, "i").box(3, 4, 10, 8, "l").put(emblem, 4, 5)
    return board.outlined("g").put("1......1 1......1", 4, 0)


def pieces() -> list[Piece]:
    return [
        building("thatched cottage", _thatched_cottage()),
        building("inn", _inn()),
        building("shop", _shop()),
        building("narrow house", _narrow_house()),
        building("flat-roofed house", _flat_house()),
        building("terraced house", _terraced_house()),
        building("domed house", _domed(48, 64, "nopqrs")),
        building("domed hall", _domed(80, 80, "hiwxxy")),
        *(Piece(f"{name} sign", _sign(art), None, "building sign") for name, art in _EMBLEMS.items()),
    ]
