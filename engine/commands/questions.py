"""Commands that ask the player for a text or an item."""

from typing import Annotated, Literal

from pydantic import Field

from engine.commands.base import EventCommand, Next
from engine.commands.context import CommandError, ScriptContext
from engine.commands.dialogue import ask, in_brief, portrait_field, question_field, speaker_field
from engine.commands.effects import CommandEffect, Effects, OffersItems, SetsVariable
from engine.commands.exits import Exit, Exits, Flow
from engine.model.dialogue_style import USUAL_BOX, StyledBox
from engine.model.fields import Dialogue, Hint, Kind, PortraitRef, Ref, Words
from engine.model.items import SLOTS, Role
from engine.model.project import Project
from engine.model.scripts import Script
from engine.model.tagged import register
from engine.state.screens import Menu

_Offer = Literal["key_items", "consumables", "equipment", "everything", "only_those_wanted"]
_ROLES: dict[_Offer, tuple[Role, ...]] = {
    "key_items": (Role.KEY_ITEM,),
    "consumables": (Role.CONSUMABLE,),
    "equipment": SLOTS,
    "everything": tuple(Role),
    "only_those_wanted": (),
}


@register
class AskText(EventCommand):
    """Lets the player enter a word, such as a password, and keeps it in a variable that holds a text."""

    kind, title, group = "ask_text", "Ask for a text", "Message"
    icon = "mdi6.form-textbox-password"
    only_speaks = True
    asks = open_ended = True
    also = "input password word riddle type string"

    text: Dialogue = question_field()
    variable: Annotated[str, Ref(Kind.VARIABLE, writes=True, roles=("text",))] = Field(
        default="", description="Gets the text."
    )
    letters: int = Field(default=10, ge=1, le=16, description="How long it may be.")
    box: StyledBox = USUAL_BOX

    def summary(self, project: Project) -> str:
        return f"Ask for a text into {project.name_of(Kind.VARIABLE, self.variable)}"

    def declared_effects(self) -> Effects:
        return (SetsVariable(self.variable, "typed_text"),)

    def run(self, context: ScriptContext) -> None:
        context.require(Kind.VARIABLE, self.variable)
        if (variable := context.project.variables[self.variable]).role != "text":
            raise CommandError(f"“{variable.label}” holds a number, and cannot take a text")
        ask(context, self.text, Menu("name", ("",), (self.letters,)), box=self.box)

    def resume(self, context: ScriptContext, answer: int | str | None) -> None:
        context.set_variable(self.variable, str(answer or ""))


@register
class ChooseItem(EventCommand):
    """Lets the player choose one of the party's items, as to try it on a lock. The party keeps it."""

    kind, title, group = "choose_item", "Choose an item", "Message"
    icon = "mdi6.hand-extended-outline"
    only_speaks = True
    asks = True
    also = "select key item show use on give"

    text: Dialogue = question_field()
    wanted: tuple[Annotated[str, Ref(Kind.ITEM, numbered=True)], ...] = Field(
        default=(), description="Those that lead to the first branch."
    )
    offers: _Offer = Field(default="key_items", description="What else is listed, if the party has it.")
    variable: Annotated[str, Ref(Kind.VARIABLE, writes=True)] | None = Field(
        default=None,
        title="Kept in",
        description="It gets 1 for the first wanted item, 2 for the second, and 0 for any other or none. "
        "A variable that holds a text gets the item's name.",
    )
    speaker: Annotated[Words, Hint.RARE] = speaker_field()
    portrait: Annotated[PortraitRef | None, Hint.RARE] = portrait_field()
    box: StyledBox = USUAL_BOX
    right: Script = Field(default=(), title="If it is wanted", description="Runs for a wanted item.")
    wrong: Script = Field(default=(), title="If it is another", description="Runs for any other item.")
    cancelled: Script = Field(default=(), title="If cancelled", description="Runs if none is chosen.")

    def summary(self, project: Project) -> str:
        wanted = " or ".join(project.name_of(Kind.ITEM, key) for key in self.wanted)
        question = f": “{in_brief(self.text, project)}”" if self.text.strip() else ""
        return f"Ask for {wanted or 'an item'}{question}"

    def declared_effects(self) -> Effects:
        kept: list[CommandEffect] = (
            [] if self.variable is None else [SetsVariable(self.variable, "chosen_item")]
        )
        return (OffersItems(self.wanted, _ROLES[self.offers]), *kept)

    def control_flow(self) -> Exits:
        possible = {"right": self.wanted, "wrong": _ROLES[self.offers], "cancelled": True}
        return tuple(Exit(Flow.BLOCK, key) for key, can_happen in possible.items() if can_happen)

    def run(self, context: ScriptContext) -> None:
        if self.variable is not None:
            context.require(Kind.VARIABLE, self.variable)
        party, items = context.party, context.project.items
        owned = {*party.items, *(key for member in party.members for key in member.equipment)} & items.keys()
        offered = [key for key in owned if key in self.wanted or items[key].role in _ROLES[self.offers]]
        offered.sort(key=lambda key: (items[key].name, key))
        ask(context, self.text, Menu("pick_item", tuple(offered)), self.speaker, self.portrait, self.box)

    def resume(self, context: ScriptContext, answer: int | str | None) -> Next:
        item = context.project.items.get(str(answer or ""))
        place = self.wanted.index(item.id) + 1 if item and item.id in self.wanted else 0
        if self.variable is not None:
            context.require(Kind.VARIABLE, self.variable)
            takes_text = context.project.variables[self.variable].role == "text"
            name = context.voice.name(item) if item else ""
            context.set_variable(self.variable, name if takes_text else place)
        if item is None or not (place or _ROLES[self.offers]):
            return self.cancelled
        return self.right if place else self.wrong
