"""What an ability or an item does beside its main effect."""

from typing import Annotated, Literal

from pydantic import Field

from engine.model import fields
from engine.model.fields import only_if
from engine.model.formulas.fields import Formula
from engine.model.frozen import Record
from engine.model.statistics import Figure, OtherFigure, ResourceRef

_OF_POINTS = ("damage", "heal_hp", "heal_mp", "damage_mp")
_OF_RESOURCES = ("give_resource", "take_resource", "earn_resource")
_OF_A_FIGURE = only_if("does", "strengthen", "weaken", "end_strengthening", "end_weakening", "grow")


class Consequence(Record):
    does: Literal[
        "inflict", "cure", "strengthen", "weaken", "end_strengthening", "end_weakening", "damage", "heal_hp",
        "heal_mp", "damage_mp", "give_resource", "take_resource", "earn_resource", "attack_statuses", "grow",
        "teach", "escape",
    ] = Field(
        default="inflict",
        description="To strengthen or weaken changes a figure by a quarter, twice at most, in this battle. "
        "What a member grows by or is taught is theirs for good.",
    )  # fmt: skip
    to: Literal["target", "user"] = Field(
        default="target",
        description="Each target that is hit, or once whoever uses it. They earn with each hit.",
    )
    status: Annotated[fields.GivenStatus, only_if("does", "inflict", "cure")] = Field(
        default="", description="Which status effect."
    )
    ability: Annotated[fields.GivenAbility, only_if("does", "teach")] = Field(
        default="", description="Which ability."
    )
    resource: Annotated[ResourceRef, only_if("does", *_OF_RESOURCES)] = Field(
        default="", description="Which resource."
    )
    figure: Annotated[Figure, _OF_A_FIGURE] = "attack"
    statistic: Annotated[OtherFigure, _OF_A_FIGURE] = ""
    formula: Annotated[Formula, only_if("does", *_OF_POINTS, *_OF_RESOURCES, "grow")] = Field(
        default="5", title="Amount", description="A number, or a formula."
    )
    turns: Annotated[int, only_if("does", "strengthen", "weaken")] = Field(
        default=3, ge=1, le=99, description="How many it lasts."
    )
    chance: Annotated[int, fields.Unit("%")] = Field(
        default=100, ge=0, le=1000, description="How often it happens. Past 100, it overcomes resistance."
    )
