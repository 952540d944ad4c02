"""What one seat sees and hears over the map. A change over time is kept as its two ends."""

from dataclasses import dataclass, field, replace
from typing import Literal

from engine.model.atmosphere import Tone
from engine.model.entity_options import Blend
from engine.model.fields import Colour
from engine.model.lights import Light
from engine.model.media import PLAIN_MIX, Mix, WindowSkin

_KEPT_CUES = 6
CELL_PARTS = 256  # a pan is measured in these parts of a cell

PLACE_PARTS = 1000  # a picture's place on the screen, and its origin, are measured in these parts of a side

PictureOrigin = Literal[
    "centre", "top", "bottom", "left", "right", "top_left", "top_right", "bottom_left", "bottom_right",
]  # fmt: skip
Anchor = Literal[
    "centre", "fill_the_screen", "top", "bottom", "left", "right",
    "top_left", "top_right", "bottom_left", "bottom_right", "a_position",
]  # fmt: skip
Easing = Literal["steady", "slow_start", "slow_end", "slow_start_and_end", "at_the_end"]


def _eased(easing: Easing, gone: int, ticks: int) -> tuple[int, int]:
    """The share of the way that is done, as a fraction. Whole numbers are the same on every machine."""
    if easing == "steady":
        return gone, ticks
    if easing == "at_the_end":
        return 0, 1
    whole, left = ticks * ticks, ticks - gone
    if easing == "slow_start":
        return gone * gone, whole
    if easing == "slow_end":
        return whole - left * left, whole
    return (2 * gone * gone if gone < left else whole - 2 * left * left), whole


@dataclass(frozen=True, slots=True)
class Tween:
    start: tuple[int, ...]
    end: tuple[int, ...]
    began: int = 0
    ticks: int = 0
    easing: Easing = "steady"
    aim: tuple[int, ...] | None = None  # what it heads for until it is over, if not its end

    @staticmethod
    def still(*values: int) -> "Tween":
        return Tween(values, values)

    def at(self, tick: int) -> tuple[int, ...]:
        gone = max(0, tick - self.began)
        if gone >= self.ticks:
            return self.end
        done, whole = _eased(self.easing, gone, self.ticks)
        ends = zip(self.start, self.aim or self.end, strict=True)
        return tuple(a + (b - a) * done // whole for a, b in ends)

    def towards(self, end: tuple[int, ...], tick: int, ticks: int, easing: Easing = "steady") -> "Tween":
        """One that sets out from where this one is at that tick."""
        return Tween(self.at(tick), end, tick, ticks, easing)


@dataclass(frozen=True, slots=True)
class Shown:
    """A picture on the screen. Each tween runs by itself, so one change need not wait for another."""

    picture: str
    anchor: Anchor  # as it was shown, which decides its size at 100%
    opacity: Tween  # of 255
    number: int = 0
    place: Tween | None = None  # as `place_at` gives it; None is that of its anchor
    size: Tween = field(default=Tween.still(1000, 1000))  # in thousandths, and below 0 mirrored
    angle: Tween = field(default=Tween.still(0))  # in sixtieths of a degree
    spin: int = 0  # degrees a second, which are added to the angle from the tick at which that began
    blend: Blend = "normal"
    tone: Tween = field(default=Tween.still(0, 0, 0, 0))
    under_fades: bool = False
    hidden: bool = False  # it is fading away, and no command finds it

    def place_now(self) -> Tween:
        return self.place or Tween.still(*place_at(self.anchor))

    def angle_at(self, tick: int) -> int:
        """With its spin."""
        return self.angle.at(tick)[0] + self.spin * max(0, tick - self.angle.began)


def place_at(anchor: Anchor, x: int = 0, y: int = 0, origin: PictureOrigin = "centre") -> tuple[int, ...]:
    """Three pairs: a point of the screen, map pixels from there, and the picture's origin."""
    if anchor == "a_position":
        return 0, 0, x, y, *_point_of(origin)
    return *_point_of(anchor), 0, 0, *_point_of(anchor)


def _point_of(name: str) -> tuple[int, int]:
    def along(first: str, last: str) -> int:
        if first in name:
            return 0
        return PLACE_PARTS if last in name else PLACE_PARTS // 2

    return along("left", "right"), along("top", "bottom")


@dataclass(frozen=True, slots=True)
class ShownBanner:
    """A line that shows at the top of the screen for a while. With no text, it is the name of the map."""

    began: int
    text: str = ""


@dataclass(frozen=True, slots=True)
class SkinChange:
    """What a script has changed of the windows. Whatever is None stays as the database has it."""

    picture: str | None = None
    fill: Colour | None = None
    border: Colour | None = None
    text: Colour | None = None
    accent: Colour | None = None
    tone: Tone | None = None

    def over(self, skin: WindowSkin) -> WindowSkin:
        return skin.swap(**{name: value for name in self.__slots__ if (value := getattr(self, name))})


@dataclass(frozen=True, slots=True)
class Cue:
    """A sound to play once. A front end plays those whose number it has not met."""

    number: int
    sound: str  # "" stops those that are playing
    tick: int
    mix: Mix = PLAIN_MIX


@dataclass(frozen=True)
class Stage:
    fade: Tween = field(default=Tween.still(0, 0, 0, 0))  # alpha, red, green, blue
    tint: Tween = field(default=Tween.still(255, 255, 255))  # what the map is multiplied by
    pan: Tween = field(default=Tween.still(0, 0))
    shake: Tween = field(default=Tween.still(0))  # pixels of a 320 by 240 screen
    sway_ticks: int = 6  # that a shake takes to go to and fro
    tone: Tween = field(default=Tween.still(0, 0, 0, 0))  # red, green, blue and grey
    flash: Tween = field(default=Tween.still(0, 0, 0, 0))  # as the fade
    light: Light | None = None  # in place of the one that the party starts with
    skin: SkinChange | None = None
    banner: ShownBanner | None = None
    names_maps: bool = True  # those that ask for a banner get one
    pictures: tuple[Shown, ...] = ()
    music: str | None = None  # in place of the map's; "" is silence
    ambience: str | None = None  # likewise
    cues: tuple[Cue, ...] = ()

    def with_cue(self, sound: str, tick: int, mix: Mix = PLAIN_MIX) -> "Stage":
        cue = Cue(self.cues[-1].number + 1 if self.cues else 0, sound, tick, mix)
        return replace(self, cues=(*self.cues, cue)[-_KEPT_CUES:])
