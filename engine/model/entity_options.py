"""How an entity is drawn and how it moves. A page sets these, and the steps of a route change them."""

from typing import Annotated, Literal

from pydantic import Field, PlainSerializer

from engine.model.fields import Chance, Hint, NoneMeans, Passability, Seconds
from engine.model.frozen import Record
from engine.model.tiles import TileChoice

MAX_FRAMES = 64


def without_fraction(number: float) -> float:
    """So that 3 is not written as 3.0. A page's stamp, which saved games hold, goes by that."""
    return int(number) if number == int(number) else number


Pace = Annotated[float, Field(ge=0.1, le=30), PlainSerializer(without_fraction, int | float)]
Speed = Annotated[Pace, Field(description="Cells a second.")]
FrameNumber = Annotated[int, Field(ge=0, le=MAX_FRAMES)]
EntityDepth = Literal["below_actors", "among_actors", "above_actors"]
Blend = Literal["normal", "add", "multiply", "screen"]


class EntityOptions(Record):
    tile: Annotated[TileChoice | None, Hint.TILE, NoneMeans("The sprite")] = Field(
        default=None, description="A tile to show in place of the sprite."
    )
    frame: FrameNumber = Field(
        default=0, description="The frame of its sprite that it stands in, from the left. 0 is the usual one."
    )
    depth: EntityDepth = Field(
        default="among_actors", title="Drawn", description="Below for a rug, above for a bird."
    )
    opacity: Chance = Field(default=100, description="Less lets the map show through.")
    blend: Blend = Field(default="normal", description="Add and screen glow; multiply darkens, as a shadow.")
    invisible: bool = Field(default=False, description="It is not drawn, but still blocks and fires.")
    walking_animation: bool = Field(default=True, description="Its frames play while it walks.")
    stepping_animation: bool = Field(
        default=False, description="Its frames play while it stands, as a flame's do."
    )
    direction_fix: bool = Field(
        default=False, description="Neither walking nor being talked to turns it. The Face command does."
    )
    through: bool = Field(
        default=False, description="It passes through walls and others, and they pass through it."
    )
    passability: Annotated[Passability | None, NoneMeans("As the map has it")] = Field(
        default=None,
        title="Its cell's passability",
        description="Of the cell where it is placed, while this page is active. For a bridge, untick Solid.",
    )
    rest: Seconds = Field(
        default=0, title="Rests", description="After each step that it takes of its own accord."
    )


USUAL_OPTIONS = EntityOptions.model_construct()
