"""Which files an import may read. They may be a stranger's, and name any file on this computer."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from editor.files import real_path
from editor.formats.importing.files import blaming, read_bytes
from editor.formats.report import Report
from engine.storage.errors import FileError

T = TypeVar("T")

FROM_OUTSIDE = "Taken from outside the chosen folder"


class Sources:
    """A file that is named plainly may lie anywhere, and is reported if it lies outside what was chosen.

    A link hides where a file lies, so it is followed only to the inside. Choosing a file chooses its folder.
    """

    def __init__(self, chosen: Sequence[Path], report: Report) -> None:
        paths = [_plain(path) for path in chosen]
        self._folders = {path if os.path.isdir(path) else path.parent for path in paths}
        self._inside = {real_path(path) for path in (*paths, *self._folders)}
        self._report = report
        self._reported: set[Path] = set()

    def read(self, file: Path, parse: Callable[[Path, bytes], T]) -> T:
        """What `parse` makes of the file and its content. Raises FileError."""
        with blaming(file):
            real = real_path(file)
            is_outside = self._inside.isdisjoint((real, *real.parents))
            if is_outside and real != self._place_without_links(_plain(file)):
                raise FileError(file, "it is reached through a link that leads out of the chosen folder")
        parsed = parse(file, read_bytes(file))
        if is_outside and real not in self._reported:
            self._reported.add(real)
            self._report.note(FROM_OUTSIDE, str(real))
        return parsed

    def _place_without_links(self, file: Path) -> Path:
        """Links on the way to a chosen folder are the designer's own, and do not count."""
        own = {above for folder in self._folders for above in (folder, *folder.parents)}
        start = next((folder for folder in file.parents if folder in own), Path(file.anchor))
        return real_path(start) / file.relative_to(start)


def _plain(path: Path) -> Path:
    return Path(os.path.normpath(path.absolute()))
