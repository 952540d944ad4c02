"""Reads tilesets and templates, each file once however many maps use it."""

import base64
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from editor.document.edits.tileset_edits import COLLECTION_COLUMNS, check_cut, put_tiles
from editor.formats.importing.files import errors_about, locate, plain_path
from editor.formats.importing.origins import BUILT_IN_TILESET, TileNumbers, TilesetOrigin
from editor.formats.importing.staged import DraftTileset, ImportedImage, StagedImport
from editor.formats.tiled import documents, own_data
from editor.formats.tiled.automapping.special_tiles import add_special_tiles, means_special_tiles
from editor.formats.tiled.cells import GID_BITS
from editor.formats.tiled.shapes import read_tile_shapes
from editor.formats.tiled.terrains import PlaceOf, read_terrains
from editor.formats.tiled.type_files import TypeFiles
from editor.painting.automapping.special_tiles import MatchType
from engine.model.cells import MAX_SHEET_SIDE
from engine.model.free_shapes import PIXEL
from engine.model.frozen import FrozenMap
from engine.model.geometry import OrderedPair
from engine.model.rule_sets import MAX_VALUE, value_place
from engine.model.tiles import AnimationFrame, MapTile, Sheet, Tileset
from engine.model.values import PropertyValue, TypedValue
from engine.storage.errors import FileError

_COLUMNS_IF_UNKNOWN = 16
_SHAPES = ("ellipse", "capsule", "point", "polygon", "polyline")


@dataclass(frozen=True)
class LoadedTileset:
    draft: DraftTileset
    place_of: PlaceOf  # from Tiled's local tile id
    tile_count: int | None = None  # if its image could be measured
    alignment: str = "bottomleft"


Numbered = Sequence[tuple[int, LoadedTileset]]  # by first global id, ascending


def find_tile(tilesets: Numbered, gid: int) -> tuple[LoadedTileset, int, OrderedPair] | None:
    """The tileset of a global id, the id within it, and the tile's place."""
    gid &= GID_BITS
    for first, tileset in reversed(tilesets):
        if first <= gid:
            place = tileset.place_of(gid - first)
            return (tileset, gid - first, place) if place else None
    return None


class SharedFiles:
    def __init__(self, staged: StagedImport) -> None:
        self.staged = staged
        self.types = TypeFiles(staged)
        self._tilesets: dict[str, LoadedTileset] = {}
        self._embedded: dict[tuple[Path, str], LoadedTileset] = {}
        self._located: dict[tuple[Path, str], Path] = {}
        self._templates: dict[Path, documents.Template] = {}

    def image(self, holder: documents.WithImage, file: Path, name: str) -> ImportedImage:
        """From its file, or from the data that is embedded in it."""
        if holder.imagedata.strip():
            content = base64.b64decode(holder.imagedata)
            return self.staged.art(file.parent / (name or "image"), file, holder.transparentcolor, content)
        return self.staged.art(self.linked(file, holder.image), file, holder.transparentcolor)

    def linked(self, user: Path, reference: str) -> Path:
        key = user.parent, reference
        if key not in self._located:
            self._located[key] = locate(user, reference)
        self.staged.linked.setdefault(user, set()).add(self._located[key])
        return self._located[key]

    def typed(self, properties: Mapping[str, PropertyValue]) -> FrozenMap[str, PropertyValue]:
        """With the types that the classes give their members."""
        return FrozenMap(
            {n: self.types.typed(v) if isinstance(v, TypedValue) else v for n, v in properties.items()}
        )

    def template(self, file: Path) -> documents.Template:
        """Raises FileError."""
        if file not in self._templates:
            document = self.staged.sources.read(file, documents.parse_document)
            with errors_about(file):
                self._templates[file] = documents.Template.model_validate(document)
        return self._templates[file]

    def tileset_file(self, file: Path, document: dict[str, Any] | None = None) -> LoadedTileset:
        """`document` is the file's content, if that has been read. Raises FileError."""
        key = os.path.realpath(file)
        if key not in self._tilesets:
            document = document or self.staged.sources.read(file, documents.parse_document)
            if documents.kind_of(document) != "tileset":
                raise FileError(file, "this is not a Tiled tileset")
            with errors_about(file):
                self._tilesets[key] = self._read(documents.TiledTileset.model_validate(document), file, True)
        return self._tilesets[key]

    def tileset(self, use: documents.TilesetUse, user: Path, cell_size: OrderedPair) -> LoadedTileset:
        """A tileset whose file is missing is stood in for, so that the map keeps its cells."""
        if not use.source:
            key = user.parent, repr(use.model_extra)  # many maps may embed the same
            with errors_about(user, "a tileset"):
                if key not in self._embedded:
                    self._embedded[key] = self._read(
                        documents.TiledTileset.model_validate(use.model_extra), user, False
                    )
            first_user = self._embedded[key].draft.file
            self.staged.linked.setdefault(user, set()).update(self.staged.linked.get(first_user, ()))
            return self._embedded[key]
        if means_special_tiles(self.staged, user, use.source):
            if BUILT_IN_TILESET not in self._tilesets:
                draft, count = add_special_tiles(self.staged, user), len(MatchType)
                self._tilesets[BUILT_IN_TILESET] = LoadedTileset(
                    draft, partial(_place_in_sheet, count), count
                )
            return self._tilesets[BUILT_IN_TILESET]
        file = locate(user, use.source)
        if self.staged.sources.exists(file):
            try:
                return self.tileset_file(file)
            except FileError as error:
                raise FileError(user, f"its tileset cannot be read: {error}") from None
        advice = "Its tiles show as placeholders. Put it there and import the map again."
        self.staged.report.lose(user, f"The tileset {file} is missing. {advice}")
        if str(file) not in self._tilesets:
            sheet = Sheet(art_path=self.staged.missing_art(file).path, art_resolution=cell_size)
            tileset = Tileset(id=self._id_for(file, file.stem, None), name=file.stem[:200], sheet=sheet)
            origin = TilesetOrigin(tileset.id, TileNumbers(_COLUMNS_IF_UNKNOWN), plain_path(file).as_posix())
            draft = self.staged.add_tileset(DraftTileset(tileset, file, origin=origin))
            self._tilesets[str(file)] = LoadedTileset(draft, partial(_place_in_sheet, _COLUMNS_IF_UNKNOWN))
        return self._tilesets[str(file)]

    def _id_for(self, file: Path | None, name: str, image: Path | None) -> str:
        return self.staged.naming.known_as(self.staged.naming.tileset_id(file, name, image))

    def resolve(
        self, given: documents.TiledObject, user: Path, cell_size: OrderedPair
    ) -> tuple[documents.TiledObject, Numbered | None]:
        """The object with what its template lends it, and the template's tileset if it lends a tile."""
        if not given.template:
            return given, None
        file = self.linked(user, given.template)
        try:
            template = self.template(file)
        except FileError as error:
            self.staged.linked[user].discard(file)  # it may be any private file, and must not be kept
            words = f"An object has only its own values, as its template cannot be read: {error}."
            self.staged.report.lose(user, words)
            return given, None
        own = {name: getattr(given, name) for name in given.model_fields_set}
        own["properties"] = template.object.properties | given.properties
        if any(own.get(shape) for shape in _SHAPES):
            own = dict.fromkeys(_SHAPES, ()) | own
        merged = template.object.model_copy(update=own)
        if given.gid or not template.tileset:
            return merged, None
        return merged, [(template.tileset.firstgid, self.tileset(template.tileset, file, cell_size))]

    def _read(self, document: documents.TiledTileset, file: Path, has_own_file: bool) -> LoadedTileset:
        note = partial(self.staged.report.lose, file)
        name = document.name or file.stem[:200]
        sheet, place_of, count, numbers = self._cut(document, file, name)
        for element in (document, *document.tiles, *document.wangsets):
            for field in element.unknown():
                note(f"The setting “{field}” in the tileset “{name}” has no effect here.")
        if document.fillmode != "stretch":
            note(f"The tiles of “{name}” are stretched where Tiled keeps their proportions.")
        own_data.take_records(self.staged, file, document.properties)
        placed = [(place, tile) for tile in document.tiles if (place := place_of(tile.id))]
        image = self.linked(file, document.image) if document.image else None
        tileset = Tileset(
            id=self._id_for(file if has_own_file else None, name, image),
            name=name,
            sheet=sheet,
            offset=OrderedPair(round(document.tileoffset.x), round(document.tileoffset.y)),
            fit_to_cell=document.tilerendersize == "grid",
            holds_values=sheet is None and bool(_places_of_values(document)),
            terrains=tuple(read_terrains(document, place_of, note)),
            properties=self.typed(own_data.designers_own(document.kept())),
        )
        if former := own_data.unpack(document.properties).get("id"):
            self.staged.former_ids[str(former)] = tileset.id  # commands that lay a tile name it
        tiles = [self._tile(tile, place, place_of, file) for place, tile in placed]
        draft = self.staged.add_tileset(DraftTileset(put_tiles(tileset, tiles), file))
        draft.origin = TilesetOrigin(
            tileset.id,
            numbers._replace(alignment=document.objectalignment.replace("unspecified", "bottomleft")),
        )
        if has_own_file:
            path = plain_path(file)
            draft.origin = draft.origin._replace(
                path=path.as_posix(), content=self.staged.sources.contents[path]
            )
            draft.is_exported = former == file.stem
        for tile in tiles:
            if shapes := [shape for shape in tile.shapes if shape.shape != "point"]:
                draft.shapes[tile.place] = shapes
        return LoadedTileset(draft, place_of, count, document.objectalignment)

    def _cut(
        self, document: documents.TiledTileset, file: Path, name: str
    ) -> tuple[Sheet | None, PlaceOf, int | None, TileNumbers]:
        if not (document.image or document.imagedata):
            ids = sorted({tile.id for tile in document.tiles})
            columns = max(COLLECTION_COLUMNS, -(-len(ids) // MAX_SHEET_SIDE))
            places = {key: OrderedPair(n % columns, n // columns) for n, key in enumerate(ids)}
            places = _places_of_values(document) or places
            listed = tuple((*place, key) for key, place in places.items())
            return None, places.get, None, TileNumbers(0, max(ids, default=-1) + 1, listed)
        art = self.image(document, file, name)
        size = OrderedPair(document.tilewidth, document.tileheight)
        margin, spacing = document.margin, document.spacing
        sheet = Sheet(art_path=art.path, art_resolution=size, margin=margin, spacing=spacing)
        # Declared sizes and column counts go stale, so they count only when there is no image to measure.
        columns, rows = sheet.extent(art.size or (document.imagewidth, document.imageheight))
        if art.size and columns * rows:
            check_cut(sheet, art.size)
        across = min(MAX_SHEET_SIDE, columns or document.columns or _COLUMNS_IF_UNKNOWN)
        return (
            sheet,
            partial(_place_in_sheet, across),
            columns * rows if art.size else None,
            TileNumbers(across, columns * rows or document.tilecount),
        )

    def _tile(self, given: documents.TiledTile, place: OrderedPair, place_of: PlaceOf, file: Path) -> MapTile:
        frames = [(place_of(frame.tileid), frame.duration) for frame in given.animation]
        shapes = given.objectgroup.objects if given.objectgroup else []
        tile = MapTile(
            shapes=read_tile_shapes([self.resolve(shape, file, PIXEL)[0] for shape in shapes]),
            place=place,
            tags=tuple(filter(None, [given.type or given.category])),
            weight=given.probability,
            animation=tuple(AnimationFrame(place=at, milliseconds=duration) for at, duration in frames if at),
            category=given.type or given.category,
            properties=self.typed(given.properties).without(own_data.VALUE),
        )
        if given.image or given.imagedata:
            art = self.image(given, file, f"tile {given.id}")
            width, height = art.size or (given.imagewidth or 32, given.imageheight or 32)
            size = OrderedPair(given.width or width, given.height or height)
            tile = tile.evolve(art_path=art.path, art_resolution=size, art_origin=(given.x, given.y))
        return own_data.restore_tile(tile)


def _places_of_values(document: documents.TiledTileset) -> dict[int, OrderedPair]:
    """By id, if it is a set of values that was written here. A tile added in Tiled is a further value."""
    numbers: dict[int, int] = {}
    for tile in document.tiles:
        number = tile.properties.get(own_data.VALUE)
        if type(number) is int and 0 < number <= MAX_VALUE and number not in numbers.values():
            numbers[tile.id] = number
    others = sorted({tile.id for tile in document.tiles} - numbers.keys()) if numbers else []
    numbers |= {key: number for number, key in enumerate(others, max(numbers.values(), default=0) + 1)}
    fit = max(numbers.values(), default=0) <= MAX_VALUE
    return {key: value_place(number) for key, number in sorted(numbers.items())} if fit else {}


def _place_in_sheet(columns: int, tile_id: int) -> OrderedPair | None:
    return OrderedPair(tile_id % columns, tile_id // columns) if tile_id // columns < MAX_SHEET_SIDE else None
