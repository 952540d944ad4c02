"""The command that changes what a character is called, and how the menus show them."""

from typing import Annotated, Literal

from pydantic import Field

from engine.commands.base import EventCommand, no_effects
from engine.commands.context import ScriptContext
from engine.commands.dialogue import in_brief
from engine.model.fields import AlteredMember, Kind, Ref, Words, only_if, unless
from engine.model.project import Project
from engine.model.tagged import register
from engine.state.belongings import put_member
from engine.state.members import joined, regrown

_LONGEST_NAME, _LONGEST_TEXT = 200, 300
_Portrait = Annotated[str, Ref(Kind.PICTURE, none_means="Their own", roles=("portrait",))]

_Poses = Annotated[str, Ref(Kind.PICTURE, none_means="Their own", roles=("poses",))]


@register
class ChangeName(EventCommand):
    """Gives a character another name, nickname, profile or portrait, in the party or before they join it."""

    kind, title, group = "change_name", "Change name or portrait", "Party"
    icon = "mdi6.rename-outline"
    declared_effects = no_effects
    also = "rename actor member nickname profile face image battler poses"

    who: AlteredMember = Field(default="", description="The character.")
    what: Literal["name", "nickname", "profile", "portrait", "poses"] = Field(
        default="name", description="The portrait is that of menus and battles. Dialogue names its own."
    )
    name: Annotated[Words, unless("what", "portrait", "poses")] = Field(
        default="", title="To", description="Leave it empty to give them back their own."
    )
    portrait: Annotated[_Portrait | None, only_if("what", "portrait")] = Field(
        default=None, description="Their new one."
    )
    poses: Annotated[_Poses | None, only_if("what", "poses")] = Field(
        default=None, description="Their new sheet for battles that are seen from the side."
    )

    @property
    def _picture(self) -> str | None:
        return self.poses if self.what == "poses" else self.portrait

    def summary(self, project: Project) -> str:
        whom, new = project.name_of(Kind.CHARACTER, self.who), in_brief(self.name, project)
        if self.what in ("portrait", "poses"):
            new = project.name_of(Kind.PICTURE, self._picture) if self._picture else ""
        if not new:
            return f"Give {whom} their own {self.what} back"
        return f"Call {whom} “{new}”" if self.what == "name" else f"Give {whom} the {self.what} “{new}”"

    def run(self, context: ScriptContext) -> None:
        project, present, party = context.project, context.members(self.who), context.party
        reserve = {member.id: member for member in party.reserve}
        member = present[0] if present else reserve.get(self.who)
        member = member or joined(project, project.characters[self.who])
        member = regrown(project, member.swap(**{f"given_{self.what}": self._given(context)}))
        if present:
            put_member(context.transaction, context.seat, member)
        else:
            context.transaction.change(party, reserve=tuple((reserve | {self.who: member}).values()))

    def _given(self, context: ScriptContext) -> str | None:
        if self.what in ("portrait", "poses"):
            if self._picture is not None:
                context.require(Kind.PICTURE, self._picture)
            return self._picture
        text = context.voice.line(context.source, self.name).strip()
        if self.what == "name":
            return text[:_LONGEST_NAME]
        return text[:_LONGEST_TEXT] if self.name else None
