"""What one seat sees and hears over the map. A change over time is kept as its two ends."""

from dataclasses import dataclass, field, replace
from typing import Literal

from engine.model.media import PLAIN_MIX, Mix

_KEPT_CUES = 6
CELL_PARTS = 256  # a pan is measured in these parts of a cell

Anchor = Literal[
    "centre", "fill_the_screen", "top", "bottom", "left", "right",
    "top_left", "top_right", "bottom_left", "bottom_right",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Tween:
    start: tuple[int, ...]
    end: tuple[int, ...]
    began: int = 0
    ticks: int = 0

    @staticmethod
    def still(*values: int) -> "Tween":
        return Tween(values, values)

    def at(self, tick: int) -> tuple[int, ...]:
        gone = max(0, tick - self.began)
        if gone >= self.ticks:
            return self.end
        return tuple(a + (b - a) * gone // self.ticks for a, b in zip(self.start, self.end, strict=True))

    def towards(self, end: tuple[int, ...], tick: int, ticks: int) -> "Tween":
        """One that sets out from where this one is at that tick."""
        return Tween(self.at(tick), end, tick, ticks)


@dataclass(frozen=True, slots=True)
class Shown:
    picture: str
    anchor: Anchor
    opacity: Tween  # of 255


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
    pictures: tuple[Shown, ...] = ()
    music: str | None = None  # in place of the map's; "" is silence
    ambience: str | None = None  # likewise
    cues: tuple[Cue, ...] = ()

    def with_cue(self, sound: str, tick: int, mix: Mix = PLAIN_MIX) -> "Stage":
        cue = Cue(self.cues[-1].number + 1 if self.cues else 0, sound, tick, mix)
        return replace(self, cues=(*self.cues, cue)[-_KEPT_CUES:])
