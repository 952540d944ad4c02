"""Builds the XML that Tiled reads."""

import re
from collections.abc import Mapping
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from editor.formats.tiled.property_values import NumberOf, stated
from engine.model.fields import PropertyValue

_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def text_of(value: object) -> str:
    """Without a needless “.0”, and without the characters that XML cannot hold."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        value = int(value)
    return _NOT_XML.sub("\ufffd", str(value))


def element(parent: Element | None, tag: str, /, **attributes: object) -> Element:
    """Attributes that are None are left out, and flags are written as 0 and 1."""
    known = {name: value for name, value in attributes.items() if value is not None}
    given = {name: text_of(int(v) if isinstance(v, bool) else v) for name, v in known.items()}
    return Element(tag, given) if parent is None else SubElement(parent, tag, given)


def add_properties(
    parent: Element, properties: Mapping[str, PropertyValue], number_of: NumberOf | None = None
) -> None:
    """Without `number_of`, no reference can name an object of the file."""
    if properties:
        holder = element(parent, "properties")
        for name, value in sorted(properties.items()):
            add_value(element(holder, "property", name=name), value, number_of)


def add_value(entry: Element, value: PropertyValue, number_of: NumberOf | None = None) -> None:
    """Gives a property, or an item of a list, its type and its value."""
    kind, custom, held = stated(value, number_of)
    if kind != "string":
        entry.set("type", kind)
    if custom:
        entry.set("propertytype", text_of(custom))
    if kind == "class":
        add_properties(entry, held, number_of)
    elif kind == "list":
        for item in held:
            add_value(element(entry, "item"), item, number_of)
    else:
        entry.set("value", str(held).lower() if kind == "bool" else text_of(held))


def encode(root: Element) -> bytes:
    indent(root, " ")
    content: bytes = tostring(root, "UTF-8", xml_declaration=True)
    return content + b"\n"
