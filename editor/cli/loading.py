"""Reads what a command is pointed at: a project, a bundle or a folder of Tiled's maps."""

import sys
from importlib import import_module
from pathlib import Path

from editor.document.tiled_folders import tiled_root
from engine.model.maps import Map
from engine.model.project import Project
from engine.storage import loading, plugins
from engine.storage.collector import collector_paused
from engine.storage.errors import FileError


def load(path: Path) -> Project:
    """Raises FileError."""
    return load_with_damage(path)[0]


def map_called(project: Project, name: str, path: Path) -> Map:
    """By its id, or by its name if no other has that. Raises FileError about the project's `path`."""
    named = [each for each in project.maps.values() if each.name == name]
    found = [project.maps[name]] if name in project.maps else named
    if len(found) != 1:
        cause = "several maps have the name" if found else "there is no map"
        raise FileError(path, f"{cause} “{name}”; tilewright info lists the ids")
    return found[0]


def load_with_damage(path: Path, keeps_files: bool = False) -> tuple[Project, list[FileError]]:
    """Also gives the files of Tiled's that cannot be read, which it names on standard error.

    Raises FileError, also if no map of such a folder can be read. `keeps_files` is for an export to Tiled.
    """
    root = tiled_root(path)
    if root is None:
        project = loading.load(path)
        if project.rule_sets:
            import_module("editor.document.blocks")  # which has rules worked out by NumPy
        return project, []
    with collector_paused():
        from editor.formats.tiled.in_place.reading import project_for, read_folder, with_files_kept

        plugins.installed()
        reading = read_folder(root, project_for(root), {})
    errors = [error for _, error in sorted(reading.damaged.items())]
    if errors and not reading.project.maps:
        sys.stderr.writelines(f"{error}\n" for error in errors[:-1])
        raise errors[-1]
    sys.stderr.writelines(f"{error}\n" for error in errors)
    return with_files_kept(reading.project, root, reading) if keeps_files else reading.project, errors
