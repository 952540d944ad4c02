"""Folders of maps. A folder is a path that its maps name, so there is no list for teammates to clash over."""

from collections.abc import Iterable

from editor.document.edits.map_edits import with_changes
from engine.model.project import Project

SEPARATOR = "/"


def joined(parent: str, name: str) -> str:
    """Without empty parts, and without spaces around the parts."""
    parts = map(str.strip, f"{parent}{SEPARATOR}{name}".split(SEPARATOR))
    return SEPARATOR.join(filter(None, parts))


def parent_of(folder: str) -> str:
    return folder.rpartition(SEPARATOR)[0]


def name_of(folder: str) -> str:
    return folder.rpartition(SEPARATOR)[2]


def is_within(folder: str, outer: str) -> bool:
    """A folder is also within itself."""
    return f"{folder}{SEPARATOR}".startswith(f"{outer}{SEPARATOR}")


def after_move(folder: str, old: str, new: str) -> str:
    """What `folder` is called once `old` has become `new`."""
    return joined(new, folder[len(old) :]) if is_within(folder, old) else folder


def file_maps(project: Project, map_ids: Iterable[str], folder: str) -> Project:
    return project.put(*(with_changes(project.maps[key], folder=folder) for key in map_ids))


def move_folder(project: Project, old: str, new: str) -> Project:
    """Renames or moves it, with the folders inside it."""
    inside = (each for each in project.maps.values() if is_within(each.folder, old) and old != new)
    return project.put(*(each.evolve(folder=after_move(each.folder, old, new)) for each in inside))
