"""Files that are past a limit, each small on disk."""

import base64
import json
import os
import struct
import zipfile
import zlib
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

_SETTINGS = '{"format": 1, "name": "Large"}'
_MIB = 1 << 20


class Case(NamedTuple):
    title: str
    arguments: Callable[[Path], list[str]]  # writes the files into a folder, and gives a command line
    words: str  # of the refusal
    exit_code: int = 2


@cache
def _deflated_zeros(mebibytes: int) -> bytes:
    """One block, repeated, which is much quicker than packing it all."""
    packer = zlib.compressobj(9, wbits=-15)
    return (packer.compress(bytes(_MIB)) + packer.flush(zlib.Z_FULL_FLUSH)) * mebibytes + packer.flush()


def _project(folder: Path, files: dict[str, bytes]) -> list[str]:
    for path, content in {"project.json": _SETTINGS.encode(), **files}.items():
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_bytes(content)
    return ["check", str(folder)]


def _record(folder: Path, table: str, **fields: Any) -> list[str]:
    return _project(
        folder, {f"{table}/a.json": json.dumps({"format": 1, "id": "a", "name": "A"} | fields).encode()}
    )


def _map(side: int, layers: int, folder: Path) -> list[str]:
    row = "00100000" + " ." * (min(side, 4096) - 1)
    cells = {"width": side, "rows": [row if y % 32 == 0 else "" for y in range(min(side, 4097))]}
    tiles = [{"id": f"l{number}", "name": "L", "cells": cells} for number in range(layers)]
    return _record(folder, "maps", width=side, height=side, tiles=tiles, overrides=cells)


def _long_map(folder: Path) -> list[str]:
    """Past its first fields the file is a hole, which takes no room on disk."""
    arguments = _record(folder, "maps", width=8192, height=8192, tiles=[])
    with (folder / "maps/a.json").open("r+b") as stream:
        stream.truncate(700 * _MIB)
    return arguments


def _long_layers(folder: Path) -> list[str]:
    """Nine layers of 4096 cells a side, whose rows are holes."""
    arguments = _record(folder, "maps")
    with (folder / "maps/a.json").open("wb") as stream:
        stream.write(b'{"format": 1, "id": "a", "name": "A", "width": 4096, "height": 4096, "tiles": [')
        for number in range(9):
            stream.write(b"," * bool(number) + b'{"cells": {"rows": ["')
            stream.seek(80 * _MIB, os.SEEK_CUR)
            stream.write(b'"]}}')
        stream.write(b"]}")
    return arguments


def _script(depth: int, folder: Path) -> list[str]:
    script = '[{"kind": "if", "then": ' * depth + "[]" + "}]" * depth
    text = f'{{"format": 1, "id": "a", "name": "A", "script": {script}}}'
    return _project(folder, {"events/a.json": text.encode()})


def _condition(depth: int, folder: Path) -> list[str]:
    condition: dict[str, Any] = {"kind": "all"}
    for _ in range(depth - 1):
        condition = {"kind": "all", "conditions": [condition]}
    return _record(folder, "events", condition=condition)


def _huge_file(folder: Path) -> list[str]:
    arguments = _project(folder, {"maps/a.json": b""})
    with (folder / "maps/a.json").open("wb") as stream:
        stream.truncate((2 << 30) + 1)
    return arguments


def _bundle(declared: int, entries: int, folder: Path) -> list[str]:
    """Each entry unpacks to 1 GiB, whatever it declares."""
    with zipfile.ZipFile(folder / "bomb.twgame", "w") as archive:
        archive.writestr("project.json", _SETTINGS)
        for number in range(entries):
            archive.writestr(entry := zipfile.ZipInfo(f"assets/{number}.png"), _deflated_zeros(1024))
            entry.compress_type, entry.file_size = zipfile.ZIP_DEFLATED, declared
    return ["check", str(folder / "bomb.twgame")]


def _png(side: int) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 6, 0, 0, 0))
    return (
        b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", b"x\x9c" + _deflated_zeros(1100)) + chunk(b"IEND", b"")
    )


def _sheet(folder: Path) -> list[str]:
    _project(folder, {"assets/a.png": _png(16385)})
    return _record(folder, "tilesets", sheet={"art_path": "assets/a.png", "art_resolution": [16, 16]})


def _importing(name: str, text: str, folder: Path) -> list[str]:
    (folder / name).write_text(text, encoding="utf-8")
    return ["import", str(folder / name), "--into", str(folder / "project")]


def _tmx(side: int, layers: int, folder: Path, mebibytes: int = 64) -> list[str]:
    size, data = f'width="{side}" height="{side}"', base64.b64encode(b"x\x9c" + _deflated_zeros(mebibytes))
    layer = (
        f'<layer name="L" {size}><data encoding="base64" compression="zlib">{data.decode()}</data></layer>'
    )
    text = f'<map orientation="orthogonal" {size} tilewidth="16" tileheight="16">{layer * layers}</map>'
    return _importing("a.tmx", text, folder)


def _imported_sheet(folder: Path) -> list[str]:
    (folder / "a.png").write_bytes(_png(16385))
    text = '<tileset name="A" tilewidth="16" tileheight="16"><image source="a.png"/></tileset>'
    return _importing("a.tsx", text, folder)


_LEVEL = {"identifier": "A", "pxWid": 10**9, "pxHei": 10**9}
_LAYER = {"__identifier": "L", "__type": "Tiles", "__cWid": 10**8, "__cHei": 10**8, "__gridSize": 10}
_LDTK = json.dumps({"defs": {}, "levels": [_LEVEL | {"layerInstances": [_LAYER]}]})
_ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
_LAUGHS = f'<!DOCTYPE map [<!ENTITY e0 "ha">{_ENTITIES}]><map a="&e10;"/>'

CASES = (
    Case("map, 8192 cells a side in 700 MiB", _long_map, "4096"),
    Case("map, 151 million cells in 720 MiB", _long_layers, "128,000,000"),
    Case("map, 4097 cells a side", partial(_map, 4097, 1), "4096"),
    Case("map, a billion cells a side", partial(_map, 10**9, 1), "4096"),
    Case("map, 65 layers", partial(_map, 1024, 65), "the limit is 64"),
    Case("map, 4096×4096×20", partial(_map, 4096, 20), "the limit is 128,000,000"),
    Case("script, 65 deep", partial(_script, 65), "limit of 64"),
    Case("script, 300 deep", partial(_script, 300), "64"),
    Case("script, 100,000 deep", partial(_script, 100_000), "64"),
    Case("condition, 65 deep", partial(_condition, 65), "limit of 64"),
    Case("file, past 2 GiB", _huge_file, "limit of 2 GiB"),
    Case("image, 16385 px a side", _sheet, "16384", exit_code=1),
    Case("bundle, 5 GiB", partial(_bundle, 1 << 30, 5), "limit of 4 GiB"),
    Case("bundle, 1 GiB in 1 MiB", partial(_bundle, 1 << 30, 1), "300 times"),
    Case("bundle, 1 GiB declared as 9 bytes", partial(_bundle, 9, 1), "damaged"),
    Case("Tiled, a million cells a side", partial(_tmx, 10**6, 1), "4096"),
    Case("Tiled, 4096×4096×20", partial(_tmx, 4096, 20), "128,000,000"),
    Case("Tiled, 1 GiB in a 9×9 layer", partial(_tmx, 9, 1, mebibytes=1024), "unpacks to more"),
    Case("Tiled, image 16385 px a side", _imported_sheet, "16384"),
    Case("Tiled, expanding entities", partial(_importing, "a.tmx", _LAUGHS), "entit"),
    Case(
        "Tiled, groups 100,000 deep",
        partial(_importing, "a.tmx", f"<map>{'<group>' * 10**5}{'</group>' * 10**5}</map>"),
        "nested",
    ),
    Case("LDtk, 100 million cells a side", partial(_importing, "a.ldtk", _LDTK), "4096"),
)
