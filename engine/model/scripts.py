"""Scripts and the special events that run them."""

from enum import StrEnum
from typing import Annotated

from pydantic import AfterValidator, Field

from engine.model.fields import Hint, Position, shapes
from engine.model.ids import Named
from engine.model.limits import MAX_SCRIPT_DEPTH
from engine.model.tagged import ByTag, Tagged


class Condition(Tagged):
    """A question about the running game. Members are in `engine.commands.conditions`."""


class Command(Tagged):
    """One line of a script. Members are in `engine.commands`."""

    def blocks(self) -> dict[str, tuple["Command", ...]]:
        """The scripts nested in this command, by field name."""
        fields = shapes(type(self))
        return {name: getattr(self, name) for name, shape in fields.items() if shape.hinted(Hint.SCRIPT)}


def _depth(script: tuple[Command, ...]) -> int:
    return max((1 + _depth(block) for command in script for block in command.blocks().values()), default=0)


def _within_depth(script: tuple[Command, ...]) -> tuple[Command, ...]:
    if _depth(script) > MAX_SCRIPT_DEPTH:
        raise ValueError(f"the script is nested deeper than the limit of {MAX_SCRIPT_DEPTH}")
    return script


AnyCondition = Annotated[Condition, ByTag()]
Script = Annotated[tuple[Annotated[Command, ByTag()], ...], AfterValidator(_within_depth), Hint.SCRIPT]


class Trigger(StrEnum):
    ENTER = "enter"
    LEAVE = "leave"
    BUMP = "bump"
    ACTION = "action"


class SpecialEvent(Named):
    """A script with its trigger. The project's own are shared: tiles name them."""

    trigger: Trigger = Field(
        default=Trigger.ENTER,
        title="Fires on",
        description="Enter: the party steps onto the cell. Leave: it steps off. Bump: it walks into the cell "
        "and is stopped. Action: the player presses the action key on the cell or facing it.",
    )
    script: Script = Field(default=(), description="What happens, from top to bottom.")


class CellEvent(SpecialEvent):
    """A special event written in place on one cell."""

    position: Annotated[Position, Hint.HIDDEN]
