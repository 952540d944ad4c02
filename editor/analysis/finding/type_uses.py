"""Where custom classes and enums are used. Things know them by name, so the reference walker sees none."""

from collections.abc import Iterator
from typing import Any

from editor.document.edits.property_holders import all_holders
from engine.model.custom_properties import class_of, enum_named, nested_class
from engine.model.fields import Kind
from engine.model.project import Project
from engine.model.references import Use
from engine.model.values import ClassValue, EnumValue, values_within

CUSTOM_TYPES = Kind.CUSTOM_CLASS, Kind.CUSTOM_ENUM


def type_uses(project: Project) -> Iterator[Use]:
    """By whatever has such a class, or a property of such a type."""
    for trail in all_holders(project):
        holder: Any = trail[-1]
        if defined := class_of(project, holder):
            yield Use(Kind.CUSTOM_CLASS, defined.id, False, trail, "category")
        for value in (inner for outer in holder.properties.values() for inner in values_within(outer)):
            if isinstance(value, EnumValue) and (enum := enum_named(project, value.enum)):
                yield Use(Kind.CUSTOM_ENUM, enum.id, False, trail, "properties")
            elif isinstance(value, ClassValue) and (nested := nested_class(project, value.category)):
                yield Use(Kind.CUSTOM_CLASS, nested.id, False, trail, "properties")
