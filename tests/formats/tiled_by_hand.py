"""Writes and reads Tiled's maps with no code of the editor's, as a game's own loader would."""

import base64
import gzip
import json
import struct
import zlib
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import fromstring

import zstandard
from PIL import Image

PACK = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}
UNPACK = {"": bytes, "zlib": zlib.decompress, "gzip": gzip.decompress, "zstd": zstandard.decompress}
WIDTH, HEIGHT, COLUMNS = 5, 3, 4
TILESET = """<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="{0}" tilewidth="16" tileheight="16" tilecount="8" columns="4" mystery="1">
 <image source="{0}.png" width="64" height="32"/>
 <tile id="1" type="Rock" rarity="high">
  <properties>
   <property name="shine" type="color" value="#ff102030"/>
  </properties>
 </tile>
</tileset>
"""


class Dialect(NamedTuple):
    syntax: str = "tmx"
    cells: str = "csv"  # or "elements", or a compression of base64
    infinite: bool = False
    line_end: str = "\n"
    indent: str = " "
    encoding: str = "utf-8"


def write_tileset(folder, name):
    folder.mkdir(parents=True, exist_ok=True)
    Image.new("RGBA", (64, 32), (len(name) * 20, 90, 30, 255)).save(folder / f"{name}.png")
    (folder / f"{name}.tsx").write_text(TILESET.format(name))


def write_map(path, dialect=Dialect(), tilesets="."):  # noqa: B008
    """It has two tilesets with a gap between, a group, references, and settings that nothing knows."""
    path.parent.mkdir(parents=True, exist_ok=True)
    for name in ("grass", "stone"):
        write_tileset(path.parent / tilesets, name)
    text = (_xml if dialect.syntax == "tmx" else _json)(dialect, tilesets)
    path.write_bytes(text.replace("\n", dialect.line_end).encode(dialect.encoding))
    return path


def _pieces(dialect, seed):
    areas = [(-16, 0, 16, 16), (0, 16, 16, 16)] if dialect.infinite else [(0, 0, WIDTH, HEIGHT)]
    return [
        (area, [(1, 2, 101, 0, 0x80000003)[(n + seed) % 5] for n in range(area[2] * area[3])])
        for area in areas
    ]


def _packed(dialect, gids):
    return base64.b64encode(PACK[dialect.cells](struct.pack(f"<{len(gids)}I", *gids))).decode()


def _xml(dialect, tilesets):
    def data(seed):
        parts = []
        for (x, y, width, height), gids in _pieces(dialect, seed):
            rows = (",".join(map(str, gids[at : at + width])) for at in range(0, len(gids), width))
            text = "\n" + ",\n".join(rows) + "\n"
            if dialect.cells == "elements":
                text = "".join(f'\n\t\t\t<tile gid="{gid}"/>' for gid in gids) + "\n\t\t"
            elif dialect.cells != "csv":
                text = f"\n\t\t\t{_packed(dialect, gids)}\n\t\t"
            chunk = f'\n\t\t\t<chunk x="{x}" y="{y}" width="{width}" height="{height}">{text}</chunk>'
            parts.append(chunk if dialect.infinite else text)
        packing = ' encoding="base64"' + (f' compression="{dialect.cells}"' if dialect.cells else "")
        stated = {"csv": ' encoding="csv"', "elements": ""}.get(dialect.cells, packing)
        return f"<data{stated}>{''.join(parts)}" + ("\n\t\t" if dialect.infinite else "") + "</data>"

    size = f'width="{WIDTH}" height="{HEIGHT}"'
    declared = dialect.encoding.removesuffix("-sig")
    return f"""<?xml version="1.0" encoding="{declared}"?>
<map version="1.10" orientation="orthogonal" {size} tilewidth="16" tileheight="16" \
infinite="{int(dialect.infinite)}" nextlayerid="20" nextobjectid="50" secret="map">
\t<!-- a <comment> -->
\t<properties>
\t\t<property name="sky" type="color" value="#ff0000ff"/>
\t\t<property name="tale">once
upon</property>
\t</properties>
\t<tileset firstgid="1" source="{tilesets}/grass.tsx"/>
\t<tileset firstgid="101" source="{tilesets}/stone.tsx"/>
\t<layer id="3" name="Ground" {size} secret='ground'>
\t\t{data(0)}
\t</layer>
\t<group id="7" name="Café" secret="group">
\t\t<layer id="4" name="Ground" {size} opacity="0.5">
\t\t{data(1)}
\t\t</layer>
\t\t<objectgroup id="9" name="Things">
\t\t\t<object id="12" name="lever" x="16.25" y="8" width="16" height="16" secret="lever">
\t\t\t\t<properties>
\t\t\t\t\t<property name="opens" type="object" value="31"/>
\t\t\t\t</properties>
\t\t\t</object>
\t\t\t<object id="31" name="gate" x="48" y="16"><point/></object>
\t\t</objectgroup>
\t</group>
\t<objectgroup id="11" name="Empty"/>
</map>
""".replace("\t", dialect.indent)


def _json(dialect, tilesets):
    def layer(number, seed, **more):
        is_plain = dialect.cells in ("csv", "elements")
        names = ("x", "y", "width", "height")
        pieces = [
            {**dict(zip(names, area, strict=True)), "data": gids if is_plain else _packed(dialect, gids)}
            for area, gids in _pieces(dialect, seed)
        ]
        stated = {} if is_plain else {"encoding": "base64", "compression": dialect.cells}
        cells = {"chunks": pieces} if dialect.infinite else pieces[0]
        return {"id": number, "type": "tilelayer", "name": "Ground", **stated, **cells, **more}

    lever = {"id": 12, "name": "lever", "x": 16.25, "y": 8, "width": 16, "height": 16, "secret": "lever"}
    lever["properties"] = [{"name": "opens", "type": "object", "value": 31}]
    gate = {"id": 31, "name": "gate", "x": 48, "y": 16, "point": True}
    things = {"id": 9, "type": "objectgroup", "name": "Things", "objects": [lever, gate]}
    group = {
        "id": 7,
        "type": "group",
        "name": "Café",
        "secret": "group",
        "layers": [layer(4, 1, opacity=0.5), things],
    }
    document = {
        **{"type": "map", "version": "1.10", "orientation": "orthogonal", "width": WIDTH, "height": HEIGHT},
        **{"tilewidth": 16, "tileheight": 16, "infinite": dialect.infinite, "secret": "map"},
        **{"nextlayerid": 20, "nextobjectid": 50},
        "properties": [
            {"name": "sky", "type": "color", "value": "#ff0000ff"},
            {"name": "tale", "type": "string", "value": "once\nupon"},
        ],
        "tilesets": [
            {"firstgid": n, "source": f"{tilesets}/{name}.tsx"} for n, name in ((1, "grass"), (101, "stone"))
        ],
        "layers": [
            layer(3, 0, secret="ground"),
            group,
            {"id": 11, "type": "objectgroup", "name": "Empty", "objects": []},
        ],
    }
    return json.dumps(document, indent=dialect.indent, ensure_ascii=False) + "\n"


def read_map(path):
    """Plain values. A cell is the name of its tileset's file, its id there and its flips."""
    content = path.read_bytes()
    is_json = b"{" in content[:6]
    document = json.loads(content) if is_json else _from_xml(fromstring(content))
    firsts = sorted((int(use["firstgid"]), Path(use["source"]).stem) for use in document["tilesets"])

    def cell(gid):
        first, name = [each for each in firsts if each[0] <= gid & 0xFFFFFFF][-1]
        return name, (gid & 0xFFFFFFF) - first, gid >> 29

    def cells(layer):
        found = {}
        for piece in layer.get("chunks") or [{**layer, "x": 0, "y": 0}]:
            gids, (x, y, width, height) = (
                piece.get("data"),
                (int(piece.get(n, 0)) for n in ("x", "y", "width", "height")),
            )
            if isinstance(gids, str):
                raw = UNPACK[layer.get("compression", "")](base64.b64decode(gids))
                gids = struct.unpack(f"<{len(raw) // 4}I", raw)
            assert not gids or len(gids) == width * height
            found |= {(x + n % width, y + n // width): cell(gid) for n, gid in enumerate(gids or ()) if gid}
        return found

    def plain(node):
        properties = {
            each["name"]: (each.get("type", "string"), str(each["value"]))
            for each in node.get("properties", ())
        }
        return {
            "id": int(node.get("id", 0)),
            "name": node.get("name", ""),
            "secret": node.get("secret"),
            "properties": properties,
        }

    def layer(node):
        objects = [
            {**plain(each), "x": float(each["x"]), "y": float(each["y"])} for each in node.get("objects", ())
        ]
        inner = {"objects": objects, "layers": list(map(layer, node.get("layers", ())))}
        return {
            **plain(node),
            "type": node["type"],
            "opacity": float(node.get("opacity", 1)),
            "cells": cells(node),
            **inner,
        }

    whole = {name: int(document[name]) for name in ("width", "height", "nextlayerid", "nextobjectid")}
    return {**plain(document), **whole, "layers": list(map(layer, document["layers"]))}


def _from_xml(element):
    node = {
        **element.attrib,
        "type": element.tag.replace("layer", "tilelayer"),
        "layers": [],
        "objects": [],
        "tilesets": [],
    }
    for child in element:
        if child.tag == "properties":
            node["properties"] = [{"value": each.text, **each.attrib} for each in child]
        elif child.tag == "data":
            chunks = [{**each.attrib, "data": _gids(each, child)} for each in child.findall("chunk")]
            node |= {**child.attrib, "chunks": chunks, "data": None if chunks else _gids(child, child)}
        elif child.tag != "point":
            node[{"object": "objects", "tileset": "tilesets"}.get(child.tag, "layers")].append(
                _from_xml(child)
            )
    return node


def _gids(holder, data):
    if data.get("encoding") == "csv":
        return [int(word) for word in (holder.text or "").replace(",", " ").split()]
    return holder.text if data.get("encoding") else [int(tile.get("gid", 0)) for tile in holder]
