"""Tiled's typed properties as values, and back. Both directions are here, so that they cannot drift apart.

Until a map's objects have their ids, a reference holds Tiled's number, and no map.
"""

import math
import re
from collections.abc import Callable
from typing import Any

from engine.model.frozen import FrozenMap
from engine.model.values import (
    ClassValue,
    ColourValue,
    EnumValue,
    FileValue,
    ListValue,
    PointValue,
    PropertyValue,
    ReferenceValue,
    is_colour,
)

# Tiled has neither points nor references to other maps, so these travel as texts of a type of their own.
POINT, REFERENCE = "tilewright:point", "tilewright:reference"
NumberOf = Callable[[ReferenceValue], int | None]  # Tiled's id of an object of the map that is written
Stated = tuple[str, str, Any]  # a type, the name of a custom one or none, and the value
_PLAIN = {bool: "bool", int: "int", float: "float", str: "string"}


def custom_type_of(entry: dict[str, Any]) -> str:
    """Maps spell its key in one way, and project files in another."""
    return str(entry.get("propertytype") or entry.get("propertyType") or "")


def value_of(entry: Any) -> PropertyValue:
    """Of a property or of a list's entry, in the shape of Tiled's JSON. Raises ValueError."""
    if not isinstance(entry, dict):
        raise ValueError("expected a property with a name and a value")
    return typed_value(str(entry.get("type")), custom_type_of(entry), entry.get("value"))


def typed_value(kind: str, custom: str, value: Any) -> PropertyValue:
    """What does not suit its type is kept as it is."""
    if isinstance(value, dict):
        return ClassValue(custom, FrozenMap({name: _member(each) for name, each in value.items()}))
    if isinstance(value, list):
        entries = (value_of(each) if _is_entry(each) else _member(each) for each in value)
        return ListValue(tuple(entries))
    if kind == "class" and not value:
        return ClassValue(custom)
    if custom and type(value) in (str, int):
        return _own_type(custom, str(value)) or EnumValue(custom, value)
    match kind, value:
        case "color", str() if is_colour(value):
            return ColourValue(value)
        case "file", str():
            return FileValue(value)
        case "object", int():
            return ReferenceValue("", str(value) if value else "")
        case "float", int() if not isinstance(value, bool):
            return float(value)
        case _, float() if not math.isfinite(value):
            return str(value)
    return "" if value is None else value


class TypedMember(dict[str, Any]):
    """A member of a class that states its type, as in XML. Those in JSON are bare values."""


def _member(given: Any) -> PropertyValue:
    return value_of(given) if isinstance(given, TypedMember) else typed_value("", "", given)


def _is_entry(given: Any) -> bool:
    return isinstance(given, dict) and "value" in given


def _own_type(custom: str, text: str) -> PropertyValue | None:
    if custom == POINT and (cell := re.fullmatch(r"(-?\d{1,4}), ?(-?\d{1,4})", text)):
        return PointValue(int(cell[1]), int(cell[2]))
    return ReferenceValue(*text.split("/", 1)) if custom == REFERENCE and "/" in text else None


def stated(value: PropertyValue, number_of: NumberOf | None = None) -> Stated:
    """The members of a class and the entries of a list are left as they are."""
    match value:
        case ColourValue() | FileValue():
            return "color" if isinstance(value, ColourValue) else "file", "", str(value)
        case EnumValue():
            return _PLAIN[type(value.value)], value.enum, value.value
        case PointValue():
            return "string", POINT, f"{value.x},{value.y}"
        case ReferenceValue() if not value.map:
            return "object", "", int(value.thing) if re.fullmatch(r"-?\d{1,10}", value.thing) else 0
        case ReferenceValue():
            number = number_of(value) if number_of else None
            return (
                ("string", REFERENCE, f"{value.map}/{value.thing}")
                if number is None
                else ("object", "", number)
            )
        case ClassValue():
            return "class", value.category, value.properties
        case ListValue():
            return "list", "", value.items
    return _PLAIN[type(value)], "", value
