"""Whether a value suits a field of a class, and what it becomes when the field's type changes."""

from contextlib import suppress

from engine.model.custom_properties import blank_entry
from engine.model.custom_types import ClassField
from engine.model.project import Project
from engine.model.values import (
    ClassValue,
    ColourValue,
    EnumValue,
    FileValue,
    ListValue,
    PropertyValue,
    is_colour,
    read_value,
)


def suits(project: Project, field: ClassField, value: PropertyValue) -> bool:
    """A whole number will do for a decimal one. A list may hold anything, as in Tiled."""
    if field.is_list:
        return isinstance(value, ListValue)
    blank = blank_entry(project, field)
    if isinstance(value, EnumValue) and isinstance(blank, EnumValue):
        return blank.enum in (value.enum, "")
    if isinstance(value, ClassValue) and isinstance(blank, ClassValue):
        return blank.category in (value.category, "")
    return type(value) is type(blank) or (type(value), type(blank)) == (int, float)


def converted(project: Project, field: ClassField, value: PropertyValue) -> PropertyValue | None:
    """The same in the field's type. None if that would lose something."""
    if field.is_list:
        given = value.items if isinstance(value, ListValue) else (value,)
        entries = [converted(project, field.swap(is_list=False), each) for each in given]
        kept = tuple(each for each in entries if each is not None)
        return ListValue(kept) if len(kept) == len(given) else None
    if isinstance(value, ListValue):
        return converted(project, field, value.items[0]) if len(value.items) == 1 else None
    if field.holds != "decimal_number" and suits(project, field, value):
        return value
    if not isinstance(value, str | int | float | ColourValue | FileValue | EnumValue):
        return None
    return _from_text(project, field, str(value).lower() if isinstance(value, bool) else str(value))


def _from_text(project: Project, field: ClassField, text: str) -> PropertyValue | None:
    with suppress(ValueError):
        match field.holds:
            case "text":
                return text
            case "whole_number":
                return int(text.removesuffix(".0"))
            case "decimal_number":
                return read_value(float(text))
            case "yes_or_no" if text.lower() in ("true", "false"):
                return text.lower() == "true"
            case "colour" if is_colour(text):
                return ColourValue(text)
            case "file":
                return FileValue(text)
            case "enum" if enum := project.custom_enums.get(field.enum):
                chosen = enum.chosen(text)
                if chosen and set(chosen) <= {choice.name for choice in enum.choices}:
                    return EnumValue(enum.name, enum.value_of(chosen))
    return None
