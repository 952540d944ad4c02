"""What a custom property can hold: a number, a text, yes or no, or a value that states its type."""

import json
import math
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import CoreSchema, core_schema

from engine.model.frozen import FrozenMap
from engine.model.limits import MAX_POSITION

MAX_VALUE_DEPTH = 16
_COLOUR = re.compile(r"(#([0-9a-fA-F]{2})?[0-9a-fA-F]{6})?")


class TypedValue:
    """Two are equal if they are stored alike, so a list of 1 is not a list of true."""

    def stored(self) -> dict[str, Any]:
        """As JSON."""
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, type(self)) and self._text() == other._text())

    def __hash__(self) -> int:
        return hash(self._text())

    def _text(self) -> str:
        return json.dumps(self.stored(), sort_keys=True)


PropertyValue = bool | int | float | str | TypedValue


@dataclass(frozen=True, eq=False)
class ColourValue(TypedValue):
    colour: str = ""  # #rrggbb, #aarrggbb, or none

    def stored(self) -> dict[str, Any]:
        return {"colour": self.colour}

    def __str__(self) -> str:
        return self.colour


@dataclass(frozen=True, eq=False)
class FileValue(TypedValue):
    """A path as the designer gave it. The file is never opened."""

    path: str = ""

    def stored(self) -> dict[str, Any]:
        return {"file": self.path}

    def __str__(self) -> str:
        return self.path


@dataclass(frozen=True, eq=False)
class PointValue(TypedValue):
    """A cell of the map that its holder is on."""

    x: int = 0
    y: int = 0

    def stored(self) -> dict[str, Any]:
        return {"point": [self.x, self.y]}

    def __str__(self) -> str:
        return f"{self.x}, {self.y}"


@dataclass(frozen=True, eq=False)
class ReferenceValue(TypedValue):
    """An object, an entity, a marker or an event, by its map's id and its own. Empty ones mean none."""

    map: str = ""
    thing: str = ""

    def stored(self) -> dict[str, Any]:
        return {"map": self.map, "thing": self.thing}

    def __str__(self) -> str:
        return self.thing


@dataclass(frozen=True, eq=False)
class EnumValue(TypedValue):
    """A choice by its name or its number. Flags are names between commas, or a bit for each."""

    enum: str  # its name
    value: str | int = ""

    def stored(self) -> dict[str, Any]:
        return {"enum": self.enum, "value": self.value}

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True, eq=False)
class ClassValue(TypedValue):
    """The fields of a class that are not left at their defaults."""

    category: str  # the name of the class
    properties: FrozenMap[str, PropertyValue] = field(default_factory=FrozenMap)

    def stored(self) -> dict[str, Any]:
        return {"class": self.category, "properties": {n: stored(v) for n, v in self.properties.items()}}

    def __str__(self) -> str:
        return ", ".join(f"{name} = {value}" for name, value in self.properties.items())


@dataclass(frozen=True, eq=False)
class ListValue(TypedValue):
    items: tuple[PropertyValue, ...] = ()

    def stored(self) -> dict[str, Any]:
        return {"list": [stored(item) for item in self.items]}

    def __str__(self) -> str:
        return "; ".join(map(str, self.items))


def stored(value: PropertyValue) -> Any:
    """As JSON. `read_value` is the reverse."""
    return value.stored() if isinstance(value, TypedValue) else value


def is_colour(text: str) -> bool:
    """Whether a `ColourValue` can hold it."""
    return bool(_COLOUR.fullmatch(text))


def read_value(given: object, depth: int = 0) -> PropertyValue:
    """From JSON, or a value that is one already. Raises ValueError."""
    if isinstance(given, float) and not math.isfinite(given):
        raise ValueError(f"it should be a finite number, not {given}")
    if isinstance(given, str | int | float):
        return given
    if isinstance(given, TypedValue):
        read_value(given.stored(), depth)  # what cannot be read again must not be saved
        return given
    if depth >= MAX_VALUE_DEPTH:
        raise ValueError(f"it is nested deeper than the limit of {MAX_VALUE_DEPTH}")
    value = _typed(given, depth + 1)
    if value is None or not isinstance(given, dict) or len(given) > len(value.stored()):
        raise ValueError('it should be a text, a number, true or false, or typed as in {"colour": "#ff8800"}')
    return value


def _typed(given: object, depth: int) -> TypedValue | None:
    match given:
        case {"colour": str(colour)} if is_colour(colour):
            return ColourValue(colour)
        case {"file": str(path)}:
            return FileValue(path)
        case {"point": [int(x), int(y)]} if max(abs(x), abs(y)) <= MAX_POSITION:
            return PointValue(int(x), int(y))
        case {"map": str(home), "thing": str(thing)}:
            return ReferenceValue(home, thing)
        case {"enum": str(enum), "value": str() | int() as value}:
            return EnumValue(enum, value)
        case {"class": str(name), "properties": dict(members)}:
            return ClassValue(name, FrozenMap({n: read_value(v, depth) for n, v in members.items()}))
        case {"list": list(items)}:
            return ListValue(tuple(read_value(item, depth) for item in items))
    return None


class AsPropertyValue:
    """Annotates a field that holds one. A union of models would cost every launch the building of them."""

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        writer = core_schema.plain_serializer_function_ser_schema(stored)
        return core_schema.no_info_plain_validator_function(read_value, serialization=writer)

    def __get_pydantic_json_schema__(self, schema: CoreSchema, _: GetJsonSchemaHandler) -> dict[str, Any]:
        return {"anyOf": [{"type": name} for name in ("boolean", "number", "string", "object")]}


def values_within(value: PropertyValue) -> Iterator[PropertyValue]:
    """Itself, and all that it holds."""
    yield value
    if isinstance(value, ListValue | ClassValue):
        for inner in value.items if isinstance(value, ListValue) else value.properties.values():
            yield from values_within(inner)


ValueChange = Callable[[TypedValue], PropertyValue]


def changed_value(value: PropertyValue, change: ValueChange) -> PropertyValue:
    """With `change` applied to each typed value in it, innermost first. The rest keeps its identity."""
    if isinstance(value, ListValue):
        items = tuple(changed_value(item, change) for item in value.items)
        if any(new is not old for new, old in zip(items, value.items, strict=True)):
            value = ListValue(items)
    elif isinstance(value, ClassValue):
        members = changed_properties(value.properties, change)
        if members is not value.properties:
            value = ClassValue(value.category, members)
    return change(value) if isinstance(value, TypedValue) else value


def changed_properties(
    properties: FrozenMap[str, PropertyValue], change: ValueChange
) -> FrozenMap[str, PropertyValue]:
    """`changed_value` for each. The very same properties if none changes."""
    changes = {}
    for name, old in properties.items():
        if isinstance(old, TypedValue) and (new := changed_value(old, change)) is not old:
            changes[name] = new
    return properties.merged(changes) if changes else properties


def plain_properties(properties: Mapping[str, PropertyValue], prefix: str = "") -> dict[str, PropertyValue]:
    """For code that knows no types. A field of a class is `name.field`, and an entry of a list `name.0`."""
    plain: dict[str, PropertyValue] = {}
    for name, value in properties.items():
        if isinstance(value, ClassValue):
            plain |= plain_properties(value.properties, f"{prefix}{name}.")
        elif isinstance(value, ListValue):
            plain |= plain_properties({str(n): v for n, v in enumerate(value.items)}, f"{prefix}{name}.")
        elif isinstance(value, EnumValue):
            plain[prefix + name] = value.value
        elif isinstance(value, PointValue):
            plain |= {f"{prefix}{name}.cx": value.x, f"{prefix}{name}.cy": value.y}
        else:
            plain[prefix + name] = str(value) if isinstance(value, TypedValue) else value
    return plain
