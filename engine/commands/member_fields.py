"""How commands name the members whom they change."""

from typing import Annotated, Any, Protocol

from pydantic import Field

from engine.commands.context import ScriptContext
from engine.commands.fields import formula_words
from engine.model.characters import Character
from engine.model.fields import Hint, Kind, NoneMeans, Ref, StartsAs, only_if
from engine.model.formulas.fields import NumberOrFormula
from engine.model.project import Project

Members = Annotated[str, Ref(Kind.CHARACTER, none_means="Whole party", alters=True)]
MemberNumber = Annotated[
    NumberOrFormula | None, StartsAs(1), NoneMeans("No"), only_if("who", None), Hint.RARE
]


class NamesMembers(Protocol):
    @property
    def who(self) -> str | None: ...

    @property
    def numbered(self) -> int | str | None: ...


def who_field() -> Any:
    return Field(default=None, description="One member, or all of them.")


def numbered_field() -> Any:
    return Field(
        default=None,
        title="By number",
        description="Only the character with this Number, as a variable gives it. 0 is the whole party.",
    )


def whom_words(project: Project, command: NamesMembers) -> str:
    """Such as “the party” or “Ada”."""
    if command.who is not None:
        return project.name_of(Kind.CHARACTER, command.who)
    if command.numbered is None:
        return "the party"
    return f"the character numbered {formula_words(project, command.numbered)}"


def members_named(context: ScriptContext, command: NamesMembers) -> list[Character]:
    """Those to change. A number that no character has names nobody."""
    if command.who is not None or command.numbered is None:
        return context.members_to_change(command.who)
    if not (number := context.number(command.numbered)):
        return context.members_to_change(None)
    keys = sorted(key for key, each in context.project.characters.items() if each.number == number)
    return [member for key in keys for member in context.members_to_change(key)]
