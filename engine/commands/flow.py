"""Commands that decide which others run."""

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
from engine.commands.context import CommandError, ScriptContext
from engine.commands.exits import Exit, Exits, Flow
from engine.commands.graph import End, graph_of
from engine.model.fields import Chance, EventRef, Kind, Seconds
from engine.model.project import Project
from engine.model.scripts import AnyCondition, Script
from engine.model.tagged import register
from engine.state.entities import ticks_in
from engine.state.random import either_way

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

    chance: Chance = Field(default=50, description="How often the first list runs.")
    then: Script = Field(default=(), description="Runs so often.")
    otherwise: Script = Field(default=(), description="Runs the other times.")

    def summary(self, project: Project) -> str:
        return f"{self.chance}% of the time"

    def control_flow(self) -> Exits:
        return tuple(Exit(Flow.BLOCK, key) for key in self.blocks())

    def run(self, context: ScriptContext) -> Next:
        return self.then if context.roll(100, either_way(self.chance)) < self.chance else self.otherwise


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
        """Unless its commands can leave it. Alone, a Break among them would be a fault."""
        edges = (edge for node in graph_of(self.body).nodes for edge in node.edges)
        return not any(edge.to is End.FAULT or edge.by.flow in _OUT_OF_THE_SCRIPT for edge in edges)

    def run(self, context: ScriptContext) -> Next:
        if not context.parallel and self.may_raise():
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
    also = "exit return end"

    def summary(self, project: Project) -> str:
        return "Stop this script"

    def control_flow(self) -> Exits:
        return (Exit(Flow.RETURN),)

    def run(self, context: ScriptContext) -> Next:
        return Leave("call")


@register
class Call(EventCommand):
    """Runs a shared event, and then goes on. “This entity” and own switches stay the caller's."""

    kind, title = "call", "Call"
    icon = "mdi6.lightning-bolt-outline"
    declared_effects = no_effects
    also = "shared common event"

    event: EventRef = Field(default="", description="The shared event to run.")

    def summary(self, project: Project) -> str:
        return f"Call {project.name_of(Kind.EVENT, self.event)}"

    def control_flow(self) -> Exits:
        return (Exit(Flow.CALL, self.event),)

    def run(self, context: ScriptContext) -> Next:
        context.require(Kind.EVENT, self.event)
        return Enter(context.project.events[self.event].script, "call", self.event)


@register
class Wait(EventCommand):
    """Lets time pass before the next command."""

    kind, title = "wait", "Wait"
    icon = "mdi6.timer-sand"
    declared_effects = no_effects
    also = "pause delay"

    seconds: Seconds = Field(default=1, title="For", description="How long.")

    def summary(self, project: Project) -> str:
        return f"Wait {self.seconds:g} s"

    def declared_wait(self) -> Waiting:
        return "time"

    def run(self, context: ScriptContext) -> Next:
        return Pause(max(1, ticks_in(self.seconds)))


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
