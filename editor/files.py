"""Where a path really leads."""

import os
from pathlib import Path


def real_path(path: Path) -> Path:
    """With all links followed. Unlike `Path.resolve`, it takes any path that a file may name."""
    return Path(os.path.realpath(str(path).replace("\0", "")))
