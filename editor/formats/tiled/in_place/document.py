"""The open document of a folder that is edited in place."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from editor.document.disk import DiskChanges, Stamps, stamps_of
from editor.document.document import ChangedMeanwhileError, Document
from editor.document.history import Change
from editor.document.tiled_folders import is_fixed
from editor.formats.tiled.in_place.naming import Aliases
from editor.formats.tiled.in_place.reading import (
    project_for,
    read_folder,
    stamps_now,
    with_files_kept,
)
from editor.formats.tiled.in_place.rereading import (
    all_read_again,
    in_use,
    maps_read_again,
    opened,
    without_outdone_guesses,
)
from editor.formats.tiled.in_place.saving import FolderState, planned_save
from editor.formats.tiled.in_place.writing import write_changes
from engine.model.fields import Kind
from engine.model.project import Project
from engine.storage import layout
from engine.storage.errors import FileError
from engine.storage.progress import Progress, no_progress
from engine.storage.save_lock import save_lock, wait_for_save


class TiledFolderDocument(Document):
    """Once it is saved into another folder, it is a project like any other."""

    def __init__(self, root: Path, progress: Progress = no_progress, aliases: Aliases | None = None) -> None:
        """Reads the folder. Files that cannot be read are left out and listed. Raises FileError."""
        self._bare = project_for(root)
        reading = read_folder(root, self._bare, aliases or {}, progress)
        super().__init__(reading.project, root, reading.stamps)
        self.damaged, self.is_in_place = reading.damaged, True
        self._state = opened(reading)
        self._next: tuple[Stamps, FolderState] | None = None  # as work on another thread has left it

    @property
    def aliases(self) -> Mapping[str, str]:
        """With the resizes that no file tells of, since unsaved edits count from those too."""
        return {**self._state.aliases, **self._state.reading.unstored} if self.is_in_place else {}

    def stamps_on_disk(self) -> Stamps:
        if self.folder and self.is_in_place:
            return stamps_now(self.folder, self._state.reading.watched)
        return super().stamps_on_disk()

    def for_export(self) -> Project:
        if not (self.folder and self.is_in_place):
            return self._project
        return with_files_kept(self._project, self.folder, self._state.reading)

    def file_of(self, path: str) -> str:
        if not self.is_in_place:
            return path
        origins, key = self._state.reading.origins, Path(path).stem
        tilesets = (each for each in origins.tilesets.values() if each.id == key)
        origin = origins.art.get(path) or origins.templates.get(key) or next(tilesets, None)
        return self._state.paths.get(key, origin.path if origin else origins.rule_files.get(key, path))

    def write(
        self, folder: Path | None = None, progress: Progress = no_progress, new_game: bool = False
    ) -> tuple[Path, Project, Stamps]:
        root, project = self.folder, self._project
        if root is None or not self.is_in_place or (folder and folder.absolute() != root):
            target, project, stamps = super().write(folder, progress, new_game)
            parts = layout.parts_of(project)  # the kept files then come in as any new ones do
            return (
                target,
                project,
                {path: stamp for path, stamp in stamps.items() if path in parts or not self.is_in_place},
            )
        is_there = os.path.isdir(root)
        with save_lock(root):
            if is_there:
                self._require_all_as_read(root)
            changes, state, kept_apart = planned_save(root, self._state, self._saved, project, progress)
            for path in changes:
                is_unknown = path not in self._state.reading.contents and os.path.lexists(root / path)
                if path in self.damaged or is_unknown:
                    raise FileError(
                        root / path, "it is damaged, and saving would overwrite it; mend it or move it away"
                    )
            self._require_unneeded(root, [path for path, content in changes.items() if content is None])
            progress("Writing", 1, 1)
            write_changes(root, changes if is_there else state.reading.contents)
            stamps = {path: stamp for path, stamp in self.stamps.items() if path not in changes} | stamps_of(
                root, changes
            )
            stamps = stamps if is_there else stamps_now(root, state.reading.watched)
        self._next, self.kept_apart = (stamps, state), kept_apart
        return root, project, stamps

    def _differing(self, now: Stamps) -> list[str]:
        return sorted(path for path in {*now, *self.stamps} if now.get(path) != self.stamps.get(path))

    def _require_all_as_read(self, root: Path) -> None:
        """Any file may matter, since a tileset and its image decide what a map's numbers mean."""
        if changed := self._differing(self.stamps_on_disk()):
            raise ChangedMeanwhileError(root / changed[0], "something else has changed it since it was read")

    def _require_unneeded(self, root: Path, deleted: list[str]) -> None:
        """A map that cannot be read here may be whole in Tiled, and would lose its tiles."""
        tilesets = [path for path in deleted if path in self._state.reading.origins.tilesets]
        for user in self.damaged if tilesets else ():
            with suppress(OSError):
                content = b"" if is_fixed(root, user) else (root / user).read_bytes().replace(b"\0", b"")
                for path in tilesets:
                    if re.search(rb"[\"'/]" + re.escape(Path(path).name.encode()), content):
                        cause = f"{user}, which could not be opened, uses it; undo deleting the tileset"
                        raise FileError(root / path, cause)

    def _along(self, changed: Iterable[str]) -> dict[str, bytes]:
        """A project that is made of the folder keeps its files, as an import does."""
        if not (self.folder and self.is_in_place):
            return super()._along(changed)
        assets = self.for_export().assets
        return {path: content for path, content in assets.items() if path not in self._project.assets}

    def note_saved(self, folder: Path, project: Project, stamps: Stamps) -> None:
        if self.is_in_place and folder != self.folder:
            self.is_in_place, self.damaged, self.kept_apart = False, {}, []
        self._adopt(stamps)
        super().note_saved(folder, project, stamps)

    def _adopt(self, stamps: Stamps) -> None:
        if self._next and self._next[0] is stamps:
            self._state, self._next = self._next[1], None

    def read_disk_changes(self) -> DiskChanges | None:
        if not (self.folder and self.is_in_place):
            return super().read_disk_changes()
        wait_for_save(self.folder)
        now = self.stamps_on_disk()
        if now == self.stamps or not os.path.isdir(self.folder):
            return None  # with its folder gone, what is open may be the only copy
        quickly = maps_read_again(self.folder, self._state, self._saved, self._differing(now), now)
        read = quickly or all_read_again(self.folder, self._bare, self._state, self._saved)
        state, parts = without_outdone_guesses(read, self._saved, self._project)
        self._next = state.reading.stamps, state
        return DiskChanges(state.reading.stamps, parts, state.reading.damaged)

    def note_reloaded(self, read: DiskChanges, now: Project, saved: Project, rebase: Change | None) -> None:
        if self.is_in_place:
            self._adopt(read.stamps)
            self.damaged = {}
        super().note_reloaded(read, now, saved, rebase)

    def project_in(self, contents: Mapping[str, bytes], damaged: dict[str, FileError]) -> Project:
        if not (self.folder and self.is_in_place):
            return super().project_in(contents, damaged)
        reading = read_folder(
            self.folder, self._bare, in_use(self._state.aliases, self._saved), instead=contents
        )
        for key, path in self._state.paths.items():
            if path in reading.damaged or path in damaged:
                damaged[layout.path_of(Kind.MAP, key)] = reading.damaged.get(path) or damaged[path]
        # A map that comes back is written from its file in the backup, with all that is unknown here.
        now = self._state.reading
        origins = reading.origins.merged(now.origins)
        origins.worlds = now.origins.worlds
        self._state = replace(self._state, reading=replace(now, origins=origins))
        return reading.project
