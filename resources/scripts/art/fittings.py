"""Things that events show on a map, as character sheets of three frames by four rows."""

from collections.abc import Sequence

from resources.scripts.art import dungeon, props
from resources.scripts.art.picture import TILE, Picture, drawn, side_by_side

_CRYSTAL = """
    ...sr... ..ssrq.. .ssWrqp. .sWsrqp. ssssrqpp rrrrqpoo .rrrqpo. .rrqqpo. ..rqpo.. ...qo...
"""
# From the front, from the left and from behind.
_SHIPS = side_by_side("""
    ......hvv.....  ......hvvu....  ......hvv.....
    ..iiiiiiiiii..  ....WWh.......  ..iiiihiiiii..
    ..WWWWWWWW55..  ...WWWh.W.....  ..5555h55544..
    .WWWWWWWWWW55.  ..WWW5h.WW....  .55555h555544.
    .vvvvvvvvvvuu.  ..vvvuh.WW5...  .uuuuuhuuuutt.
    .WWWWWWWWW555.  ..WWW5h.WW55..  .55555h555444.
    ..5555555554..  ...W55h.W555..  ..4444h44443..
    ...khhhhhhj...  l...55h...kkkj  ...khhhhhhj...
    ..kkhhllhhjj..  kk....h...jxih  ..lllkkkkkkj..
    ..vkkklkjjju..  .llkkkkkkkkkkj  ..jxyjjiixyh..
    ..jvvvlkuuuh..  .vvvvvvvvvvuu.  ..vvvvvvuuuu..
    ...jjjkjiih...  ..jjgjjgjjgih.  ...jjjghiih...
    ....iijihh....  ...iiiiiihhh..  ....iighhh....
""")


def _sheet(rows: Sequence[Sequence[Picture]]) -> Picture:
    sheet = Picture(3 * TILE, 4 * TILE)
    for frame, row in Picture(3, 4).points():
        sheet.put(rows[row][frame], frame * TILE, row * TILE)
    return sheet


def _door() -> Picture:
    door = drawn("jiih").tiled(TILE, TILE).box(0, 1, TILE, 1, "h").box(0, 14, TILE, 1, "h")
    for y in (2, 12):
        door.put("45444544454443 22222222222222", 1, y)
    door.put(".yxx. yKKKw xKKKw xxKxw xxKww .www.", 9, 5).box(0, 0, TILE, 1, "g").box(0, 15, TILE, 1, "g")
    return door.box(0, 0, 1, TILE, "g").box(15, 0, 1, TILE, "g")


def _crystal(frame: int) -> Picture:
    crystal = Picture().put(_CRYSTAL, 4, 1 + (frame == 1)).outlined("n").shadowed(3, 13, 10, 3)
    return crystal.put(".s. sWs .s.", *((0, 8), (12, 1), (13, 8))[frame])


def _ship(hull: Picture, frame: int) -> Picture:
    wake = Picture().oval(0, 11, TILE, 5, "srs"[frame])
    return wake.put(Picture().put(hull, 1, 1).outlined())


def fitting_sheets() -> dict[str, Picture]:
    tiles = {piece.name: piece.art for piece in (*dungeon.pieces(), *props.pieces())}
    still = {
        "Chest": tiles["chest"],
        "Open chest": tiles["open chest"],
        "Door": _door(),
        "Sign": tiles["sign"],
    }
    front, side, back = _SHIPS
    ships = [[_ship(hull, frame) for frame in range(3)] for hull in (front, side, side.mirrored(), back)]
    return {name: art.tiled(3 * TILE, 4 * TILE) for name, art in still.items()} | {
        "Save crystal": _sheet([[_crystal(frame) for frame in range(3)]] * 4),
        "Ship": _sheet(ships),
    }
