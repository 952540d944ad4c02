"""The files of one import, as an importer sees them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from editor.files import real_path
from editor.formats.importing.links import follow_links
from editor.formats.importing.staged import DraftMap, StagedImport
from engine.storage.errors import FileError
from engine.storage.progress import Progress

T = TypeVar("T")
_Reader = Callable[["ImportBatch", Path, bool], None]


class ForeignFileError(Exception):
    """The file is not one for this importer. It may say what it is instead."""


class ImportBatch:
    def __init__(
        self, staged: StagedImport, files: dict[Path, bool], read_file: _Reader, progress: Progress
    ) -> None:
        """The flag says that a file was asked for by name, so it is an error if no importer takes it."""
        self.staged = staged
        self._files = files
        self._listed = {real_path(file) for file in files}
        self._read_file = read_file
        self._progress = progress
        self._done = 0
        self._maps: dict[Path, list[DraftMap]] = {}
        self._shared: dict[object, Any] = {}

    def read(self) -> None:
        for file, named in self._files.items():
            self.read_once(file, named)
            self._done += 1
        follow_links(self.staged)
        self.staged.note_tile_classes()

    def read_once(self, file: Path, named: bool = True) -> list[DraftMap]:
        """Returns the maps that are in the file itself."""
        key, staged = real_path(file), self.staged
        if key not in self._maps:
            self._maps[key], before = [], len(staged.maps)
            self.show_progress(file.name)
            try:
                self._read_file(self, file, named)
            except FileError as error:
                staged.report.forget(file)
                staged.report.refused.append(error)
            self._maps[key] = [draft for draft in staged.maps[before:] if draft.file == file]
        return self._maps[key]

    def is_named(self, file: Path) -> bool:
        """Whether it was asked for by name, and not found in a folder."""
        return self._files.get(file, False)

    def includes(self, file: Path) -> bool:
        """Whether this import reads the file, or has read it."""
        return real_path(file) in self._listed or real_path(file) in self._maps

    def show_progress(self, name: str) -> None:
        """Shows what is being read, and lets the designer cancel."""
        self._progress(name, self._done, len(self._files))

    def shared(self, make: Callable[[StagedImport], T]) -> T:
        """What an importer keeps from file to file."""
        if make not in self._shared:
            self._shared[make] = make(self.staged)
        kept: T = self._shared[make]
        return kept
