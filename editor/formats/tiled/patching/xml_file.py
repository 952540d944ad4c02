"""Edits TMX and TSX."""

from collections.abc import Hashable, Iterator, Sequence
from xml.etree.ElementTree import Element, tostring

from editor.formats.tiled.patching import cell_text
from editor.formats.tiled.patching.cell_text import CellFormat, CellPiece
from editor.formats.tiled.patching.file_text import FileText, Keys, changed_values, places_in
from editor.formats.tiled.patching.ordering import rearranged, told_apart
from editor.formats.tiled.patching.xml_tree import XmlNode, XmlTree
from editor.formats.tiled.to_xml import element, text_of

_LAYERS = ("layer", "objectgroup", "imagelayer", "group")
_KNOWN_BY = {"property": "name", "tile": "id", "object": "id", "wangset": "name", "wangtile": "tileid"}
# These are there only for what they hold, some of which may be unknown here.
_HOLDERS = ("properties", "tile")
# An object whose template could not be read would get that template's, if it left these out.
_OVERRIDES = {
    "name": "",
    "type": "",
    "width": "0",
    "height": "0",
    "rotation": "0",
    "visible": "1",
    "opacity": "1",
}


class XmlFile(FileText[XmlNode]):
    def __init__(self, content: bytes) -> None:
        super().__init__(content)
        self._tree = XmlTree(self._encoding.decode(content))
        self._keys: Keys = {}
        self._olds: dict[Hashable, Element] = {}
        self._node_keys: dict[XmlNode, Hashable] = {}

    @property
    def root(self) -> XmlNode:
        return self._tree.root

    def _text(self) -> str:
        return self._tree.text()

    def layers(self) -> list[XmlNode]:
        return list(_layers_in(self._tree.root))

    def objects(self) -> list[XmlNode]:
        return [
            node for layer in self.layers() if layer.tag == "objectgroup" for node in layer.all_of("object")
        ]

    def tilesets(self) -> list[XmlNode]:
        return self.children("tileset")

    def children(self, tag: str) -> list[XmlNode]:
        """Those of the root."""
        return self._tree.root.all_of(tag)

    def append(self, parent: XmlNode, nodes: Sequence[XmlNode]) -> None:
        """They may come from another file."""
        self._tree.set_children(parent, [*parent.children, *nodes])

    def apply(self, old: Element, new: Element, keys: Keys) -> None:
        self._keys = keys
        self._olds = {keys[each]: each for each in old.iter() if each in keys}
        self._node_keys = {node: key for key, node in self.nodes.items()}
        self._patch(self._tree.root, old, new)

    def remove(self, nodes: Sequence[XmlNode]) -> None:
        gone = set(nodes)
        for holder in (*reversed(self.layers()), self._tree.root):
            if not gone.isdisjoint(holder.children):
                self._tree.set_children(holder, [child for child in holder.children if child not in gone])
                if holder.tag == "objectgroup" and not holder.children:
                    gone.add(holder)

    def _patch(self, node: XmlNode, old: Element, new: Element) -> None:
        if old.attrib != new.attrib:
            self._patch_attributes(node, old, new)
        if (old.text or "") != (new.text or ""):
            self._tree.set_text(node, new.text or "")
        if len(old) or len(new):
            self._patch_children(node, old, new)

    def _patch_attributes(self, node: XmlNode, old: Element, new: Element) -> None:
        order = tuple(new.attrib)
        for name, value in changed_values(old.attrib, new.attrib, places_in(node)):
            after = order[: order.index(name)] if name in order else ()
            if value is None and node.get("template") and "template" not in {**old.attrib, **new.attrib}:
                value = _OVERRIDES.get(name)
            if name == "type" and node.tag in ("object", "tile") and self._says_class(node):
                name = "class"
            elif (node.tag, name) == ("property", "value") and node.get(name) is None and node.foot:
                self._tree.set_text(node, value or "")  # Tiled writes a text of several lines so
                continue
            elif (node.tag, name) == ("image", "source"):
                node.set("trans", new.get("trans"))
                node.set_content([], "")
            node.set(name, None if value is None else text_of(value), after)

    def _says_class(self, node: XmlNode) -> bool:
        """Tiled 1.9 alone called it so."""
        if node.get("type") is not None:
            return False
        return node.get("class") is not None or self._tree.root.get("version") == "1.9"

    def _by_key(self, parent: Element) -> dict[Hashable, Element]:
        names = told_apart((child.tag, child.get(_KNOWN_BY.get(child.tag, ""))) for child in parent)
        return {self._keys.get(child, name): child for name, child in zip(names, parent, strict=True)}

    def _patch_children(self, node: XmlNode, old: Element, new: Element) -> None:
        given = ((child.tag, child.get(_KNOWN_BY.get(child.tag, ""))) for child in node.children)
        names = told_apart(given, last_counts=bool(node.all_of("property")))
        own = {
            self._node_keys.get(child, name): child for name, child in zip(names, node.children, strict=True)
        }
        olds, news = self._by_key(old), self._by_key(new)
        for key, was in olds.items():
            if key in own and key not in news and was.tag in _HOLDERS:
                self._patch(own[key], was, element(None, was.tag, id=was.get("id")))
                if not own[key].is_bare("id"):
                    news[key] = was
        children, due = [], []
        for key in rearranged(list(own), list(olds), list(news)):
            child = own.get(key) or self.nodes.get(key)
            if key in news:
                now, was_there = news[key], olds.get(key, self._olds.get(key))
                if child is None and was_there is not None and tostring(was_there) == tostring(now):
                    continue  # it comes from elsewhere, such as a template
                if child is None:
                    child = self._tree.node_like(now)
                    if was_there is None or now.tag not in _HOLDERS:
                        was_there = Element(now.tag, now.attrib)
                        was_there.text = now.text
                    if now in self._keys:
                        self.nodes[key] = child
                due.append((child, Element(now.tag) if was_there is None else was_there, now))
            children += [child] if child else []
        if children != node.children:
            self._tree.set_children(node, children)
        for child, was, now in due:
            self._patch(child, was, now)
        added = (child for child in children if child.tag == "properties" and child not in own.values())
        if emptied := [child for child in added if child.is_bare()]:
            self._tree.set_children(node, [child for child in children if child not in emptied])

    def put_data(self, layer: XmlNode, piece: CellPiece, style: CellFormat) -> None:
        if piece.before is None:
            for name, value in piece.area._asdict().items():
                layer.set(name, str(value) if value else None)
        data, style = self._data_of(layer, style)
        self._put_cells(data, piece, style)

    def put_chunks(self, layer: XmlNode, pieces: Sequence[CellPiece], style: CellFormat) -> None:
        data, style = self._data_of(layer, style)
        had, chunks = data.all_of("chunk"), []
        for piece in pieces:
            if piece.number is None:
                chunks.append(self._tree.node_like(element(None, "chunk", **piece.area._asdict())))
            else:
                chunks.append(had[piece.number])
        if not had:
            data.set_content([], "")
        self._tree.set_children(data, chunks)
        for chunk, piece in zip(chunks, pieces, strict=True):
            self._put_cells(chunk, piece, style)

    def _data_of(self, layer: XmlNode, style: CellFormat) -> tuple[XmlNode, CellFormat]:
        if not layer.all_of("data"):
            self._tree.set_children(layer, [*layer.children, self._tree.node_like(Element("data"))])
        data = layer.all_of("data")[-1]
        if data.is_bare():
            data.set("encoding", style.encoding or None)
            data.set("compression", style.compression or None)
        return data, CellFormat(data.get("encoding") or "", data.get("compression") or "")

    def _put_cells(self, holder: XmlNode, piece: CellPiece, style: CellFormat) -> None:
        changes = None if piece.before is None else piece.changes()
        if changes == {}:
            return
        text, line_end = holder.tail, self._tree.line_end
        if not style.encoding:
            self._put_elements(holder, piece, changes)
        elif style.encoding != "csv":
            packed = cell_text.as_base64(piece.cells, style.compression)
            fresh = self._tree.new_line(holder, 1) + packed + self._tree.new_line(holder)
            holder.set_content([], text.replace(text.strip(), packed) if text.strip() else fresh)
        elif changes and not holder.children and "&" not in text:
            holder.tail = cell_text.with_numbers_changed(text, changes)
        else:
            holder.set_content([], line_end + cell_text.as_rows(piece.cells, ",", line_end) + line_end)

    def _put_elements(self, holder: XmlNode, piece: CellPiece, changes: dict[int, int] | None) -> None:
        if changes is None:
            heads = (f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in piece.cells.ravel().tolist())
            self._tree.set_children(holder, [XmlNode("tile", head=head) for head in heads])
            return
        tiles = holder.all_of("tile")
        for place, gid in changes.items():
            tiles[place].set("gid", str(gid))


def _layers_in(holder: XmlNode) -> Iterator[XmlNode]:
    for layer in holder.all_of(*_LAYERS):
        yield layer
        if layer.tag == "group":
            yield from _layers_in(layer)
