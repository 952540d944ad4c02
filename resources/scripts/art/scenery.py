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


def billows(picture: Picture, top: int, size: int, ramp: str) -> None:
    """A bank of cloud across the screen, lit from above. The ramp runs from dark to light."""
    bank: Area = set()
    for index, x in enumerate(range(-size, WIDTH, size * 2 // 3)):
        width = size + pick(size // 2, index, top)
        bank |= ellipse(x, top + pick(size // 3, index, top + 1), width, size)
    paint(picture, bank, ramp[0])
    lit = bank & moved(bank, -1, -size // 4)
    paint(picture, lit, ramp[1])
    for colour, depth in zip(ramp[2:], (size // 4, 2), strict=False):
        paint(picture, lit - moved(bank, 2, depth), colour)


def stars(picture: Picture, count: int, bottom: int) -> None:
    for index, (x, y) in enumerate(scatter(count, 2, bottom, 50)):
        picture.put(".4. 4W4 .4." if index % 12 == 0 else "45"[index % 2], x, y)
