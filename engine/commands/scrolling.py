"""Text that rolls over the whole screen."""

from typing import Annotated

from pydantic import Field

from engine.commands.base import EventCommand, no_effects
from engine.commands.context import ScriptContext
from engine.commands.dialogue import in_brief
from engine.model.dialogue_style import BoxBackground
from engine.model.fields import Dialogue, Hint, Unit
from engine.model.project import Project
from engine.model.tagged import register


@register
class ScrollText(EventCommand):
    """Rolls text up the screen, as credits do, and waits until it has gone."""

    kind, title, group = "scroll_text", "Scrolling text", "Message"
    icon = "mdi6.script-text-outline"
    only_speaks = True
    declared_effects = no_effects
    also = "show credits roll prologue crawl"

    text: Annotated[Dialogue, Hint.UNTIMED] = Field(
        default="", description="Long lines are wrapped. Empty lines stay."
    )
    speed: Annotated[int, Unit("px/s")] = Field(
        default=30, ge=5, le=600, description="The screen is 240 pixels high, and a line 14."
    )
    centred: bool = Field(default=True, description="Otherwise the lines begin at the left.")
    background: BoxBackground = Field(default="dim", description="What is behind the words.")
    can_hurry: bool = Field(default=True, description="A key or a click makes it roll four times as fast.")

    def summary(self, project: Project) -> str:
        return f"Scroll: “{in_brief(self.text, project)}”"

    def run(self, context: ScriptContext) -> None:
        prompt = context.voice.scrolling(
            context.source, self.text, self.speed, self.can_hurry, self.centred, self.background
        )
        context.open(prompt=prompt)
