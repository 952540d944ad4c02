"""Opens a game, in whichever form it is kept."""

import stat
from pathlib import Path

from engine.model.project import Project
from engine.storage.bundle import load_bundle
from engine.storage.errors import os_errors_about
from engine.storage.folder import load_folder, project_root
from engine.storage.plugins import installed


def load(path: str | Path) -> Project:
    """Read a project folder, its project.json or a bundle. Raises FileError."""
    installed()
    root = project_root(Path(path))
    with os_errors_about(root):
        is_bundle = stat.S_ISREG(root.stat().st_mode)
    return load_bundle(root) if is_bundle else load_folder(root)
