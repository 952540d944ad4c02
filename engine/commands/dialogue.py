"""Commands that speak to the player, or ask something of them."""

import re
from dataclasses import replace
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from engine.commands.base import Block, EventCommand, Next, holds, no_effects, words_for
from engine.commands.context import CommandError, ScriptContext
from engine.commands.effects import Effects, SetsVariable
from engine.commands.exits import Exit, Exits, Flow
from engine.model.dialogue_style import USUAL_BOX, USUAL_QUESTION, BoxStyle, StyledBox, StyledQuestion
from engine.model.fields import AlteredMember, Dialogue, Hint, Kind, NoneMeans, PortraitRef, Ref, Words
from engine.model.frozen import Record
from engine.model.markup import without_markup
from engine.model.project import Project
from engine.model.references import MENTION
from engine.model.scripts import OptionalCondition, Script
from engine.model.tagged import register
from engine.state.belongings import put_member
from engine.state.screens import Menu
from engine.state.title import UNMOVED

_MEMBER = re.compile(r"\[member ([0-9]{1,2})\]")


def in_brief(text: str, project: Project) -> str:
    """On one line, with names for its mentions."""

    def shown(kind: Kind, target: str) -> str:
        name = project.name_of(kind, target)
        return f"{{{name}}}" if kind is Kind.VARIABLE else name

    words = without_markup(_MEMBER.sub(r"{Member \1}", text))
    return " ".join(MENTION.sub(lambda found: shown(Kind(found[1]), found[2]), words).split())


def speaker_field() -> Any:
    return Field(default="", description="A name to show above the text.")


def portrait_field() -> Any:
    return Field(default=None, description="A face to show beside the text.")


def question_field() -> Any:
    """For the text of a command that asks."""
    return Field(default="", title="Question", description="Stays on screen while the player answers.")


def ask(
    context: ScriptContext,
    text: str,
    menu: Menu,
    speaker: str = "",
    portrait: str | None = None,
    box: BoxStyle = USUAL_BOX,
) -> None:
    """Opens the menu, beside the question if there is one."""
    if text.strip():
        context.open(prompt=context.voice.prompt(context.source, text, speaker, portrait, menu, box=box))
    else:
        context.open(menus=(menu,))


@register
class Say(EventCommand):
    """Shows text in the dialogue box and waits until the player has read it."""

    kind, title, group = "say", "Say", "Message"
    icon = "mdi6.message-text-outline"
    only_speaks = True
    declared_effects = no_effects
    also = "show text message dialogue talk"

    text: Dialogue = Field(
        default="", description="Long text is wrapped and paged. An empty line starts a new page."
    )
    speaker: Words = speaker_field()
    portrait: PortraitRef | None = portrait_field()
    box: StyledBox = USUAL_BOX

    def summary(self, project: Project) -> str:
        return f"{in_brief(self.speaker, project) or 'Say'}: “{in_brief(self.text, project)}”"

    def run(self, context: ScriptContext) -> None:
        context.open(
            prompt=context.voice.prompt(context.source, self.text, self.speaker, self.portrait, box=self.box)
        )


class Option(Record):
    text: Words = Field(default="", description="What the player can choose.")
    condition: OptionalCondition = Field(
        default=None, title="Offered when", description="Otherwise it is left out."
    )
    cancel_key: Annotated[Literal["also", "only"] | None, NoneMeans("As usual")] = Field(
        default=None,
        description="Also: cancelling chooses this one. Only: it is not listed, and is the branch for "
        "cancelling. If none says so, cancelling chooses the last.",
    )
    script: Annotated[Script, Hint.HIDDEN] = ()


@register
class Choose(EventCommand):
    """Lets the player choose, and runs the commands under what was chosen."""

    kind, title, group = "choose", "Choices", "Message"
    icon = "mdi6.format-list-checks"
    only_speaks = True
    declared_effects = no_effects
    asks = True
    offers_options = True
    also = "show ask question options yes no"

    text: Dialogue = question_field()
    speaker: Words = speaker_field()
    portrait: PortraitRef | None = portrait_field()
    options: tuple[Option, ...] = Field(
        default=(Option(text="Yes"), Option(text="No")), min_length=1, description="From top to bottom."
    )
    can_cancel: bool = Field(default=True, description="The cancel key chooses an option.")
    starts_on: int = Field(
        default=1,
        ge=0,
        le=99,
        description="The option that the cursor is on at first. With 0 it is on none, so that nobody "
        "chooses by pressing on through the text.",
    )
    box: StyledQuestion = USUAL_QUESTION

    def summary(self, project: Project) -> str:
        options = " / ".join(
            in_brief(option.text, project) for option in self.options if option.cancel_key != "only"
        )
        if not self.text.strip():
            return f"Choose: {options}"
        speaker = in_brief(self.speaker, project)
        return f"{f'{speaker} asks' if speaker else 'Ask'}: “{in_brief(self.text, project)}”"

    def blocks(self) -> dict[str, Block]:
        return {str(number): option.script for number, option in enumerate(self.options)}

    def with_block(self, key: str, block: Block) -> Self:
        options = [o.evolve(script=block) if str(n) == key else o for n, o in enumerate(self.options)]
        return self.evolve(options=tuple(options))

    def block_title(self, key: str, project: Project) -> str:
        option = self.options[int(key)]
        offered = f", if {words_for(option.condition, project)}" if option.condition else ""
        if option.cancel_key == "only":
            return f"Cancelled{offered}"
        return (
            f"“{in_brief(option.text, project)}”{', or cancelled' * (option.cancel_key == 'also')}{offered}"
        )

    def _options(self) -> dict[int, Option]:
        """All that can ever be chosen, by their numbers."""
        return {
            n: each for n, each in enumerate(self.options) if self.can_cancel or each.cancel_key != "only"
        }

    def offered_answers(self, context: ScriptContext) -> tuple[int, ...]:
        return tuple(n for n, option in self._options().items() if holds(option.condition, context))

    def control_flow(self) -> Exits:
        return tuple(Exit(Flow.BLOCK, str(n), option.condition) for n, option in self._options().items())

    def run(self, context: ScriptContext) -> None:
        possible = self.offered_answers(context)
        offered = tuple(n for n in possible if self.options[n].cancel_key != "only")
        if not offered:
            raise CommandError("none of its options is offered")
        words = tuple(context.voice.line(context.source, self.options[n].text) for n in offered)
        menu = Menu("choices" if self.can_cancel else "forced_choices", words, offered)
        menu = replace(menu, on_cancel=next((n for n in possible if self.options[n].cancel_key), None))
        ask(context, self.text, self._styled(context, menu), self.speaker, self.portrait, self.box)

    def _styled(self, context: ScriptContext, menu: Menu) -> Menu:
        offered = menu.numbers
        icons = tuple(context.voice.icon_in(context.source, self.options[n].text) for n in offered)
        inks = tuple(context.voice.inks_in(context.source, self.options[n].text) for n in offered)
        first = offered.index(self.starts_on - 1) if self.starts_on - 1 in offered else 0
        return replace(
            menu,
            cursor=first if self.starts_on else UNMOVED,
            side=self.box.choices_side,
            background=self.box.choices_background,
            icons=icons if any(icons) else (),
            inks=inks if any(inks) else (),
        )

    def resume(self, context: ScriptContext, answer: int | str | None) -> Next:
        return self.blocks().get(str(answer))


@register
class AskNumber(EventCommand):
    """Lets the player enter a number, such as a safe's code, and keeps it in a variable."""

    kind, title, group = "ask_number", "Ask for a number", "Message"
    icon = "mdi6.numeric"
    only_speaks = True
    asks = open_ended = True
    also = "input code"

    text: Dialogue = question_field()
    variable: Annotated[str, Ref(Kind.VARIABLE, writes=True, roles=("number",))] = Field(
        default="", description="Gets the number."
    )
    digits: int = Field(default=3, ge=1, le=9, description="How many there are to set.")
    starts_as_it_is: Annotated[bool, Hint.RARE] = Field(
        default=False, description="The digits start at the variable's value, and not at 0."
    )
    speaker: Annotated[Words, Hint.RARE] = speaker_field()
    portrait: Annotated[PortraitRef | None, Hint.RARE] = portrait_field()
    box: StyledBox = USUAL_BOX

    def summary(self, project: Project) -> str:
        return f"Ask for {self.digits} digits into {project.name_of(Kind.VARIABLE, self.variable)}"

    def declared_effects(self) -> Effects:
        return (SetsVariable(self.variable),)

    def run(self, context: ScriptContext) -> None:
        context.require(Kind.VARIABLE, self.variable)
        first = context.variable(self.variable) if self.starts_as_it_is else 0
        digits = str(max(0, min(10**self.digits - 1, first))).zfill(self.digits)
        ask(context, self.text, Menu("number", (digits,)), self.speaker, self.portrait, self.box)

    def resume(self, context: ScriptContext, answer: int | str | None) -> None:
        context.set_variable(self.variable, int(answer or 0))


@register
class AskName(EventCommand):
    """Lets the player give a member of the party a name."""

    kind, title, group = "ask_name", "Ask for a name", "Message"
    icon = "mdi6.form-textbox"
    only_speaks = True
    declared_effects = no_effects
    asks = open_ended = True
    also = "input rename processing"

    text: Dialogue = question_field()
    who: AlteredMember = Field(default="", description="The member to name.")
    letters: int = Field(default=10, ge=1, le=16, description="How long the name may be.")
    box: StyledBox = USUAL_BOX

    def summary(self, project: Project) -> str:
        return f"Ask for a name for {project.name_of(Kind.CHARACTER, self.who)}"

    def run(self, context: ScriptContext) -> None:
        (member,) = context.members_to_change(self.who) or context.members(self.who, required=True)
        menu = Menu("name", (context.voice.name(member)[: self.letters],), (self.letters,))
        ask(context, self.text, menu, box=self.box)

    def resume(self, context: ScriptContext, answer: int | str | None) -> None:
        for member in context.members_to_change(self.who):
            put_member(context.transaction, context.seat, member.swap(given_name=str(answer or "")))
