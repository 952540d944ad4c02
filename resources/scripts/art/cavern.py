"""A natural cave: rough walls, and what grows in the dark."""

from engine.model.limits import SOLID
from resources.scripts.art.areas import paint, polygon
from resources.scripts.art.borders import every_shape, spots
from resources.scripts.art.dungeon import BEDROCK
from resources.scripts.art.ground import ROCK_FACE, into_cliff_top
from resources.scripts.art.picture import TILE, Picture, by_band
from resources.scripts.art.pieces import WALK, Piece
from resources.scripts.art.shapes import PARTS, Shape

_FACE = ROCK_FACE.recoloured("ghij", "Kghi")
_TOP = Picture(colour="K").put(".11 1..", 3, 4).put("11. ..1", 10, 11)
_COBWEB = """
    555555555554 55..4...4... 5.5.4...4... 5..54..4.... 54445..4.... 5....54..... 5....45.....
    5..44..4.... 544.....4... 5........... 5........... 4...........
"""


def _wall(shape: Shape) -> Picture:
    def colour_at(x: int, y: int) -> str:
        measures = spots(shape, x, y)
        from_foot = min(spot.rough_depth for spot in measures)
        if from_foot < 1.3:
            if from_foot >= 0.3:
                return "K"
            return "2" if from_foot > -2 else BEDROCK.at(x, y)
        depth = min(into_cliff_top(spot, 10) for spot in measures)
        if depth < 0:
            return _FACE.at(x, y)
        return by_band(depth, (1, 2, 4.5), ("j", "i", "g", _TOP.at(x, y)))

    return Picture.of(TILE, TILE, colour_at)


def _spires(ramp: str, ink: str, *outlines: str) -> Picture:
    spires = Picture()
    for outline in outlines:
        paint(spires, polygon(outline), ramp, ink, depth=2)
    return spires.shadowed(0, 11, TILE, 5)


def pieces() -> list[Piece]:
    prisms = ("8,1 11,4 10,14 6,14 5,4", "1,6 4,7 7,14 3,14", "15,6 13,14 9,14 12,8")
    cones = ("6,1 7,1 10,13 2,13", "11,6 12,6 15,14 8,14")
    cap = ".rss. rsWsr qqqqp ..5.. ..4.."
    cracked = BEDROCK.cropped(0, 0).put("2..... .22..2 ..422. ...24. ..2...", 5, 6)
    gravel = BEDROCK.cropped(0, 0).put("44 22", 3, 11).put("4 2", 11, 3).put(".44 432 22.", 9, 9)
    embers = Picture().put("t..... .uv..t ..wvu. ..vxt. .tu... .t....", 5, 5)
    return [
        Piece("cave wall", every_shape(_wall), SOLID, "cave wall", parts=PARTS),
        Piece("cave floor", BEDROCK, WALK, "cave ground"),
        Piece("cracked cave floor", cracked, WALK, "cave ground"),
        Piece("gravel", gravel, WALK, "cave ground"),
        Piece("blue crystals", _spires("opqrsW", "n", *prisms), SOLID, "cave prop"),
        Piece("red crystals", _spires("uvwxy", "t", *prisms).mirrored(), SOLID, "cave prop"),
        Piece("stalagmites", _spires("ghijk", "K", *cones), SOLID, "cave prop"),
        Piece("glowing mushrooms", Picture().put(cap, 2, 3).put(cap, 9, 8), None, "cave decoration"),
        Piece("cobweb", Picture().put(_COBWEB), None, "cave decoration"),
        Piece("embers", embers, None, "cave decoration", [embers.recoloured("uvwx", "tuvw")]),
    ]
