"""What all reading and writing of files in the editor has in common."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.storage.errors import FileError


@contextmanager
def os_errors_about(file: Path | str) -> Iterator[None]:
    """An OSError in the block becomes a FileError about this file."""
    try:
        yield
    except OSError as error:
        raise FileError.from_os(file, error) from None


def real_path(path: Path) -> Path:
    """With all links followed. Unlike `Path.resolve`, it takes any path that a file may name."""
    return Path(os.path.realpath(str(path).replace("\0", "")))
