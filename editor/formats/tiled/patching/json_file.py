"""Edits Tiled's JSON maps and tilesets."""

import re
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from xml.etree.ElementTree import Element

from editor.formats.tiled.patching import cell_text
from editor.formats.tiled.patching.cell_text import CellFormat, CellPiece
from editor.formats.tiled.patching.file_text import FileText, Keys, changed_values, places_in
from editor.formats.tiled.patching.json_tree import JsonNode, JsonTree
from editor.formats.tiled.patching.ordering import rearranged, told_apart
from editor.formats.tiled.to_json import KeyedFields, as_json

Fields = dict[str, Any]
# The lists whose entries are edited one by one, and the field that an entry is known by.
_KNOWN_BY = {"properties": "name", "tiles": "id", "wangsets": "name", "wangtiles": "tileid"}
_KNOWN_BY |= {"layers": "", "objects": "id", "tilesets": "", "colors": "", "terrains": ""}
_NESTED = ("text", "objectgroup", "object", "tileset")


class JsonFile(FileText[JsonNode]):
    def __init__(self, content: bytes) -> None:
        super().__init__(content)
        self._tree = JsonTree(self._encoding.decode(content))
        self._olds: dict[Hashable, Fields] = {}
        self._node_keys: dict[JsonNode, Hashable] = {}
        version = str(self._tree.root.get("version"))
        self._says_class = version == "1.9"
        self._has_old_properties = version in ("1", "1.0", "1.1")
        self._number_layout = _number_layout(self.layers())

    @property
    def root(self) -> JsonNode:
        return self._tree.root

    def _text(self) -> str:
        return self._tree.text()

    def layers(self) -> list[JsonNode]:
        return list(_layers_in(self._tree.root))

    def objects(self) -> list[JsonNode]:
        holders = (layer for layer in self.layers() if layer.get("type") == "objectgroup")
        return [node for layer in holders for node in layer.items("objects")]

    def tilesets(self) -> list[JsonNode]:
        return self._tree.root.items("tilesets")

    def apply(self, old: Element, new: Element, keys: Keys) -> None:
        self._node_keys = {node: key for key, node in self.nodes.items()}
        self._patch(self._tree.root, as_json(old, keys, self._olds), as_json(new, keys, {}))

    def remove(self, nodes: Sequence[JsonNode]) -> None:
        gone = set(nodes)
        for holder in (*reversed(self.layers()), self._tree.root):
            for name in ("objects", "layers"):
                if (listed := holder.member(name)) and not gone.isdisjoint(listed.items()):
                    listed.set_items([item for item in listed.items() if item not in gone])
                    if name == "objects" and not listed.items():
                        gone.add(holder)

    def _patch(self, node: JsonNode, old: Fields, new: Fields) -> None:
        if repr(old) == repr(new):  # which tells 1 from True
            return
        for name, value in changed_values(_plain(old), _plain(new), places_in(node)):
            inner = node.member(name)
            if name in _NESTED and value and inner and inner.is_object:
                self._patch(inner, old.get(name, {}), value)
                continue
            is_class = name == "type" and "value" not in new and not inner
            if is_class and (self._says_class or node.member("class")):
                name = "class"
            elif name == "image":
                node.set("transparentcolor", new.get("transparentcolor"))
            node.set(name, int(value) if isinstance(value, float) and value.is_integer() else value)
        for name in _KNOWN_BY:
            if repr(was := old.get(name, [])) != repr(now := new.get(name, [])):
                self._patch_list(node, name, was, now)

    def _patch_list(self, parent: JsonNode, name: str, old: list[Fields], new: list[Fields]) -> None:
        node = parent.member(name)
        if name == "properties" and (node.is_object if node else self._has_old_properties):
            _patch_old_properties(parent, old, new)
            return
        if name == "tiles" and (node.is_object if node else self._has_old_tiles(parent)):
            self._patch_old_tiles(parent, old, new)
            return
        if node is None or not node.is_list:
            parent.set(name, [])
        node, field = parent.member(name), _KNOWN_BY[name]
        assert node is not None
        names = told_apart((str(item.get(field)) for item in node.items()), name == "properties")
        own = {self._node_keys.get(item, key): item for key, item in zip(names, node.items(), strict=True)}
        olds, news = _by_key(old, field), _by_key(new, field)
        for key in (key for key in olds if name == "tiles" and key in own and key not in news):
            self._patch(own[key], olds[key], {"id": olds[key]["id"]})
            if own[key].names() != ["id"]:
                news[key] = olds[key]
        items = []
        for key in rearranged(list(own), list(olds), list(news)):
            item, was = own.get(key) or self.nodes.get(key), olds.get(key, self._olds.get(key))
            if item is None and repr(was) != repr(news[key]):
                item, was = self._new_item(node, news[key])
            if item and key in news:
                self._patch(item, was or {}, news[key])
            items += [item] if item else []
        node.set_items(items)
        if not items and name not in ("layers", "objects", "tilesets"):
            parent.set(name, None)

    def _has_old_tiles(self, tileset: JsonNode) -> bool:
        return self._has_old_properties or tileset.member("tileproperties") is not None

    def _patch_old_tiles(self, tileset: JsonNode, old: list[Fields], new: list[Fields]) -> None:
        """Before Tiled 1.2, tiles, their properties and the types of those were three objects by id."""
        olds, news = ({str(tile["id"]): {**tile, "id": 0} for tile in tiles} for tiles in (old, new))
        for key in olds | news:
            was, now = olds.get(key, {"id": 0}), news.get(key, {"id": 0})
            properties: Any = was.pop("properties", []), now.pop("properties", [])
            if repr(was) != repr(now):
                with _table(tileset, "tiles") as tiles, _table(tiles, key) as tile:
                    self._patch(tile, was, now)
            for name, field in (("tileproperties", "value"), ("tilepropertytypes", "type")):
                if repr(properties[0]) != repr(properties[1]):
                    with _table(tileset, name) as tiles, _table(tiles, key) as table:
                        _patch_table(table, field, *properties)

    def _new_item(self, holder: JsonNode, fields: Fields) -> tuple[JsonNode, Fields]:
        """With empty lists, as what belongs in them may come from elsewhere in the file."""
        bare: Fields = _plain(fields) | {name: [] for name in ("layers", "objects") if name in fields}
        written = dict(bare)
        if self._says_class and "rotation" in written:
            written["class"] = written.pop("type")
        item = holder.new_node(dict(sorted(written.items())))
        if isinstance(fields, KeyedFields):
            self.nodes[fields.key] = item
        return item, bare

    def put_data(self, layer: JsonNode, piece: CellPiece, style: CellFormat) -> None:
        if piece.before is None:
            for name, value in piece.area._asdict().items():
                layer.set(name, value)
        self._put_cells(layer, piece, _style_of(layer, style))

    def put_chunks(self, layer: JsonNode, pieces: Sequence[CellPiece], style: CellFormat) -> None:
        style = _style_of(layer, style)
        if not layer.items("chunks"):
            layer.set("chunks", [])
            layer.set("data", None)
        listed = layer.member("chunks")
        assert listed is not None
        had, chunks = listed.items(), []
        for piece in pieces:
            fields = dict(sorted(piece.area._asdict().items()))
            chunks.append(listed.new_node(fields) if piece.number is None else had[piece.number])
            self._put_cells(chunks[-1], piece, style)
        listed.set_items(chunks)
        if len(chunks) > len(had):
            area = pieces[0].area
            for piece in pieces:
                area = area.united(piece.area)
            for name, value in zip(("startx", "starty", "width", "height"), area, strict=True):
                layer.set(name, value)

    def _put_cells(self, holder: JsonNode, piece: CellPiece, style: CellFormat) -> None:
        changes = None if piece.before is None else piece.changes()
        data = holder.member("data")
        if changes == {}:
            return
        if style.encoding == "base64" and not (data and data.is_list):
            holder.set("data", cell_text.as_base64(piece.cells, style.compression))
        elif changes and data and data.is_list:
            data.set_text(f"[{cell_text.with_numbers_changed(data.text()[1:-1], changes)}]")
        else:
            holder.set("data", [])
            data, line_end = holder.member("data"), holder.style.line_end
            assert data is not None
            comma, breaks_rows = self._number_layout
            between = line_end + data.indent + "   " if breaks_rows else comma[1:]
            data.set_text(f"[{cell_text.as_rows(piece.cells, comma, between)}]")


def _layers_in(holder: JsonNode) -> Iterator[JsonNode]:
    for layer in holder.items("layers"):
        yield layer
        if layer.get("type") == "group":
            yield from _layers_in(layer)


def _number_layout(layers: list[JsonNode]) -> tuple[str, bool]:
    """What stands between two numbers of a row, and whether each row has a line."""
    for layer in layers:
        if (data := next(iter(layer.items("chunks")), layer).member("data")) and data.is_list:
            return ", " if re.search(r", \d", data.text()[:99]) else ",", "\n" in data.text()
    return ", ", True


def _style_of(layer: JsonNode, otherwise: CellFormat) -> CellFormat:
    has_one = layer.member("data") or layer.items("chunks") or layer.member("encoding")
    if otherwise.encoding == "base64" and not has_one:
        layer.set("encoding", otherwise.encoding)
        layer.set("compression", otherwise.compression)
    return CellFormat(layer.get("encoding") or "csv", layer.get("compression") or "")


def _plain(fields: Fields) -> Fields:
    return {name: value for name, value in fields.items() if name not in _KNOWN_BY}


def _by_key(entries: list[Fields], field: str) -> dict[Hashable, Fields]:
    names = told_apart(str(entry.get(field)) for entry in entries)
    pairs = zip(names, entries, strict=True)
    return {entry.key if isinstance(entry, KeyedFields) else name: entry for name, entry in pairs}


def _patch_old_properties(parent: JsonNode, old: list[Fields], new: list[Fields]) -> None:
    """Before Tiled 1.2, values and types were two objects."""
    for name, field in (("properties", "value"), ("propertytypes", "type")):
        with _table(parent, name) as table:
            _patch_table(table, field, old, new)


def _patch_table(table: JsonNode, field: str, old: list[Fields], new: list[Fields]) -> None:
    was, now = ({entry["name"]: entry[field] for entry in entries} for entries in (old, new))
    for key, value in changed_values(was, now, {}):
        table.set(key, value)


@contextmanager
def _table(parent: JsonNode, name: str) -> Iterator[JsonNode]:
    """The object of this name. It is added if it is missing, and taken out if it is left empty."""
    if not ((found := parent.member(name)) and found.is_object):
        parent.set(name, {})
    table = parent.member(name)
    assert table is not None
    yield table
    if not table.names():
        parent.set(name, None)
