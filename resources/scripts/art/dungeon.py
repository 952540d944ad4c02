"""Dungeon floors, walls, hazards and treasure."""

from functools import partial

from engine.model.geometry import Compass, Edges
from engine.model.limits import SOLID
from resources.scripts.art.borders import Spot, every_shape, terrain
from resources.scripts.art.buildings import BRICKS
from resources.scripts.art.picture import TILE, Picture, drawn, side_by_side, standing
from resources.scripts.art.pieces import WALK, Piece
from resources.scripts.art.shapes import AROUND, PARTS, E, S, Shape, W

_CHEST, _OPEN_CHEST, _LEVER, LANTERN = side_by_side("""
    ............  .xhhhhhhhhw.  ............  ...xxw...
    ............  .xggggggggw.  .Dv.........  ..x...w..
    .yxjjjjjjxw.  .xggggggggw.  .vu.........  ...xxw...
    yxjkkkkkjjxw  yxxxxxxxxxww  ...5........  .yxxxwwi.
    xxjjjjjjjiww  xKKKKKKKKKKw  ...54.......  ..hyyyh..
    xwiiiiiiiiww  xKKKKKKKKKKw  ....54......  .hyyWyxh.
    hhhhhyxhhhhh  xgggggggggKw  .....4......  .hyWWWxh.
    xxxxxxKwwwww  yxxxxxxwwwww  ...554443...  .hyyWyxh.
    xwiiiwwiihww  xwiiiwwiihww  ..54KKKK32..  ..hxyxh..
    xwiiiiiiihww  xwiiiiiiihww  .5444443332.  .yxxxwwi.
    wwhhhhhhhhwi  wwhhhhhhhhwi  .3333222222.  ..wwwii..
""")
_FLAMES = side_by_side("""
    ..v...  ...v..  ......
    ..wv..  ..vw..  .v.v..
    .vww..  ..wwv.  .wvw..
    .wxxv.  .vxxw.  .wxxw.
    vwyxwv  vwxywv  vxyyxv
    .wyyw.  .wyyw.  .wyyw.
""")
MAGMA = drawn("""
    vvvwvvvvvvvwwvvv
    vvvwvvuuvvvwvvvv
    vvwwvvuuuvvwvvuv
    wwxwwvvvvvwwvvvv
    vvvwwwvvvwxxwwww
    vvvvvwwwwwwwvvvv
    vuuvvvwxwvvvvvvv
    vuuvvvwwvvvuuvvv
    vvvvvvwvvvuuuvvv
    vvvvvwwvvvvvvvvw
    wwvvwwwvvvvvvvww
    xwwwwvwwwvvvwwwx
    wwvvvvvvwwwwwvvw
    vwvvuuvvvvxwvvvv
    vwwvvuvvvvwwvvvv
    vvwwvvvvvvvwvvvv
""")
_FACE = 10  # pixels high; with the rim of the wall's top, it just fits in one tile
_RIM = "K54421"
GLOWS = ("uvwx", "uvxy", "vvww")
BEDROCK = Picture(colour="3").put("22", 3, 5).put("4", 12, 7).put("44", 6, 13).put("2", 13, 14)
_FLOOR = Picture(colour="3").box(0, 15, TILE, 1, "2").box(15, 0, 1, TILE, "2").put("444 4 4").put("2", 14, 14)


def _floor() -> Picture:
    return _FLOOR.cropped(0, 0).put("22", 9, 5).put("4", 5, 10)


def _wall() -> Picture:
    wall = BRICKS.tiled(TILE, TILE).recoloured("345", "123")
    return wall.put(BRICKS.cropped(0, 4, TILE, 4).recoloured("345", "K12"), 0, 12)


def wall_top(face: Picture, rim: str, shape: Shape) -> Picture:
    """The top is drawn as if each open cell reached further north, by the height of the face."""
    gaps = [(dx * TILE, dy * TILE) for dx, dy in AROUND if (dx, dy) not in shape]

    def colour_at(x: int, y: int) -> str:
        if S not in shape and y >= TILE - _FACE:
            at_end = (x == 0 and W not in shape) or (x == TILE - 1 and E not in shape)
            return "K" if at_end else face.at(x, y)
        reaches = (
            max(left - x - 1, x - left - TILE, top - _FACE - y - 1, y - top - TILE) for left, top in gaps
        )
        depth = min(reaches, default=TILE)
        return rim[depth] if depth < len(rim) else "K"

    return Picture.of(TILE, TILE, colour_at)


def _lava(frame: int, spot: Spot) -> str:
    depth = spot.rough_depth - 1.5
    bank = 1 + 2.5 * max(0, spot.north)
    if depth < 0:
        return "2" if depth > -1 else BEDROCK.at(spot.x, spot.y)
    if depth < bank + 1:
        return "1" if depth < 1 else "t"
    if depth < bank + 2:
        return "xyw"[frame]
    return MAGMA.at(spot.x, spot.y).translate(str.maketrans("uvwx", GLOWS[frame]))


def _stairs(treads: tuple[str, ...]) -> Picture:
    stairs = Picture(colour="1")
    for index, tread in enumerate(treads):
        stairs.put(drawn(" ".join(tread)).tiled(12, 4), 2, 4 * index)
    return stairs.box(0, 0, 1, TILE, "4").box(15, 0, 1, TILE, "4")


def _gate(closed: bool) -> Picture:
    gate = _wall().oval(0, 0, TILE, 12, "45").box(0, 6, TILE, 10, "4").oval(2, 2, 12, 9, "K")
    gate.box(2, 6, 12, 10, "K").put(drawn("3 . . .").tiled(2, 9), 0, 7).put(
        drawn("3 . . .").tiled(2, 9), 14, 7
    )
    for left in (4, 7, 10):
        gate.put(drawn("xi").tiled(2, 13 if closed else 3), left, 3)
    return gate.box(2, 7, 12, 1, "w").box(2, 12, 12, 1, "w") if closed else gate


def _altar(lantern: bool) -> Picture:
    altar = Picture(TILE, 32).box(3, 22, 10, 6, "4").box(10, 22, 3, 6, "3").box(1, 16, 14, 5, "5")
    altar.box(1, 21, 14, 1, "3").box(1, 27, 14, 2, "5").box(1, 29, 14, 1, "3").box(5, 16, 6, 8, "B")
    altar = altar.put("xBBBBx .xBBx. ..xx..", 5, 23).outlined().shadowed(0, 27, TILE, 5)
    return altar.put(Picture(TILE, 32).put(LANTERN, 4, 8).outlined()) if lantern else altar


def pillar() -> Picture:
    shaft = drawn(".4554434332.").tiled(12, 26)
    cap = drawn("555555555544 5WW555555544 444444333332 .2222222222.")
    return standing(shaft.put(cap).put(cap.cropped(0, 0, 12, 3), 0, 23), height=32)


def pieces() -> list[Piece]:
    lava, *later_lava = (terrain(partial(_lava, frame), squeeze=0.5) for frame in range(len(GLOWS)))
    bracket = Picture().put("5443 .ih. .ih. .32.", 6, 8).outlined()
    torch, *later_torches = (bracket.cropped(0, 0).put(flame, 5, 2) for flame in _FLAMES)
    spikes = Picture()
    for x, y in ((2, 1), (9, 1), (2, 8), (9, 8)):
        spikes.put("..W.. ..51. .W41. .5431 W5431 11111", x, y)
    cracked = _floor().put("....2 ...2. 2.24. .24.. .2... ..22.", 4, 5)
    mossy = _floor().put("..c... .cbb.. cbb..b .b..bb", 8, 11).put("cb b.", 3, 3)
    bones = (
        Picture().put(".WW5. WWW55 W1W15 .W55. .5.5.", 2, 3).put("....W5 ...W55 ..W5.. WW5... .5....", 8, 8)
    )
    ledge = Picture().put(_wall().cropped(0, 9, TILE, 7), 0, 9).put(drawn("4 5 5 K").tiled(TILE, 4), 0, 6)
    return [
        Piece("dungeon floor", _floor(), WALK, "dungeon ground"),
        Piece("cracked floor", cracked, WALK, "dungeon ground"),
        Piece("mossy floor", mossy, WALK, "dungeon ground"),
        Piece("dungeon wall", _wall(), SOLID, "dungeon wall"),
        Piece(
            "dungeon wall top",
            every_shape(partial(wall_top, _wall(), _RIM)),
            SOLID,
            "dungeon wall",
            parts=PARTS,
        ),
        Piece("lava", lava, WALK, "dungeon hazard", later_lava, parts=PARTS),
        Piece("stairs up", _stairs(("WW54", "5553", "5442", "4432")), WALK, "dungeon stairs"),
        Piece("stairs down", _stairs(("KKKK", "211K", "3221", "4432")), WALK, "dungeon stairs"),
        Piece("torch", torch, None, "dungeon decoration", later_torches, frame_milliseconds=160),
        Piece("spikes", spikes, SOLID, "dungeon hazard"),
        Piece("bones", bones.outlined("2"), None, "dungeon decoration"),
        Piece("stone ledge", ledge, None, "dungeon ledge", edges={(0, 0): Edges.no_enter(Compass.SOUTH)}),
        Piece("chest", standing(_CHEST), SOLID, "dungeon prop"),
        Piece("open chest", standing(_OPEN_CHEST), SOLID, "dungeon prop"),
        Piece("lever", standing(_LEVER), SOLID, "dungeon prop"),
        Piece("pulled lever", standing(_LEVER.mirrored()), SOLID, "dungeon prop"),
        Piece("gate", _gate(closed=True), SOLID, "dungeon door"),
        Piece("open gate", _gate(closed=False), WALK, "dungeon door"),
        Piece("altar", _altar(lantern=False), SOLID, "dungeon prop", overhead_rows=1),
        Piece("altar with lantern", _altar(lantern=True), SOLID, "dungeon prop", overhead_rows=1),
        Piece("pillar", pillar(), SOLID, "dungeon prop", overhead_rows=1),
    ]
