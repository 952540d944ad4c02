"""Reads an LDtk project: its tilesets, its worlds, and their levels wherever those are stored."""

import os
from functools import cache, partial
from pathlib import Path

import numpy as np

from editor.document.edits.tileset_edits import put_tiles
from editor.files import real_path
from editor.formats.importing.batch import ForeignFileError, ImportBatch
from editor.formats.importing.files import errors_about, locate, looks_like_xml
from editor.formats.importing.staged import DraftTileset, GridValue, StagedImport
from editor.formats.ldtk import LEVEL_SUFFIX
from editor.formats.ldtk.documents import LayerDefinition, LdtkLevel, LdtkProject, LdtkTileset
from editor.formats.ldtk.fields import LdtkTypes, link_references
from editor.formats.ldtk.read_level import LevelReader, SharedDefinitions
from editor.media.assets import ImageFile, encode_pixels
from engine.model.cells import MAX_SHEET_SIDE
from engine.model.fields import PropertyValue
from engine.model.frozen import FrozenMap
from engine.model.geometry import OrderedPair
from engine.model.ids import new_id
from engine.model.maps import WorldPlace
from engine.model.tiles import MapTile, Sheet, Tileset
from engine.storage.canonical import parse_json
from engine.storage.errors import FileError

_SWATCH = 16
_SWATCHES_ACROSS = 8


def read(batch: ImportBatch, file: Path) -> None:
    """A project, or one of its levels that has a file of its own."""
    level = file if file.suffix.lower() == LEVEL_SUFFIX else None
    project = _project_of(file) if level else file
    if level and batch.includes(project):
        return  # which brings all its levels
    document = batch.staged.sources.read(project, _parse)
    if not level and not (isinstance(document, dict) and "defs" in document):
        raise ForeignFileError
    _read_project(batch, project, document, only=level)


def _parse(file: Path, content: bytes) -> object:
    if looks_like_xml(content):
        raise ForeignFileError
    return parse_json(str(file), content)


def _project_of(level_file: Path) -> Path:
    """LDtk keeps separate levels in a folder named after their project, which lies beside it."""
    folder = level_file.absolute().parent
    for suffix in (".ldtk", ".json"):
        if os.path.isfile(project := folder.parent / f"{folder.name}{suffix}"):
            return project
    raise FileError(level_file, f"a level cannot be read without its project, and {folder}.ldtk is missing")


def _read_project(batch: ImportBatch, file: Path, given: object, only: Path | None) -> None:
    """`only` is the file of the one level to read."""
    staged = batch.staged
    with errors_about(file):
        project = LdtkProject.model_validate(given)
        shared = _definitions(staged, file, project)
    if not any(world.levels for world in (project, *project.worlds)):
        raise FileError(file, "the project has no levels")
    first = len(staged.maps)
    for world in project.worlds or [project]:
        along = 0  # a linear layout stores no places: its levels simply follow each other
        for stored in world.levels:
            try:
                with errors_about(file, f"level {stored.get('identifier')}"):
                    level = LdtkLevel.model_validate(stored)
                    places = {"LinearHorizontal": (along, 0), "LinearVertical": (0, along)}
                    position = OrderedPair(*places.get(world.layout or "", (level.x, level.y)))
                    along += level.width if world.layout == "LinearHorizontal" else level.height
                    own_file = locate(file, level.file) if level.file and level.layers is None else None
                    if only and not (own_file and real_path(own_file) == real_path(only)):
                        continue
                    batch.show_progress(level.name)
                    if own_file:
                        with errors_about(own_file):
                            stored = staged.sources.read(own_file, lambda at, raw: parse_json(str(at), raw))
                            level = LdtkLevel.model_validate(stored)
                    place = _place(world.name or file.stem, world.layout, level, position)
                    staged.maps.append(LevelReader(staged, shared, level).read(place))
            except FileError as error:
                staged.report.refused.append(error)
    link_references(staged.maps[first:])


def _place(name: str, layout: str | None, level: LdtkLevel, position: OrderedPair) -> WorldPlace:
    """The levels of a linear layout only follow each other. Each depth is a world of its own."""
    depth = f", depth {level.depth}" if level.depth else ""
    is_linear = layout in ("LinearHorizontal", "LinearVertical")
    return WorldPlace(world=(name[: 200 - len(depth)] + depth)[:200], position=position, joined=not is_linear)


def _definitions(staged: StagedImport, file: Path, project: LdtkProject) -> SharedDefinitions:
    given, note = project.definitions, partial(staged.report.lose, file)
    for layer in given.layers:
        if layer.rules:
            note(f"The rules of “{layer.name}” were not carried; the tiles that they made were.")
    layers = {layer.uid: layer for layer in given.layers}
    return SharedDefinitions(
        file,
        project.grid_size,
        layers,
        {entity.uid: entity for entity in given.entities},
        {tileset.uid: _read_tileset(staged, file, tileset) for tileset in given.tilesets},
        cache(lambda uid: _grid_tileset(staged, file, layers[uid])),
        LdtkTypes(staged, file, given),
    )


def _read_tileset(staged: StagedImport, file: Path, given: LdtkTileset) -> DraftTileset:
    """One with no image file is LDtk's own atlas of icons, which is not ours to copy."""
    if given.image:
        art = staged.art(locate(file, given.image), file)
    else:
        art = staged.missing_art(file.parent / given.name)
    size = OrderedPair(given.tile_size, given.tile_size)
    sheet = Sheet(art_path=art.path, art_resolution=size, margin=given.padding, spacing=given.spacing)
    properties = {"tags": ", ".join(given.tags)} if given.tags else {}
    tileset = Tileset(id=new_id(given.name), name=given.name, sheet=sheet, properties=FrozenMap(properties))
    # LDtk numbers tiles by the width that it last saw, and counts a part of a column as one.
    columns = max(1, -((2 * given.padding - given.width) // (given.tile_size + given.spacing)))
    tags: dict[int, tuple[str, ...]] = {}
    for tag in given.tile_tags:
        tags |= {number: (*tags.get(number, ()), tag.name) for number in tag.tiles}
    data = {entry.tile: FrozenMap[str, PropertyValue](data=entry.data) for entry in given.tile_data}
    tiles = []
    for number in {**tags, **data}:
        place, stated = OrderedPair(number % columns, number // columns), data.get(number, FrozenMap())
        tiles.append(MapTile(place=place, tags=tags.get(number, ()), properties=stated))
    return staged.add_tileset(DraftTileset(put_tiles(tileset, tiles), file, wanted=bool(given.image)))


def _grid_tileset(staged: StagedImport, file: Path, layer: LayerDefinition) -> DraftTileset:
    """Each value is a tile, so the grid stays editable and a value's passability is that tile's."""
    values = layer.values[: _SWATCHES_ACROSS * MAX_SHEET_SIDE]
    rows = max(1, -(-len(values) // _SWATCHES_ACROSS))
    pixels = np.zeros((rows, _SWATCHES_ACROSS, 4), np.uint8)
    tiles, meanings = [], {}
    for index, given in enumerate(values):
        place = OrderedPair(index % _SWATCHES_ACROSS, index // _SWATCHES_ACROSS)
        value = given.value or index + 1
        pixels[place.y, place.x] = (*bytes.fromhex(given.colour[1:]), 255)
        meanings[place] = GridValue(layer.name, value, given.name or "")
        tiles.append(MapTile(place=place, description=given.name or "", properties=FrozenMap(value=value)))
    pixels = pixels.repeat(_SWATCH, 0).repeat(_SWATCH, 1)
    name = f"{layer.name[:190]} values"
    size = OrderedPair(pixels.shape[1], pixels.shape[0])
    art = staged.add_picture(ImageFile(name, encode_pixels(pixels), size))
    sheet = Sheet(art_path=art.path, art_resolution=OrderedPair(_SWATCH, _SWATCH))
    tileset = Tileset(id=new_id(name), name=name, sheet=sheet, fit_to_cell=True, tiles=tuple(tiles))
    return staged.add_tileset(DraftTileset(tileset, file, grid_values=meanings))
