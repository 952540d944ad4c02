"""The files of maps and tilesets that are made in a folder: beside the others, and in their format."""

import os
import posixpath
import re
from collections import Counter
from collections.abc import Collection, Iterable
from pathlib import Path

from editor.formats.importing.files import looks_like_xml
from editor.formats.importing.origins import MapOrigin
from editor.formats.tiled.patching.cell_text import CellFormat
from editor.formats.tiled.patching.json_tree import JsonTree
from editor.formats.tiled.patching.layer_cells import StoredMap
from editor.formats.tiled.patching.text_encoding import TextEncoding
from editor.formats.tiled.patching.xml_tree import XmlTree
from editor.formats.tiled.to_json import as_json
from editor.formats.tiled.to_xml import element, encode
from engine.model.grid import Grid
from engine.model.layers import LayerGroup
from engine.model.maps import Map
from engine.storage.spelling import file_name, folded

_PLACEHOLDER = "placeholder"  # a layer in a new file, by which its indentation is known


class FreeNames:
    def __init__(self, root: Path, taken: Iterable[str], own: Collection[str]) -> None:
        """A file on disk has its name unless it is one of our `own`, which the save may move or delete."""
        self._root, self._taken, self._own = root, set(map(folded, taken)), set(map(folded, own))

    def take(self, folder: str, name: str, suffix: str) -> str:
        stem, number = file_name(name).lstrip(".") or "map", 1
        path = posixpath.join(folder, stem + suffix)
        while folded(path) in self._taken or (
            os.path.lexists(self._root / path) and folded(path) not in self._own
        ):
            number += 1
            path = posixpath.join(folder, f"{stem}-{number}{suffix}")
        self._taken.add(folded(path))
        return path


def model_for(folder: str, others: Collection[MapOrigin]) -> MapOrigin | None:
    """The map that a new one takes after: of the commonest kind in its folder, or else in any."""
    near = [each for each in others if posixpath.dirname(each.path) == folder] or others
    kinds = {
        each.path: (posixpath.dirname(each.path), Path(each.path).suffix, _encoding_in(each)) for each in near
    }
    counts = Counter(kinds.values())
    return max(near, key=lambda each: (counts[kinds[each.path]], _version_of(each)), default=None)


def _encoding_in(origin: MapOrigin) -> bytes:
    found = re.search(rb'<data[^>]*>|"compression": ?"\w*"', origin.content or b"")
    return found[0] if found else b""


def _version_of(origin: MapOrigin) -> tuple[int, ...]:
    found = re.search(
        rb'<map[^>]* version="(\d{1,3})\.(\d{1,3})|"version": ?"(\d{1,3})\.(\d{1,3})', origin.content or b""
    )
    return tuple(int(number) for number in found.groups() if number) if found else (1, 8)


def cell_format_of(model: MapOrigin | None) -> CellFormat:
    return StoredMap(model).cell_format if model else CellFormat()


def empty_origin(game_map: Map, path: str, model: MapOrigin | None) -> MapOrigin:
    """A file with nothing of the map's in it yet, which is then written as any edited one is."""
    record = Map(
        id=game_map.id,
        name=game_map.name,
        width=1,
        height=1,
        overrides=Grid.empty(1, 1),
        reframings=game_map.reframings,
        groups=(LayerGroup(id=_PLACEHOLDER, name=""),),
    )
    version = ".".join(map(str, _version_of(model))) if model else "1.8"
    size = {"width": 1, "height": 1, "tilewidth": record.cell_size.x, "tileheight": record.cell_size.y}
    kind = {"version": version, "orientation": "orthogonal", "renderorder": record.draw_order}
    root = element(None, "map", **kind, **size, infinite=False, nextlayerid=1, nextobjectid=1)
    element(root, "group", id=0)
    like = (model and model.content) or encode(root)
    encoding = TextEncoding.of(like)
    if looks_like_xml(like):
        tree = XmlTree(encoding.decode(like))
        body = (
            encode(root)
            .decode()
            .partition("\n")[2]
            .replace("\n ", tree.new_line(tree.root, 1).replace("\r", ""))
        )
        text = f'<?xml version="1.0" encoding="UTF-8"?>\n{body}'.replace("\n", tree.line_end)
    else:
        style = JsonTree(encoding.decode(like)).root.style
        text = style.written(dict(sorted(as_json(root, {}, {}).items())), "") + style.line_end
    mark = encoding.mark if encoding.name == "utf-8" else b""
    return MapOrigin(record, path, mark + text.encode(), layers=(_PLACEHOLDER,))
