"""A picture in palette letters, with the few drawing operations that the art needs."""

import io
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from typing import Self

from PIL import Image

from resources.scripts.art.palette import CLEAR, INK, RGBA, SHADOW

TILE = 16
_NEIGHBOURS = ((0, -1), (1, 0), (0, 1), (-1, 0))


def noise(x: int, y: int, seed: int = 0) -> float:
    """0 to 1, by integer arithmetic, so that every platform draws the same pixels."""
    mixed = (x * 374761393 + y * 668265263 + seed * 2246822519) & 0xFFFFFFFF
    mixed = (mixed ^ mixed >> 13) * 1274126177 & 0xFFFFFFFF
    return (mixed ^ mixed >> 16) / 2**32


def tone(ramp: str, light: float) -> str:
    """The ramp's colour for a light of 0 to 1."""
    return ramp[max(0, min(len(ramp) - 1, int(light * len(ramp))))]


def by_band(value: float, limits: Sequence[float], choices: Sequence[str]) -> str:
    """The first choice below the first limit, the second below the second, and the last from then on."""
    return choices[bisect_right(limits, value)]


class Picture:
    """Drawing changes the picture and returns it; methods named as adjectives return a new one."""

    def __init__(self, width: int = TILE, height: int = TILE, colour: str = CLEAR) -> None:
        self.width, self.height = width, height
        self.rows = [[colour] * width for _ in range(height)]

    @staticmethod
    def of(width: int, height: int, colour_at: Callable[[int, int], str]) -> "Picture":
        picture = Picture(width, height)
        picture.rows = [[colour_at(x, y) for x in range(width)] for y in range(height)]
        return picture

    def points(self) -> Iterator[tuple[int, int]]:
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def at(self, x: int, y: int) -> str:
        """Clear outside the picture."""
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else CLEAR

    def wrapped_at(self, x: int, y: int) -> str:
        return self.rows[y % self.height][x % self.width]

    def dot(self, x: int, y: int, colour: str) -> Self:
        if 0 <= x < self.width and 0 <= y < self.height:
            self.rows[y][x] = colour
        return self

    def box(self, x: int, y: int, width: int, height: int, colour: str) -> Self:
        for dx, dy in Picture(width, height).points():
            self.dot(x + dx, y + dy, colour)
        return self

    def put(self, art: "Picture | str", x: int = 0, y: int = 0) -> Self:
        """Draws art over it, with its corner at (x, y). A shadow falls only on clear pixels."""
        source = drawn(art) if isinstance(art, str) else art
        for dx, dy in source.points():
            colour = source.at(dx, dy)
            if colour != CLEAR and (colour != SHADOW or self.at(x + dx, y + dy) == CLEAR):
                self.dot(x + dx, y + dy, colour)
        return self

    def oval(self, x: int, y: int, width: int, height: int, ramp: str) -> Self:
        """Lit from the top left, if the ramp has several colours."""
        for dx, dy in Picture(width, height).points():
            across, down = (2 * dx + 1) / width - 1, (2 * dy + 1) / height - 1
            if (spread := across * across + down * down) <= 1:
                self.dot(x + dx, y + dy, tone(ramp, 0.7 - 0.28 * across - 0.38 * down - 0.3 * spread))
        return self

    def cropped(self, x: int, y: int, width: int = TILE, height: int = TILE) -> "Picture":
        return Picture.of(width, height, lambda dx, dy: self.at(x + dx, y + dy))

    def tiled(self, width: int, height: int) -> "Picture":
        return Picture.of(width, height, self.wrapped_at)

    def mirrored(self) -> "Picture":
        return Picture.of(self.width, self.height, lambda x, y: self.at(self.width - 1 - x, y))

    def transposed(self) -> "Picture":
        return Picture.of(self.height, self.width, lambda x, y: self.at(y, x))

    def recoloured(self, old: str, new: str) -> "Picture":
        """Each letter of `old` becomes the letter of `new` in the same place."""
        table = str.maketrans(old, new)
        return Picture.of(self.width, self.height, lambda x, y: self.at(x, y).translate(table))

    def outlined(self, colour: str = INK) -> "Picture":
        """With a line of one pixel around all that is neither clear nor shadow."""

        def filled(x: int, y: int) -> bool:
            return self.at(x, y) not in (CLEAR, SHADOW)

        def colour_at(x: int, y: int) -> str:
            borders = not filled(x, y) and any(filled(x + dx, y + dy) for dx, dy in _NEIGHBOURS)
            return colour if borders else self.at(x, y)

        return Picture.of(self.width, self.height, colour_at)

    def shadowed(self, x: int, y: int, width: int, height: int) -> "Picture":
        """Standing on an oval of shadow."""
        return Picture(self.width, self.height).oval(x, y, width, height, SHADOW).put(self)

    def png(self, scale: int = 1) -> bytes:
        pixels = bytes(channel for row in self.rows for colour in row for channel in RGBA[colour])
        image = Image.frombytes("RGBA", (self.width, self.height), pixels)
        file = io.BytesIO()
        image.resize((self.width * scale, self.height * scale), Image.Resampling.NEAREST).save(file, "PNG")
        return file.getvalue()


def drawn(text: str) -> Picture:
    """From rows of palette letters, separated by white space. Short rows end in clear pixels."""
    rows = text.split()
    width = max(map(len, rows))
    return Picture.of(width, len(rows), lambda x, y: rows[y].ljust(width, CLEAR)[x])


def side_by_side(text: str) -> list[Picture]:
    """Several pictures of one height, drawn next to each other with spaces between them."""
    lines = [line.split() for line in text.strip().splitlines()]
    return [drawn(" ".join(rows)) for rows in zip(*lines, strict=True)]


def standing(art: Picture, outline: str = INK, width: int = TILE, height: int = TILE) -> Picture:
    """Art as a prop: centred at the foot of its tiles, outlined, and with a shadow."""
    left = (width - art.width) // 2
    prop = Picture(width, height).put(art, left, height - art.height - 2).outlined(outline)
    return prop.shadowed(max(0, left - 1), height - 5, min(art.width + 3, width), 5)
