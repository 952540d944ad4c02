"""Opens a game, in whichever form it is kept."""

import stat
from pathlib import Path

from engine.model.project import Project
from engine.storage import bundle, folder, plugins
from engine.storage.errors import os_errors_about


def load(path: str | Path) -> Project:
    """Read a project folder, its project.json or a bundle. Raises FileError."""
    plugins.installed()
    root = folder.project_root(Path(path))
    with os_errors_about(root):
        is_bundle = stat.S_ISREG(root.stat().st_mode)
    return bundle.load_bundle(root) if is_bundle else folder.load_folder(root)
