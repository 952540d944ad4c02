"""What a page or an If can ask."""

import operator
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from engine.commands.base import EventCondition, holds, words_for
from engine.commands.context import CommandError, ScriptContext
from engine.commands.fields import Amount
from engine.model import fields, limits
from engine.model.project import Project
from engine.model.scripts import AnyCondition, Condition
from engine.model.tagged import register
from engine.state.threads import own_switch

Letter = Literal["A", "B", "C", "D"]


class _Plain(EventCondition):
    is_plain = True


@register
class SwitchIs(_Plain):
    """Asks whether a switch is on, or off."""

    kind, title = "switch", "Switch"

    switch: fields.SwitchRef = Field(default="", description="The switch to look at.")
    on: bool = Field(default=True, title="Is on", description="Clear this to ask whether it is off.")

    def summary(self, project: Project) -> str:
        return f"{project.name_of(fields.Kind.SWITCH, self.switch)} is {'on' if self.on else 'off'}"

    def holds(self, context: ScriptContext) -> bool:
        context.require(fields.Kind.SWITCH, self.switch)
        return context.transaction.switch(self.switch) == self.on


@register
class OwnSwitchIs(_Plain):
    """Asks about a switch that only this event has, as a chest remembers that it is open."""

    kind, title = "own_switch", "Own switch"

    letter: Letter = Field(default="A", description="Every event has four of its own.")
    on: bool = Field(default=True, title="Is on", description="Clear this to ask whether it is off.")

    def summary(self, project: Project) -> str:
        return f"own switch {self.letter} is {'on' if self.on else 'off'}"

    def holds(self, context: ScriptContext) -> bool:
        if context.ownerless:
            return False
        return context.transaction.switch(own_switch(context.origin.owner, self.letter)) == self.on


class Comparison(StrEnum):
    AT_LEAST = "at_least"
    AT_MOST = "at_most"
    EXACTLY = "exactly"
    NOT = "not"
    MORE_THAN = "more_than"
    LESS_THAN = "less_than"


_OPERATORS = operator.ge, operator.le, operator.eq, operator.ne, operator.gt, operator.lt
COMPARE = dict(zip(Comparison, _OPERATORS, strict=True))


@register
class VariableIs(_Plain):
    """Compares a variable with a number or with another variable."""

    kind, title = "variable", "Variable"

    variable: fields.VariableRef = Field(default="", description="The variable to look at.")
    comparison: Comparison = Field(default=Comparison.AT_LEAST, title="Is", description="How to compare.")
    other: Annotated[str, fields.Ref(fields.Kind.VARIABLE, none_means="A number")] | None = Field(
        default=None, title="Compared with", description="Another variable, or a number."
    )
    number: Annotated[Amount, fields.only_if("other", None)] = Field(
        default=1, description="What to compare with."
    )

    def summary(self, project: Project) -> str:
        other = self.number if self.other is None else project.name_of(fields.Kind.VARIABLE, self.other)
        name = project.name_of(fields.Kind.VARIABLE, self.variable)
        return f"{name} is {self.comparison.replace('_', ' ')} {other}"

    def holds(self, context: ScriptContext) -> bool:
        other = self.number if self.other is None else context.scaled(1, self.other)
        return bool(COMPARE[self.comparison](context.scaled(1, self.variable), other))

    def as_it_is(self, context: ScriptContext) -> str:
        return f"it is {context.scaled(1, self.variable)}"


@register
class HasItem(_Plain):
    """Asks whether the party has an item, in its bag or worn."""

    kind, title = "item", "Item"

    item: fields.ItemRef = Field(default="", description="The item, weapon or armour.")
    at_least: int = Field(default=1, ge=1, le=limits.MAX_OF_AN_ITEM, description="How many it takes.")

    def summary(self, project: Project) -> str:
        count = f"{self.at_least} × " if self.at_least > 1 else ""
        return f"the party has {count}{project.name_of(fields.Kind.ITEM, self.item)}"

    def holds(self, context: ScriptContext) -> bool:
        context.require(fields.Kind.ITEM, self.item)
        return context.party.count_of(self.item) >= self.at_least

    def as_it_is(self, context: ScriptContext) -> str:
        return f"it carries {context.party.items.get(self.item) or 'none'}"


@register
class HasGold(_Plain):
    """Asks whether the party can pay so much."""

    kind, title = "gold", "Gold"

    at_least: fields.Count = Field(default=10, description="The least that counts.")

    def summary(self, project: Project) -> str:
        return f"the party has {self.at_least} gold"

    def holds(self, context: ScriptContext) -> bool:
        return context.party.gold >= self.at_least

    def as_it_is(self, context: ScriptContext) -> str:
        return f"it has {context.party.gold}"


@register
class HasMember(_Plain):
    """Asks whether someone is in the party."""

    kind, title = "member", "Member"

    who: fields.CharacterRef = Field(default="", description="The character to look for.")

    def summary(self, project: Project) -> str:
        return f"{project.name_of(fields.Kind.CHARACTER, self.who)} is in the party"

    def holds(self, context: ScriptContext) -> bool:
        context.require(fields.Kind.CHARACTER, self.who)
        return context.party.has_member(self.who)


@register
class HasTravelPower(_Plain):
    """Asks whether the party has at least so much travel power."""

    kind, title = "travel_power", "Travel power"

    at_least: fields.TravelPower = Field(default=1, description="The least travel power that counts.")

    def summary(self, project: Project) -> str:
        return f"travel power is at least {project.settings.level_name(self.at_least)}"

    def holds(self, context: ScriptContext) -> bool:
        return context.party.travel_power >= self.at_least

    def as_it_is(self, context: ScriptContext) -> str:
        return f"it is {context.project.settings.level_name(context.party.travel_power)}"


@register
class Rides(_Plain):
    """Asks whether the party is on a vehicle."""

    kind, title = "vehicle", "Vehicle"

    vehicle: Annotated[str, fields.Ref(fields.Kind.VEHICLE, none_means="Any")] | None = Field(
        default=None, description="The vehicle to ask about."
    )

    def summary(self, project: Project) -> str:
        which = "a vehicle" if self.vehicle is None else project.name_of(fields.Kind.VEHICLE, self.vehicle)
        return f"the party rides {which}"

    def holds(self, context: ScriptContext) -> bool:
        ride = context.party.ride
        return ride is not None and self.vehicle in (None, ride.vehicle)


@register
class IsOnMap(_Plain):
    """Asks which map the party is on, as a shared event may need to."""

    kind, title = "map", "Map"

    map: fields.MapRef = Field(default="", description="The map to ask about.")

    def summary(self, project: Project) -> str:
        return f"the party is on {project.name_of(fields.Kind.MAP, self.map)}"

    def holds(self, context: ScriptContext) -> bool:
        context.require(fields.Kind.MAP, self.map)
        return context.party.map_id == self.map

    def as_it_is(self, context: ScriptContext) -> str:
        return f"it is on {context.project.name_of(fields.Kind.MAP, context.party.map_id)}"


def _within(condition: Condition, project: Project) -> str:
    compound = len(getattr(condition, "conditions", ())) > 1
    return f"({words_for(condition, project)})" if compound else words_for(condition, project)


@register
class AllOf(_Plain):
    """Holds when every one of several conditions does."""

    kind, title = "all", "All of (and)"

    conditions: tuple[AnyCondition, ...] = Field(default=(), description="Each must hold.")

    def summary(self, project: Project) -> str:
        return " and ".join(_within(each, project) for each in self.conditions) or "always"

    def holds(self, context: ScriptContext) -> bool:
        return all(holds(each, context) for each in self.conditions)


@register
class AnyOf(_Plain):
    """Holds when at least one of several conditions does."""

    kind, title = "any", "Any of (or)"

    conditions: tuple[AnyCondition, ...] = Field(default=(), description="One must hold.")

    def summary(self, project: Project) -> str:
        return " or ".join(_within(each, project) for each in self.conditions) or "never"

    def holds(self, context: ScriptContext) -> bool:
        return any(holds(each, context) for each in self.conditions)


@register
class Not(_Plain):
    """Holds when another condition does not."""

    kind, title = "not", "Not"

    condition: AnyCondition = Field(default=SwitchIs(), title="Unless", description="What must not hold.")

    def summary(self, project: Project) -> str:
        return f"not ({words_for(self.condition, project)})"

    def holds(self, context: ScriptContext) -> bool:
        return not holds(self.condition, context)


def why_not(condition: Condition | None, context: ScriptContext) -> str | None:
    """None if it holds. Otherwise the parts of it that fail, each with what it finds."""
    if isinstance(condition, AllOf):
        return " and ".join(filter(None, (why_not(each, context) for each in condition.conditions))) or None
    if condition is None:
        return None
    assert isinstance(condition, EventCondition)
    try:
        if condition.holds(context):
            return None
        found = condition.as_it_is(context)
    except CommandError as error:
        found = str(error)
    words = f"“{condition.summary(context.project)}”"
    return f"{words} ({found})" if found else words
