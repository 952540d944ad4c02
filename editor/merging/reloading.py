"""Takes what others changed on disk into every version of an open project."""

from collections.abc import Callable
from functools import partial

from editor.document.caches import by_identity
from editor.document.disk import DiskChanges
from editor.document.document import Document
from editor.document.edits.asset_renaming import AssetRenaming, renames_for_clashes
from editor.merging.parts import merge_into, merge_part
from engine.model.frozen import same
from engine.model.project import Project
from engine.storage.layout import Part, changes_between, part_at, parts_of, with_parts


def merge_disk_changes(document: Document, changes: DiskChanges) -> list[str]:
    """Afterwards undo takes back only one's own edits. Returns the paths of the files that differed."""
    base = parts_of(document.saved)
    theirs = {path: part for path, part in changes.parts.items() if not same(base.get(path), part)}
    added = {path: part for path, part in theirs.items() if path not in base}
    renaming = AssetRenaming(renames_for_clashes(document.project.assets, added))
    project = saved = with_parts(document.saved, theirs)
    if document.modified:
        project = merge_into(renaming.project(document.project), base, theirs)
    if not changes_between(parts_of(saved), parts_of(project)):
        saved = project

    def merger(path: str) -> Callable[[Part | None], Part | None]:
        """Where an earlier version clashes with theirs, theirs stands, unless the present one clashes too."""
        is_contested = project.conflicts.get(path) not in (None, saved.conflicts.get(path))
        merge = partial(merge_part, base.get(path), theirs=theirs[path], prefer_theirs=not is_contested)
        return by_identity(merge)

    mergers = {path: merger(path) for path in theirs}

    def rebased(version: Project) -> Project:
        version = renaming.project(version)
        return with_parts(version, {path: merge(part_at(version, path)) for path, merge in mergers.items()})

    document.note_reloaded(changes, project, saved, rebased if theirs else None)
    return list(theirs)
