"""Reads an LDtk project: its worlds, and their levels wherever those are stored."""

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path

from editor.formats.importing.batch import Batch, ForeignFileError
from editor.formats.importing.files import blaming, locate, looks_like_xml
from editor.formats.importing.haul import Haul
from editor.formats.ldtk import LEVEL_SUFFIX, documents
from editor.formats.ldtk.read_level import Definitions, LevelReader
from editor.formats.ldtk.tilesets import grid_tileset, read_tileset
from engine.model.geometry import OrderedPair
from engine.model.maps import WorldPlace
from engine.storage.canonical import parse_json
from engine.storage.errors import FileError


def read(batch: Batch, file: Path) -> None:
    level = file if file.suffix.lower() == LEVEL_SUFFIX else None
    project = _project_of(file) if level else file
    if level and batch.includes(project):
        return  # which brings all its levels
    document = batch.haul.sources.read(project, _parse_project)
    if not level and not (isinstance(document, dict) and "defs" in document):
        raise ForeignFileError
    _read_project(batch.haul, project, document, batch.tell, only=level)


def _parse_project(file: Path, content: bytes) -> object:
    if looks_like_xml(content):
        raise ForeignFileError
    return parse_json(str(file), content)


def _parse_level(file: Path, content: bytes) -> object:
    return parse_json(str(file), content)


def _project_of(level_file: Path) -> Path:
    """LDtk keeps separate levels in a folder named after their project, which lies beside it."""
    folder = level_file.absolute().parent
    for suffix in (".ldtk", ".json"):
        if os.path.isfile(project := folder.parent / f"{folder.name}{suffix}"):
            return project
    raise FileError(level_file, f"a level cannot be read without its project, and {folder}.ldtk is missing")


def _read_project(
    haul: Haul, file: Path, given: object, progress: Callable[[str], None], only: Path | None
) -> None:
    """`only` is the file of the one level to read."""
    with blaming(file):
        project = documents.Project.model_validate(given)
        shared = _definitions(haul, file, project)
    if not any(world.levels for world in (project, *project.worlds)):
        raise FileError(file, "the project has no levels")
    for world in project.worlds or [project]:
        along = 0  # a linear layout stores no places: its levels simply follow each other
        for stored in world.levels:
            try:
                with blaming(file, f"level {stored.get('identifier')}"):
                    level = documents.Level.model_validate(stored)
                    places = {"LinearHorizontal": (along, 0), "LinearVertical": (0, along)}
                    position = OrderedPair(*places.get(world.layout or "", (level.x, level.y)))
                    along += level.width if world.layout == "LinearHorizontal" else level.height
                    own_file = locate(file, level.file) if level.file and level.layers is None else None
                    if only and not (own_file and os.path.realpath(own_file) == os.path.realpath(only)):
                        continue
                    progress(level.name)
                    if own_file:
                        with blaming(own_file):
                            level = documents.Level.model_validate(haul.sources.read(own_file, _parse_level))
                    place = WorldPlace(world=world.name or file.stem[:200], position=position)
                    haul.maps.append(LevelReader(haul, shared, level).read(place))
            except FileError as error:
                haul.report.refused.append(error)


def _definitions(haul: Haul, file: Path, project: documents.Project) -> Definitions:
    given = project.definitions
    for layer in given.layers:
        if layer.rules:
            haul.report.note(
                file, f"The rules of “{layer.name}” were not carried; the tiles that they made were."
            )
        if layer.parallax_x or layer.parallax_y:
            haul.report.note(file, f"The parallax of “{layer.name}” was not carried.")
    if given.entities or given.enums or given.external_enums:
        haul.report.note(
            file, "Entities are kept as objects with their fields. Definitions and enums were not carried."
        )
    layers = {layer.uid: layer for layer in given.layers}
    return Definitions(
        file,
        project.grid_size,
        layers,
        {entity.uid: entity for entity in given.entities},
        {tileset.uid: read_tileset(haul, file, tileset) for tileset in given.tilesets},
        cache(lambda uid: grid_tileset(haul, file, layers[uid])),
    )
