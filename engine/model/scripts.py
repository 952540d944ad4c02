"""Scripts and the special events that run them."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from engine.model.fields import (
    Among,
    BothWithin,
    Hint,
    NoneMeans,
    Position,
    Properties,
    VariableRef,
    properties_field,
)
from engine.model.frozen import Record, as_tuple
from engine.model.geometry import ONE_CELL, STRAIGHT, Compass, OrderedPair
from engine.model.ids import Named
from engine.model.limits import MAX_EVENT_CELLS, MAX_SCRIPT_DEPTH
from engine.model.shapes import hinted_fields
from engine.model.tagged import ByTag, Tagged


class Condition(Tagged):
    """A question about the running game. Members are in `engine.commands.conditions`."""

    @model_validator(mode="after")
    def _within_depth(self) -> Self:
        if _nesting(self) > MAX_SCRIPT_DEPTH:
            raise ValueError(f"the condition is nested deeper than the limit of {MAX_SCRIPT_DEPTH}")
        return self

    def changes_by_itself(self) -> bool:
        """Whether it asks about what moves on with nothing written, such as a position or the time."""
        parts = (part for value in self.__dict__.values() for part in as_tuple(value))
        return any(part.changes_by_itself() for part in parts if isinstance(part, Condition))


class Command(Tagged):
    """One line of a script. Members are in `engine.commands`."""

    def blocks(self) -> dict[str, tuple["Command", ...]]:
        """The scripts nested in this command, by a key of its own choosing: here, their fields' names."""
        fields = hinted_fields(type(self), Hint.SCRIPT)
        if not fields:
            return {}
        return {name: getattr(self, name) for name, shape in fields.items() if shape.applies_to(self)}

    def with_block(self, key: str, block: tuple["Command", ...]) -> Self:
        """A copy with one of its `blocks` replaced."""
        return self.evolve(**{key: block})


def _depth(script: tuple[Command, ...]) -> int:
    return max((1 + _depth(block) for command in script for block in command.blocks().values()), default=0)


def within_depth(script: tuple[Command, ...]) -> tuple[Command, ...]:
    """Raises ValueError for a script that is nested too deeply to run."""
    if _depth(script) > MAX_SCRIPT_DEPTH:
        raise ValueError(f"the script is nested deeper than the limit of {MAX_SCRIPT_DEPTH}")
    return script


def _nesting(value: object) -> int:
    if isinstance(value, Condition):
        return 1 + max(map(_nesting, value.__dict__.values()), default=0)
    return max(map(_nesting, value), default=0) if type(value) is tuple else 0


AnyCondition = Annotated[Condition, ByTag()]
Script = Annotated[tuple[Annotated[Command, ByTag()], ...], AfterValidator(within_depth), Hint.SCRIPT]


OptionalCondition = Annotated[AnyCondition | None, NoneMeans("Always")]


def every_command(script: tuple[Command, ...]) -> Iterator[Command]:
    """In written order, those in blocks too, whether or not they can ever run."""
    for command in script:
        yield command
        for block in command.blocks().values():
            yield from every_command(block)


class Trigger(StrEnum):
    ACTION = "action"
    ENTER = "enter"
    LEAVE = "leave"
    BUMP = "bump"
    TOUCH = "touch"
    MAP_ENTRY = "map_entry"
    AUTORUN = "autorun"
    PARALLEL = "parallel"
    CALLED = "called"

    @property
    def label(self) -> str:
        return _TRIGGER_LABELS[self]


_TRIGGER_LABELS = {
    Trigger.ACTION: "Action key",
    Trigger.ENTER: "Party steps on",
    Trigger.LEAVE: "Party steps off",
    Trigger.BUMP: "Party walks into it",
    Trigger.TOUCH: "Either touches the other",
    Trigger.MAP_ENTRY: "Map is entered",
    Trigger.AUTORUN: "Autorun",
    Trigger.PARALLEL: "Parallel",
    Trigger.CALLED: "Only when called",
}
ON_CROSSING = (Trigger.ENTER, Trigger.LEAVE)  # of the rim of an event's area
AUTOMATIC = (Trigger.MAP_ENTRY, Trigger.AUTORUN, Trigger.PARALLEL)
_ON_CELLS = tuple(t for t in Trigger if t not in (Trigger.TOUCH, Trigger.CALLED))
CellTrigger = Annotated[Trigger, Among(_ON_CELLS)]
AUTOMATIC_HELP = (
    "Autorun: at once, and again for as long as this stays active, while the player waits. "
    "Parallel: over and over in the background, while the player moves."
)


class Page(Record):
    """One way for an event to be. Of those whose condition holds, the last is active."""

    condition: OptionalCondition = Field(
        default=None, title="Active when", description="A later page that is active hides this one."
    )
    trigger: CellTrigger = Field(
        default=Trigger.ENTER,
        title="Fires on",
        description=f"The action key works on the cell or facing it. {AUTOMATIC_HELP}",
    )
    script: Script = Field(default=(), description="What happens, from top to bottom.")


class SpecialEvent(Named):
    """A shared script. Tiles name it, other scripts call it, or it runs by itself on every map."""

    condition: OptionalCondition = Field(
        default=None, title="Active when", description="It fires only then. Calls work regardless."
    )
    trigger: Annotated[Trigger, Among((Trigger.CALLED, *_ON_CELLS))] = Field(
        default=Trigger.ENTER,
        title="Fires on",
        description="It can always be called. The action key and the party's steps count on tiles that "
        f"name it, and the last three on every map. {AUTOMATIC_HELP}",
    )
    parameters: tuple[VariableRef, ...] = Field(
        default=(),
        title="Takes",
        description="Variables to which a Call gives values. Each call has them for itself: outside it, "
        "they stay as they were.",
    )
    script: Script = Field(default=(), description="What happens, from top to bottom.")

    @property
    def pages(self) -> tuple["SpecialEvent"]:
        """It is its own only page."""
        return (self,)


def within_event_limit(size: OrderedPair) -> OrderedPair:
    """Raises ValueError for an area that is too large for an event."""
    if size.x * size.y > MAX_EVENT_CELLS:
        raise ValueError(f"an event can cover {MAX_EVENT_CELLS:,} cells at most, not {size.x} × {size.y}")
    return size


class CellEvent(Named):
    """A special event written in place, on one cell or on a rectangle whose top left cell is `position`."""

    position: Annotated[Position, Hint.HIDDEN]
    size: Annotated[OrderedPair, BothWithin(1, MAX_EVENT_CELLS), AfterValidator(within_event_limit)] = Field(
        default=ONE_CELL,
        title="Covers",
        description="So many cells across and down. Steps within them count as neither on nor off.",
    )
    direction: Annotated[Annotated[Compass, Among(STRAIGHT)] | None, NoneMeans("Any way")] = Field(
        default=None,
        title="Only going",
        description="The party sets it off only while it goes or looks this way. “Party steps on” then also "
        "fires when the party stands on it and presses this way, as on a doormat.",
    )
    pages: Annotated[tuple[Page, ...], Hint.PAGES] = Field(
        min_length=1, description="The last page whose condition holds is the active one."
    )
    properties: Properties = properties_field()

    @property
    def last_cell(self) -> OrderedPair:
        """The bottom right one."""
        return OrderedPair(self.position.x + self.size.x - 1, self.position.y + self.size.y - 1)

    def covers(self, cell: OrderedPair) -> bool:
        (x, y), (left, top), (width, height) = cell, self.position, self.size
        return left <= x < left + width and top <= y < top + height
