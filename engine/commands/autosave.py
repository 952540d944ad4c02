"""The command that saves the game without asking."""

from engine.commands.base import EventCommand, Next, Pause, Waiting, no_effects
from engine.commands.context import ScriptContext
from engine.model.project import Project
from engine.model.tagged import register
from engine.state.game import Request


@register
class Autosave(EventCommand):
    """Saves the game at once, apart from the player's own slots. It works even where saving is turned off."""

    kind, title, group = "autosave", "Autosave", "Scene"
    icon = "mdi6.content-save-check-outline"
    declared_effects = no_effects
    also = "checkpoint save game quick"

    def summary(self, project: Project) -> str:
        return "Autosave"

    def declared_wait(self) -> Waiting:
        return "time"

    def run(self, context: ScriptContext) -> Next:
        if context.transaction.seats[context.seat].request is None:
            context.transaction.seats.change(context.seat, request=Request("autosave"))
        return Pause(1)  # so that the saved game goes on with the next command
