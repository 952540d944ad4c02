"""Commands that decide which others run."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from engine.commands.base import (
    Enter,
    EventCommand,
    Leave,
    Next,
    Pause,
    Waiting,
    holds,
    no_effects,
    words_for,
)
from engine.commands.conditions import SwitchIs
from engine.commands.context import CommandError, PlayerBusyError, ScriptContext
from engine.commands.effects import Effects, SetsVariable
from engine.commands.exits import Exit, Exits, Flow
from engine.commands.fields import amount_words, formula_words
from engine.commands.formulas import FormulaHolds
from engine.commands.graph import End, graph_of
from engine.model.fields import EventRef, Kind, Ref, Seconds, Unit, only_if
from engine.model.formulas.fields import NumberFormula, NumberOrFormula, NumberWithin, ValueFormula
from engine.model.formulas.parsing import sources_of
from engine.model.formulas.vocabulary import Source
from engine.model.frozen import FrozenMap, Record, within
from engine.model.project import Project
from engine.model.scripts import AnyCondition, Script
from engine.model.tagged import register
from engine.state.entities import ticks_in
from engine.state.random import either_way

LONGEST_WAIT = 600  # seconds
_OUT_OF_THE_SCRIPT = (Flow.RETURN, Flow.CALL, Flow.WIN, Flow.LOSE)


@register
class If(EventCommand):
    """Runs one list of commands or another, depending on a condition."""

    kind, title = "if", "If"
    icon = "mdi6.call-split"
    declared_effects = no_effects
    also = "else conditional branch"
    rare_block = "otherwise"

    condition: AnyCondition = Field(default=SwitchIs(), description="What to ask.")
    then: Script = Field(default=(), description="Runs when the condition holds.")
    otherwise: Script = Field(default=(), description="Runs when it does not.")

    def summary(self, project: Project) -> str:
        return f"If {words_for(self.condition, project)}"

    def control_flow(self) -> Exits:
        return Exit(Flow.BLOCK, "then", self.condition), Exit(Flow.BLOCK, "otherwise", self.condition, False)

    def run(self, context: ScriptContext) -> Next:
        return self.then if holds(self.condition, context) else self.otherwise


@register
class ByChance(EventCommand):
    """Runs one list of commands or another, at random."""

    kind, title = "chance", "Chance"
    icon = "mdi6.dice-5-outline"
    declared_effects = no_effects
    asks = True
    also = "random luck roll"
    rare_block = "otherwise"

    chance: Annotated[NumberOrFormula, NumberWithin(0, 100), Unit("%")] = Field(
        default=50, description="In how many of 100 times the first list runs."
    )
    then: Script = Field(default=(), description="Runs so often.")
    otherwise: Script = Field(default=(), description="Runs the other times.")

    def summary(self, project: Project) -> str:
        return f"{amount_words(project, self.chance, None)}% of the time"

    def control_flow(self) -> Exits:
        return tuple(Exit(Flow.BLOCK, key) for key in self.blocks())

    def run(self, context: ScriptContext) -> Next:
        chance = max(0, min(100, context.number(self.chance)))
        return self.then if context.roll(100, either_way(chance)) < chance else self.otherwise


@register
class Loop(EventCommand):
    """Runs its commands over and over, until one of them is Break."""

    kind, title = "loop", "Loop"
    icon = "mdi6.repeat"
    declared_effects = no_effects
    also = "repeat while"

    body: Script = Field(default=(), description="What is repeated.")

    def block_title(self, key: str, project: Project) -> str:
        return ""

    def control_flow(self) -> Exits:
        return (Exit(Flow.LOOP, "body"), Exit(Flow.WIND_UP))

    def may_raise(self) -> bool:
        """Unless its commands can leave it. Alone, a Break or a jump out of it would be a fault."""
        edges = (edge for node in graph_of(self.body).nodes for edge in node.edges)
        return not any(edge.to is End.FAULT or edge.by.flow in _OUT_OF_THE_SCRIPT for edge in edges)

    def run(self, context: ScriptContext) -> Next:
        if (
            not context.parallel
            and context.project.settings.event_rules.stops_endless_scripts
            and self.may_raise()
        ):
            raise CommandError("it has no Break, so the player would never move again")
        return Enter(self.body, "loop")


@register
class Break(EventCommand):
    """Leaves the loop that it is in. The script goes on below that loop."""

    kind, title = "break", "Break"
    icon = "mdi6.repeat-off"
    declared_effects = no_effects
    also = "leave loop"

    def summary(self, project: Project) -> str:
        return "Break out of the loop"

    def control_flow(self) -> Exits:
        return (Exit(Flow.BREAK),)

    def run(self, context: ScriptContext) -> Next:
        return Leave("loop")


@register
class Stop(EventCommand):
    """Ends this event's script. If another called it, that one goes on."""

    kind, title = "stop", "Stop"
    icon = "mdi6.stop-circle-outline"
    declared_effects = no_effects
    also = "exit return end event processing"

    def summary(self, project: Project) -> str:
        return "Stop this script"

    def control_flow(self) -> Exits:
        return (Exit(Flow.RETURN),)

    def run(self, context: ScriptContext) -> Next:
        return Leave("call")


class Argument(Record):
    variable: Annotated[str, Ref(Kind.VARIABLE, writes=True)] = Field(
        default="", description="One that the shared event takes."
    )
    value: ValueFormula = Field(default="0", description="A number, a text in quotes, or a formula.")


@register
class Call(EventCommand):
    """Runs a shared event, and then goes on. “This entity” and own switches stay the caller's."""

    kind, title = "call", "Call"
    icon = "mdi6.lightning-bolt-outline"
    also = "shared common event arguments function"

    event: EventRef = Field(default="", description="The shared event to run.")
    arguments: tuple[Argument, ...] = Field(
        default=(), title="With", description="Values for the variables that it takes."
    )

    def summary(self, project: Project) -> str:
        given = ", ".join(
            f"{project.name_of(Kind.VARIABLE, each.variable)} = {formula_words(project, each.value)}"
            for each in self.arguments
        )
        return f"Call {project.name_of(Kind.EVENT, self.event)}" + (f" with {given}" if given else "")

    def declared_effects(self) -> Effects:
        return tuple(SetsVariable(each.variable, "argument") for each in self.arguments)

    def control_flow(self) -> Exits:
        return (Exit(Flow.CALL, self.event),)

    def run(self, context: ScriptContext) -> Next:
        context.require(Kind.EVENT, self.event)
        event = context.project.events[self.event]
        rules = context.project.settings.event_rules
        ownerless = rules.calls_abroad_own_nothing and context.party.map_id != context.origin.map_id
        if not (event.parameters or self.arguments):
            return Enter(event.script, "call", self.event, ownerless=ownerless)
        scope = context.scope
        values = {key: scope.variable(key) for key in event.parameters}
        for each in self.arguments:
            values[each.variable] = context.value_for(each.variable, each.value)
        return Enter(event.script, "call", self.event, FrozenMap(values), ownerless)


@register
class Wait(EventCommand):
    """Lets time pass before the next command."""

    kind, title = "wait", "Wait"
    icon = "mdi6.timer-sand"
    declared_effects = no_effects
    also = "pause delay"

    seconds: Annotated[Seconds, only_if("formula", None)] = Field(
        default=1, title="For", description="How long."
    )
    formula: NumberFormula | None = Field(
        default=None, title="Or work it out", description="A formula for the seconds, 600 at most."
    )

    def summary(self, project: Project) -> str:
        if self.formula is not None:
            return f"Wait {amount_words(project, self.formula, None)} s"
        return f"Wait {self.seconds:g} s"

    def declared_wait(self) -> Waiting:
        return "time"

    def run(self, context: ScriptContext) -> Next:
        seconds = self.seconds if self.formula is None else context.scope.fraction(self.formula)
        return Pause(max(1, ticks_in(min(LONGEST_WAIT, seconds))))


@register
class WaitUntil(EventCommand):
    """Goes on as soon as a condition holds, such as a key being pressed."""

    kind, title = "wait_until", "Wait until"
    icon = "mdi6.timer-sand-complete"
    declared_effects = no_effects
    also = "pause key button press condition"

    condition: AnyCondition = Field(
        default=FormulaHolds(formula='pressed("action")'), description="What to wait for."
    )

    def summary(self, project: Project) -> str:
        return f"Wait until {words_for(self.condition, project)}"

    def declared_wait(self) -> Waiting:
        return "time"

    def may_raise(self) -> bool:
        """A wait that can never end is stopped."""
        return True

    def run(self, context: ScriptContext) -> None:
        # As for a page, it has no dice: trying again takes a roll back, which would then never differ.
        if not holds(self.condition, replace(context, source="")):
            raise PlayerBusyError
        formulas = (each.formula for each in within(self.condition) if isinstance(each, FormulaHolds))
        if any(Source.KEYS in sources_of(formula) for formula in formulas):
            activity, script = context.transaction.activity, (context.seat, context.origin.owner)
            if script in activity.key_waits_ended:  # one press ends one wait
                raise PlayerBusyError
            activity.key_waits_ended += (script,)


@register
class Comment(EventCommand):
    """A note for yourself. The game passes over it."""

    kind, title = "comment", "Comment"
    icon = "mdi6.note-text-outline"
    declared_effects = no_effects
    also = "note"
    is_remark = True

    note: str = Field(default="", description="Players never see it.")

    def summary(self, project: Project) -> str:
        return f"Note: {' '.join(self.note.split())}"

    def run(self, context: ScriptContext) -> None:
        return None


@register
class Unfinished(EventCommand):
    """Lines of a screenplay that have a mistake, kept as typed. The script ends if it gets there."""

    kind = "unfinished"
    title = "Unfinished text"
    icon = "mdi6.alert-circle-outline"
    declared_effects = no_effects
    is_offered = False

    text: str = Field(default="", description="As it was typed.")

    def summary(self, project: Project) -> str:
        first, _, more = self.text.partition("\n")
        return f"Unfinished: {first} …" if more else f"Unfinished: {first}"

    def may_fail(self) -> bool:
        return True

    def run(self, context: ScriptContext) -> None:
        raise CommandError("its text has a mistake, which the screenplay view points out")
