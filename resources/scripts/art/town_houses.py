"""Houses of any size, for rules to build."""

from typing import NamedTuple

from resources.scripts.art.buildings import BRICKS, DOOR, SHINGLES, WINDOW, chimney
from resources.scripts.art.houses import gable
from resources.scripts.art.palette import SHADOW
from resources.scripts.art.picture import TILE, Picture, drawn


class HouseStyle(NamedTuple):
    roof: str  # four colours, from dark to light
    bricks: str = ""  # three; with none it is plastered


STYLES = (HouseStyle("tuvw"), HouseStyle("nopr"), HouseStyle("ghij", "jlm"), HouseStyle("1234", "hZz"))
_SIZES = {1: (17, 15), 2: (23, 22), 3: (25, 33), 4: (42, 32)}  # by depth: the heights of wall and roof
_SMALL_DOOR = drawn(".gggggg. ghjijihg " + "gjjijiig " * 4 + "gjjijxig " + "gjjijiig " * 3 + "35555553")
_SMALL_WINDOW = drawn("gggggggg gsrhhrqg grqhhqpg ghhhhhhg gqphhppg gggggggg .kkkkkk.")


def _wall(width: int, height: int, style: HouseStyle) -> Picture:
    wall = Picture(width, height, "m")
    if style.bricks:
        wall.put(BRICKS.recoloured("345", style.bricks).tiled(width, height))
    wall.box(0, 0, width, 3, "j" if style.bricks else "k")
    if height > 2 * TILE:
        wall.box(0, height - 22, width, 2, "h").box(0, height - 20, width, 1, "k")
    footing = 5 if height > 20 else 3
    return wall.put(BRICKS.tiled(width, footing), 0, height - footing).box(0, height - 1, width, 1, "2")


def _front(columns: int, height: int, style: HouseStyle) -> Picture:
    """The door is in one cell, the middle one or the one to the left of the middle."""
    width, door = columns * TILE, (columns - 1) // 2
    front = _wall(width, height, style)
    for left in (2, width - 4):
        front.put(drawn("ih").tiled(2, height - 3), left)
    for column in range(columns):
        is_end = column in (0, columns - 1)
        window = _SMALL_WINDOW if height < 20 or columns < 3 else WINDOW.cropped(0, 0, 12, 12)
        middle = column * TILE + 8 + (0 if not is_end or columns == 1 else -2 if column else 2)
        if column == door:
            art = _SMALL_DOOR if height < 20 or columns < 3 else DOOR
            front.put(art, middle - art.width // 2, height - art.height)
        elif columns < 6 or abs(column - door) != 2:
            front.put(window, middle - window.width // 2, height - (12 if height < 20 else 17))
        if height > 2 * TILE:
            front.put(window, middle - window.width // 2, 6)
    front.box(0, 0, 1, height, ".").box(width - 1, 0, 1, height, SHADOW)
    return front.box(1, 0, 1, height, "g").box(width - 2, 0, 1, height, "g")


def _roof(width: int, height: int, style: HouseStyle, hipped: bool = True) -> Picture:
    roof = Picture(width, height)
    for x, y in Picture(width, height - 2).points():
        from_side = min(x, width - 1 - x) - 1 - max(0, height - 9 - y) // 4 if hipped else 3
        if from_side >= 0:
            edge = "w" if 2 * x < width else "u"
            trim = {0: edge, 1: edge, 2: "u"}.get(from_side)
            ridge = {0: "w", 1: "w", 2: "v", 3: "t", height - 4: "u", height - 3: "t"}.get(y)
            roof.dot(x, 1 + y, ridge or trim or SHINGLES.wrapped_at(x, y - 4))
    return roof.recoloured("tuvw", style.roof).outlined()


def house(columns: int, depth: int, style: HouseStyle) -> Picture:
    """It covers so many cells across and back, and a little more above them."""
    (wall, roof), width, sky = _SIZES[depth], columns * TILE, 5
    art = Picture(width, sky + roof + wall - 2)
    art.put(_front(columns, wall, style), 0, art.height - wall)
    if columns < 3 or (columns == 3 and depth > 1 and style in STYLES[1::2]):
        rise = 3 + 4 * columns
        art.put(gable(width, rise, roof - rise + 3, style.roof), 0, 0)
        if columns > 1:
            art.put(".gg. gsrg grqg .gg.", width // 2 - 2, roof - 1)
        return art
    art.put(_roof(width, roof, style), 0, sky)
    if depth > 2 and columns > 4:
        left = (columns - 1) // 2 * TILE - 7
        art.put(gable(30, 11, 12, style.roof), left, sky + roof - 24)
        art.put(".gg. gyxg gxwg .gg.", left + 13, sky + roof - 6)
    return art.put(chimney(), 11 if style in STYLES[::2] else width - 23, 0) if depth > 1 else art


def wing(has_door: bool) -> Picture:
    """One cell of the low building that joins the houses at the two ends of a long front."""
    (wall, roof), style = _SIZES[2], STYLES[0]
    art = Picture(TILE, roof + wall - 2).put(_wall(TILE, wall, style), 0, roof - 2)
    if has_door:
        art.put(DOOR, 1, art.height - DOOR.height)
    else:
        art.put(WINDOW, 2, art.height - 17)
    return art.put(_roof(TILE, roof, style, hipped=False))
