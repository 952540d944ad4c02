"""What a designer puts on the screen for the player to see while they walk about."""

from typing import Annotated, Literal

from pydantic import Field

from engine.model import fields
from engine.model.fields import only_if, unless
from engine.model.formulas.fields import NumberOrFormula
from engine.model.geometry import OrderedPair
from engine.model.ids import Named
from engine.model.scripts import OptionalCondition

HudAnchor = Literal[
    "top_left", "top", "top_right",
    "left", "centre", "right",
    "bottom_left", "bottom", "bottom_right",
]  # fmt: skip
MAX_HUD_OFFSET = 4096
MAX_ICONS_IN_A_ROW = 40
_COUNTING = only_if("shows", "gauge", "row_of_icons")


class HudElement(Named):
    """A text, gauge or picture that stays on the screen, over the map, and follows the game's values."""

    shows: Literal["text", "gauge", "row_of_icons", "picture", "current_quest"] = Field(
        default="text", description="A row of icons counts something out, as hearts do."
    )
    text: Annotated[fields.Dialogue, fields.Hint.UNTIMED, only_if("shows", "text", "gauge")] = Field(
        default="",
        max_length=1000,
        description="It can show values, such as {= gold}. A gauge has it above its bar.",
    )
    icon: Annotated[fields.IconRef | None, only_if("shows", "text", "gauge", "row_of_icons")] = Field(
        default=None, description="Stands in front, or is what a row is made of."
    )
    picture: Annotated[fields.PictureRef, only_if("shows", "picture")] = Field(
        default="", description="Such as a frame for the other elements."
    )
    value: Annotated[NumberOrFormula, _COUNTING] = Field(default=3, description="How much is filled.")
    most: Annotated[NumberOrFormula, _COUNTING] = Field(
        default=5, title="Out of", description="The value at which it is full."
    )
    colour: Annotated[fields.Colour, only_if("shows", "gauge")] = Field(
        default="#7bd36b", description="Of the gauge's bar."
    )
    width: Annotated[int, only_if("shows", "gauge", "current_quest")] = Field(
        default=80, ge=16, le=320, description="Of the bar, or the most that a quest's lines may take."
    )
    size: Annotated[int, unless("shows", "current_quest")] = Field(
        default=1, ge=1, le=4, description="How many times it is enlarged."
    )
    framed: bool = Field(default=True, title="In a window", description="Gives it the game's window skin.")
    condition: OptionalCondition = Field(
        default=None, title="Shown when", description="Menus, battles and a faded screen hide it anyway."
    )
    during_events: bool = Field(default=True, description="It stays while a script or a dialogue runs.")
    anchor: HudAnchor = Field(
        default="top_left", description="The side or corner that it keeps to, on a screen of any size."
    )
    offset: Annotated[OrderedPair, fields.BothWithin(-MAX_HUD_OFFSET, MAX_HUD_OFFSET)] = Field(
        default=OrderedPair(4, 4), description="From there, to the right and down. Dragging it sets both."
    )
    layer: int = Field(default=0, ge=-99, le=99, description="A higher one lies over a lower one.")
