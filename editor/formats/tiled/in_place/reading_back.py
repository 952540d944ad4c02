"""Reads the files that a save is about to write, to learn what they fail to give back."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

from editor.formats.tiled.in_place.naming import Aliases
from editor.formats.tiled.in_place.reading import Contents, read_files
from engine.model.fields import Kind
from engine.model.frozen import FrozenMap
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.references import retarget
from engine.model.tiles import Tileset
from engine.storage.errors import FileError


class ReadBack(NamedTuple):
    """By the ids in use. An embedded tileset has the id that reading gave it."""

    maps: dict[str, Map]
    tilesets: dict[str, Tileset]
    embedded: set[str]


def read_back(
    root: Path,
    project: Project,
    paths: Collection[str],
    contents: Contents,
    aliases: Aliases,
    ids: Mapping[str, str],
    listed: Mapping[str, tuple[str, ...]],
) -> ReadBack:
    """The files at `paths`, with `contents` in place of the disk. Raises FileError if one is unreadable.

    `ids` has those of the maps and tilesets by their paths, and `listed` the tilesets in each written map.
    """
    back = ReadBack({}, {}, set())
    if not paths:
        return back
    base = project.swap(maps=FrozenMap(), tilesets=FrozenMap())
    result, _ = read_files(root, base, sorted(paths), aliases, contents, {})
    for error in result.report.refused:
        raise FileError(error.file, f"it would not be readable as it was to be written ({error.cause})")
    for path, tileset in result.origins.tilesets.items():
        if path in ids and tileset.record:
            back.tilesets[ids[path]] = tileset.record
    for origin in result.origins.maps.values():
        key, in_use = ids[origin.path], dict[str, str | None]()
        for use, own_id in zip(origin.tilesets, listed[key], strict=False):
            in_use[use.id] = own_id
            if use.record and not use.path:
                back.tilesets[own_id] = use.record
                back.embedded.add(own_id)
        back.maps[key] = retarget(origin.record, Kind.TILESET, in_use)
    return back
