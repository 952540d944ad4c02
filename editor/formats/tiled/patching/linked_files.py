"""The tilesets and images that written maps refer to: where each lies, and how it numbers its tiles."""

import posixpath
import zlib
from collections.abc import Callable
from functools import partial
from typing import NamedTuple
from xml.etree.ElementTree import Element

from editor.formats.importing.files import looks_like_xml
from editor.formats.importing.origins import BUILT_IN_TILESET, Origins, TileNumbers, TilesetOrigin
from editor.formats.tiled import own_data
from editor.formats.tiled.patching.file_text import FileText
from editor.formats.tiled.patching.json_file import JsonFile
from editor.formats.tiled.patching.json_tree import JsonNode
from editor.formats.tiled.patching.old_terrains import match_old_terrains
from editor.formats.tiled.patching.xml_file import XmlFile
from editor.formats.tiled.patching.xml_tree import XmlNode
from editor.formats.tiled.tile_numbers import numbers_of
from editor.formats.tiled.tileset_elements import TilesetLinks, tileset_element
from editor.formats.tiled.to_xml import encode
from editor.formats.tiled.write_tileset import art_file
from editor.media.assets import size_of
from engine.model.fields import Kind
from engine.model.frozen import same
from engine.model.geometry import OrderedPair
from engine.model.objects import ImagePart, MapObject
from engine.model.prefabs import Prefab
from engine.model.project import Project
from engine.model.references import targets
from engine.model.tiles import Tileset


class OutputFolder(NamedTuple):
    """How files are written into one folder. Paths count from it."""

    has_own_data: bool  # whether what Tiled has no word for goes into the files
    tileset_path: Callable[[Tileset], str]  # for one that came from no file
    asset_prefix: str = ""  # before the path of art that came from no file
    is_fixed: Callable[[str], bool] = lambda path: False  # a file that stays as it is, whatever is edited
    repaints: bool = True  # whether art that has changed replaces the PNG that it came from


def file_text(content: bytes) -> FileText:  # type: ignore[type-arg]
    """By what the file holds."""
    return XmlFile(content) if looks_like_xml(content) else JsonFile(content)


def reference(user: str, path: str) -> str:
    """What the file at `user` calls the one at `path`."""
    if path.endswith(BUILT_IN_TILESET):
        return BUILT_IN_TILESET
    above = "/_" * (user.count("../") + path.count("../"))  # so that no step upwards is cut short
    return posixpath.relpath(f"{above}/{path}", posixpath.dirname(f"{above}/{user}"))


class LinkedFiles:
    def __init__(self, project: Project, origins: Origins, destination: OutputFolder) -> None:
        self.project, self.origins, self.destination = project, origins, destination
        self.art: dict[str, bytes | None] = {}  # what has been referred to and is not among the origins
        embedded = (use for each in origins.maps.values() for use in each.tilesets if not use.path)
        self._sources = {each.id: each for each in (*embedded, *origins.tilesets.values())}
        self._is_edited: dict[int, bool] = {}  # by the identity of a tileset as it was read
        self._numbers: dict[tuple[str, str, TileNumbers | None], TileNumbers] = {}

    def source_of(self, tileset_id: str) -> TilesetOrigin | None:
        """Its file, or else a map's copy of it. None if it was made here."""
        return self._sources.get(tileset_id)

    def template_path(self, template_id: str) -> str | None:
        """That of its file, if it has one that can say all that the template now is."""
        origin, now = self.origins.templates.get(template_id), self.project.prefabs.get(template_id)
        if origin is None or now is None or not isinstance(now.pattern, MapObject):
            return None
        if same(now.pattern, origin.record.pattern):
            return origin.path
        return origin.path if self.suits_a_file(now) and not self.destination.is_fixed(origin.path) else None

    def suits_a_file(self, prefab: Prefab) -> bool:
        """Whether Tiled can have it: a template of an object, with no art but from a tileset's file."""
        pattern = prefab.pattern
        if not isinstance(pattern, MapObject) or pattern.image:
            return False
        return pattern.tile is None or bool(self.tileset_path(pattern.tile.tileset))

    def tileset_path(self, tileset_id: str) -> str:
        """Empty if it is embedded in a map, or gone."""
        if source := self.source_of(tileset_id):
            return source.path
        tileset = self.project.tilesets.get(tileset_id)
        return self.destination.tileset_path(tileset) if tileset else ""

    def as_written(self, use: TilesetOrigin) -> Tileset | None:
        """What a tileset's file or copy is to say. None if it stays as it is."""
        now = self.project.tilesets.get(use.id)
        if now is None or use.record is None or (use.path and self._is_fixed(use)):
            return None
        if id(use.record) not in self._is_edited:
            is_repainted = any(map(self._is_repainted, targets(now, Kind.ASSET)))
            self._is_edited[id(use.record)] = is_repainted or not same(now, use.record)
        return now if self._is_edited[id(use.record)] else None

    def _is_fixed(self, use: TilesetOrigin) -> bool:
        return use.content is None or self.destination.is_fixed(use.path)

    def _is_repainted(self, asset: str) -> bool:
        origin, content = self.origins.art.get(asset), self.project.assets.get(asset)
        return origin is not None and content is not None and zlib.crc32(content) != origin.checksum

    def numbers(self, tileset_id: str, use: TilesetOrigin | None) -> TileNumbers:
        """As the written file will have them."""
        use = self.origins.tilesets.get(use.path, use) if use else None
        key = tileset_id, use.path if use else "", use and use.numbers
        if key not in self._numbers:
            if use and not self.as_written(use):
                self._numbers[key] = use.numbers
            else:
                self._numbers[key] = numbers_of(self.project, self.project.tilesets[tileset_id], key[2])
        return self._numbers[key]

    def _art_path(self, asset: str, as_read: bool) -> str:
        origin = self.origins.art.get(asset)
        if origin and (as_read or not self._is_repainted(asset)):
            return origin.path
        path = self.destination.asset_prefix + asset
        if origin and self.destination.repaints and origin.path.lower().endswith(".png"):
            path = origin.path
        if not as_read:
            self.art[path] = self.project.assets.get(asset)
        return path

    def colour_key(self, asset: str, as_read: bool) -> str | None:
        """That of the file that it came from. In a file of ours, what is clear is clear."""
        origin = self.origins.art.get(asset)
        return origin.colour_key if origin and (as_read or not self._is_repainted(asset)) else None

    def image_source(self, user: str, as_read: bool, image: ImagePart) -> str:
        """What the file at `user` calls a file with just that part."""
        name, content = art_file(self.project, image.art_path, image.origin, image.size)
        if name == image.art_path:
            return reference(user, self._art_path(name, as_read))
        if not as_read:
            self.art[self.destination.asset_prefix + name] = content
        return reference(user, self.destination.asset_prefix + name)

    def element(
        self, tileset: Tileset, numbers: TileNumbers, user: str, as_read: bool, **first: object
    ) -> Element:
        """Of a tileset that stands in the file at `user`."""

        def sheet_image(asset: str) -> tuple[str, OrderedPair | None]:
            is_known = not (as_read and self._is_repainted(asset))
            size = size_of(self.project.assets.get(asset)) if is_known else None
            return reference(user, self._art_path(asset, as_read)), size

        has_own_data = self.destination.has_own_data
        key = self.colour_key(tileset.sheet.art_path, as_read) if tileset.sheet else None
        image_source = partial(self.image_source, user, as_read)
        links = TilesetLinks(numbers, sheet_image, image_source, has_own_data, key)
        records = own_data.needed_records(self.project, tileset) if has_own_data else []
        if not as_read:
            self.art |= dict(own_data.record_files(self.project, records))
        more = own_data.with_records(tileset, {"id"}, records) if records else {}
        return tileset_element(tileset, links, more, **first)

    def versions(self, use: TilesetOrigin, user: str, node: XmlNode | JsonNode) -> tuple[Element, Element]:
        """Of a tileset in this file: as it was read, and as it is to be. Bare if they are alike.

        `node` is the tileset there. Its Wang sets get the present form if they are edited.
        """
        if use.record is None or (now := self.as_written(use)) is None:
            return Element("tileset"), Element("tileset")
        old = self.element(use.record, use.numbers, user, as_read=True)
        new = self.element(now, self.numbers(use.id, use), user, as_read=False)
        if now.terrains != use.record.terrains:
            match_old_terrains(node, old, new)
        return old, new

    def tileset_content(self, origin: TilesetOrigin) -> bytes | None:
        """Of a tileset's own file."""
        if origin.content is None or not self.as_written(origin):
            return origin.content
        text = file_text(origin.content)
        text.apply(*self.versions(origin, origin.path, text.root), {})
        return text.content()

    def new_tileset_content(self, tileset: Tileset) -> bytes:
        """Of one that was made here."""
        path, numbers = self.destination.tileset_path(tileset), self.numbers(tileset.id, None)
        return encode(self.element(tileset, numbers, path, as_read=False, version="1.8"))
