"""What an import could not turn into a command or a condition. Its source is shown, and never run."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Literal, TypeGuard

from pydantic import Field

from engine.commands.base import EventCommand, EventCondition, Next, holds, words_for
from engine.commands.conditions import AnyOf
from engine.commands.context import ScriptContext
from engine.commands.effects import Effects, LeftOut
from engine.commands.exits import ON, Exit, Exits, Flow
from engine.model.fields import Hint, Kind, Ref, only_if
from engine.model.frozen import within
from engine.model.project import Project
from engine.model.routes import Gait, RouteStep
from engine.model.scripts import AnyCondition, Script
from engine.model.tagged import register

_LONGEST_SUMMARY = 200
_Source = Annotated[str, Hint.SOURCE]
_CommandDoes = Literal["not_known", "nothing_that_matters", "only_sets_the_variable", "these_commands"]
_ConditionDoes = Literal["not_known", "nothing_that_matters", "only_asks", "this_condition"]
_SETTLED = ("nothing_that_matters", "these_commands", "this_condition")


def _source_field() -> Any:
    return Field(default="", description="What stood here in the game that was imported. It never runs.")


def on_one_line(source: str, longest: int = _LONGEST_SUMMARY) -> str:
    """Cut short if need be."""
    words = " ".join(source[: 10 * longest].split())
    return words if len(words) <= longest else f"{words[:longest]}…"


@register
class Placeholder(EventCommand):
    """Stands for a script or a plug-in call of an imported game. State what it does, or it is passed over."""

    kind, title = "placeholder", "Placeholder"
    icon = "mdi6.code-braces-box"
    is_offered = False

    source: _Source = _source_field()
    variable: Annotated[str, Ref(Kind.VARIABLE, none_means="None", writes=True)] | None = Field(
        default=None, title="Value for", description="The variable that it changed, which now stays as it is."
    )
    does: Annotated[_CommandDoes, Hint.STATEMENT] = Field(
        default="not_known",
        title="It does",
        description="The game and the prover go by this. Looks and sounds are nothing that matters.",
    )
    instead: Annotated[Script, only_if("does", "these_commands")] = Field(
        default=(), title="In its place", description="Runs in its place."
    )

    def summary(self, project: Project) -> str:
        value = "" if self.variable is None else f" for {project.name_of(Kind.VARIABLE, self.variable)}"
        harmless = " that does not matter" if self.does == "nothing_that_matters" else ""
        return f"Placeholder{value}{harmless}: {on_one_line(self.source)}"

    def declared_effects(self) -> Effects:
        return (LeftOut(),) if may_do_anything(self) else ()

    def control_flow(self) -> Exits:
        return (Exit(Flow.BLOCK, "instead"),) if self.does == "these_commands" else (ON,)

    def run(self, context: ScriptContext) -> Next:
        return self.instead if self.does == "these_commands" else None


@register
class PlaceholderCondition(EventCondition):
    """Stands for a script by which an imported game decided something. State it, or it never holds."""

    kind, title = "placeholder", "Placeholder"
    is_offered: ClassVar[bool] = False
    is_plain = True

    source: _Source = _source_field()
    does: Annotated[_ConditionDoes, Hint.STATEMENT] = Field(
        default="not_known",
        title="It does",
        description="The game and the prover go by this. One that only asks changes nothing, "
        "but its answer may matter.",
    )
    instead: Annotated[AnyCondition, only_if("does", "this_condition")] = Field(
        default=AnyOf.model_construct(), title="In its place", description="It is asked in its place."
    )

    def summary(self, project: Project) -> str:
        source = f"(placeholder: {on_one_line(self.source)})"
        return f"{words_for(self.instead, project)} {source}" if self.does == "this_condition" else source

    def holds(self, context: ScriptContext) -> bool:
        return self.does == "this_condition" and holds(self.instead, context)


AnyPlaceholder = Placeholder | PlaceholderCondition | RouteStep


def is_placeholder(record: object) -> TypeGuard[AnyPlaceholder]:
    """Whether it is such a command, condition or step of a route. Each has its `source`."""
    if isinstance(record, RouteStep):
        return record.go is Gait.PLACEHOLDER
    return isinstance(record, Placeholder | PlaceholderCondition)


def is_unsettled(record: object) -> TypeGuard[AnyPlaceholder]:
    """Whether it is a placeholder that may play otherwise than its source did, in a way that matters."""
    return is_placeholder(record) and record.does not in _SETTLED


def may_do_anything(record: object) -> TypeGuard[AnyPlaceholder]:
    """Whether it is a placeholder of which nothing is known."""
    if isinstance(record, Placeholder) and record.does == "only_sets_the_variable":
        return record.variable is None
    return is_placeholder(record) and record.does == "not_known"


def placeholders_in(value: object) -> Iterator[AnyPlaceholder]:
    """All within a record or a script, whether or not they can be reached."""
    return filter(is_placeholder, within(value))
