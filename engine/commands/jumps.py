"""Labels, and jumps to them."""

from typing import Annotated

from pydantic import Field

from engine.commands.base import EventCommand, Jump, Next, no_effects
from engine.commands.context import ScriptContext
from engine.commands.exits import Exit, Exits, Flow
from engine.model.fields import Hint
from engine.model.ids import Name
from engine.model.project import Project
from engine.model.tagged import register


def _spelling(name: str) -> str:
    """Spaces around a name cannot be seen, so they do not count."""
    return " ".join(name.split())


@register
class Label(EventCommand):
    """Marks a place in this script that a Jump can go to. It does nothing by itself."""

    kind, title = "label", "Label"
    icon = "mdi6.label-outline"
    declared_effects = no_effects
    also = "mark anchor"

    name: Name = Field(default="Start", description="Of two labels with one name, the upper one counts.")

    def summary(self, project: Project) -> str:
        return f"Label “{_spelling(self.name)}”"

    @property
    def jump_label(self) -> str:
        return _spelling(self.name)

    def run(self, context: ScriptContext) -> None:
        return None


@register
class JumpToLabel(EventCommand):
    """Goes on at a label of this script: above or below, and into or out of any branch or loop."""

    kind, title = "jump", "Jump to a label"
    icon = "mdi6.debug-step-over"
    declared_effects = no_effects
    also = "go to goto repeat again skip"

    label: Annotated[Name, Hint.LABEL] = Field(default="Start", description="The name of the label.")

    def summary(self, project: Project) -> str:
        return f"Jump to “{_spelling(self.label)}”"

    def control_flow(self) -> Exits:
        return (Exit(Flow.JUMP, _spelling(self.label)),)

    def run(self, context: ScriptContext) -> Next:
        return Jump(_spelling(self.label))
