"""Skies, hills and clouds for pictures that fill the screen."""

from resources.scripts.art.areas import Area, ellipse, moved, paint
from resources.scripts.art.picture import Picture, noise

WIDTH, HEIGHT = 320, 240
DITHER = ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))


def pick(count: int, index: int, seed: int) -> int:
    return int(noise(index, seed, 7) * count)


def bands(picture: Picture, top: int, bottom: int, ramp: str) -> None:
    """Flat bands from top to bottom, dithered where they meet."""
    for y in range(top, bottom):
        band, part = divmod((y - top) * len(ramp) * 40 // (bottom - top), 40)
        pair = ramp[band] + ramp[min(band + 1, len(ramp) - 1)]
        picture.rows[y] = [pair[part - 24 > limit] for limit in DITHER[y % 4]] * (WIDTH // 4)


def swell(x: int, length: int, seed: int) -> float:
    """0 to 1, changing smoothly over about that length."""
    index, part = x // length, x % length / length
    start, end = noise(index, seed), noise(index + 1, seed)
    return start + (end - start) * part * part * (3 - 2 * part)


def ridge(picture: Picture, foot: int, height: int, length: int, colours: str, seed: int) -> None:
    """Hills, in a colour for the crest and one for the rest."""
    for x in range(WIDTH):
        top = foot - int(
            height * (0.15 + 0.7 * swell(x, length, seed) + 0.15 * swell(x, length // 3, seed + 1))
        )
        for y in range(top, foot):
            picture.dot(x, y, colours[y > top + 1])


def scatter(count: int, top: int, bottom: int, seed: int) -> list[tuple[int, int]]:
    return [(pick(WIDTH, n, seed), top + pick(bottom - top, n, seed + 1)) for n in range(count)]


def cloud(picture: Picture, x: int, y: int, size: int, ramp: str = "sW") -> None:
    puffs: Area = set()
    for left, width, height in ((0, 5, 3), (2, 6, 6), (6, 5, 4), (9, 5, 2)):
        puffs |= ellipse(x + left * size, y - height * size * 2 // 3, width * size, height * size)
    puffs = {(x, row) for x, row in puffs if row < y}
    paint(picture, puffs, ramp[0])
    paint(picture, puffs & moved(puffs, -2, -size), ramp[1])


def cumulus(picture: Picture, puffs: list[tuple[int, int, int]], ramp: str, edge: str = "") -> None:
    """Round puffs, each a left, a top and a width, merged into one cloud. The ramp is shade, body, crest."""
    whole = set().union(*(ellipse(x, y, size, size * 4 // 5) for x, y, size in puffs))
    body = set().union(*(ellipse(x + 1, y, size * 6 // 7, size * 3 // 5) for x, y, size in puffs))
    paint(picture, whole, ramp[0], edge)
    paint(picture, body & whole, ramp[1])
    paint(picture, body & whole - moved(whole, 2, 3), ramp[2])


def billows(picture: Picture, top: int, size: int, ramp: str, hanging: bool = False) -> None:
    """A bank of cloud across the screen, which fills all below it, or all above if it hangs."""
    puffs = []
    for index, x in enumerate(range(-size, WIDTH, size // 2)):
        width = size // 2 + pick(size, index, top)
        puffs.append((x, top + int(size * swell(x, 2 * size, top)) - width // 2, width))
    for x, y, width in puffs:
        middle = y + width * 2 // 5
        if hanging:
            picture.box(x, 0, width, middle, ramp[1])
        else:
            picture.box(x, middle, width, size * 2, ramp[0])
    cumulus(picture, puffs, ramp)


def stars(picture: Picture, count: int, bottom: int) -> None:
    for index, (x, y) in enumerate(scatter(count, 2, bottom, 50)):
        picture.put(".4. 4W4 .4." if index % 12 == 0 else "45"[index % 2], x, y)
