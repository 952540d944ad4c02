"""Commands that make the game remember."""

import operator
from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import Field

from engine.commands.base import EventCommand
from engine.commands.conditions import Letter
from engine.commands.context import CommandError, ScriptContext
from engine.commands.dialogue import in_brief
from engine.commands.effects import Effects, SetsOwnSwitch, SetsSwitch, SetsVariable
from engine.commands.fields import Amount, formula_words
from engine.model.fields import CharacterRef, ItemRef, Kind, Ref, VariableRef, Words, only_if
from engine.model.formulas.fields import ValueFormula
from engine.model.project import Project
from engine.model.tagged import register
from engine.state.threads import own_switch

Setting = Literal["on", "off", "opposite"]
_STATES = {"on": True, "off": False, "opposite": None}


@register
class SetSwitch(EventCommand):
    """Turns a switch on or off, so that other events can tell what has happened."""

    kind, title, group = "set_switch", "Set switch", "Memory"
    icon = "mdi6.toggle-switch-outline"
    also = "control turn on off flag switches"

    switch: Annotated[str, Ref(Kind.SWITCH, writes=True)] = Field(
        default="", description="The switch to change."
    )
    to: Setting = Field(default="on", description="Its new state.")

    def summary(self, project: Project) -> str:
        name = project.name_of(Kind.SWITCH, self.switch)
        return f"Flip {name}" if self.to == "opposite" else f"Turn {name} {self.to}"

    def declared_effects(self) -> Effects:
        return (SetsSwitch(self.switch, _STATES[self.to]),)

    def run(self, context: ScriptContext) -> None:
        context.require(Kind.SWITCH, self.switch)
        _turn(context, self.switch, self.to)


def _turn(context: ScriptContext, key: str, to: Setting) -> None:
    is_on = context.transaction.switch(key)
    context.transaction.set_switch(key, to == "on" or (to == "opposite" and not is_on))


@register
class SetOwnSwitch(EventCommand):
    """Turns on or off a switch that only this event has. A page that asks about it then takes over."""

    kind, title, group = "set_own_switch", "Set own switch", "Memory"
    icon = "mdi6.toggle-switch-variant"
    also = "control self once"

    letter: Letter = Field(default="A", description="Every event has four of its own.")
    to: Setting = Field(default="on", description="Its new state.")

    def summary(self, project: Project) -> str:
        name = f"own switch {self.letter}"
        return f"Flip {name}" if self.to == "opposite" else f"Turn {name} {self.to}"

    def declared_effects(self) -> Effects:
        return (SetsOwnSwitch(self.letter, _STATES[self.to]),)

    def run(self, context: ScriptContext) -> None:
        if not context.ownerless:
            _turn(context, own_switch(context.origin.owner, self.letter), self.to)


# Each with its summary line, from the variable's name and the value.
_OPERATIONS: dict[str, tuple[Callable[[int, int], int], str]] = {
    "set_to": (lambda _, value: value, "Set {0} to {1}"),
    "add": (operator.add, "Add {1} to {0}"),
    "subtract": (operator.sub, "Take {1} from {0}"),
    "multiply_by": (operator.mul, "Multiply {0} by {1}"),
    "divide_by": (operator.floordiv, "Divide {0} by {1}"),
    "remainder_by": (operator.mod, "Keep the remainder of {0} by {1}"),
}


@register
class SetVariable(EventCommand):
    """Sets a variable, or does a sum with it. Dividing rounds down. Adding to a text lengthens it."""

    kind, title, group = "set_variable", "Set variable", "Memory"
    icon = "mdi6.variable"
    also = "control number count add random formula text string position variables get location info"

    variable: Annotated[str, Ref(Kind.VARIABLE, writes=True)] = Field(
        default="", description="The variable to change."
    )
    operation: Literal["set_to", "add", "subtract", "multiply_by", "divide_by", "remainder_by"] = Field(
        default="set_to", description="What to do with it."
    )
    value: Literal[
        "number", "formula", "text", "variable", "random_number", "gold", "item_count", "party_size", "level",
        "steps_taken",
    ] = Field(default="number", description="Where the value comes from.")  # fmt: skip
    number: Annotated[Amount, only_if("value", "number", "random_number")] = Field(
        default=1, description="The value, or the lowest that chance may give."
    )
    up_to: Annotated[Amount, only_if("value", "random_number")] = Field(default=6, description="The highest.")
    other: Annotated[VariableRef, only_if("value", "variable")] = Field(
        default="", description="The one to read."
    )
    item: Annotated[ItemRef, only_if("value", "item_count")] = Field(default="", description="What to count.")
    who: Annotated[CharacterRef, only_if("value", "level")] = Field(
        default="", description="Whose level. It is 0 while they are not in the party."
    )
    formula: Annotated[ValueFormula, only_if("value", "formula")] = Field(
        default="0", description="For a variable that holds a number, it is rounded down."
    )
    text: Annotated[Words, only_if("value", "text")] = Field(
        default="", description="For a variable that holds a text. It is translated like dialogue."
    )

    def summary(self, project: Project) -> str:
        value = {
            "number": str(self.number),
            "formula": formula_words(project, self.formula),
            "text": f"“{in_brief(self.text, project)}”",
            "variable": project.name_of(Kind.VARIABLE, self.other),
            "random_number": f"a random number from {self.number} to {self.up_to}",
            "item_count": f"the number of {project.name_of(Kind.ITEM, self.item)}",
            "level": f"the level of {project.name_of(Kind.CHARACTER, self.who)}",
        }.get(self.value, f"the {self.value.replace('_', ' ')}")
        return _OPERATIONS[self.operation][1].format(project.name_of(Kind.VARIABLE, self.variable), value)

    def declared_effects(self) -> Effects:
        counted = self.item if self.value == "item_count" else None
        return (SetsVariable(self.variable, self.value, self.operation, self.number, counted),)

    def may_raise(self) -> bool:
        return self.operation in ("divide_by", "remainder_by")

    def run(self, context: ScriptContext) -> None:
        context.require(Kind.VARIABLE, self.variable)
        if self.value == "text" or context.project.variables[self.variable].role == "text":
            context.set_variable(self.variable, self._text(context))
            return
        operate, value = _OPERATIONS[self.operation][0], self._value(context)
        if value == 0 and self.may_raise():
            raise CommandError("it would divide by 0")
        context.set_variable(self.variable, operate(context.variable(self.variable, noted=False), value))

    def _text(self, context: ScriptContext) -> str:
        if self.operation not in ("set_to", "add"):
            raise CommandError("a text can only be set or added to")
        before = str(context.scope.variable(self.variable)) if self.operation == "add" else ""
        match self.value:
            case "text":
                return before + context.voice.line(context.source, self.text)
            case "formula":
                return before + context.scope.text(self.formula)
            case "variable":
                context.require(Kind.VARIABLE, self.other)
                return before + str(context.scope.variable(self.other))
        return before + str(self._value(context))

    def _value(self, context: ScriptContext) -> int:
        party = context.party
        match self.value:
            case "formula":
                return context.number(self.formula)
            case "variable":
                return context.scaled(1, self.other)
            case "random_number":
                low, high = sorted((self.number, self.up_to))
                return low + context.roll(high - low + 1)
            case "item_count":
                context.require(Kind.ITEM, self.item)
                return party.items.get(self.item, 0)
            case "level":
                return sum(member.level for member in context.members(self.who))
        figures = {"gold": party.gold, "party_size": len(party.members), "steps_taken": party.steps_taken}
        return figures.get(self.value, self.number)
