"""The steps of a move route."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from engine.model import fields
from engine.model.entity_options import Blend, EntityDepth, FrameNumber, Speed
from engine.model.fields import Hint, NoneMeans, only_if
from engine.model.frozen import Record
from engine.model.geometry import ORIGIN, Compass, OrderedPair
from engine.model.tiles import TileChoice

_LONGEST_JUMP = 100


class Gait(StrEnum):
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"
    NORTH_EAST = "north_east"
    SOUTH_EAST = "south_east"
    SOUTH_WEST = "south_west"
    NORTH_WEST = "north_west"
    FORWARD = "forward"
    BACKWARD = "backward"
    TOWARDS_THE_PARTY = "towards_the_party"
    AWAY_FROM_THE_PARTY = "away_from_the_party"
    AT_RANDOM = "at_random"
    JUMP = "jump"

    FACE_NORTH = "face_north"
    FACE_EAST = "face_east"
    FACE_SOUTH = "face_south"
    FACE_WEST = "face_west"
    FACE_THE_PARTY = "face_the_party"
    FACE_AWAY_FROM_THE_PARTY = "face_away_from_the_party"
    FACE_AT_RANDOM = "face_at_random"
    TURN_LEFT = "turn_left"
    TURN_RIGHT = "turn_right"
    TURN_AROUND = "turn_around"
    TURN_LEFT_OR_RIGHT = "turn_left_or_right"
    PAUSE = "pause"

    SPEED = "speed"
    REST = "rest"
    THROUGH = "through"
    DIRECTION_FIX = "direction_fix"
    WALKING_ANIMATION = "walking_animation"
    STEPPING_ANIMATION = "stepping_animation"
    INVISIBLE = "invisible"
    LOOK = "look"
    FRAME = "frame"
    OPACITY = "opacity"
    BLEND = "blend"
    DEPTH = "depth"
    SOUND = "sound"
    SWITCH = "switch"
    PLACEHOLDER = "placeholder"


def _from_to(first: Gait, last: Gait) -> tuple[Gait, ...]:
    every = tuple(Gait)
    return every[every.index(first) : every.index(last) + 1]


MOVES = _from_to(Gait.NORTH, Gait.JUMP)
ON_THE_SPOT = _from_to(Gait.FACE_NORTH, Gait.PAUSE)
CHANGES = _from_to(Gait.SPEED, Gait.PLACEHOLDER)  # these take no time
TOGGLES = _from_to(Gait.THROUGH, Gait.INVISIBLE)  # each is named as the option that it turns on or off
BY_CHANCE = (Gait.AT_RANDOM, Gait.FACE_AT_RANDOM, Gait.TURN_LEFT_OR_RIGHT)
BY_THE_PARTY = (Gait.TOWARDS_THE_PARTY, Gait.AWAY_FROM_THE_PARTY)
COMPASS_STEPS = {Gait(way): way for way in Compass}

_Offset = Annotated[OrderedPair, fields.BothWithin(-_LONGEST_JUMP, _LONGEST_JUMP)]
_SetSwitch = Annotated[str, fields.Ref(fields.Kind.SWITCH, writes=True)]


class RouteStep(Record):
    go: Gait = Field(default=Gait.SOUTH, title="Step", description="What it does.")
    times: Annotated[int, only_if("go", *MOVES, *ON_THE_SPOT)] = Field(
        default=1, ge=1, le=999, description="How often."
    )
    seconds: Annotated[fields.Seconds, only_if("go", *ON_THE_SPOT, Gait.REST)] = Field(
        default=0, description="How long. A turn or a pause of 0 lasts as long as a step."
    )
    by: Annotated[_Offset, only_if("go", Gait.JUMP)] = Field(
        default=ORIGIN, description="Cells to the east and to the south. Below 0 is west and north."
    )
    lands_anywhere: Annotated[bool, only_if("go", Gait.JUMP)] = Field(
        default=False, description="Also on a wall, or on someone. Otherwise such a jump is blocked."
    )
    sidesteps: Annotated[bool, only_if("go", *BY_THE_PARTY)] = Field(
        default=False, description="If the best way is blocked, it takes the second best."
    )
    speed: Annotated[Speed, only_if("go", Gait.SPEED)] = 3
    switch: Annotated[_SetSwitch, only_if("go", Gait.SWITCH)] = Field(default="", description="Which one.")
    on: Annotated[bool, only_if("go", *TOGGLES, Gait.SWITCH)] = Field(
        default=True, description="Otherwise it is turned off."
    )
    sprite: Annotated[fields.SpriteRef | None, only_if("go", Gait.LOOK)] = Field(
        default=None, description="How it looks from now on."
    )
    tile: Annotated[TileChoice | None, Hint.TILE, NoneMeans("The sprite"), only_if("go", Gait.LOOK)] = Field(
        default=None, description="A tile to show in place of the sprite."
    )
    frame: Annotated[FrameNumber, only_if("go", Gait.FRAME)] = Field(
        default=0, description="The frame that it stands in, from the left. 0 is the usual one."
    )
    opacity: Annotated[fields.Chance, only_if("go", Gait.OPACITY)] = Field(
        default=100, description="Less lets the map show through."
    )
    blend: Annotated[Blend, only_if("go", Gait.BLEND)] = Field(
        default="normal", description="Add and screen glow; multiply darkens, as a shadow."
    )
    depth: Annotated[EntityDepth, only_if("go", Gait.DEPTH)] = Field(
        default="among_actors", title="Drawn", description="Below for a rug, above for a bird."
    )
    sound: Annotated[fields.SoundRef, only_if("go", Gait.SOUND)] = Field(
        default="", description="It is heard by whoever is on the map."
    )
    source: Annotated[str, only_if("go", Gait.PLACEHOLDER)] = Field(
        default="", description="Code from another tool, kept to be read. It never runs."
    )
    does: Annotated[
        Literal["not_known", "nothing_that_matters"], Hint.STATEMENT, only_if("go", Gait.PLACEHOLDER)
    ] = Field(
        default="not_known",
        title="It does",
        description="The prover goes by this. If it does more, put other steps in its place.",
    )

    @property
    def count(self) -> int:
        """How often it is taken. A change is made once, whatever its `times`."""
        return 1 if self.go in CHANGES else self.times

    @property
    def moves(self) -> bool:
        """Whether it can lead to another cell."""
        return self.go in MOVES and (self.go is not Gait.JUMP or self.by != ORIGIN)


RouteSteps = tuple[RouteStep, ...]


def count_of(steps: Iterable[RouteStep]) -> int:
    """With each step as often as it is taken."""
    return sum(step.count for step in steps)
