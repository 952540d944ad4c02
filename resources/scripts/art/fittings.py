"""Things that events show on a map, as character sheets of three frames by four rows."""

from resources.scripts.art import dungeon, props
from resources.scripts.art.people import FRAME_HEIGHT
from resources.scripts.art.picture import TILE, Picture, drawn, side_by_side, standing

_CRYSTAL = """
    ...sr... ..ssrq.. .ssWrqp. .sWsrqp. ssssrqpp rrrrqpoo .rrrqpo. .rrqqpo. ..rqpo.. ...qo...
"""
_BOULDER = """
    ....555544....
    ..55WW554443..
    .55WW55544433.
    .5W5555434433.
    55555443444332
    55545444344332
    45544444433332
    44444434443322
    44334443333322
    34443333233222
    .333333332222.
    ..2222222222..
"""
_BRAZIER = """
    .5555544443.
    51K12K21K123
    455554444332
    .3444433322.
    ..xxwwwwii..
    ....3321....
    ....4432....
    ..55444332..
"""
_FLAMES = side_by_side("""
    ...v....  .....v..  ..w.....
    ...vv..w  w...vv..  ....v...
    ..vwv...  ...vwv..  ...vv.v.
    .vvwwv..  .v.vwwv.  ..vwwvv.
    .vwxwwv.  .vvwxwv.  .vwwxwv.
    vwxxyxwv  vwwxyxwv  vwxyxwwv
    vwxyyxwv  vwxyWxwv  vwxWyxwv
    uwxyWxwu  uwxWyxwu  uwxyyxwu
""")
_LEVER = """
    .wv.........
    wyvu........
    vvuu........
    .uu5........
    ...54.......
    ....54......
    ....554.....
    ...x1541w...
    ..xxw11wwi..
    .5555554444.
    .4333333322.
"""


def _brazier(flame: Picture | None = None) -> Picture:
    brazier = Picture(TILE, FRAME_HEIGHT).put(standing(drawn(_BRAZIER)), 0, FRAME_HEIGHT - TILE)
    return brazier.put(Picture(10, 9).put(flame, 1, 1).outlined("t"), 3, 7) if flame else brazier


def _gate() -> Picture:
    gate = Picture()
    for x in (2, 7, 12):
        gate.put(drawn("53").tiled(2, 13), x, 1).put("4", x, 14)
    for y in (3, 10):
        gate.box(0, y, TILE, 1, "4").box(0, y + 1, TILE, 1, "2").put("..x....x....x", 0, y)
    return gate.outlined()


def _door() -> Picture:
    door = drawn("jiih").tiled(TILE, TILE).box(0, 1, TILE, 1, "h").box(0, 14, TILE, 1, "h")
    for y in (2, 12):
        door.put("45444544454443 22222222222222", 1, y)
    door.put(".yxx. yKKKw xKKKw xxKxw xxKww .www.", 9, 5).box(0, 0, TILE, 1, "g").box(0, 15, TILE, 1, "g")
    return door.box(0, 0, 1, TILE, "g").box(15, 0, 1, TILE, "g")


def _crystal(frame: int) -> Picture:
    crystal = Picture().put(_CRYSTAL, 4, 1 + (frame == 1)).outlined("n").shadowed(3, 13, 10, 3)
    return crystal.put(".s. sWs .s.", *((0, 8), (12, 1), (13, 8))[frame])


def _cloudstone(frame: int) -> Picture:
    """It floats on a string, above whatever stands in its cell."""
    stone = Picture(TILE, 32).oval(3, 4 + (frame == 1), 10, 8, "qrsWW").outlined("o")
    return stone.put("l l l l l l l", 7, 14).put(".s. sWs .s.", *((0, 1), (13, 3), (12, 12))[frame])


def _alike_from_every_side(frames: list[Picture]) -> Picture:
    strip = Picture(len(frames) * TILE, frames[0].height)
    for index, frame in enumerate(frames):
        strip.put(frame, index * TILE, 0)
    return strip.tiled(3 * TILE, 4 * strip.height)


def fitting_sheets() -> dict[str, Picture]:
    tiles = {piece.name: piece.art for piece in (*dungeon.pieces(), *props.pieces())}
    frames = {
        "Chest": [tiles["chest"]],
        "Open chest": [tiles["open chest"]],
        "Door": [_door()],
        "Sign": [tiles["sign"]],
        "Save crystal": [_crystal(frame) for frame in range(3)],
        "Cloudstone": [_cloudstone(frame) for frame in range(3)],
        "Boulder": [standing(drawn(_BOULDER))],
        "Brazier": [_brazier()],
        "Lit brazier": [_brazier(flame) for flame in _FLAMES],
        "Lever": [standing(drawn(_LEVER))],
        "Pulled lever": [standing(drawn(_LEVER).mirrored().recoloured("wvu", "ecb"))],
        "Gate": [_gate()],
    }
    return {name: _alike_from_every_side(each) for name, each in frames.items()}
