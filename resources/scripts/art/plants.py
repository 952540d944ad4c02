"""Trees, bushes and flowers."""

from engine.model.limits import SOLID
from resources.scripts.art.picture import TILE, Picture, drawn, noise, standing, tone
from resources.scripts.art.pieces import Piece

Clump = tuple[float, float, float]  # centre and radius

# Lowest first, so that each clump overhangs the shade of the one beneath.
OAK: tuple[Clump, ...] = (
    (16, 18, 6.5),
    (8, 18, 5.5),
    (24, 18, 5.5),
    (25.5, 12.5, 5.3),
    (6.5, 12.5, 5.3),
    (19, 13, 6),
    (11.5, 13, 5.5),
    (21.5, 7, 5),
    (10.5, 7, 5),
    (16, 6, 5),
)
_BUSH: tuple[Clump, ...] = ((11, 9.5, 4), (5, 9.5, 4), (8, 10, 4), (10, 6, 3.6), (6.5, 6, 3.8))
TRUNK = """
    ..gghhgg..
    ..hhhhhg..
    ..hiihhg..
    ..ijihhg..
    ..ijiihg..
    .ijiihihg.
    iih.ih.hhg
"""


def foliage(size: int, clumps: tuple[Clump, ...], ramp: str) -> Picture:
    crown = Picture(size, size)
    for centre_x, centre_y, radius in clumps:
        for x, y in crown.points():
            dx, dy = (x + 0.5 - centre_x) / radius, (y + 0.5 - centre_y) / radius
            leaf = noise((x + y % 4 // 2) // 2, y // 2, 3) - 0.5
            if dx * dx + dy * dy <= 1 + 0.25 * leaf:
                overall = 0.88 - (0.25 * x + 0.5 * y) / size
                crown.dot(x, y, tone(ramp, overall - 0.14 * dx - 0.32 * dy + 0.14 * leaf))
    return crown


def _broadleaf(ramp: str, outline: str) -> Picture:
    tree = Picture(32, 32).put(TRUNK, 11, 23).outlined("g").shadowed(3, 24, 28, 8)
    return tree.put(foliage(32, OAK, ramp).outlined(outline))


def _pine() -> Picture:
    pine = Picture(TILE, 2 * TILE).put("hhhg ihhg iihg iihg", 6, 26)
    for top, height, reach in ((16, 11, 7.4), (11, 10, 6.6), (6, 9, 5.2), (1, 8, 3.8)):
        for x, down in Picture(TILE, height).points():
            across = (x - 7.5) / (0.6 + (reach - 0.6) * (down + 1) / height)
            if abs(across) <= 1 and (down < height - 1 or x % 3):
                pine.dot(x, top + down, tone("abcd", 0.2 - 0.35 * across + 0.45 * down / height))
    return pine.outlined("K").shadowed(1, 27, 15, 5)


def _flowers(petal: str, heart: str) -> Picture:
    bloom = drawn(".P. PHP .P. cbc").recoloured("PH", petal + heart)
    return Picture().put(bloom, 2, 2).put(bloom, 10, 5).put(bloom, 4, 10).dot(12, 13, petal).dot(12, 14, "c")


def pieces() -> list[Piece]:
    bush = foliage(TILE, _BUSH, "bbcdef").outlined("a").shadowed(1, 11, 15, 5)
    berries = bush.cropped(0, 0)
    for x, y in ((4, 7), (9, 4), (11, 9), (7, 10)):
        berries.put("Dv vu", x, y)
    blades = "...f.... e..e..f. c.ec..e. .ccc.ec. .bccbcb. ..bbbb.."
    tall_grass = Picture().put(blades, 0, 1).put(blades, 8, 3).put(blades, 1, 8).put(blades, 8, 10)
    toadstool = ".vvu. vWvWu uuuut ..m.. .clc."
    stump = drawn("..kkkkkk.. .klljjllk. .kljlljlk. .ikkkkkkh. .ijiihihh. .ijihiihh. iiih.ih.hh")
    crop = ".f.e. edfdc .cdc. .hbh."
    crops = drawn("i i j i i i h h").tiled(TILE, TILE)
    for x, y in ((1, 1), (9, 1), (1, 9), (9, 9)):
        crops.put(crop, x, y)
    return [
        Piece("oak", _broadleaf("abbcdef", "a"), SOLID, "plant tree", overhead_rows=1),
        Piece("cherry tree", _broadleaf("BCCDDEE", "A"), SOLID, "plant tree", overhead_rows=1),
        Piece("pine", _pine(), SOLID, "plant tree", overhead_rows=1),
        Piece("bush", bush, SOLID, "plant"),
        Piece("berry bush", berries, SOLID, "plant"),
        Piece("stump", standing(stump, "g"), SOLID, "plant"),
        Piece("cabbages", crops, SOLID, "plant town"),
        Piece("daisies", _flowers("W", "x"), None, "plant flowers decoration"),
        Piece("poppies", _flowers("v", "y"), None, "plant flowers decoration"),
        Piece("buttercups", _flowers("x", "w"), None, "plant flowers decoration"),
        Piece("tall grass", tall_grass, None, "plant grass decoration"),
        Piece("toadstools", Picture().put(toadstool, 2, 3).put(toadstool, 8, 8), None, "plant decoration"),
    ]
