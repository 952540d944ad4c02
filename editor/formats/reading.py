"""Reads files and folders into a haul. A file that is refused is reported, and the rest come in."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from editor.document.media.assets import IMAGE_SUFFIXES
from editor.formats.importing.haul import DraftMap, Haul, first_cell
from editor.formats.ldtk.read_project import project_of, read_project
from editor.formats.tiled.documents import kind_of, read_document
from editor.formats.tiled.library import Library
from editor.formats.tiled.read_map import read_map
from editor.formats.tiled.read_world import read_world
from engine.model.geometry import OrderedPair
from engine.model.maps import WorldPlace
from engine.model.project import Project
from engine.storage.errors import FileError
from engine.storage.layout import SETTINGS_FILE
from engine.storage.progress import Progress

LEVEL_SUFFIX = ".ldtkl"
SUFFIXES = (".tmx", ".tmj", ".tsx", ".tsj", ".world", ".ldtk", LEVEL_SUFFIX, ".json", ".xml")


def read_all(project: Project, paths: Sequence[Path], progress: Progress = lambda *_: None) -> Haul:
    reader = _Reader(Haul(project), progress)
    files: dict[Path, bool] = {}
    for path in paths:
        found = dict.fromkeys(_files_in(path), False) if os.path.isdir(path) else {path: True}
        if not found:
            reader.haul.report.refused.append(FileError(path, "the folder holds no files of Tiled or LDtk"))
        files |= found
    reader.read(files)
    return reader.haul


def _files_in(top: Path) -> Iterator[Path]:
    for folder, subfolders, names in os.walk(top):
        # LDtk's backups would bring every level again, and a project of our own has nothing to import.
        subfolders[:] = sorted(
            name
            for name in subfolders
            if not (name.startswith(".") or name.endswith("backups") or _is_project(Path(folder, name)))
        )
        yield from (
            Path(folder, n) for n in sorted(names) if n.lower().endswith(SUFFIXES) and not n.startswith(".")
        )


def _is_project(folder: Path) -> bool:
    return os.path.isfile(folder / SETTINGS_FILE) and os.path.isdir(folder / "database")


class _Reader:
    def __init__(self, haul: Haul, progress: Progress) -> None:
        self.haul = haul
        self._progress = progress
        self._library = Library(haul)
        self._seen: dict[str, DraftMap | None] = {}
        self._done = self._total = 0

    def read(self, files: dict[Path, bool]) -> None:
        """The flag says that a file was asked for by name, so it is an error if it is none of ours."""
        self._total = len(files)
        # Levels last: their project, if it is among the files, brings them itself.
        for self._done, file in enumerate(
            sorted(files, key=lambda file: file.suffix.lower() == LEVEL_SUFFIX)
        ):
            self._read_once(file, files[file])
        if files and not (self.haul.maps or self.haul.tilesets or self.haul.report.refused):
            self.haul.report.refused.append(
                FileError(os.path.commonpath([f.absolute() for f in files]), "it holds no maps or tilesets")
            )

    def _tell(self, name: str) -> None:
        self._progress(name, self._done, self._total)

    def _read_once(self, file: Path, named: bool) -> DraftMap | None:
        key = os.path.realpath(file).replace("\0", "")
        if key not in self._seen:
            self._seen[key] = None
            self._tell(file.name)
            try:
                self._seen[key] = self._read(file, named)
            except FileError as error:
                self.haul.report.forget(file)
                self.haul.report.refused.append(error)
        return self._seen[key]

    def _read(self, file: Path, named: bool) -> DraftMap | None:
        if file.suffix.lower() == LEVEL_SUFFIX:
            project = project_of(file)
            if os.path.realpath(project) not in self._seen:
                read_project(self.haul, project, read_document(project), self._tell, only=file)
            return None
        if file.suffix.lower() in IMAGE_SUFFIXES:
            raise FileError(file, "this is an image, not a map; add it as a tileset in the editor")
        document = read_document(file)
        match "ldtk" if "defs" in document else kind_of(document):
            case "map":
                self.haul.maps.append(read_map(self._library, file, document))
                return self.haul.maps[-1]
            case "tileset":
                self._library.tileset_file(file, document).draft.wanted = True
            case "world":
                self._read_world(file, document)
            case "ldtk":
                read_project(self.haul, file, document, self._tell)
            case "template" if named:
                raise FileError(file, "a template comes in with the maps that use it; import one of those")
            case _ if named or file.suffix.lower() not in (".json", ".xml"):
                raise FileError(file, "this is not a map, tileset or world of Tiled or LDtk")
        return None

    def _read_world(self, file: Path, document: dict[str, Any]) -> None:
        for member, (x, y) in read_world(file, document, self.haul.report).items():
            if draft := self._read_once(member, named=True):
                left, top = first_cell(draft.map)
                position = OrderedPair(x + left * draft.map.cell_size.x, y + top * draft.map.cell_size.y)
                draft.map = draft.map.evolve(world=WorldPlace(world=file.stem[:200], position=position))
