"""Commands that decide which others run."""

from pydantic import Field

from engine.commands.base import EventCommand, EventCondition, ScriptContext
from engine.commands.conditions import SwitchIs
from engine.model.project import Project
from engine.model.scripts import AnyCondition, Command, Script
from engine.model.tagged import register


@register
class If(EventCommand):
    """Runs one list of commands or another, depending on a condition."""

    kind = "if"
    title = "If"
    icon = "mdi6.call-split"

    condition: AnyCondition = Field(default=SwitchIs(), description="What to ask.")
    then: Script = Field(default=(), description="Runs when the condition holds.")
    otherwise: Script = Field(default=(), description="Runs when it does not.")

    def summary(self, project: Project) -> str:
        assert isinstance(self.condition, EventCondition)
        return f"If {self.condition.summary(project)}"

    def run(self, context: ScriptContext) -> tuple[Command, ...]:
        assert isinstance(self.condition, EventCondition)
        return self.then if self.condition.holds(context) else self.otherwise
