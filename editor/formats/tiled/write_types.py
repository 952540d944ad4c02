"""Custom classes and enums as Tiled's types. `type_files` is the reverse."""

import json
from typing import Any
from xml.etree.ElementTree import Element

from editor.formats.tiled.property_values import POINT, REFERENCE, stated
from editor.formats.tiled.to_xml import element
from editor.formats.tiled.type_files import OWN_ID, SERVED, USUAL_COLOUR
from engine.model.custom_properties import default_of
from engine.model.custom_types import CustomClass, CustomEnum, Served
from engine.model.project import Project
from engine.model.values import PropertyValue

CustomType = CustomClass | CustomEnum


def custom_types(project: Project) -> list[CustomType]:
    """In an order that stays the same."""
    found: list[CustomType] = [*project.custom_enums.values(), *project.custom_classes.values()]
    return sorted(found, key=lambda each: (each.name, each.id))


def types_file(project: Project) -> bytes:
    """All of them, as Tiled's Custom Types Editor imports them."""
    numbered = enumerate(custom_types(project), 1)
    entries = [{"id": number, **type_entry(project, each), OWN_ID: each.id} for number, each in numbered]
    return json.dumps(entries, indent=4, sort_keys=True).encode() + b"\n"


def type_entry(project: Project, record: CustomType) -> dict[str, Any]:
    """As in a project file, but for its number."""
    if isinstance(record, CustomEnum):
        values = {"values": [choice.name for choice in record.choices], "valuesAsFlags": record.flags}
        return {
            "name": record.name,
            "storageType": "int" if record.numbered else "string",
            "type": "enum",
        } | values
    defaults = ((field.name, default_of(project, field)) for field in record.fields)
    members = [{"name": name, **_typed("" if value is None else value)} for name, value in defaults]
    colour = record.colour or USUAL_COLOUR
    return {
        "color": colour if len(colour) == len(USUAL_COLOUR) else f"#ff{colour[1:]}",
        "members": members,
        "name": record.name,
        "type": "class",
        "useAs": _uses(record),
    }


def _typed(value: PropertyValue) -> dict[str, Any]:
    kind, custom, held = stated(value)
    if kind == "class":
        held = {name: _typed(member)["value"] for name, member in held.items()}
    elif kind == "list":
        held = list(map(_typed, held))
    named = {"propertyType": custom} if custom and custom not in (POINT, REFERENCE) else {}
    return named | {"type": kind, "value": held}


def add_object_type(root: Element, entry: dict[str, Any]) -> None:
    """A `type_entry` of a class, as in objecttypes.xml."""
    made = element(root, "objecttype", name=entry["name"], color=f"#{entry['color'][3:]}")
    for member in entry["members"]:
        value = str(member["value"]).lower() if member["type"] == "bool" else member["value"]
        custom, default = member.get("propertyType"), None if isinstance(value, dict | list) else value
        element(
            made, "property", name=member["name"], type=member["type"], propertytype=custom, default=default
        )


def serves_in_file(record: CustomClass, is_for_objects: bool) -> tuple[Served, ...]:
    """What reading its entry gives. A file of object types has no word for it."""
    uses = ["object", "tile"] if is_for_objects else _uses(record)
    return tuple(served for use in uses for served in SERVED[use])


def _uses(record: CustomClass) -> list[str]:
    return [use for use, served in SERVED.items() if not set(served).isdisjoint(record.serves)]
