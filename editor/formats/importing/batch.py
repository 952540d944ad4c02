"""The files of one import, as an importer sees them."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from editor.formats.importing.haul import DraftMap, Haul
from engine.storage.errors import FileError
from engine.storage.progress import Progress

T = TypeVar("T")


class ForeignFileError(Exception):
    """The file is not one for this importer. It may say what it is instead."""


class Batch:
    def __init__(
        self,
        haul: Haul,
        files: dict[Path, bool],
        hand_over: Callable[["Batch", Path, bool], None],
        progress: Progress,
    ) -> None:
        """The flag says that a file was asked for by name, so it is an error if no importer takes it."""
        self.haul = haul
        self._files = files
        self._listed = {_identity(file) for file in files}
        self._hand_over = hand_over
        self._progress = progress
        self._done = 0
        self._maps: dict[str, list[DraftMap]] = {}
        self._shared: dict[object, Any] = {}

    def read(self) -> None:
        for file, named in self._files.items():
            self.read_once(file, named)
            self._done += 1

    def read_once(self, file: Path, named: bool = True) -> list[DraftMap]:
        """Returns the maps that are in the file itself."""
        key, haul = _identity(file), self.haul
        if key not in self._maps:
            self._maps[key], before = [], len(haul.maps)
            self.tell(file.name)
            try:
                self._hand_over(self, file, named)
            except FileError as error:
                haul.report.forget(file)
                haul.report.refused.append(error)
            self._maps[key] = [draft for draft in haul.maps[before:] if draft.file == file]
        return self._maps[key]

    def includes(self, file: Path) -> bool:
        return _identity(file) in self._listed or _identity(file) in self._maps

    def tell(self, name: str) -> None:
        """Shows what is being read, and lets the designer cancel."""
        self._progress(name, self._done, len(self._files))

    def shared(self, make: Callable[[Haul], T]) -> T:
        """What an importer keeps from file to file."""
        if make not in self._shared:
            self._shared[make] = make(self.haul)
        kept: T = self._shared[make]
        return kept


def _identity(file: Path) -> str:
    return os.path.realpath(file).replace("\0", "")
