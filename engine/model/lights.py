"""The light that a tile, an entity or the party gives on a dark map."""

from typing import Annotated

from pydantic import Field

from engine.model.fields import BothWithin, Chance, Colour, Unit, unless
from engine.model.frozen import Record
from engine.model.geometry import ORIGIN, OrderedPair

MAX_LIGHT_RADIUS = 16  # cells
MAX_LIGHT_OFFSET = 4  # cells
_LIT = unless("radius", 0)


class Light(Record):
    """It shows only where a map is dark. Walls do not stop it."""

    radius: Annotated[float, Unit("cells")] = Field(
        default=0, ge=0, le=MAX_LIGHT_RADIUS, description="How far it shines on a dark map. 0 is no light."
    )
    colour: Annotated[Colour, _LIT] = Field(default="#ffcf87", description="What it shines in.")
    brightness: Annotated[Chance, _LIT] = Field(default=100, description="How bright it is at its middle.")
    flicker: Annotated[Chance, _LIT] = Field(default=0, description="About 15 suits a candle, and 40 a fire.")
    offset: Annotated[
        OrderedPair, BothWithin(-100 * MAX_LIGHT_OFFSET, 100 * MAX_LIGHT_OFFSET), Unit("%"), _LIT
    ] = Field(default=ORIGIN, description="Moves it from the middle of its cell, by so much of a cell.")


NO_LIGHT = Light.model_construct()  # which spares a launch the building of its validator
