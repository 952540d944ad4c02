"""What If can ask."""

from pydantic import Field

from engine.commands.base import EventCondition, ScriptContext
from engine.model.fields import Kind, SwitchRef, TravelPower
from engine.model.project import Project
from engine.model.tagged import register


@register
class SwitchIs(EventCondition):
    """Asks whether a switch is on, or off."""

    kind = "switch"
    title = "Switch"

    switch: SwitchRef = Field(default="", description="The switch to look at.")
    on: bool = Field(default=True, title="Is on", description="Clear this to ask whether it is off.")

    def summary(self, project: Project) -> str:
        return f"{project.name_of(Kind.SWITCH, self.switch)} is {'on' if self.on else 'off'}"

    def holds(self, context: ScriptContext) -> bool:
        context.require(Kind.SWITCH, self.switch)
        return context.transaction.switch(self.switch) == self.on


@register
class HasTravelPower(EventCondition):
    """Asks whether the party has at least so much travel power."""

    kind = "travel_power"
    title = "Travel power"

    at_least: TravelPower = Field(default=1, description="The least travel power that counts.")

    def summary(self, project: Project) -> str:
        return f"travel power is at least {project.settings.level_name(self.at_least)}"

    def holds(self, context: ScriptContext) -> bool:
        return context.party.travel_power >= self.at_least
