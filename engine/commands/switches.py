"""Commands that make the game remember."""

from typing import Annotated, Literal

from pydantic import Field

from engine.commands.base import EventCommand, ScriptContext
from engine.model.fields import Kind, Ref
from engine.model.project import Project
from engine.model.tagged import register


@register
class SetSwitch(EventCommand):
    """Turns a switch on or off, so that other events can tell what has happened."""

    kind = "set_switch"
    title = "Set switch"
    icon = "mdi6.toggle-switch-outline"

    switch: Annotated[str, Ref(Kind.SWITCH, writes=True)] = Field(
        default="", description="The switch to change."
    )
    to: Literal["on", "off", "opposite"] = Field(default="on", description="Its new state.")

    def summary(self, project: Project) -> str:
        name = project.name_of(Kind.SWITCH, self.switch)
        return f"Flip {name}" if self.to == "opposite" else f"Turn {name} {self.to}"

    def run(self, context: ScriptContext) -> None:
        context.require(Kind.SWITCH, self.switch)
        was_on = context.transaction.switch(self.switch)
        context.transaction.set_switch(self.switch, not was_on if self.to == "opposite" else self.to == "on")
