"""The open project. `commit` is the only way to change it."""

import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from editor.document.disk import DiskChanges, Stamps, read_changes, stamps_of
from editor.document.edits.art_changes import AssetReload
from editor.document.edits.template_links import following_templates
from editor.document.edits.type_edits import following_types
from editor.document.folder_tracking import OpenFolder, holds_project
from editor.document.history import Change, History
from editor.document.row_text import band_as_rows
from engine.model.grid import Grid
from engine.model.ids import new_id
from engine.model.project import Project
from engine.storage.errors import FileError
from engine.storage.folder import load_folder, project_root, read_file, require_vacant, save_folder
from engine.storage.layout import SETTINGS_FILE, changes_between, from_files, is_asset, parts_of
from engine.storage.progress import Progress, no_progress
from engine.storage.save_lock import save_lock, wait_for_save

_MANY_CELLS = 50_000

Grid.band_writer = band_as_rows


class ChangedMeanwhileError(FileError):
    """A save would overwrite what has not been taken in yet."""


class Document:
    """Listeners are told that something happened, and find out what by comparing identity."""

    def __init__(self, project: Project, folder: Path | None = None, stamps: Stamps | None = None) -> None:
        """`folder` already holds `project`. With none, the first save has to choose one."""
        self._project = self._saved = project
        self.folder = folder
        self._open_folder = OpenFolder(folder) if folder else None
        self.is_rescued = False  # it stands in for a project whose folder is lost
        self.is_in_place = False  # its folder is another program's, whose own files are edited
        self.kept_apart: list[str] = []  # names of what the last save could not write into those files
        self.history = History()
        self.damaged: dict[str, FileError] = {}  # files that cannot be read, and that no save touches
        if folder and stamps is None:
            stamps = stamps_of(folder)
        self.stamps: Stamps = stamps or {}
        self.listeners: list[Callable[[], None]] = []

    @staticmethod
    def open(path: Path, progress: Progress = no_progress, whole: bool = False) -> "Document":
        """Damaged files are left out and listed, unless it must be `whole`."""
        root = project_root(path)
        # The stamps come first, so that a file which changes meanwhile is read again.
        stamps, damaged = stamps_of(root), dict[str, FileError]()
        document = Document(load_folder(root, progress, None if whole else damaged), root.absolute(), stamps)
        document.damaged = damaged
        return document

    @property
    def project(self) -> Project:
        return self._project

    @property
    def saved(self) -> Project:
        return self._saved

    @property
    def modified(self) -> bool:
        return self._project is not self._saved

    @property
    def aliases(self) -> Mapping[str, str]:
        """For a folder edited in place: the ids in use, by those that reading it afresh would give."""
        return {}

    @property
    def is_large(self) -> bool:
        """Whether opening or saving it takes long enough to show progress."""
        return sum(each.width * each.height for each in self._project.maps.values()) > _MANY_CELLS

    def commit(self, label: str, project: Project, gesture: object = None) -> None:
        """Commits in a row with an equal `gesture` are one undo step. One that changes nothing is none.

        Whatever uses a class or a template that the edit changes follows it, in the same step.
        """
        if project is not self._project:
            project = following_templates(self._project, following_types(self._project, project))
            if project.settings.mapping:
                from editor.document.edits.mapping_edits import following_the_mapping  # few games need it

                project = following_the_mapping(self._project, project)
            if project.rule_sets:
                from editor.document.edits.rule_edits import following_the_rules

                project = following_the_rules(self._project, project)
            self.history.record(label, self._project, project, gesture)
            self._set_current(project)

    def undo(self) -> None:
        if self.history.done:
            self.go_to(len(self.history.done) - 1)

    def redo(self) -> None:
        if self.history.undone:
            self.go_to(len(self.history.done) + 1)

    def go_to(self, steps_done: int) -> None:
        """Undo or redo as often as it takes."""
        if steps_done != len(self.history.done):
            self._set_current(self.history.go_to(steps_done))

    def follow_folder(self) -> bool:
        """Goes along with a folder that was renamed or moved. Returns whether the project is there."""
        if self.folder is None:
            return False
        if os.path.isdir(self.folder) if self.is_in_place else holds_project(self.folder):
            return True
        if moved := self._open_folder and self._open_folder.moved_to():
            self.move_to(moved)
        return moved is not None

    def move_to(self, folder: Path) -> None:
        """Says where the project's files are now. What differs there counts as changed on disk."""
        self.folder, self._open_folder = folder, OpenFolder(folder)
        self._set_current(self._project)

    def save(self, folder: Path | None = None) -> None:
        """Save in place, or into another, vacant folder. On FileError nothing has changed."""
        self.follow_folder()
        self.note_saved(*self.write(folder))

    def write(
        self, folder: Path | None = None, progress: Progress = no_progress, new_game: bool = False
    ) -> tuple[Path, Project, Stamps]:
        """The part of saving that may run on another thread. Pass its result to `note_saved`.

        A `new_game` gets an id of its own in another folder, so that it shares no saved games with this one.
        """
        folder = folder.absolute() if folder else self.folder
        project = self._project
        if folder is None:
            raise ValueError("the project has no folder yet")
        changes = changes_between(parts_of(self._saved), parts_of(project))
        with save_lock(folder):
            if folder != self.folder:
                require_vacant(folder)
                if new_game:
                    project = project.with_settings(id=new_id(project.settings.name))
                save_folder(project, folder, None, progress, self._along(changes))
                return folder, project, stamps_of(folder)
            self._require_as_read(folder, changes)
            if not holds_project(folder):
                save_folder(project, folder, self._saved, progress)
                return folder, project, stamps_of(folder)
            self._require_none_deleted(folder)
            save_folder(project, folder, self._saved, progress)
            kept = {path: stamp for path, stamp in self.stamps.items() if path not in changes}
            return folder, project, kept | stamps_of(folder, changes)

    def _require_as_read(self, folder: Path, paths: Iterable[str]) -> None:
        for path, stamp in stamps_of(folder, paths).items():
            if path in self.damaged:
                cause = "it is damaged, and saving would overwrite it; mend it or move it away"
                raise FileError(folder / path, cause)
            if stamp != self.stamps.get(path) and not (is_asset(path) and path in self._saved.assets):
                raise ChangedMeanwhileError(folder / path, "something else has changed it since it was read")

    def _require_none_deleted(self, folder: Path) -> None:
        """A save writes every file that is missing, which would bring back what a teammate deleted."""
        records = [path for path in parts_of(self._saved) if path in self.stamps and not is_asset(path)]
        if gone := sorted(set(records) - stamps_of(folder, records).keys()):
            raise ChangedMeanwhileError(folder / gone[0], "something else has deleted it since it was read")

    def _along(self, changed: Iterable[str]) -> dict[str, bytes]:
        """Damaged files go along to a new folder, so that they can still be mended there."""
        replaced = (parts_of(self._project).keys() - {SETTINGS_FILE}).union(changed)
        contents = {}
        for path in self.damaged.keys() - replaced:
            with suppress(FileError):
                if self.folder and (content := read_file(self.folder, path)) is not None:
                    contents[path] = content
        return contents

    def stamps_on_disk(self) -> Stamps:
        """They differ from `stamps` once something else has changed its files. Raises FileError."""
        return stamps_of(self.folder) if self.folder else {}

    def for_export(self) -> Project:
        """The project, with the files that its maps were read from."""
        return self._project

    def file_of(self, path: str) -> str:
        """Where the part with this path lies in its folder."""
        return path

    def project_in(self, contents: Mapping[str, bytes], damaged: dict[str, FileError]) -> Project:
        """What it would be if its folder held these files. Those that cannot be read join `damaged`."""
        return from_files(contents, contents.__getitem__, str, damaged)

    def read_disk_changes(self) -> DiskChanges | None:
        """What has changed in its folder. It may run on another thread. Raises FileError."""
        if self.folder is None:
            return None
        wait_for_save(self.folder)
        if (now := stamps_of(self.folder)) == self.stamps or SETTINGS_FILE not in now:
            return None  # with its folder gone, what is open may be the only copy
        return read_changes(self.folder, self.stamps, now, self._saved.assets)

    def note_reloaded(self, read: DiskChanges, now: Project, saved: Project, rebase: Change | None) -> None:
        """Others' changes have made these of the current and the saved version. `rebase` does the rest."""
        self.damaged = {p: error for p, error in self.damaged.items() if p not in read.parts} | read.damaged
        if rebase:
            self.history.end_gesture()
            self.history.change_all(rebase, (self._project, now), (self._saved, saved))
        self._saved, self.stamps = saved, read.stamps
        self._set_current(now)

    def note_saved(self, folder: Path, project: Project, stamps: Stamps) -> None:
        """Takes the result of `write`, on the thread that owns the document."""
        if folder != self.folder:
            stamps |= dict.fromkeys(self.damaged, ())  # so that they are looked at again
        self.folder, self._saved, self.stamps = folder, project, stamps
        self._open_folder = OpenFolder(folder)
        self.is_rescued = False
        # What was saved must stay a place that undo can return to.
        self.history.end_gesture()
        if (game := project.settings.id) != self._project.settings.id:
            self.history.change_all(lambda version: version.with_settings(id=game), (self._project, project))
            self._project = project
        self._set_current(self._project)

    def adopt_assets(self, on_disk: Mapping[str, bytes | None]) -> Change:
        """Take in files that something else changed or deleted.

        This is no edit: each version that had the saved file gets the new one, so undo keeps the new art.
        Whatever has to follow from new art is not on disk yet, and so leaves the project modified.
        Returns what became of each version, for those who hold on to one.
        """
        reload = AssetReload(self._saved.assets, on_disk)
        if (current := reload.followed(self._project)) is not self._project:
            saved = self._saved, reload.followed(self._saved)
            self.history.change_all(reload.followed, (self._project, current), saved)
            self._saved = reload.plain(self._saved)
            self._set_current(current)
        return reload.followed

    def _set_current(self, project: Project) -> None:
        self._project = project
        for listener in self.listeners:
            listener()
