"""A tower of pale marble, the sky around it, and the ruins of its like."""

from functools import partial

from engine.model.limits import SOLID
from resources.scripts.art.areas import ellipse, paint, rectangle
from resources.scripts.art.borders import Spot, every_shape, terrain
from resources.scripts.art.buildings import BRICKS
from resources.scripts.art.dungeon import pillar, wall_top
from resources.scripts.art.picture import TILE, Picture, drawn, side_by_side, standing
from resources.scripts.art.pieces import AIRSHIP, WALK, Piece
from resources.scripts.art.shapes import PARTS

_EMBLEMS = dict(
    zip(
        ("sun", "star", "moon", "cloud"),
        side_by_side("""
            x...xx...x  ....WW....  ...yyyy...  ..........
            .x......x.  ....WW....  ..yyy.....  ..........
            ...xxxx...  ...WWWW...  .yyy......  ....WWW...
            ..xyyxxw..  WWWWWWWWWW  .yyy......  .WW.WWWW..
            x.xyxxxw.x  .WWWWWWWs.  .yyy......  WWWWWWWWW.
            x.xxxxxw.x  ..WWWWWs..  .yyy......  WWWWWWWWWs
            ..xxxxww..  ..WWWWWs..  .yyyy....x  sWWWWWWWss
            ...wwww...  .WWWs.WWs.  ..yyyyxxx.  .ssssssss.
            .x......x.  .Ws....Ws.  ...xxxxx..  ..........
            x...xx...x  ..........  ..........  ..........
        """),
        strict=True,
    )
)
_STATUE = """
    W....5W5....4 W5..5WW54..43 W55.5W554.443 WW5..554..433 5W55WW5544433 .5W5W55544433 .55WW5554443.
    ..5.W5554.3.. ....W5544.... ....W5544.... ...WW55443... ...W555443... ...W554443... ..WW5544433..
    .55555555544. .44444444433. ..333333322.. ..444444433.. ..444xxw433.. .55555555544. .33333333322.
"""
_MARBLE = drawn("55555555rrrrrrrr " * 8 + "rrrrrrrr55555555 " * 8).recoloured("r", "4").put("WW W", 0, 0)
_NIGHT = Picture(colour="n").put("ooo", 2, 4).put("oooo", 9, 12)


def _sky(spot: Spot) -> str:
    """Beyond a floor's brink, which shows its masonry to the south."""
    if spot.depth < 3:
        return "W53"[int(spot.depth)]
    if spot.north > 0.8 and not spot.inner_corner and spot.depth < 13:
        return (
            "1"
            if spot.depth > 12
            else BRICKS.wrapped_at(spot.x, spot.y).translate(str.maketrans("345", "123"))
        )
    return "1" if spot.depth < 4 else _NIGHT.at(spot.x, spot.y)


def _cloud(width: int, ramp: str) -> Picture:
    cloud = Picture(width, 32)
    for x, y, size in (
        (8, 3, 16),
        (width - 26, 5, 18),
        (0, 11, 15),
        (width - 16, 12, 16),
        (11, 12, width - 24),
    ):
        paint(cloud, ellipse(x, y, size, min(size, 18) - 2), ramp, depth=4)
    return cloud


def _carpet() -> Picture:
    return drawn("...AxB" + "B" * 36 + "BxA...").tiled(48, TILE).put("..C.. .C.C. C.x.C .C.C. ..C..", 22, 5)


def _great_bed() -> Picture:
    bed = Picture(48, 48).box(3, 6, 42, 39, "h").oval(6, 1, 36, 16, "iwx").box(5, 11, 38, 31, "5")
    for left in (8, 25):
        paint(bed, rectangle(left, 12, 15, 8), "45WW", depth=2)
    quilt = drawn("oooooooo ooxooooo oooooooo oooooonn nnoooooo oooooxoo oooooooo oonnnooo")
    bed.put(quilt.tiled(38, 18), 5, 24).box(5, 22, 38, 3, "W").box(3, 42, 42, 2, "x")
    for left in (1, 44):
        bed.put(drawn("xwi").tiled(3, 42), left, 4).put("yyx yxw", left, 2)
    return bed.outlined()


def pieces() -> list[Piece]:
    face = BRICKS.tiled(TILE, TILE).recoloured("345", "nop").box(0, 14, TILE, 2, "n")
    banner = (
        Picture().put(drawn("xBBBBBBx " * 8 + "xBB..BBx x......x"), 4, 5).put("..y .y. yyy .y. y..", 6, 7)
    )
    window = Picture().put(".5555. 5nnsn5 5nsnn5 5nssn5 5nnsn5 5nnnn5 WWWWWW", 5, 7).outlined("n")
    tablet = Picture(12, 13).oval(0, 0, 12, 10, "45W").box(0, 5, 12, 8, "5").box(11, 5, 1, 8, "3")
    tablet.put("22.222.2 ........ 2.22.222 ........ 222.2.2.", 2, 4).box(0, 11, 12, 2, "3")
    stump = drawn(
        "...ml....... .mmmlk..k... .mmllkllkj.. " + ".lmmlkljkji. " * 6 + "mmmmmllllkkj kkkkkjjjjiii"
    )
    weathered = pillar().recoloured("2345WK", "ijklmg").put("cd.. bcd. .bc. ..cd .dc. .c..", 3, 9)
    return [
        Piece("tower wall", every_shape(partial(wall_top, face, "nWs5on")), SOLID, "tower wall", parts=PARTS),
        Piece("sky", terrain(_sky, rounded=False), AIRSHIP, "tower sky", parts=PARTS),
        Piece("marble floor", _MARBLE.cropped(0, 0).put("WW W", 8, 8), WALK, "tower ground"),
        Piece("carpet", _carpet(), None, "tower decoration"),
        Piece("banner", banner.outlined("A"), None, "tower decoration"),
        Piece("tower window", window, None, "tower decoration"),
        Piece("statue", standing(drawn(_STATUE), "1", height=32), SOLID, "tower prop", overhead_rows=1),
        Piece("tablet", standing(tablet, "1"), SOLID, "tower prop"),
        Piece("great bed", _great_bed(), SOLID, "tower furniture"),
        Piece("cloud", _cloud(48, "345WW"), None, "sky decoration"),
        Piece("storm cloud", _cloud(48, "12234").mirrored(), None, "sky decoration"),
        Piece("old column", weathered, SOLID, "ruin prop", overhead_rows=1),
        Piece("broken column", standing(stump.put("dc cb", 2, 7), "g"), SOLID, "ruin prop"),
        *(
            Piece(
                f"{name} emblem",
                Picture().oval(0, 0, TILE, TILE, "w").oval(1, 1, 14, 14, "n").put(art, 3, 3),
                None,
                "tower decoration",
            )
            for name, art in _EMBLEMS.items()
        ),
    ]
