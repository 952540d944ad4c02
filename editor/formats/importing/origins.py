"""The files that maps and tilesets were read from, each with what reading it gave.

An edit is whatever differs from that, so only edits need be written back, or kept when a file comes in again.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.model.custom_types import CustomClass, CustomEnum
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.prefabs import Prefab
from engine.model.tiles import Tileset

BUILT_IN_TILESET = (
    ":/automap-tiles.tsx"  # as maps in any folder call the special tiles of Tiled's automapping
)


class TileNumbers(NamedTuple):
    """How a tileset's file counts its tiles."""

    columns: int = 0  # none in a collection of images
    count_of_ids: int = 0  # the highest id, plus one
    listed: tuple[tuple[int, int, int], ...] = ()  # in a collection: each tile's column, row and id
    alignment: str = "bottomleft"  # by which its objects hang


class TilesetOrigin(NamedTuple):
    id: str
    numbers: TileNumbers
    path: str = ""  # none if it is embedded in a map
    record: Tileset | None = None
    content: bytes | None = None  # none if it is embedded, or its file is missing


class MapOrigin(NamedTuple):
    record: Map
    path: str
    content: bytes | None = None  # none if its format cannot be written
    # In the file's order, also for those that the record lacks:
    layers: tuple[str, ...] = ()
    objects: tuple[str, ...] = ()
    tilesets: tuple[TilesetOrigin, ...] = ()
    start: OrderedPair | None = None  # if the import put the party on it
    is_infinite: bool = False
    numbered: tuple[
        tuple[str, str], ...
    ] = ()  # just after reading: objects' numbers in the file, and their ids


class TemplateOrigin(NamedTuple):
    path: str
    record: Prefab
    content: bytes


class TypesOrigin(NamedTuple):
    records: tuple[CustomClass | CustomEnum, ...]  # in the file's order
    content: bytes
    is_for_objects: bool  # it lists object types, which cannot say what else they serve


class ArtOrigin(NamedTuple):
    path: str
    checksum: int  # CRC-32 of the asset as it came in
    colour_key: str | None = None  # the six digits of the colour that was made clear in it


@dataclass
class Origins:
    """Paths have slashes. They are absolute just after reading, and else count from one folder."""

    maps: dict[str, MapOrigin] = field(default_factory=dict)  # by id
    tilesets: dict[str, TilesetOrigin] = field(default_factory=dict)  # by path
    worlds: dict[str, bytes] = field(default_factory=dict)
    others: dict[str, bytes] = field(default_factory=dict)  # images and templates, as they were read
    art: dict[str, ArtOrigin] = field(default_factory=dict)  # by asset
    templates: dict[str, TemplateOrigin] = field(default_factory=dict)  # by id
    types: dict[str, TypesOrigin] = field(default_factory=dict)  # by path; a project keeps only their text
    rule_files: dict[str, str] = field(default_factory=dict)  # by id, the paths of some of the `others`

    def paths(self) -> set[str]:
        """Of all the files, and of the tilesets that are missing."""
        paths = {*self.types, *self.tilesets, *self.worlds, *self.others}
        for origin in self.maps.values():
            paths |= {origin.path, *(use.path for use in origin.tilesets if use.path)}
        return paths

    def moved(self, move: Callable[[str], str]) -> "Origins":
        """With each path changed."""

        def tileset(origin: TilesetOrigin) -> TilesetOrigin:
            return origin._replace(path=origin.path and move(origin.path))

        return Origins(
            {
                key: origin._replace(path=move(origin.path), tilesets=tuple(map(tileset, origin.tilesets)))
                for key, origin in self.maps.items()
            },
            {move(path): tileset(origin) for path, origin in self.tilesets.items()},
            {move(path): content for path, content in self.worlds.items()},
            {move(path): content for path, content in self.others.items()},
            {asset: origin._replace(path=move(origin.path)) for asset, origin in self.art.items()},
            {key: origin._replace(path=move(origin.path)) for key, origin in self.templates.items()},
            {move(path): origin for path, origin in self.types.items()},
            {key: move(path) for key, path in self.rule_files.items()},
        )

    def merged(self, newer: "Origins") -> "Origins":
        return Origins(
            self.maps | newer.maps,
            self.tilesets | newer.tilesets,
            self.worlds | newer.worlds,
            self.others | newer.others,
            self.art | newer.art,
            self.templates | newer.templates,
            self.types | newer.types,
            self.rule_files | newer.rule_files,
        )
