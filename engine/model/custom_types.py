"""The classes and enums that a designer defines for custom properties. Things know them by their names."""

import math
from collections.abc import Collection, Sequence
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from engine.model.fields import CheckedValue, Colour, Hint, IconRef, Kind, NoneMeans, Ref, StartsAs, only_if
from engine.model.ids import Name, Named

Holds = Literal[
    "text",
    "whole_number",
    "decimal_number",
    "yes_or_no",
    "colour",
    "file",
    "enum",
    "point",
    "reference",
    "class",
]
Served = Literal["objects", "entities", "tiles", "layers", "maps", "fields"]
_Limit = Annotated[
    float | None, StartsAs(0.0), NoneMeans("No limit"), only_if("holds", "whole_number", "decimal_number")
]
_UniqueName = Annotated[Name, Hint.UNIQUE_NAME]


class TypePart(Named):
    """A class, an enum, a field or a choice."""

    name: _UniqueName = Field(description="Renaming it changes it wherever it is used.")
    # A teammate's branch may still use these.
    former_names: Annotated[tuple[Name, ...], Hint.HIDDEN] = ()


def _ids_differ(parts: tuple[TypePart, ...]) -> tuple[TypePart, ...]:
    if len({part.id for part in parts}) < len(parts):
        raise ValueError("two of them have the same id")
    return parts


class EnumChoice(TypePart):
    """One of an enum's values."""


class CustomEnum(TypePart):
    """Named choices for a field."""

    flags: bool = Field(default=False, title="Several at once", description="Each choice has a tick box.")
    numbered: Annotated[bool, Hint.RARE] = Field(
        default=False, title="Kept as numbers", description="Files hold a choice's number, and not its name."
    )
    choices: Annotated[tuple[EnumChoice, ...], AfterValidator(_ids_differ), Hint.TYPE_PARTS] = Field(
        default=(), description="What can be chosen."
    )

    def chosen(self, value: str | int) -> list[str]:
        """The names that a stored value stands for. One that is no choice comes as it is."""
        names = [choice.name for choice in self.choices]
        if isinstance(value, str):
            return list(filter(None, value.split(",") if self.flags else [value]))
        if not self.flags:
            return [names[value] if 0 <= value < len(names) else str(value)]
        if value < 0 or value >> len(names):
            return [str(value)]
        return [name for bit, name in enumerate(names) if value >> bit & 1]

    def value_of(self, chosen: Collection[str]) -> str | int:
        """The reverse of `chosen`."""
        names: Sequence[str] = [choice.name for choice in self.choices]
        if not self.numbered or any(name not in names for name in chosen):
            return ",".join([*(n for n in names if n in chosen), *(n for n in chosen if n not in names)])
        numbers = [names.index(name) for name in chosen]
        return sum(1 << bit for bit in set(numbers)) if self.flags else next(iter(numbers), 0)


class ClassField(TypePart):
    """A property that everything of its class has."""

    holds: Holds = Field(default="text", description="A point is a cell. A reference is a thing on a map.")
    enum: Annotated[str, Ref(Kind.CUSTOM_ENUM), only_if("holds", "enum")] = Field(
        default="", description="What can be chosen."
    )
    nested: Annotated[str, Ref(Kind.CUSTOM_CLASS), only_if("holds", "class")] = Field(
        default="", title="Class", description="Whose fields it holds."
    )
    is_list: bool = Field(
        default=False, title="A list", description="It holds any number. A list of points is a path."
    )
    default: Annotated[CheckedValue | None, Hint.FIELD_DEFAULT] = Field(
        default=None, description="Its value wherever no other is given."
    )
    minimum: _Limit = Field(default=None, description="No smaller number can be typed.")
    maximum: _Limit = Field(default=None, description="No larger number can be typed.")
    help: Annotated[str, Hint.RARE] = Field(default="", description="Shows when the pointer rests on it.")

    def within_limits(self, number: float) -> float:
        """The nearest that it may hold, of its own type if it holds whole numbers."""
        is_whole = self.holds == "whole_number"
        if not (is_whole or self.holds == "decimal_number"):
            return number
        if self.maximum is not None and number > self.maximum:
            number = math.floor(self.maximum) if is_whole else self.maximum
        if self.minimum is not None and number < self.minimum:
            number = math.ceil(self.minimum) if is_whole else self.minimum
        return number


class CustomClass(TypePart):
    """A kind of object, entity, tile, layer or map, with the properties that it has."""

    colour: Colour | None = Field(default=None, description="Its objects and arrows are drawn in this.")
    icon: IconRef | None = Field(default=None, description="Marks its objects and entities on the map.")
    serves: Annotated[tuple[Served, ...], Hint.TICKS] = Field(
        default=("objects", "entities", "tiles", "layers", "maps", "fields"),
        title="Is for",
        description="What can have this class.",
    )
    fields: Annotated[tuple[ClassField, ...], AfterValidator(_ids_differ), Hint.TYPE_PARTS] = Field(
        default=(), description="The properties that everything of this class has."
    )

    def field(self, name: str) -> ClassField | None:
        return next((field for field in self.fields if field.name == name), None)
