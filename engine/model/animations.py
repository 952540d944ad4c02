"""Effects such as a slash or a burst of fire. Each is a timeline of parts."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from engine.model.atmosphere import BLEND_HELP
from engine.model.battle_look import HUE_HELP, Hue
from engine.model.entity_options import Blend
from engine.model.fields import BothWithin, Chance, Colour, Kind, Ref, SoundRef, Unit
from engine.model.frozen import Record
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.ids import Named
from engine.model.limits import MAX_CELL_SIDE, MAX_IMAGE_SIDE
from engine.model.media import Balance, Mix, Pitch, Volume
from engine.model.tiles import PixelSize

MAX_ANIMATION_PARTS = 4000  # of each sort
MAX_ANIMATION_SECONDS = 60  # before a part starts, and that it lasts
MAX_PARTICLE_PARTS, MAX_PARTICLES = 16, 200
PART_SORTS = ("frames", "particles", "flashes", "sounds")  # the fields of an animation that hold parts
_Moment = Annotated[float, Field(ge=0, le=MAX_ANIMATION_SECONDS), Unit("s")]
_Pixels = Annotated[OrderedPair, BothWithin(-MAX_IMAGE_SIDE, MAX_IMAGE_SIDE)]


class AnimationPart(Record):
    """What all parts of an animation have: their place on its timeline."""

    starts: _Moment = Field(default=0, description="So long after the animation does.")

    @property
    def ends(self) -> float:
        """In seconds from the start of the animation."""
        return self.starts


class LastingPart(AnimationPart):
    """A part that is seen for a while."""

    seconds: _Moment = Field(default=0.5, title="Lasts", description="How long it shows.")

    @property
    def ends(self) -> float:
        return self.starts + self.seconds


class SheetFrames(LastingPart):
    """Frames of a sheet, one after another."""

    picture: Annotated[str, Ref(Kind.PICTURE, roles=("animation",))] = Field(
        default="", title="Sheet", description="Its frames are counted row by row."
    )
    frame_size: PixelSize = Field(default=OrderedPair(32, 32), description="One frame's size in pixels.")
    first: int = Field(default=1, ge=1, le=9999, title="First frame", description="The top left one is 1.")
    count: int = Field(
        default=0, ge=0, le=9999, title="Frames", description="How many show. 0 is all up to the sheet's end."
    )
    offset: _Pixels = Field(default=ORIGIN, description="Moves it by so many pixels.")
    travel: _Pixels = Field(default=ORIGIN, description="How many pixels further it goes while it lasts.")
    size: Annotated[int, Unit("%")] = Field(default=100, ge=1, le=1000, description="How large it shows.")
    angle: Annotated[int, Unit("°")] = Field(default=0, ge=-360, le=360, description="Clockwise.")
    opacity: Chance = Field(default=100, description="How much it covers.")
    blend: Blend = Field(default="normal", description=BLEND_HELP)
    mirrored: bool = Field(default=False, description="Swaps its left and right.")
    hue: Hue = Field(default=0, description=HUE_HELP)


class Particles(LastingPart):
    """Small shapes that fly off and fade. They need no art, and take the same paths every time."""

    shape: Literal["dots", "stars", "streaks", "rings", "glows"] = Field(
        default="dots", description="Streaks trail behind them, and glows brighten what they pass."
    )
    count: int = Field(default=24, ge=1, le=MAX_PARTICLES, description="How many there are in all.")
    colour: Colour = Field(default="#fff0a0", description="As each appears.")
    last_colour: Colour = Field(default="#f28a3c", title="Turns to", description="As each vanishes.")
    size: int = Field(default=1, ge=1, le=32, description="Of each, in pixels.")
    offset: _Pixels = Field(default=ORIGIN, description="Moves where they appear by so many pixels.")
    area: Annotated[OrderedPair, BothWithin(0, MAX_IMAGE_SIDE)] = Field(
        default=ORIGIN, description="The width and height of where they appear, in pixels."
    )
    stream: Annotated[int, Unit("%")] = Field(
        default=0, ge=0, le=90, description="For how much of its time new ones appear. 0 is one burst."
    )
    direction: Annotated[int, Unit("°")] = Field(
        default=0, ge=-360, le=360, description="Where they fly: 0 is up, and 90 to the right."
    )
    fan: Annotated[int, Unit("°")] = Field(
        default=360, ge=0, le=360, description="How widely they part. 360 is all round."
    )
    distance: int = Field(
        default=18, ge=-999, le=999, description="How many pixels they fly. Below 0 they gather from so far."
    )
    fall: int = Field(default=0, ge=-999, le=999, description="How many pixels they drop. Below 0 they rise.")


class AnimationFlash(LastingPart):
    """A colour that is at its strongest at once, and then fades."""

    covers: Literal["the_target", "the_screen", "the_surroundings"] = Field(
        default="the_target", description="The surroundings are lit as by a lamp."
    )
    colour: Colour = Field(default="#ffffff", description="What it flashes in.")
    strength: Chance = Field(default=80, description="How much it covers at first.")


class AnimationSound(AnimationPart):
    """A sound at one moment of the animation."""

    sound: SoundRef = Field(default="", description="It plays once.")
    volume: Volume = Field(default=100, description="Of the sound's own volume.")
    pitch: Pitch = Field(default=100, description="Above 100 it is higher and quicker.")
    pan: Balance = Field(default=0, description="-100 is all to the left, and 100 all to the right.")

    @property
    def mix(self) -> Mix:
        """How it is played."""
        return Mix(self.volume, self.pitch, self.pan)


class Animation(Named):
    """Frames, particles, flashes and sounds that play on someone, on a cell or on the screen."""

    at: Literal["the_middle", "the_head", "the_feet", "the_screen"] = Field(
        default="the_middle", title="Plays at", description="Where on its target."
    )
    cell_width: int = Field(
        default=16,
        ge=1,
        le=MAX_CELL_SIDE,
        description="The cell width it was drawn for. It scales on other maps.",
    )
    frames: tuple[SheetFrames, ...] = Field(
        default=(), max_length=MAX_ANIMATION_PARTS, description="What is seen. Later ones lie on top."
    )
    particles: tuple[Particles, ...] = Field(
        default=(), max_length=MAX_PARTICLE_PARTS, description="Sparks, embers and the like, over the frames."
    )
    flashes: tuple[AnimationFlash, ...] = Field(
        default=(), max_length=MAX_ANIMATION_PARTS, description="Of the target, the screen or the ground."
    )
    sounds: tuple[AnimationSound, ...] = Field(
        default=(), max_length=MAX_ANIMATION_PARTS, description="What is heard."
    )

    @cached_property
    def seconds(self) -> float:
        """Until its last part ends."""
        return max((part.ends for sort in PART_SORTS for part in getattr(self, sort)), default=0)
