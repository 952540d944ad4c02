"""Reads an LDtk project: its tilesets, its worlds, and their levels wherever those are stored."""

import os
from pathlib import Path

from editor.files import real_path
from editor.formats.importing.batch import ForeignFileError, ImportBatch
from editor.formats.importing.files import errors_about, locate, looks_like_xml
from editor.formats.ldtk import LEVEL_SUFFIX
from editor.formats.ldtk.checking import keep_stored_pictures
from editor.formats.ldtk.definitions import SharedDefinitions
from editor.formats.ldtk.documents import LdtkLevel, LdtkProject
from editor.formats.ldtk.fields import link_references
from editor.formats.ldtk.read_level import LevelReader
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
        shared = SharedDefinitions(staged, file, project)
    if not any(world.levels for world in (project, *project.worlds)):
        raise FileError(file, "the project has no levels")
    levels = []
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
                    levels.append(LevelReader(staged, shared, level).read(place))
            except FileError as error:
                staged.report.refused.append(error)
    keep_stored_pictures(staged, shared.types.known, levels)
    drafts = [draft for draft, _ in levels]
    staged.maps += drafts
    link_references(drafts)


def _place(name: str, layout: str | None, level: LdtkLevel, position: OrderedPair) -> WorldPlace:
    """The levels of a linear layout only follow each other. Each depth is a world of its own."""
    depth = f", depth {level.depth}" if level.depth else ""
    is_linear = layout in ("LinearHorizontal", "LinearVertical")
    return WorldPlace(world=(name[: 200 - len(depth)] + depth)[:200], position=position, joined=not is_linear)
