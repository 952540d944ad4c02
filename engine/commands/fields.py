"""Fields that several commands have, and their words in a summary line."""

import re
from typing import Annotated, Any

from pydantic import Field

from engine.model.fields import THE_PARTY, Kind, Ref
from engine.model.limits import MAX_NUMBER
from engine.model.project import Project
from engine.model.references import MENTION


class OnThePartysMap:
    """Marks a field that takes no marker of another map. An entity's field is so unless `anywhere`."""


THIS_ENTITY, THIS_CELL = "This entity", "This event's cell"  # what None stands for in a field
Who = Annotated[str, Ref(Kind.ENTITY, none_means=THIS_ENTITY, or_party=True, alters=True)]
Whom = Annotated[str, Ref(Kind.ENTITY, none_means=THIS_ENTITY, or_party=True)]
Which = Annotated[str, Ref(Kind.ENTITY, none_means=THIS_ENTITY, alters=True)]
Amount = Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Times = Annotated[str, Ref(Kind.VARIABLE, none_means="Nothing")]


def times_field() -> Any:
    return Field(default=None, title="Multiplied by", description="A variable, for an amount that varies.")


def wait_field() -> Any:
    return Field(default=True, title="Wait for it", description="The next command runs only afterwards.")


def who_words(project: Project, who: str | None) -> str:
    """For the value of a `Who` field, without the name of its map."""
    if who is None or who == THE_PARTY:
        return "this entity" if who is None else "the party"
    return project.name_of(Kind.ENTITY, who).rpartition(" › ")[2]


def formula_words(project: Project, formula: int | str) -> str:
    """On one line, with names for the records in it."""

    def name(found: re.Match[str]) -> str:
        return project.name_of(Kind(found[1]), found[2]).rpartition(" › ")[2]

    return " ".join(MENTION.sub(name, str(formula)).split())


def amount_words(project: Project, amount: int | str, times: str | None) -> str:
    """A number without its sign, or a formula in brackets."""
    words = f"({formula_words(project, amount)})" if isinstance(amount, str) else str(abs(amount))
    return words + (f" × {project.name_of(Kind.VARIABLE, times)}" if times is not None else "")


def takes(amount: int | str) -> bool:
    """Whether it is a number below 0."""
    return isinstance(amount, int) and amount < 0


def may_give(amount: int | str) -> bool:
    """Whether it is a number above 0, or a formula."""
    return isinstance(amount, str) or amount > 0


def give_or_take(amount: int | str) -> str:
    """The verb that stands for its sign."""
    return "Take" if takes(amount) else "Give"
