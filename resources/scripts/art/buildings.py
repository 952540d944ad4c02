"""Houses, the lighthouse, and single tiles to build walls from."""

from engine.model.limits import SOLID
from resources.scripts.art.palette import SHADOW
from resources.scripts.art.picture import TILE, Picture, drawn, side_by_side, tone
from resources.scripts.art.pieces import WALK, Piece

BRICKS = drawn("""
    5555555355555553
    5444444354444443
    4444444344444433
    3333333333333333
    5553555555535555
    4443544444435444
    4433444444434444
    3333333333333333
""")
SHINGLES = drawn("wvvvvvvu vvvvvvvu vvvvvvuu uvvvvuut vvvuwvvv vvvuvvvv vvuuvvvv vuutuvvv")
DOOR, WINDOW = side_by_side("""
    ...gggggggg...  gggggggggggg
    .gghhhhhhhhgg.  gssrrhhsrrqg
    .ghjihjihjihg.  gsrrqhhrrqqg
    ghjjihjihjiihg  grrqqhhrqqpg
    ghjjihjihjiihg  ghhhhhhhhhhg
    gh3322222222hg  grqqphhqqppg
    ghjjihjihjiihg  gqqpphhqpppg
    ghjjihjihjiihg  gDcWcvcDcxcg
    ghjjihjihjyxhg  cbcbcbcbcbcb
    ghjjihjihjxwhg  gjjjjjjjjjig
    ghjjihjihjiihg  giiiiiiiiihg
    gh3322222222hg  .gggggggggg.
    ghjjihjihjiihg  ............
    ghiihhihhihhhg  ............
    35555555555553  ............
    34444444444443  ............
""")


def roof(ramp: str) -> Picture:
    tiles = Picture(80, 40)
    for x, y in Picture(80, 32).points():
        inset = 1 + max(0, 23 - y) // 4
        from_side = min(x, 79 - x) - inset
        if from_side >= 0:
            edge = "w" if x < 40 else "u"
            trim = {0: edge, 1: edge, 2: "u"}.get(from_side)
            ridge = {0: "w", 1: "w", 2: "v", 3: "t", 30: "u", 31: "t"}.get(y)
            tiles.dot(x, 6 + y, ridge or trim or SHINGLES.wrapped_at(x, y - 4))
    return tiles.recoloured("tuvw", ramp).outlined()


def chimney() -> Picture:
    stack = Picture(10, 15).put(BRICKS.cropped(3, 0, 8, 8), 1, 5)
    return stack.put("55555554 51111114 55444443 33333322", 1, 1).outlined()


def timbered(height: int, eaves: int) -> Picture:
    """The front of a house five tiles wide, on a footing of stone."""
    tall = height - eaves
    front = Picture(80, height).box(3, eaves, 74, tall, "g").box(4, eaves, 72, tall - 6, "m")
    front.box(4, eaves, 72, 4, "k").box(4, eaves + 4, 72, 1, "l").box(77, eaves + 2, 3, tall - 2, SHADOW)
    front.put(BRICKS.tiled(72, 5), 4, height - 6).box(4, height - 7, 72, 1, "h")
    for left in (4, 14, 64, 74):
        front.put(drawn("ih").tiled(2, tall - 7), left, eaves)
    return front


def building(name: str, art: Picture) -> Piece:
    """Its door is in the middle of the bottom row, and the party can pass behind its ridge."""
    door = (art.width // TILE // 2, art.height // TILE - 1)
    return Piece(
        name,
        art,
        SOLID,
        "building town",
        overhead_rows=1,
        parts={door: "door"},
        passabilities={door: WALK},
        door=door,
    )


def _house(roof_colours: str) -> Picture:
    house = timbered(64, 38).put(WINDOW, 18, 44).put(WINDOW, 50, 44).put(DOOR, 33, 48)
    return house.put(roof(roof_colours)).put(chimney(), 52, 0)


def _lighthouse() -> Picture:
    tower = Picture(32, 64)
    for x, y in Picture(32, 42).points():
        across = (x - 15.5) / (7.5 + y / 9)
        if abs(across) <= 1:
            # Bands sag in the middle, which is what makes the tower look round.
            band = int(y + 2.5 * across * across) // 9
            ramp = "2344" if band > 3 else ("345WW", "tuvvw")[band % 2]
            tower.dot(x, 21 + y, tone(ramp, 0.9 - 0.58 * abs(across + 0.4)))
    tower.oval(8, 3, 16, 12, "tuvw").put("xw xw", 15, 1).box(8, 9, 16, 1, "t")
    tower.put(drawn("2srrq2rqqp2qppo1").tiled(16, 8), 8, 10).put(drawn("3..").tiled(22, 3), 5, 16)
    tower.box(5, 15, 22, 1, "4").box(5, 19, 22, 1, "5").box(5, 20, 22, 1, "3").box(7, 21, 18, 1, "2")
    tower.put(".11. 1rq1 1qp1 1111", 14, 32).put(drawn("gjihjihg").tiled(8, 10), 12, 53)
    return tower.put(".gggggg.", 12, 52).dot(17, 58, "x").outlined().shadowed(2, 56, 30, 8)


def pieces() -> list[Piece]:
    wall = BRICKS.tiled(TILE, TILE)
    return [
        building("red house", _house("tuvw")),
        building("blue house", _house("nopr")),
        Piece("lighthouse", _lighthouse(), SOLID, "building town", overhead_rows=2),
        Piece("stone wall", wall, SOLID, "building wall"),
        Piece("door", wall.cropped(0, 0).put(DOOR, 1), WALK, "building door"),
    ]
