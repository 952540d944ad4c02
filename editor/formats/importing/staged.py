"""All that was read, as it was drawn. Nothing in it has reached the project yet."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from editor.formats.importing.files import Sources, plain_path
from editor.formats.importing.naming import Naming
from editor.formats.importing.origins import ArtOrigin, MapOrigin, TemplateOrigin, TilesetOrigin, TypesOrigin
from editor.formats.report import Report
from editor.media.assets import ImageFile, asset_path, decode_picture, encode_pixels, pixels_of
from editor.media.media_files import FontFile, SoundFile, suffixes_like
from engine.model.actors import Start
from engine.model.automapping import RuleListEntry
from engine.model.fields import Kind
from engine.model.free_shapes import FreeShape
from engine.model.geometry import OrderedPair
from engine.model.ids import Named
from engine.model.maps import Map
from engine.model.objects import MapObject
from engine.model.project import Project
from engine.model.references import targets
from engine.model.rule_sets import RuleSet
from engine.model.tiles import Tileset
from engine.scene.draw import Rect
from engine.storage.errors import FileError, LimitError


class ImportedImage(NamedTuple):
    path: str
    size: OrderedPair | None  # None if the image is missing


class GridValue(NamedTuple):
    """A value of an LDtk IntGrid, which is kept as a tile."""

    layer: str
    value: int
    name: str


@dataclass
class DraftTileset:
    tileset: Tileset
    file: Path
    wanted: bool = False  # named for import, so it comes in even if no map uses it
    shapes: dict[OrderedPair, list[FreeShape]] = field(default_factory=dict)  # in a tile's pixels
    grid_values: dict[OrderedPair, GridValue] = field(default_factory=dict)
    origin: TilesetOrigin | None = None
    is_exported: bool = False  # an export of ours wrote its file


@dataclass
class DraftMap:
    map: Map
    file: Path
    # For each layer whose role is open to a guess: its name and class, then those of the groups around it.
    layer_names: dict[str, tuple[str, ...]] = field(default_factory=dict)
    group_names: dict[str, tuple[str, ...]] = field(default_factory=dict)  # the same for each object layer
    art_layers: set[str] = field(default_factory=set)  # made by rules from a grid, which says what blocks
    open_ground: bool = False  # cells with no tile are meant to be walked on
    start: Start | None = None  # stated, not guessed
    settings: dict[str, Any] = field(default_factory=dict)  # that go with that start
    origin: MapOrigin | None = None
    is_exported: bool = False  # an export of ours wrote its file
    has_unknown_parts: bool = False
    object_ids: dict[str, str] = field(default_factory=dict)  # by their numbers in the file
    is_rule_map: bool = False
    tile_classes: dict[str, str] = field(default_factory=dict)  # by the id of each tile object

    def class_of(self, thing: MapObject) -> str:
        """Its own, or else its tile's."""
        return thing.category or self.tile_classes.get(thing.id, "")


class FileLink(NamedTuple):
    """Where an export of ours has put what it calls by an id."""

    id: str
    kind: str  # "map", "object" or "tileset"
    file: Path
    number: int  # an object's id there, or a tileset's place among a map's


class DraftRuleEntry(NamedTuple):
    entry: RuleListEntry
    map_file: Path | None = None  # as its draft has it
    rules_file: Path | None = None  # the real path


@dataclass
class DraftRuleList:
    id: str
    file: Path
    entries: list[DraftRuleEntry]
    content: bytes | None  # none if `file` is a project's, which names a single rule map
    is_for_all: bool = False  # the designer or a project's file has named it


class StagedImport:
    def __init__(self, project: Project, chosen: Sequence[Path], naming: Naming | None = None) -> None:
        self.project = project
        self.naming = naming or Naming()
        self.report = Report()
        self.sources = Sources(chosen, self.report)
        self.maps: list[DraftMap] = []
        self.tilesets: dict[str, DraftTileset] = {}
        self.records: dict[tuple[type, str], Named] = {}  # switches, items and the like, from our own exports
        self.rule_sets: dict[str, RuleSet] = {}
        self.former_ids: dict[str, str] = {}  # the ids that tilesets had before such an export, to their new
        self.links: list[FileLink] = []
        self.rule_lists: dict[Path, DraftRuleList] = {}  # by real path
        self.rule_map_files: set[Path] = set()  # all that those name, as far as they have been read
        self.is_in_place = False  # then broken rules are kept, since their files stay as they are
        self.worlds: dict[Path, list[Path]] = {}  # each world's file, and those of its maps
        self.linked: dict[Path, set[Path]] = {}  # the images and templates that each file names
        self.templates: dict[str, TemplateOrigin] = {}  # by id
        self.type_files: dict[str, TypesOrigin] = {}  # by path
        self.art_origins: dict[str, ArtOrigin] = {}  # by asset
        self.frames: dict[Path, Rect] = {}  # cells that the infinite map in that file is to cover at least
        self.assets: dict[str, bytes] = dict(project.assets)
        self._paths = {content: path for path, content in project.assets.items()}
        self._art: dict[tuple[Path, str | None], ImportedImage] = {}
        self._missing: dict[Path, str] = {}
        # Paths that the project refers to but lacks. Other art there would show up in the wrong tiles.
        self._awaited = targets(project, Kind.ASSET)

    def note_tile_classes(self) -> None:
        """Once all is read."""
        for draft in self.maps:
            for thing in draft.map.objects:
                if thing.tile and (source := self.tilesets.get(thing.tile.tileset)):
                    draft.tile_classes[thing.id] = source.tileset.stored(thing.tile.place).category

    def add_tileset(self, draft: DraftTileset) -> DraftTileset:
        self.tilesets[draft.tileset.id] = draft
        return draft

    def art(
        self, file: Path, user: Path, colour_key: str | None = None, content: bytes | None = None
    ) -> ImportedImage:
        """Take in an image. One that cannot be read is reported, and gets a path with nothing at it.

        Of an Aseprite file, Tiled and LDtk show the first frame.
        """
        key = file, colour_key
        if key not in self._art or content:
            try:
                if content:
                    picture = decode_picture(file, content)
                else:
                    picture = self.sources.read(file, partial(decode_picture, first_frame=True))
            except LimitError:
                raise
            except FileError as error:
                self.report.lose(user, f"The image {file} shows as a placeholder: {error.cause}.")
                self._art[key] = self.missing_art(file)
                self.art_origins[self._art[key].path] = ArtOrigin(plain_path(file).as_posix(), 0)
            else:
                picture = _keyed(picture, colour_key) if colour_key else picture
                path = self.naming.art_path(file / str(zlib.crc32(content)) if content else file, colour_key)
                if path:
                    self.assets[path] = picture.content
                self._art[key] = ImportedImage(path, picture.size) if path else self.add_picture(picture)
                if not content:
                    digits = colour_key[-6:] if colour_key else None
                    origin = ArtOrigin(plain_path(file).as_posix(), zlib.crc32(picture.content), digits)
                    self.art_origins.setdefault(self._art[key].path, origin)
        return self._art[key]

    def copy_of(
        self, file: Path, user: Path, wanted: str, decode: Callable[[Path, bytes], SoundFile | FontFile]
    ) -> str:
        """Take in a sound or a font, at the wanted path unless another file is there.

        One that `decode` refuses is reported, and gets a path with nothing at it.
        """
        try:
            media = self.sources.read(file, decode)
        except FileError as error:
            self.report.lose(user, f"The file {file} was left out: {error.cause}.")
            if file not in self._missing:
                self._missing[file] = self._path_like(wanted)
            return self._missing[file]
        if media.content not in self._paths:
            # A name such as “theme.exe” would let a sound pass for something else.
            is_fitting = media.suffix in suffixes_like(wanted)
            path = self._path_like(wanted if is_fitting else f"{wanted}{media.suffix}")
            self._paths[media.content] = path
            self.assets[path] = media.content
        return self._paths[media.content]

    def _path_like(self, wanted: str) -> str:
        path = PurePosixPath(wanted)
        taken = {each.lower() for each in (*self.assets, *self._missing.values())}
        while str(path).lower() in taken:
            path = path.with_stem(f"{path.stem}-2")
        return str(path)

    def missing_art(self, file: Path) -> ImportedImage:
        """A path that has nothing at it, and that no other art will take."""
        if file not in self._missing:
            self._missing[file] = self.naming.art_path(file, None) or self._free_path(file.stem)
        return ImportedImage(self._missing[file], None)

    def add_picture(self, picture: ImageFile) -> ImportedImage:
        """The same content is kept only once."""
        if picture.content not in self._paths:
            path = self._paths[picture.content] = self._free_path(picture.name)
            self.assets[path] = picture.content
        return ImportedImage(self._paths[picture.content], picture.size)

    def _free_path(self, name: str) -> str:
        return asset_path(name, (*self.assets, *self._missing.values(), *self._awaited))


def _keyed(picture: ImageFile, colour_key: str) -> ImageFile:
    """The key is worked into the copy, so that no front end needs to know of it."""
    pixels = pixels_of(picture.content)
    keyed = (pixels == (*bytes.fromhex(colour_key[-6:]), 255)).all(axis=2)
    if not keyed.any():
        return picture
    pixels[keyed] = 0
    return picture._replace(content=encode_pixels(pixels))
