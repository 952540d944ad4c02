"""Reads files and folders for an import. A file that is refused is reported, and the rest come in."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from editor.document.folder_tracking import holds_project
from editor.document.tiled_folders import RULES_FILE, RULES_SUFFIX
from editor.files import common_folder
from editor.formats.catalogue import IMPORTERS, MAP_SOURCES, MAP_SUFFIXES, OF_ANY_PROGRAM
from editor.formats.importing.again import EarlierImports, Updating
from editor.formats.importing.batch import ForeignFileError, ImportBatch
from editor.formats.importing.files import errors_about
from editor.formats.importing.rule_lists import mark_rule_maps
from editor.formats.importing.staged import StagedImport
from editor.formats.report import Report
from editor.media.assets import IMAGE_SUFFIXES
from engine.model.project import Project
from engine.storage.errors import FileError
from engine.storage.progress import Progress, no_progress


def read_all(
    project: Project,
    paths: Sequence[Path],
    progress: Progress = no_progress,
    updating: Updating = Updating.NONE,
) -> StagedImport:
    """Nothing reaches the project yet. What is refused is in the result's report."""
    staged = StagedImport(project, paths)
    files: dict[Path, bool] = {}
    for path in paths:
        found = dict.fromkeys(_files_in(path, staged.report), False) if os.path.isdir(path) else {path: True}
        if not found:
            staged.report.refused.append(FileError(path, f"the folder holds no files of {MAP_SOURCES}"))
        files |= found
    if updating is not Updating.NONE:
        staged.naming = EarlierImports(project, files, updating)
    ImportBatch(staged, files, _read_file, progress).read()
    mark_rule_maps(staged)
    if files and not (
        staged.maps or staged.tilesets or staged.records or staged.rule_lists or staged.report.refused
    ):
        top = common_folder(file.absolute() for file in files) or next(iter(files))
        staged.report.refused.append(FileError(top, "it holds no maps or tilesets"))
    return staged


def _files_in(top: Path, report: Report) -> Iterator[Path]:
    for folder, subfolders, names in os.walk(top):
        # LDtk's backups would bring every level again, and a project of our own has nothing to import.
        wanted = (name for name in subfolders if not (name.startswith(".") or name.endswith("backups")))
        subfolders[:] = sorted(name for name in wanted if not _is_project(Path(folder, name)))
        for linked in (Path(folder, name) for name in subfolders):
            if linked.is_symlink() and not linked.resolve().is_relative_to(top.resolve()):
                report.note(linked, "This link leads out of the chosen folder, and was not followed.")
        for name in sorted(names):
            is_other_text = name.lower().endswith(RULES_SUFFIX) and name.lower() != RULES_FILE
            if name.lower().endswith(MAP_SUFFIXES) and not (name.startswith(".") or is_other_text):
                yield Path(folder, name)


def _is_project(folder: Path) -> bool:
    return holds_project(folder) and os.path.isdir(folder / "database")


def _read_file(batch: ImportBatch, file: Path, named: bool) -> None:
    """To the first importer that takes it."""
    suffix, cause = file.suffix.lower(), ""
    if suffix in IMAGE_SUFFIXES and suffix not in MAP_SUFFIXES:
        raise FileError(file, "this is an image, not a map; add it as a tileset in the editor")
    # The importers of JSON go by what a file holds, so they also get those whose ending tells nothing.
    ending = suffix if suffix in MAP_SUFFIXES else ".json"
    for importer in (each for each in IMPORTERS if ending in each.suffixes):
        try:
            with errors_about(file):
                importer.read(batch, file)
            return
        except ForeignFileError as error:
            cause = cause or str(error)
    if named or suffix not in OF_ANY_PROGRAM:
        raise FileError(file, cause or f"this is not a map, tileset or world of {MAP_SOURCES}")
