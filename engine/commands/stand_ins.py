"""What takes the place of a missing plug-in's commands and conditions."""

from engine.commands.base import EventCommand, EventCondition
from engine.commands.context import CommandError, ScriptContext
from engine.model.project import Project
from engine.model.tagged import StandIn


class MissingCommand(StandIn, EventCommand):
    """It belongs to a plug-in that is not installed. It is kept as it is, and works again once that is."""

    icon = "mdi6.puzzle-remove-outline"

    def summary(self, project: Project) -> str:
        return self.lack

    def run(self, context: ScriptContext) -> None:
        raise CommandError(self.lack)


class MissingCondition(StandIn, EventCondition):
    """It belongs to a plug-in that is not installed. It is kept as it is, and works again once that is."""

    def summary(self, project: Project) -> str:
        return f"({self.lack})"

    def holds(self, context: ScriptContext) -> bool:
        raise CommandError(self.lack)
