"""Gives a copied layer or object the attributes and elements of its original that are not understood here."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from typing import Any

from editor.document.edits.copies import id_in_file
from editor.formats.importing.origins import MapOrigin
from editor.formats.tiled.documents import TiledLayer, TiledObject
from editor.formats.tiled.patching.file_text import FileText
from editor.formats.tiled.patching.json_tree import JsonNode
from editor.formats.tiled.patching.linked_files import file_text
from editor.formats.tiled.patching.xml_file import XmlFile
from editor.formats.tiled.patching.xml_tree import XmlNode
from editor.formats.tiled.to_xml import text_of

_OF_LAYERS = {*TiledLayer.model_fields, *TiledLayer.ignored} - {"mode"}
_OF_TEXTS = {"text", "fontfamily", "pixelsize", "color", "wrap", "halign", "valign"}
_OF_TEXTS |= {"bold", "italic", "underline", "strikeout", "kerning"}
_OF_PROPERTIES = {"property", "propertytype", "propertytypes", "value", "item", "class"}
_INNER_TAGS = {"layer", "objectgroup", "imagelayer", "group", "object"}  # these are copied by themselves
_KNOWN = {*_OF_LAYERS, *TiledObject.model_fields, *_OF_TEXTS, *_OF_PROPERTIES, *_INNER_TAGS}
_KNOWN |= {"source", "trans", "format", "points", "chunk", "tile"}


class OriginalParts:
    """The layers and objects of all the files that were read."""

    def __init__(self, origins: Iterable[MapOrigin]) -> None:
        self._homes = {key: each for each in origins for key in (*each.layers, *each.objects) if each.content}
        self._nodes: dict[int, dict[str, Any]] = {}  # by the identity of an origin

    def passed_on(self, content: bytes, keys: Sequence[str], had: Iterable[str] = ()) -> bytes:
        """`keys` are those of the map's layers and then its objects. Those that it `had` stay as they are."""
        sources = {key: key if key in self._homes else id_in_file(key) for key in set(keys).difference(had)}
        originals = {
            key: self._node(source) for key, source in sources.items() if source and source in self._homes
        }
        if not originals:
            return content
        text = file_text(content)
        for key, node in zip(keys, _parts_of(text), strict=True):
            if key in originals:
                _pass_on(originals[key], node, text)
        return text.content()

    def _node(self, key: str) -> Any:
        home = self._homes[key]
        if id(home) not in self._nodes:
            parts = _parts_of(file_text(home.content or b""))
            self._nodes[id(home)] = dict(zip((*home.layers, *home.objects), parts, strict=True))
        return self._nodes[id(home)][key]


def _parts_of(text: FileText[Any]) -> list[Any]:
    return [*text.layers(), *text.objects()]


def _pass_on(original: XmlNode | JsonNode, copy: XmlNode | JsonNode, text: Any) -> None:
    """From one format into the other, only plain values can go."""
    for name in original.names():
        value = None if name in _KNOWN else original.get(name)
        if isinstance(copy, JsonNode) and value is not None:
            copy.set(name, value)
        elif (
            isinstance(value, str | int | float)
            and name.isascii()
            and name.replace(":", "_").replace("-", "_").isidentifier()
        ):
            copy.set(name, text_of(int(value) if isinstance(value, bool) else value))
    if isinstance(original, XmlNode) and isinstance(copy, XmlNode):
        _pass_on_elements(original, copy, text)
    elif isinstance(original, JsonNode) and isinstance(copy, JsonNode):
        own = {each.get("name"): each for each in copy.items("properties")}
        pairs = [(each, own.get(each.get("name"))) for each in original.items("properties")]
        for inner, counterpart in (*pairs, (original.member("text"), copy.member("text"))):
            if inner and counterpart:
                _pass_on(inner, counterpart, text)


def _pass_on_elements(original: XmlNode, copy: XmlNode, text: XmlFile) -> None:
    own = {(child.tag, child.get("name")): child for child in copy.children if child.tag not in _INNER_TAGS}
    for child in original.children:
        if child.tag in _KNOWN and (counterpart := own.get((child.tag, child.get("name")))):
            _pass_on(child, counterpart, text)
    if unknown := [child for child in original.children if child.tag and child.tag not in _KNOWN]:
        text.append(copy, deepcopy(unknown))
