"""Brings the XML that is built here into the shape of Tiled's JSON. It is the reverse of `from_xml`."""

from collections.abc import Hashable, Mapping
from typing import Any
from xml.etree.ElementTree import Element

_LAYER_TYPES = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
_LISTS = {
    "tileset": "tilesets",
    "tile": "tiles",
    "object": "objects",
    "wangcolor": "colors",
    "wangtile": "wangtiles",
}
_IMAGE = {"source": "image", "width": "imagewidth", "height": "imageheight", "trans": "transparentcolor"}
_TEXTS = {"name", "type", "class", "source", "template", "version", "fontfamily", "text"}
_FLAGS = {"visible", "locked", "infinite", "repeatx", "repeaty"}
_FLAGS |= {"bold", "italic", "underline", "strikeout", "kerning", "wrap"}
# Tiled takes what is missing in JSON for 0, and not for its default.
_LAYER = {"name": "", "opacity": 1, "visible": True, "x": 0, "y": 0}
_ALWAYS: dict[str, dict[str, Any]] = {
    "map": {"type": "map", "layers": [], "tilesets": []},
    "layer": _LAYER,
    "objectgroup": _LAYER | {"draworder": "topdown", "objects": []},
    "imagelayer": _LAYER | {"image": ""},
    "group": _LAYER | {"layers": []},
    "object": {"name": "", "type": "", "width": 0, "height": 0, "rotation": 0, "visible": True},
}


class KeyedFields(dict[str, Any]):
    """Those of a layer, an object or a tileset, with what it is known by."""

    key: Hashable


def as_json(
    element: Element, keys: Mapping[Element, Hashable], by_key: dict[Hashable, dict[str, Any]]
) -> dict[str, Any]:
    """Cells are left out. Each element that has a key is also put in `by_key`."""
    always = {} if element.get("template") else _ALWAYS.get(element.tag, {})
    fields = always | {name: _typed(name, text) for name, text in element.items()}
    if element.tag in _LAYER_TYPES:
        fields["type"] = _LAYER_TYPES[element.tag]
    lists: dict[str, list[Any]] = {}
    for child in element:
        if element.tag == "template" or (child.tag == "objectgroup" and element.tag == "tile"):
            fields[child.tag] = as_json(child, keys, by_key)
        elif child.tag in _LAYER_TYPES or child.tag in _LISTS:
            lists.setdefault(_LISTS.get(child.tag, "layers"), []).append(as_json(child, keys, by_key))
        else:
            fields |= _child_fields(child)
    if element not in keys:
        return fields | lists
    keyed = by_key[keys[element]] = KeyedFields(fields | lists)
    keyed.key = keys[element]
    return keyed


def _child_fields(child: Element) -> dict[str, Any]:
    match child.tag:
        case "properties":
            return {"properties": [_property(each) for each in child]}
        case "image":
            return {_IMAGE[name]: _typed(name, text) for name, text in child.items()}
        case "data":
            return {}
        case "polygon" | "polyline":
            pairs = (pair.partition(",") for pair in child.get("points", "").split())
            return {child.tag: [{"x": _number(x), "y": _number(y)} for x, _, y in pairs]}
        case "ellipse" | "point" | "capsule":
            return {child.tag: True}
        case "text":
            return {"text": as_json(child, {}, {}) | {"text": child.text or ""}}
        case "animation" | "wangsets":
            return {child.tag: [as_json(each, {}, {}) for each in child]}
        case "terraintypes":
            return {"terrains": [as_json(each, {}, {}) for each in child]}
    return {child.tag: as_json(child, {}, {})}


def _property(entry: Element) -> dict[str, Any]:
    kind, text = entry.get("type", "string"), entry.get("value", entry.text or "")
    value: Any = text
    if kind == "class":
        value = {each.get("name"): _property(each)["value"] for each in entry.findall("properties/property")}
    elif kind == "list":
        value = [_property(item) for item in entry.findall("item")]
    elif kind == "bool":
        value = text == "true"
    elif kind in ("int", "float", "object"):
        value = _number(text)
    return {**entry.attrib, "type": kind, "value": value}


def _typed(name: str, text: str) -> Any:
    if name in _FLAGS:
        return text == "1"
    if name == "trans":
        return f"#{text}"
    if name in ("wangid", "terrain"):
        return [int(each or -1) for each in text.split(",")]
    return text if name in _TEXTS else _number(text)


def _number(text: str) -> int | float | str:
    for kind in (int, float):
        try:
            return kind(text)
        except ValueError:
            continue
    return text
