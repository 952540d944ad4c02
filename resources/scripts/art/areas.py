"""Sets of pixels, for art too large to spell out in letters. Points are written "x,y x,y"."""

from itertools import pairwise

from resources.scripts.art.palette import CLEAR, INK
from resources.scripts.art.picture import Picture, drawn, tone

Area = set[tuple[int, int]]


def _numbers(text: str) -> list[tuple[int, ...]]:
    return [tuple(map(int, point.split(","))) for point in text.split()]


def rectangle(x: int, y: int, width: int, height: int) -> Area:
    return {(x + dx, y + dy) for dx in range(width) for dy in range(height)}


def ellipse(x: int, y: int, width: int, height: int) -> Area:
    return {
        (x + dx, y + dy)
        for dx, dy in rectangle(0, 0, width, height)
        if ((2 * dx + 1 - width) * height) ** 2 + ((2 * dy + 1 - height) * width) ** 2
        <= (width * height) ** 2
    }


def polygon(corners: str) -> Area:
    """The corners lie between pixels."""
    points = _numbers(corners)
    sides = list(pairwise([*points, points[0]]))
    area: Area = set()
    for y in range(min(y for _, y in points), max(y for _, y in points)):
        crossings = sorted(
            x0 + ((2 * (y - y0) + 1) * (x1 - x0) + y1 - y0) // (2 * (y1 - y0))
            for (x0, y0), (x1, y1) in sides
            if (y0 <= y) != (y1 <= y)
        )
        for left, right in zip(crossings[::2], crossings[1::2], strict=True):
            area.update((x, y) for x in range(left, right))
    return area


def limb(joints: str) -> Area:
    """A stroke through joints written "x,y,thickness", tapering between them."""
    area: Area = set()
    for start, end in pairwise(_numbers(joints)):
        steps = max(abs(end[0] - start[0]), abs(end[1] - start[1]))
        for step in range(steps + 1):
            x, y, size = (
                a + (2 * (b - a) * step + steps) // (2 * steps) for a, b in zip(start, end, strict=True)
            )
            area |= ellipse(x - size // 2, y - size // 2, size, size)
    return area


def moved(area: Area, dx: int, dy: int) -> Area:
    return {(x + dx, y + dy) for x, y in area}


def paired(area: Area, width: int) -> Area:
    """With its mirror image, in a picture of that width."""
    return area | {(width - 1 - x, y) for x, y in area}


def paint(picture: Picture, area: Area, ramp: str, edge: str = "", depth: int = 3) -> None:
    """Rounded to a depth in pixels and lit from the top left, if the ramp has several colours."""
    if edge:
        for x, y in moved(area, 1, 0) | moved(area, -1, 0) | moved(area, 0, 1) | moved(area, 0, -1):
            picture.dot(x, y, edge)
    reach = range(1, depth + 1) if len(ramp) > 1 else ()
    rays = [(dx * step, dy * step) for dx, dy in ((1, 0), (1, 1), (0, 1)) for step in reach]
    for x, y in area:
        slope = sum(((x + dx, y + dy) in area) - ((x - dx, y - dy) in area) for dx, dy in rays)
        picture.dot(x, y, tone(ramp, 0.55 + slope / (5 * depth)))


def inked(picture: Picture) -> Picture:
    """Outlined, except where an edge of ink already serves."""
    return picture.recoloured(INK, CLEAR).outlined().put(picture)


def put_pair(picture: Picture, letters: str, x: int, y: int) -> None:
    """Puts art on the left, and its mirror image on the right."""
    art = drawn(letters)
    picture.put(art, x, y).put(art.mirrored(), picture.width - x - art.width, y)
