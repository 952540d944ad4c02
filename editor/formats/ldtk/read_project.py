"""Reads an LDtk project: its worlds, and their levels wherever those are stored."""

import os
from functools import cache, partial
from pathlib import Path

from editor.files import real_path
from editor.formats.importing.batch import ForeignFileError, ImportBatch
from editor.formats.importing.files import errors_about, locate, looks_like_xml
from editor.formats.importing.staged import StagedImport
from editor.formats.ldtk import LEVEL_SUFFIX
from editor.formats.ldtk.documents import LdtkLevel, LdtkProject
from editor.formats.ldtk.read_level import LevelReader, SharedDefinitions
from editor.formats.ldtk.tilesets import grid_tileset, read_tileset
from engine.model.geometry import OrderedPair
from engine.model.maps import WorldPlace
from engine.storage.canonical import parse_json
from engine.storage.errors import FileError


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
                            stored = staged.sources.read(
                                own_file, lambda path, data: parse_json(str(path), data)
                            )
                            level = LdtkLevel.model_validate(stored)
                    place = WorldPlace(world=world.name or file.stem[:200], position=position)
                    staged.maps.append(LevelReader(staged, shared, level).read(place))
            except FileError as error:
                staged.report.refused.append(error)


def _definitions(staged: StagedImport, file: Path, project: LdtkProject) -> SharedDefinitions:
    given, note = project.definitions, partial(staged.report.note, file)
    for layer in given.layers:
        if layer.rules:
            note(f"The rules of “{layer.name}” were not carried; the tiles that they made were.")
        if layer.parallax_x or layer.parallax_y:
            note(f"The parallax of “{layer.name}” was not carried.")
    if given.entities or given.enums or given.external_enums:
        note("Entities are kept as objects with their fields. Definitions and enums were not carried.")
    layers = {layer.uid: layer for layer in given.layers}
    return SharedDefinitions(
        file,
        project.grid_size,
        layers,
        {entity.uid: entity for entity in given.entities},
        {tileset.uid: read_tileset(staged, file, tileset) for tileset in given.tilesets},
        cache(lambda uid: grid_tileset(staged, file, layers[uid])),
    )
