"""The figures of fighters: the four that every game has, and those that a designer adds."""

from typing import Annotated, Literal, Protocol

from pydantic import Field

from engine.model import fields
from engine.model.fields import Kind, Ref, only_if
from engine.model.frozen import Record
from engine.model.ids import Named
from engine.model.limits import MAX_STATISTIC

STATISTICS = ("attack", "defence", "magic", "agility")
POINTS = ("max_hp", "max_mp")
_OWN = "#"  # no id has it, so a designer's statistic is never taken for one of the above

Figure = Annotated[
    Literal["attack", "defence", "magic", "agility", "max_hp", "max_mp", "other"],
    Field(description="With Other, one that you have added under Statistics."),
]
StatisticRef = Annotated[str, Ref(Kind.STATISTIC)]
ResourceRef = Annotated[str, Ref(Kind.STATISTIC, roles=("resource",))]
OtherFigure = Annotated[StatisticRef, only_if("figure", "other"), Field(description="Which of your own.")]
_Value = Annotated[int, Field(ge=0, le=MAX_STATISTIC)]
_OF_RESOURCES = only_if("role", "resource")


class Statistic(Named):
    """A figure of the designer's own, such as luck, or a resource such as TP."""

    name_is_shown = True

    role: Literal["statistic", "resource"] = Field(
        default="statistic", title="Kind", description="A resource is gained and spent, as MP is."
    )
    usual: _Value = Field(
        default=10,
        title="Usual value",
        description="For all who have no value of their own; with 0, they go without it. "
        "Of a resource, the most that they can hold.",
    )
    is_luck: Annotated[bool, only_if("role", "statistic")] = Field(
        default=False,
        title="Acts as luck",
        description="Each 10 more than the target has make a status effect 1% likelier to take hold.",
    )
    starts_with: Annotated[Literal["nothing", "a_little", "all", "what_was_left"], _OF_RESOURCES] = Field(
        default="nothing", description="In a battle. A little is up to a quarter, at random."
    )
    gain_when_acting: Annotated[_Value, _OF_RESOURCES] = Field(
        default=5, description="For attacking, for defending, and for an ability that costs none of it."
    )
    gain_when_hurt: Annotated[_Value, _OF_RESOURCES] = Field(
        default=0, description="For losing all HP. Less damage brings its share."
    )


class StatisticValue(Record):
    statistic: StatisticRef = Field(default="", description="One that you have added under Statistics.")
    value: _Value = Field(default=10, description="In place of its usual value.")


class GrowingValue(Record):
    statistic: StatisticRef = Field(default="", description="One that you have added under Statistics.")
    first: _Value = Field(default=5, title="At level 1", description="In place of its usual value.")
    last: _Value = Field(default=100, title="At level 99", description="Between, it follows the curve.")


class ResourceCost(Record):
    resource: ResourceRef = Field(default="", description="One that you have added under Statistics.")
    amount: fields.Count = Field(default=10, description="What each use takes.")


class NamesFigure(Protocol):
    @property
    def figure(self) -> str: ...

    @property
    def statistic(self) -> str: ...


def own_key(statistic_id: str) -> str:
    """What a designer's statistic is called among a fighter's figures."""
    return _OWN + statistic_id


def own_id(key: str) -> str:
    """The reverse, and "" for a figure that every game has."""
    return key[1:] if key.startswith(_OWN) else ""


def figure_key(record: NamesFigure) -> str:
    """Of the figure that its fields name."""
    return own_key(record.statistic) if record.figure == "other" else record.figure
