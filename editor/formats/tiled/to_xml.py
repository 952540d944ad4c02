"""Builds the XML that Tiled reads."""

import re
from collections.abc import Mapping
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from engine.model.fields import PropertyValue

_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_TYPES = {bool: "bool", int: "int", float: "float"}


def text_of(value: object) -> str:
    """Without a needless “.0”, and without the characters that XML cannot hold."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        value = int(value)
    return _NOT_XML.sub("\ufffd", str(value))


def element(parent: Element | None, tag: str, /, **attributes: object) -> Element:
    """Attributes that are None are left out, and flags are written as 0 and 1."""
    stated = {name: value for name, value in attributes.items() if value is not None}
    given = {name: text_of(int(v) if isinstance(v, bool) else v) for name, v in stated.items()}
    return Element(tag, given) if parent is None else SubElement(parent, tag, given)


def add_properties(parent: Element, properties: Mapping[str, PropertyValue]) -> None:
    if properties:
        holder = element(parent, "properties")
        for name, value in sorted(properties.items()):
            text = str(value).lower() if isinstance(value, bool) else value
            element(holder, "property", name=name, type=_TYPES.get(type(value)), value=text)


def encode(root: Element) -> bytes:
    indent(root, " ")
    content: bytes = tostring(root, "UTF-8", xml_declaration=True)
    return content + b"\n"
