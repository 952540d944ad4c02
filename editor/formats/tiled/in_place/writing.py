"""Changes a folder's files, all or none."""

import os
import stat
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from editor.document.tiled_folders import OWN_FOLDER, is_fixed, may_be_written
from engine.storage.atomic import write_files
from engine.storage.errors import FileError
from engine.storage.folder import interrupted_inside


def write_changes(root: Path, changes: Mapping[str, bytes | None]) -> None:
    """None deletes a file. The caller holds the `save_lock`. On FileError nothing has changed."""
    for path in changes:
        if is_fixed(root, path):
            raise FileError(root / path, "it is reached through a link, and so is not written")
        if _is_read_only(root / path):
            raise FileError(root / path, "it is read-only; make it writable, or check it out")
    if interrupted_inside(root, may_be_written) or changes:
        write_files(root, changes, may_be_written)
    for path in (
        path for path, content in changes.items() if content is None and path.startswith(f"{OWN_FOLDER}/")
    ):
        with suppress(OSError):
            for folder in Path(path).parents[:-1]:
                (root / folder).rmdir()


def _is_read_only(file: Path) -> bool:
    """Replacing it would succeed all the same, though version control may have locked it so."""
    with suppress(OSError):
        return not (
            file.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH) and os.access(file, os.W_OK)
        )
    return False
