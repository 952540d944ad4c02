"""Commands that speak to the player."""

import re
import unicodedata

from pydantic import Field

from engine.commands.base import EventCommand, ScriptContext
from engine.model.fields import Dialogue, Kind
from engine.model.font import wrap
from engine.model.ids import Name
from engine.model.project import Project
from engine.model.references import MENTION
from engine.model.tagged import register
from engine.state.game import Prompt

LINE_WIDTH = 288
PAGE_LINES = 3


def with_names(text: str, project: Project) -> str:
    return MENTION.sub(lambda mention: project.name_of(Kind(mention[1]), mention[2]), text)


def paginate(text: str) -> tuple[tuple[str, ...], ...]:
    """An empty line starts a new page."""
    pages: list[tuple[str, ...]] = []
    for passage in re.split(r"\n\s*\n", unicodedata.normalize("NFC", text).strip()):
        lines = wrap(passage, LINE_WIDTH)
        pages += [tuple(lines[first : first + PAGE_LINES]) for first in range(0, len(lines), PAGE_LINES)]
    return tuple(pages)


@register
class Say(EventCommand):
    """Shows text in the dialogue box and waits until the player has read it."""

    kind = "say"
    title = "Say"
    icon = "mdi6.message-text-outline"

    text: Dialogue = Field(
        default="", description="Long text is wrapped and paged. An empty line starts a new page."
    )
    speaker: Name = Field(default="", description="A name to show above the text.")

    def summary(self, project: Project) -> str:
        return f"{self.speaker or 'Say'}: “{' '.join(with_names(self.text, project).split())}”"

    def run(self, context: ScriptContext) -> None:
        text = with_names(self.text, context.transaction.project)
        context.transaction.change_seat(context.seat, prompt=Prompt(self.speaker, paginate(text)))
