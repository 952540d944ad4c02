"""Where paths really lead, and what they share."""

import os
from collections.abc import Iterable
from pathlib import Path


def real_path(path: Path) -> Path:
    """With all links followed. Unlike `Path.resolve`, it takes any path that a file may name."""
    return Path(os.path.realpath(str(path).replace("\0", "")))


def common_folder(paths: Iterable[Path]) -> Path | None:
    """The deepest place that holds all these full paths. None if they are on several drives."""
    try:
        return Path(os.path.commonpath(list(paths)))
    except ValueError:
        return None
