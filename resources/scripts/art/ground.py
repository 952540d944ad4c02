"""Grass, paths, sand, cobbles and cliffs."""

from engine.model.geometry import Compass, Edges
from engine.model.limits import SOLID
from resources.scripts.art.borders import Spot, breadth, every_shape, spots, terrain
from resources.scripts.art.picture import TILE, Picture, by_band, drawn
from resources.scripts.art.pieces import WALK, Piece
from resources.scripts.art.shapes import CENTRE, PARTS, Shape

GRASS = Picture(colour="d").put("e.e .e.", 2, 3).put("e .e", 11, 10).put("e", 5, 13).put("e", 13, 2)
DIRT = Picture(colour="k").put("jj", 3, 4).put("l", 11, 2).put("ll", 6, 10).put("j", 13, 12).put("j", 1, 13)
SAND = Picture(colour="l").put("mm", 2, 3).put("k", 11, 5).put("mm", 9, 12).put("k", 4, 10)
COBBLES = drawn("""
    4555554445555544
    5WW555545W555554
    5555555455555554
    5555555455555554
    4555554445555544
    4444444444444444
    5544555555445555
    55545WW555545W55
    5554555555545555
    5554555555545555
    5544455554444555
    4444444444444444
    4455554455555544
    45W555545W555554
    4555555445555544
    4444444444444444
""").recoloured("W", "m")
_FLAGS = drawn("mzzzzzzZ zzzzzzzZ zzzzzzzZ zzzzzzzZ zzzzzzzZ zzzzzzzZ zzzzzzZZ ZZZZZZZZ").tiled(24, 8)
_FLAGS = Picture().put(_FLAGS).put(_FLAGS, -4, 8)
ROCK_FACE = drawn("""
    jjihjjjjiihjjjih
    jiihjjiiiihjjiih
    iiihjiiiihhjiiih
    iihhiiiiihgiiiih
    hhghiiiihhhhiihh
    jjjhhiihhjjjhhgh
    jjiihhghjjjiihjj
    jiiiihhjjiiiihjj
    iiiiihhjiiiiihji
    iiiihhhiiiiihhii
    hiihhgghiiihhghi
    hhhhiiihhhhhiihh
    hghiiiihhghiiiih
    hhhiihhhhhhhiihh
    ghhhhhgghhhhhhhg
    gggggggggggggggg
""")


def _worn_into_grass(fill: Picture, shade: str) -> Picture:
    def colour_of(spot: Spot) -> str:
        depth = spot.rough_depth - 3
        lit_side = spot.north + spot.west > 0.3
        if depth <= -1:
            return GRASS.at(spot.x, spot.y)
        if depth < 0:
            return "c" if lit_side else "e"
        rim = 1.3 if lit_side else 0.6
        return shade if depth < rim else fill.at(spot.x, spot.y)

    return terrain(colour_of)


def _flagstones(spot: Spot) -> str:
    """Sand has drifted over their edges."""
    depth = spot.rough_depth - 2.5
    return by_band(depth, (0, 1), (SAND.at(spot.x, spot.y), "k", _FLAGS.at(spot.x, spot.y)))


def into_cliff_top(spot: Spot, height: float) -> float:
    """Pixels from the brink, which the face pushes back from the south."""
    if spot.inner_corner and spot.north < 0:
        return max(spot.depth * abs(spot.west) - 3.2, spot.depth * -spot.north - height - 1)
    facing = min(1, max(0, -spot.north) * 1.5)
    margin = 3.5 if facing < 11 / 12 else 1
    if spot.north > 0.8:
        margin = 1.2
    return spot.rough_depth - height * facing - margin


def _cliff(shape: Shape) -> Picture:
    def colour_at(x: int, y: int) -> str:
        measures = spots(shape, x, y)
        from_foot = min(spot.depth for spot in measures)
        if from_foot < 1.3:
            return "g" if from_foot >= 0.3 else GRASS.at(x, y)
        height = min(12, 7 + 6 * breadth(shape, x, 0))  # a thin ridge is lower, to leave room for its top
        depth = min(into_cliff_top(spot, height) for spot in measures)
        if depth < 0:
            return ROCK_FACE.at(x, y)
        return by_band(depth, (0.8, 2.2), ("b", "e", GRASS.at(x, y)))

    return Picture.of(TILE, TILE, colour_at)


def _cliff_steps() -> Picture:
    steps = drawn("l k k h").tiled(12, TILE)
    return (
        ROCK_FACE.cropped(0, 0).box(1, 0, 14, TILE, "g").put(steps, 2).put(drawn("j j j h").tiled(2, 16), 2)
    )


def _cave_mouth(cliff: Picture) -> Picture:
    return cliff.cropped(TILE, 2 * TILE).oval(1, 3, 14, 24, "g").oval(3, 5, 10, 22, "K")


def _ledge() -> Picture:
    lip = drawn("eeeeeeee eebeeeeb bbjbbbbj jjijjhji iiihihii hhhhhghh ________")
    ledge = Picture(3 * TILE).put(lip.tiled(42, 7), 3, 9)
    end = drawn("e.. bee hbe hjb .hj .hi ..h")
    return ledge.put(end, 0, 8).put(end.mirrored(), 45, 8)


def pieces() -> list[Piece]:
    tufts = GRASS.cropped(0, 0).put("..e.. c.c.e .ccc.", 8, 4).put("e.e c.c .c.", 2, 9)
    clover = GRASS.cropped(0, 0).put(".e. efe .c.", 7, 6).put("ee cc", 12, 13).put("ee cc", 3, 8)
    dune = "...mmm... .mmkkkmm. mkk...kkk"
    loose = Picture()
    for x, y in ((0, 1), (8, 0), (5, 6), (11, 9), (1, 11)):
        loose.put(".555. 5m554 .444.", x, y)
    cliff = every_shape(_cliff)
    return [
        Piece("grass", GRASS, WALK, "ground grass", weight=5),
        Piece("grass with tufts", tufts, WALK, "ground grass"),
        Piece("grass with clover", clover, WALK, "ground grass"),
        Piece("dirt path", _worn_into_grass(DIRT, "j"), WALK, "ground path", parts=PARTS),
        Piece("sand", _worn_into_grass(SAND, "k"), WALK, "ground sand", parts=PARTS),
        Piece("cobbles", _worn_into_grass(COBBLES, "3"), WALK, "ground path town", parts=PARTS),
        Piece("flagstones", terrain(_flagstones), WALK, "ground path town", parts=PARTS),
        Piece("loose cobbles", loose, None, "ground path decoration"),
        Piece("dunes", Picture().put(dune, 1, 3).put(dune, 6, 10), None, "ground sand decoration"),
        Piece(
            "shells",
            Picture().put("..v.. vvwvv .vvv. .v.v.", 2, 3).put(".EE. EWED .DD.", 10, 10),
            None,
            "sand decoration",
        ),
        Piece("cliff", cliff, SOLID, "cliff", parts=PARTS | {CENTRE: "top"}, passabilities={CENTRE: WALK}),
        Piece("mesa", cliff.recoloured("bdeghij", "jlmhijZ"), SOLID, "cliff sand", parts=PARTS),
        Piece("cliff steps", _cliff_steps(), WALK, "cliff stairs"),
        Piece("cave mouth", _cave_mouth(cliff), WALK, "cliff door"),
        Piece(
            "one-way ledge",
            _ledge(),
            None,
            "cliff ledge",
            edges={(x, 0): Edges.no_enter(Compass.SOUTH) for x in range(3)},
        ),
    ]
