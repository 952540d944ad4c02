"""Keeps an import's origins among the project's assets. No record names them, so players never get them.

Each is a line of JSON that says what it is, and then its contents, compressed.
"""

import hashlib
import io
import json
import os
import posixpath
import zlib
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from editor.files import common_folder, real_path
from editor.formats.importing.origins import (
    ArtOrigin,
    MapOrigin,
    Origins,
    TemplateOrigin,
    TileNumbers,
    TilesetOrigin,
)
from editor.formats.report import Report
from editor.media.assets import KEPT_SOURCES
from engine.model.fields import Kind
from engine.model.frozen import FrozenMap
from engine.model.geometry import OrderedPair
from engine.model.ids import Named, fixed_suffix, slug
from engine.model.limits import MAX_FILE_BYTES
from engine.model.maps import Map
from engine.model.objects import MapObject
from engine.model.prefabs import Prefab
from engine.model.project import Project
from engine.model.tiles import Tileset
from engine.storage import deltas
from engine.storage.errors import FileError
from engine.storage.layout import path_of

_Packed = dict[str, Any]  # as `deltas.pack` tells of a record


class KeptTileset(BaseModel):
    model_config = ConfigDict(defer_build=True)

    id: str
    numbers: TileNumbers
    path: str = ""
    name: str = ""
    packed: _Packed | None = None


class KeptHeader(BaseModel):
    model_config = ConfigDict(defer_build=True)

    kind: Literal["map", "tileset", "world", "other", "types"]
    path: str
    place: str = ""  # a digest of where the file lay, by which it is known again
    size: int | None = None  # of its content, if that follows
    art: dict[str, int] = {}  # the assets that were made of it, with their checksums
    colour_keys: dict[str, str] = {}  # of those that had one
    id: str = ""
    name: str = ""
    packed: _Packed | None = None
    layers: tuple[str, ...] = ()
    objects: tuple[str, ...] = ()
    tilesets: tuple[KeptTileset, ...] = ()
    start: tuple[int, int] | None = None
    is_infinite: bool = False
    types: tuple[str, ...] = ()  # the `digest_of` each class and enum that was read from it


def place_of(file: Path | str) -> str:
    """It does not give away the path."""
    return hashlib.sha256(os.fsencode(real_path(Path(file)))).hexdigest()[:16]


def digest_of(record: Named) -> str:
    """It differs once the record is edited."""
    return hashlib.sha256(
        json.dumps(record.model_dump(mode="json", exclude_defaults=True)).encode()
    ).hexdigest()[:16]


def kept_headers(project: Project) -> dict[str, KeptHeader]:
    """By asset. Those that are damaged are left out."""
    headers = {}
    for asset in sorted(path for path in project.assets if path.startswith(KEPT_SOURCES)):
        content = project.assets[asset]
        with suppress(ValueError, RecursionError):
            headers[asset] = KeptHeader.model_validate(json.loads(content[: content.index(b"\n")]))
    return headers


def kept_origins(project: Project, headers: Mapping[str, KeptHeader], report: Report) -> Origins:
    """Of these assets. One that is damaged is reported."""
    import zstandard

    origins = Origins()
    for asset, header in headers.items():
        try:
            packed = project.assets[asset].partition(b"\n")[2]
            with zstandard.ZstdDecompressor().stream_reader(packed) as stream:
                pieces = iter(lambda: stream.read(1 << 20), b"")
                blobs = b"".join(piece for _, piece in zip(range(MAX_FILE_BYTES >> 20), pieces, strict=False))
            _unpack(project, origins, header, io.BytesIO(blobs))
        except (zstandard.ZstdError, FileError, ValueError, LookupError, TypeError, AttributeError):
            report.lose(header.path, f"The project's copy of this file is damaged: {asset}")
    return origins


def _unpack(project: Project, origins: Origins, header: KeptHeader, blobs: io.BytesIO) -> None:
    content = None if header.size is None else blobs.read(header.size)
    tilesets = []
    for kept in header.tilesets:
        record = deltas.unpack(path_of(Kind.TILESET, kept.id), kept.packed, None, blobs)
        tilesets.append(
            TilesetOrigin(kept.id, kept.numbers, kept.path, record if isinstance(record, Tileset) else None)
        )
    if header.kind == "map":
        game_map = deltas.unpack(path_of(Kind.MAP, header.id), header.packed, None, blobs)
        if not isinstance(game_map, Map):
            raise ValueError("it holds no map")
        start = OrderedPair(*header.start) if header.start else None
        parts = header.layers, header.objects, tuple(tilesets), start, header.is_infinite
        origins.maps[header.id] = MapOrigin(game_map, header.path, content, *parts)
    elif header.kind == "tileset":
        origins.tilesets[header.path] = tilesets[0]._replace(content=content)
    elif header.kind == "world":
        origins.worlds[header.path] = content or b""
    else:
        origins.art |= {
            asset: ArtOrigin(header.path, checksum, header.colour_keys.get(asset))
            for asset, checksum in header.art.items()
        }
        if content is None:  # the asset is the very file
            content = next(filter(None, map(project.assets.get, header.art)), None)
        if content is not None:
            origins.others[header.path] = content
        if content is not None and header.id and not header.packed:
            origins.rule_files[header.id] = header.path
        if content is not None and header.packed:
            template = deltas.unpack(path_of(Kind.PREFAB, header.id), header.packed, None, blobs)
            if not (isinstance(template, Prefab) and isinstance(template.pattern, MapObject)):
                raise ValueError("it holds no template")
            origins.templates[header.id] = TemplateOrigin(header.path, template, content)


def with_origins_kept(
    project: Project, read: Origins, chosen: Iterable[Path], updated: Container[str] = ()
) -> Project:
    """`read` has absolute paths. Files keep their places among each other, and in the `chosen` folders.

    `updated` has the ids of the tilesets whose earlier files these replace, wherever those lay.
    """
    if not (paths := read.paths()):
        return project
    top = common_folder([*chosen, *(Path(path).parent for path in paths)])
    relative = {path: _below(top, Path(path)) for path in paths}
    places = {relative[path]: place_of(path) for path in paths}
    earlier, assets = kept_headers(project), dict(project.assets)
    new = list(_packed(project, read.moved(lambda path: relative.get(path, path)), places))
    old_prefix, prefix = _prefixes(list(earlier.values()), [header for header, _ in new])
    replaced = {_identity(header) for header, _ in new if not _is_twin(header, updated)}
    staying = {asset: header for asset, header in earlier.items() if _identity(header) not in replaced}
    owned = {old_prefix + h.path: h for h in staying.values() if h.kind == "other" or _is_alive(project, h)}
    folder, number = "", 1
    while any(_clashes(owned.get(folder + prefix + header.path), header) for header, _ in new):
        number += 1
        folder = f"import-{number}/"
    if folder:  # the earlier maps still need their images and worlds where they lie
        staying |= {
            asset: header for asset, header in earlier.items() if header.kind in ("other", "world", "types")
        }
    taken = {folder + prefix + header.path for header, _ in new if not _is_level(header)}
    for asset, header in earlier.items():
        packed = assets.pop(asset).partition(b"\n")[2]
        if asset in staying and (old_prefix + header.path not in taken or _is_level(header)):
            assets |= (
                _file_of(_prefixed(header, old_prefix), packed)
                if old_prefix
                else {asset: project.assets[asset]}
            )
    for header, packed in new:
        assets |= _file_of(_prefixed(header, folder + prefix), packed)
    return project.swap(assets=FrozenMap(assets))


def _below(top: Path | None, file: Path) -> str:
    return file.relative_to(top or file.anchor).as_posix()


def _identity(header: KeptHeader) -> tuple[str, ...]:
    """Two that have the same are versions of one file."""
    if header.kind == "map":
        return header.kind, header.id
    if header.kind == "tileset":
        return header.kind, header.tilesets[0].id if header.tilesets else "", posixpath.basename(header.path)
    is_rule_list = header.kind == "other" and header.id and not header.packed
    return header.kind, header.id if is_rule_list else header.place


def _is_twin(header: KeptHeader, updated: Container[str]) -> bool:
    """A tileset's file may be just like another, and then both stand for one tileset."""
    return header.kind == "tileset" and header.tilesets[0].id not in updated


def _is_level(header: KeptHeader) -> bool:
    """One of several maps in a file that is never written."""
    return header.kind == "map" and header.size is None


def _is_alive(project: Project, header: KeptHeader) -> bool:
    if header.kind == "tileset":
        return any(each.id in project.tilesets for each in header.tilesets)
    return header.kind in ("world", "types") or header.id in project.maps


def _clashes(old: KeptHeader | None, new: KeptHeader) -> bool:
    if old is None or _is_level(old) or _is_level(new):
        return False
    if old.kind == "tileset":
        return _identity(old) != _identity(new)
    return not (old.kind == new.kind == "other" and old.art and old.art == new.art)


def _prefixes(old: list[KeptHeader], new: list[KeptHeader]) -> tuple[str, str]:
    """What to put before the old paths and the new, so that a file which is among both has one path."""
    known = {_identity(header): header.path for header in old}
    for header in new:
        if (path := known.get(_identity(header))) is not None:
            if f"/{path}".endswith(f"/{header.path}"):
                return "", path.removesuffix(header.path)
            if header.path.endswith(f"/{path}"):
                return header.path.removesuffix(path), ""
    return "", ""


def _prefixed(header: KeptHeader, prefix: str) -> KeptHeader:
    tilesets = tuple(
        each.model_copy(update={"path": each.path and prefix + each.path}) for each in header.tilesets
    )
    return header.model_copy(update={"path": prefix + header.path, "tilesets": tilesets})


def _file_of(header: KeptHeader, packed: bytes) -> dict[str, bytes]:
    name = f"{header.kind}-{slug(posixpath.basename(header.path))}-{fixed_suffix(header.id + header.path)}"
    line = json.dumps(header.model_dump(exclude_defaults=True)).encode()
    return {f"{KEPT_SOURCES}{name}.source": line + b"\n" + packed}


def _packed(
    project: Project, origins: Origins, places: Mapping[str, str]
) -> Iterator[tuple[KeptHeader, bytes]]:
    import zstandard

    compressor = zstandard.ZstdCompressor(level=1)

    def file(path: str, content: bytes | None, blobs: list[bytes], **fields: Any) -> tuple[KeptHeader, bytes]:
        size = None if content is None else len(content)
        header = KeptHeader(path=path, place=places[path], size=size, **fields)
        return header, compressor.compress(b"".join([content or b"", *blobs]))

    def tileset(origin: TilesetOrigin, whole: bool, blobs: list[bytes]) -> KeptTileset:
        packed = deltas.pack(origin.record, None, blobs) if whole else None
        name = origin.record.name if origin.record else ""
        return KeptTileset(id=origin.id, numbers=origin.numbers, path=origin.path, name=name, packed=packed)

    for key, origin in origins.maps.items():
        blobs: list[bytes] = []
        uses = tuple(tileset(use, not use.path, blobs) for use in origin.tilesets)
        fields = {"id": key, "name": origin.record.name, "packed": deltas.pack(origin.record, None, blobs)}
        parts = {"layers": origin.layers, "objects": origin.objects, "tilesets": uses, "start": origin.start}
        yield file(
            origin.path, origin.content, blobs, kind="map", is_infinite=origin.is_infinite, **fields, **parts
        )
    for path, own in origins.tilesets.items():
        blobs = []
        uses = (tileset(own, True, blobs),)
        yield file(path, own.content, blobs, kind="tileset", tilesets=uses)
    counting = {each.id: each for types in origins.types.values() for each in types.records}
    for path, types in origins.types.items():
        digests = tuple(digest_of(each) for each in types.records if counting[each.id] is each)
        yield file(path, types.content, [], kind="types", types=digests)
    for path, content in origins.worlds.items():
        yield file(path, content, [], kind="world")
    art: dict[str, dict[str, int]] = {}
    for asset, image in origins.art.items():
        if asset in project.assets:
            art.setdefault(image.path, {})[asset] = image.checksum
    templates = {origin.path: origin.record for origin in origins.templates.values()}
    rule_lists = {path: key for key, path in origins.rule_files.items()}
    for path, content in origins.others.items():
        if path in rule_lists:
            yield file(path, content, [], kind="other", id=rule_lists[path])
            continue
        if template := templates.get(path):
            blobs = []
            yield file(
                path, content, blobs, kind="other", id=template.id, packed=deltas.pack(template, None, blobs)
            )
            continue
        made = art.get(path, {})
        is_the_asset = list(made.values()) == [zlib.crc32(content)]
        keys = {asset: clear for asset in made if (clear := origins.art[asset].colour_key)}
        yield file(path, None if is_the_asset else content, [], kind="other", art=made, colour_keys=keys)
