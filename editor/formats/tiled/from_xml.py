"""Brings TMX, TSX and TX into the shape of Tiled's JSON, so that one reader serves both."""

import re
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any, cast
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from editor.formats.tiled.property_values import TypedMember
from engine.storage.errors import FileError

_CSV_TAG = b'<data encoding="csv">'
_LONG_CSV = 1 << 16
_LAYER_TAGS = ("layer", "objectgroup", "imagelayer", "group")
# Child elements that JSON gathers in a list, and the name of that list.
_LISTS = {
    "tileset": "tilesets",
    "tile": "tiles",
    "object": "objects",
    "wangcolor": "colors",
    "wangcornercolor": "cornercolors",
    "wangedgecolor": "edgecolors",
    "wangtile": "wangtiles",
}
_WRAPPERS = {"animation": "animation", "terraintypes": "terrains", "wangsets": "wangsets"}
_IMAGE = {"source": "image", "width": "imagewidth", "height": "imageheight", "trans": "transparentcolor"}


def parse_xml(path: Path, content: bytes) -> dict[str, Any]:
    """Raises FileError for what is not XML, or declares entities."""
    try:
        root = _parsed(content)
    except DefusedXmlException:
        cause = "it declares XML entities, which Tiled never writes; they are not expanded"
        raise FileError(path, cause) from None
    except ParseError as error:
        line, column = error.position
        cause = f"this is not valid XML ({str(error).partition(':')[0]})"
        raise FileError(path, cause, f"line {line}, column {column + 1}") from None
    except LookupError as error:
        raise FileError(path, str(error)) from None
    if root.tag == "template":
        return {"type": "template", **{child.tag: _convert(child) for child in root}}
    if root.tag == "objecttypes":
        return {
            "type": root.tag,
            "propertyTypes": [_object_type(each) for each in root.findall("objecttype")],
        }
    return {**_convert(root), "type": root.tag}


def _parsed(content: bytes) -> Element:
    """Long CSV data is nearly all of a large map, and goes around the parser, which is slow over it."""
    outline, taken = _without_long_csv(content)
    if taken:
        with suppress(ParseError):  # only the whole file gives the error's line
            root: Element = fromstring(_as_expat_takes_it(outline))
            elements = [each for each in root.iter("data") if each.text in taken]
            if len(elements) == len(taken):
                for element in elements:
                    element.text = taken[element.text or ""]
                return root
    return cast(Element, fromstring(_as_expat_takes_it(content)))


def _without_long_csv(content: bytes) -> tuple[bytes, dict[str, str]]:
    """The file with a mark in place of each long CSV text that has no markup; and those texts, by mark."""
    pieces, taken, kept_from = [], {}, 0
    start = content.find(_CSV_TAG)
    while start >= 0:
        start += len(_CSV_TAG)
        end = content.find(b"<", start)
        is_long = end - start > _LONG_CSV and content.startswith(b"</data>", end)
        if is_long and content.find(b"&", start, end) < 0:
            text = str(memoryview(content)[start:end], "latin-1")
            if text.isascii():
                mark = secrets.token_hex()
                pieces += [content[kept_from:start], mark.encode()]
                taken[mark], kept_from = text, end
        start = content.find(_CSV_TAG, max(start, end))
    return b"".join([*pieces, content[kept_from:]]), taken


def _as_expat_takes_it(content: bytes) -> bytes | str:
    """It knows no encoding with several bytes to a letter, such as Shift JIS, apart from Unicode's."""
    declared = re.match(rb"""<\?xml[^>]*encoding=["']([\w-]+)""", content)
    if declared and not declared[1].lower().startswith(b"utf"):
        return content.decode(declared[1].decode())
    return content


def _convert(element: Element) -> dict[str, Any]:
    fields: dict[str, Any] = dict(element.attrib)
    if element.tag in _LAYER_TAGS:
        fields["type"] = {"layer": "tilelayer"}.get(element.tag, element.tag)
    if "terrain" in fields:
        fields["terrain"] = [corner or -1 for corner in fields["terrain"].split(",")]
    if "wangid" in fields:
        fields["wangid"] = wang_id(fields["wangid"])
    lists: dict[str, list[Any]] = {}
    for child in element:
        if child.tag == "objectgroup" and element.tag == "tile":
            fields["objectgroup"] = _convert(child)
        elif child.tag in _LAYER_TAGS or child.tag in _LISTS:
            lists.setdefault(_LISTS.get(child.tag, "layers"), []).append(_convert(child))
        else:
            fields |= _child_fields(child)
    return fields | lists


def _child_fields(child: Element) -> dict[str, Any]:
    match child.tag:
        case "properties":
            return {"properties": [_entry(each) for each in child.findall("property")]}
        case "image":
            named = {_IMAGE[name]: value for name, value in child.attrib.items() if name in _IMAGE}
            return {**named, "imagedata": child.findtext("data") or ""}
        case "data":
            if chunks := [{**each.attrib, "data": _cells(each, child)} for each in child.findall("chunk")]:
                return {**child.attrib, "chunks": chunks}
            return {**child.attrib, "data": _cells(child, child)}
        case "polygon" | "polyline":
            pairs = (pair.partition(",") for pair in child.get("points", "").split())
            return {child.tag: [{"x": x, "y": y} for x, _, y in pairs]}
        case "ellipse" | "point" | "capsule":
            return {child.tag: True}
        case "text":
            return {"text": {**child.attrib, "text": child.text or ""}}
        case wrapper if wrapper in _WRAPPERS:
            return {_WRAPPERS[wrapper]: [_convert(entry) for entry in child]}
    return {child.tag: _convert(child)}


def _cells(holder: Element, data: Element) -> str:
    """With no encoding, each cell is an element; those are given on as CSV."""
    if data.get("encoding"):
        return holder.text or ""
    return ",".join(tile.get("gid", "0") for tile in holder.findall("tile"))


def wang_id(text: str) -> list[Any]:
    """Before Tiled 1.5 it was one hex digit a position, the top side last."""
    return list(text.split(",")) if "," in text else [int(text, 0) >> 4 * n & 0xF for n in range(8)]


def _object_type(given: Element) -> dict[str, Any]:
    for member in given:
        member.set("value", member.get("default", ""))
    return {**given.attrib, "properties": [_entry(member) for member in given.findall("property")]}


def _entry(given: Element) -> TypedMember:
    return TypedMember(given.attrib, type=given.get("type", "string"), value=_value(given))


def _value(entry: Element) -> Any:
    text = entry.get("value", entry.text or "")
    try:
        match entry.get("type"):
            case "class":
                members = entry.findall("properties/property")
                return {member.get("name", ""): _entry(member) for member in members}
            case "list":
                return [_entry(item) for item in entry.findall("item")]
            case "int" | "object":
                return int(text or 0)
            case "float":
                return float(text or 0)
            case "bool":
                return text.lower() in ("true", "1")
    except ValueError:
        pass  # kept as the text that it is
    return text
