"""The draw list: all that a front end needs to know in order to paint."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

from engine.model.geometry import Flip, OrderedPair
from engine.model.media import Font
from engine.state.game import Input

PLACEHOLDER = "#e040c8", "#38203c"  # the bright and dark squares that stand for missing art
# How something mixes with what lies under it. "add" and "screen" brighten, and "multiply" darkens.
Mixing = Literal["normal", "add", "multiply", "screen"]
GLOW_RADIUS = 64  # of the image that a painter keeps of a glow


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        """The first column past the rectangle."""
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def holds(self, point: tuple[int, int]) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    @property
    def middle_cell(self) -> OrderedPair:
        """Of two that are as near the middle, the upper or the left."""
        return OrderedPair(self.x + (self.width - 1) // 2, self.y + (self.height - 1) // 2)

    def cells(self) -> list[OrderedPair]:
        """Row by row."""
        return [OrderedPair(x, y) for y in range(self.y, self.bottom) for x in range(self.x, self.right)]

    def moved(self, dx: int, dy: int) -> "Rect":
        return Rect(self.x + dx, self.y + dy, self.width, self.height)

    def widened(self, margin: int) -> "Rect":
        return Rect(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)

    def united(self, other: "Rect") -> "Rect":
        """The least rectangle that covers both."""
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Rect(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)

    def clipped(self, other: "Rect") -> "Rect | None":
        """What the two have in common, or None."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        right = min(self.x + self.width, other.x + other.width)
        bottom = min(self.y + self.height, other.y + other.height)
        return Rect(x, y, right - x, bottom - y) if right > x and bottom > y else None


class Blit(NamedTuple):
    """Part of an asset, flipped and stretched to fill `target`. Art that is missing shows a placeholder."""

    art_path: str
    source: Rect
    target: Rect
    flip: Flip = Flip.NONE
    angle: float = 0  # degrees clockwise, about the target's middle
    opacity: float = 1.0  # within a batch

    @property
    def bounds(self) -> Rect:
        """Covers the target at any angle."""
        if not self.angle:
            return self.target
        x, y, width, height = self.target
        margin_x, margin_y = (math.ceil((math.hypot(width, height) - side) / 2) for side in (width, height))
        return Rect(x - margin_x, y - margin_y, width + 2 * margin_x, height + 2 * margin_y)


@dataclass(frozen=True, eq=False)
class Batch:
    """Blits that are drawn together from frame to frame, so a front end may keep them as one image."""

    blits: tuple[Blit, ...]
    bounds: Rect

    @classmethod
    def of(cls, *blits: Blit) -> Self:
        bounds = [blit.bounds for blit in blits]
        left, top = min([each.x for each in bounds]), min([each.y for each in bounds])
        right, bottom = max([x + w for x, _, w, _ in bounds]), max([y + h for _, y, _, h in bounds])
        return cls(blits, Rect(left, top, right - left, bottom - top))


class Art(NamedTuple):
    """A batch with its origin at (x, y), each of its pixels `scale` wide."""

    batch: Batch
    x: int
    y: int
    scale: int
    opacity: float = 1.0
    tint: str | None = None


class Box(NamedTuple):
    rect: Rect
    colour: str  # #rrggbb or #aarrggbb
    blend: Mixing = "normal"


class ColourShift(NamedTuple):
    """Colours are first greyed, from 0 to 255, and then each channel is moved, by -255 to 255.

    Before that an `Image` has its hue turned, by degrees. The lightest and darkest channel keep their values.
    """

    red: int = 0
    green: int = 0
    blue: int = 0
    grey: int = 0
    hue: int = 0

    @property
    def added(self) -> str | None:
        """What is added, as a colour. None if nothing is."""
        return _positive_part(self.red, self.green, self.blue)

    @property
    def taken(self) -> str | None:
        """What is taken away, as a colour. None if nothing is."""
        return _positive_part(-self.red, -self.green, -self.blue)


def _positive_part(*channels: int) -> str | None:
    return f"#{bytes(max(0, each) for each in channels).hex()}" if max(channels) > 0 else None


class Image(NamedTuple):
    """Part of an asset, stretched to fill `target`."""

    art_path: str
    source: Rect
    target: Rect
    opacity: float = 1.0
    flash: float = 0.0  # how far it is turned to the `flash_colour`, whatever its opacity
    flip: Flip = Flip.NONE
    angle: float = 0  # degrees clockwise, about the target's middle
    blend: Mixing = "normal"
    tone: ColourShift | None = None
    flash_colour: str = "#ffffff"


class Text(NamedTuple):
    """One line, with its top left corner at (x, y). It takes the width that `text_width` gives."""

    text: str
    x: int
    y: int
    scale: float
    colour: str
    font: Font | None = None


class Glow(NamedTuple):
    """A soft disc of light around (x, y). It brightens what lies under it."""

    x: float
    y: float
    radius: float
    colour: str  # #rrggbb
    strength: float = 1.0


def glow_rings(colour: str) -> list[tuple[int, str]]:
    """The radius and colour of each disc that makes up a glow's image on black, the largest first."""
    channels, rings = bytes.fromhex(colour[-6:]), []
    for radius in range(GLOW_RADIUS - 1, 0, -1):
        share = (1 - (radius / GLOW_RADIUS) ** 2) ** 2
        rings.append((radius, f"#{bytes(round(each * share) for each in channels).hex()}"))
    return rings


class Lighting(NamedTuple):
    """Multiplies what lies under `rect` by the `ambient` colour, as the glows brighten that.

    The light is worked out once for each square of `grain` pixels from the rectangle's corner, and smoothed.
    """

    rect: Rect
    ambient: str
    glows: tuple[Glow, ...]
    grain: int

    @property
    def samples(self) -> OrderedPair:
        """How many such squares cover the rectangle."""
        return OrderedPair(-(-self.rect.width // self.grain), -(-self.rect.height // self.grain))


class Scatter(NamedTuple):
    """One small shape, such as a raindrop, with its top left corner at each of many points."""

    shape: tuple[Box, ...]  # none of them left of or above (0, 0)
    points: list[tuple[int, int]]
    scale: int

    @property
    def size(self) -> OrderedPair:
        """Of the shape, before it is scaled."""
        right = max(box.rect.right for box in self.shape)
        return OrderedPair(right, max(box.rect.bottom for box in self.shape))


class Toned(NamedTuple):
    """Items that cover the whole screen between them, with their colours shifted."""

    items: list["Drawn"]
    tone: ColourShift


class MovieFrame(NamedTuple):
    """What a movie shows at that moment, stretched to fill `target`. It is left out until it is decoded."""

    path: str
    seconds: float
    target: Rect


class Turned(NamedTuple):
    """Texts and boxes, turned together about (x, y)."""

    items: tuple[Text | Box, ...]
    x: int
    y: int
    angle: float  # degrees clockwise


Drawn = Turned | MovieFrame | Art | Box | Image | Text | Glow | Lighting | Scatter | Toned


class Hotspot(NamedTuple):
    """Where a click or a tap presses keys."""

    rect: Rect
    keys: Input
    entry: int | None = None  # of the open menu: the cursor goes there first
    first_shown: int = 0  # and the list is scrolled to this one
    hovers: bool = True  # the cursor goes there without a click too
    explained: bool = False  # the cursor brings up something to read, so a finger's first tap only moves it


class ScrollArea(NamedTuple):
    """Where the wheel or a drag scrolls the open menu."""

    rect: Rect
    shown: range
    total: int
    cursor: int
    row_height: int


PointerArea = Hotspot | ScrollArea


class DrawList(NamedTuple):
    """In the window's own pixels, back to front. Nothing is painted outside `screen`."""

    screen: Rect
    items: list[Drawn]
    hotspots: Sequence[PointerArea] = ()  # the foremost last
