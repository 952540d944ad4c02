"""What an import could not turn into a command or a condition. Its source is shown, and never run."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, TypeGuard

from pydantic import Field

from engine.commands.base import EventCommand, EventCondition
from engine.commands.context import ScriptContext
from engine.commands.effects import Effects, LeftOut
from engine.model.fields import Hint, Kind, Ref
from engine.model.frozen import within
from engine.model.project import Project
from engine.model.routes import Gait, RouteStep
from engine.model.tagged import register

_LONGEST_SUMMARY = 200
_Source = Annotated[str, Hint.SOURCE]


def _source_field() -> Any:
    return Field(default="", description="What stood here in the game that was imported. It never runs.")


def _on_one_line(source: str) -> str:
    words = " ".join(source[: 10 * _LONGEST_SUMMARY].split())
    return words if len(words) <= _LONGEST_SUMMARY else f"{words[:_LONGEST_SUMMARY]}…"


@register
class Placeholder(EventCommand):
    """Stands for a script or a plug-in call of an imported game. The game passes over it."""

    kind, title = "placeholder", "Placeholder"
    icon = "mdi6.code-braces-box"
    is_offered = False

    source: _Source = _source_field()
    variable: Annotated[str, Ref(Kind.VARIABLE, none_means="None", writes=True)] | None = Field(
        default=None, title="Value for", description="The variable that it changed, which now stays as it is."
    )

    def summary(self, project: Project) -> str:
        value = "" if self.variable is None else f" for {project.name_of(Kind.VARIABLE, self.variable)}"
        return f"Placeholder{value}: {_on_one_line(self.source)}"

    def declared_effects(self) -> Effects:
        return (LeftOut(),)

    def run(self, context: ScriptContext) -> None:
        return None


@register
class PlaceholderCondition(EventCondition):
    """Stands for a script by which an imported game decided something. It never holds."""

    kind, title = "placeholder", "Placeholder"
    is_offered: ClassVar[bool] = False
    is_plain = True

    source: _Source = _source_field()

    def summary(self, project: Project) -> str:
        return f"(placeholder: {_on_one_line(self.source)})"

    def holds(self, context: ScriptContext) -> bool:
        return False


AnyPlaceholder = Placeholder | PlaceholderCondition | RouteStep


def is_placeholder(record: object) -> TypeGuard[AnyPlaceholder]:
    """Whether it is such a command, condition or step of a route. Each has its `source`."""
    if isinstance(record, RouteStep):
        return record.go is Gait.PLACEHOLDER
    return isinstance(record, Placeholder | PlaceholderCondition)


def placeholders_in(value: object) -> Iterator[AnyPlaceholder]:
    """All within a record or a script, whether or not they can be reached."""
    return filter(is_placeholder, within(value))
