"""A tower of pale marble, and the sky around it."""

from functools import partial

from engine.model.limits import SOLID
from resources.scripts.art.areas import ellipse, paint, put_pair, rectangle
from resources.scripts.art.borders import Spot, every_shape, sunken
from resources.scripts.art.buildings import BRICKS
from resources.scripts.art.dungeon import wall_top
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
_MARBLE = Picture.of(TILE, TILE, lambda x, y: "4" if TILE - 1 in (x, y) else "5").put("WWW W.. W..")
_MARBLE.put("..4 .44 443", 13, 13).put("4", 0, 14).put("4", 14, 0)
_BRINK = 4
_UNDERSIDE = BRICKS.recoloured("345", "123")


def _sky(spot: Spot, drop: float) -> str:
    """Beyond a floor's brink, which shows its masonry to the south."""
    if spot.depth < _BRINK:
        return "W531"[int(spot.depth)]
    if drop < 13:
        return "1" if drop > 12 else _UNDERSIDE.wrapped_at(spot.x, spot.y)
    return "n"


def _stars(frame: int) -> Picture:
    bright, faint = ("..... ..q.. .qWq. ..q.. .....", "..q.. ..s.. qsWsq ..s.. ..q..")[frame], "rp"[frame]
    return Picture().put(bright, 2, 2).dot(12, 6, faint).dot(7, 13, "p").dot(14, 14, "o")


def _candlestick(frame: int) -> Picture:
    stand = Picture(12, 22).put(drawn("xw").tiled(2, 15), 5, 6).put("..xxww.. yxxxwwwi", 2, 20)
    stand.put("xw........xw xw........xw .xxxxxwwwww.", 0, 8)
    for left, top in ((0, 3), (5, 0), (10, 3)):
        stand.put(drawn("W5").tiled(2, 5), left, top)
    stand = standing(stand, "g", height=32)
    for left, top in ((2, 7), (7, 4), (12, 7)):
        stand.put((".w wx yx yw", "w. xw xy wy")[frame], left, top)
    return stand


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


def _sleepless_cloud() -> Picture:
    cloud = Picture(48, 32).put(_cloud(48, "12234"), 0, 2)
    put_pair(cloud, "KKK.... .KKKKKK .yyxKy. .yxxKx. ..AAAA. ...AA..", 15, 15)
    crown = Picture(16, 9).put(
        "x.....yx.....w xx...yxxw...ww yxx.yxxxww.xww yxxxxxvuxxxxww wwwwwwwwwwwwii", 1, 3
    )
    return cloud.put(".KKKK. K....K", 21, 23).put(crown.outlined("g"), 16, 1)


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
    return [
        Piece("tower wall", every_shape(partial(wall_top, face, "nWs5on")), SOLID, "tower wall", parts=PARTS),
        Piece("sky", sunken(_sky, _BRINK), AIRSHIP, "tower sky", parts=PARTS),
        Piece("marble floor", _MARBLE, WALK, "tower ground"),
        Piece("carpet", _carpet(), None, "tower decoration"),
        Piece("banner", banner.outlined("A"), None, "tower decoration"),
        Piece("tower window", window, None, "tower decoration"),
        Piece("statue", standing(drawn(_STATUE), "1", height=32), SOLID, "tower prop", overhead_rows=1),
        Piece("tablet", standing(tablet, "1"), SOLID, "tower prop"),
        Piece("great bed", _great_bed(), SOLID, "tower furniture"),
        Piece("cloud", _cloud(48, "345WW"), None, "sky decoration"),
        Piece("storm cloud", _cloud(48, "12234").mirrored(), None, "sky decoration"),
        Piece("sleepless cloud", _sleepless_cloud(), None, "sky decoration"),
        Piece("stars", _stars(0), None, "sky decoration", [_stars(1)], frame_milliseconds=700),
        Piece("candlestick", _candlestick(0), SOLID, "tower prop", [_candlestick(1)], overhead_rows=1),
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
