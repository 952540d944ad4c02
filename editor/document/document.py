"""The open project. `commit` is the only way to change it."""

from collections.abc import Callable, Container, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from editor.document.disk import News, Stamps, news_in, stamps_of
from editor.document.edits.art_changes import Adoption
from editor.document.edits.asset_renaming import AssetRenaming, out_of_the_way
from editor.document.folder_tracking import OpenFolder, holds_project
from editor.document.history import History
from editor.document.merging.parts import merge_into
from editor.document.merging.rebasing import Rebase
from engine.model.frozen import same
from engine.model.ids import new_id
from engine.model.project import Project
from engine.storage.errors import FileError
from engine.storage.folder import load_folder, project_root, read_file, require_vacant, save_folder
from engine.storage.layout import SETTINGS_FILE, changes_between, is_asset, parts_of, with_parts
from engine.storage.progress import Progress, no_progress
from engine.storage.save_lock import save_lock, wait_for_save

_MANY_CELLS = 50_000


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
        self.history = History()
        self.damaged: dict[str, FileError] = {}  # files that cannot be read, and that no save touches
        self.stamps: Stamps = stamps_of(folder) if folder and stamps is None else stamps or {}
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
    def is_large(self) -> bool:
        return sum(each.width * each.height for each in self._project.maps.values()) > _MANY_CELLS

    def commit(self, label: str, project: Project, gesture: object = None) -> None:
        """Commits in a row with an equal `gesture` are one undo step. One that changes nothing is none."""
        if project is not self._project:
            self.history.record(label, self._project, project, gesture)
            self._show(project)

    def undo(self) -> None:
        if self.history.done:
            self.go_to(len(self.history.done) - 1)

    def redo(self) -> None:
        if self.history.undone:
            self.go_to(len(self.history.done) + 1)

    def go_to(self, steps_done: int) -> None:
        """Undo or redo as often as it takes."""
        if steps_done != len(self.history.done):
            self._show(self.history.go_to(steps_done))

    def follow_folder(self) -> bool:
        """Goes along with a folder that was renamed or moved. Returns whether the project is there."""
        if self.folder is None or holds_project(self.folder):
            return self.folder is not None
        if moved := self._open_folder and self._open_folder.moved_to():
            self.move_to(moved)
        return moved is not None

    def move_to(self, folder: Path) -> None:
        """Says where the project's files are now. What differs there comes in with the next `news`."""
        self.folder, self._open_folder = folder, OpenFolder(folder)
        self._show(self._project)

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
        folder, project = folder.absolute() if folder else self.folder, self._project
        if folder is None:
            raise ValueError("the project has no folder yet")
        changes = changes_between(parts_of(self._saved), parts_of(project))
        with save_lock(folder):
            if folder != self.folder:
                require_vacant(folder)
                project = project.with_settings(id=new_id(project.settings.name)) if new_game else project
                save_folder(project, folder, None, progress, self._damaged_contents(changes))
                return folder, project, stamps_of(folder)
            whole_anew = not holds_project(folder)
            self._require_as_read(folder, changes)
            if not whole_anew:
                self._require_none_deleted(folder)
            save_folder(project, folder, self._saved, progress)
            kept = {path: stamp for path, stamp in self.stamps.items() if path not in changes}
            return folder, project, stamps_of(folder) if whole_anew else kept | stamps_of(folder, changes)

    def _require_as_read(self, folder: Path, paths: Iterable[str]) -> None:
        for path, stamp in stamps_of(folder, paths).items():
            if path in self.damaged:
                raise FileError(
                    folder / path, "it is damaged, and saving would overwrite it; mend it or move it away"
                )
            if stamp != self.stamps.get(path) and not (is_asset(path) and path in self._saved.assets):
                raise ChangedMeanwhileError(folder / path, "something else has changed it since it was read")

    def _require_none_deleted(self, folder: Path) -> None:
        """A save writes every file that is missing, which would bring back what a teammate deleted."""
        records = [path for path in parts_of(self._saved) if path in self.stamps and not is_asset(path)]
        if gone := sorted(set(records) - stamps_of(folder, records).keys()):
            raise ChangedMeanwhileError(folder / gone[0], "something else has deleted it since it was read")

    def _damaged_contents(self, but: Container[str]) -> dict[str, bytes]:
        """They go along to a new folder, so that they can still be mended there."""
        contents, held = {}, parts_of(self._project).keys() - {SETTINGS_FILE}
        for path in self.damaged:
            with suppress(FileError):
                if (
                    self.folder
                    and path not in held
                    and path not in but
                    and (content := read_file(self.folder, path)) is not None
                ):
                    contents[path] = content
        return contents

    def news(self) -> News | None:
        """What has changed in its folder. It may run on another thread. Raises FileError."""
        if self.folder is None:
            return None
        wait_for_save(self.folder)
        if (now := stamps_of(self.folder)) == self.stamps or SETTINGS_FILE not in now:
            return None  # with its folder gone, what is open may be the only copy
        return news_in(self.folder, self.stamps, now, self._saved.assets)

    def take_in(self, news: News) -> list[str]:
        """Merges it into every version, so that no undo takes it back. Returns the paths that were new."""
        old_saved, old_project, before = self._saved, self._project, parts_of(self._saved)
        fresh = {path: part for path, part in news.parts.items() if not same(before.get(path), part)}
        saved = with_parts(old_saved, fresh)
        spared = AssetRenaming(
            out_of_the_way(old_project.assets, {p: fresh[p] for p in fresh.keys() - before.keys()})
        )
        project = merge_into(spared.project(old_project), before, fresh) if self.modified else saved
        self.damaged = {p: error for p, error in self.damaged.items() if p not in news.parts} | news.damaged
        if not changes_between(parts_of(saved), parts_of(project)):
            saved = project
        self._saved, self.stamps = saved, news.stamps
        if fresh:
            contested = {
                path for path, found in project.conflicts.items() if found != saved.conflicts.get(path)
            }
            rebase = Rebase({path: before.get(path) for path in fresh}, fresh, contested)
            self.history.end_gesture()
            self.history.change_all(
                lambda version: rebase.applied_to(spared.project(version)),
                (old_project, project),
                (old_saved, saved),
            )
        self._show(project)
        return list(fresh)

    def note_saved(self, folder: Path, project: Project, stamps: Stamps) -> None:
        if folder != self.folder:
            stamps |= dict.fromkeys(self.damaged, ())  # so that they are looked at again
        self.folder, self._saved, self.stamps = folder, project, stamps
        self._open_folder, self.is_rescued = OpenFolder(folder), False
        # What was saved must stay a place that undo can return to.
        self.history.end_gesture()
        if (game := project.settings.id) != self._project.settings.id:
            self.history.change_all(lambda version: version.with_settings(id=game), (self._project, project))
            self._project = project
        self._show(self._project)

    def adopt_assets(self, on_disk: Mapping[str, bytes | None]) -> Callable[[Project], Project]:
        """Take in files that something else changed or deleted.

        This is no edit: each version that had the saved file gets the new one, so undo keeps the new art.
        Whatever has to follow from new art is not on disk yet, and so leaves the project modified.
        Returns what became of each version, for those who hold on to one.
        """
        adoption = Adoption(self._saved.assets, on_disk)
        if (current := adoption.followed(self._project)) is not self._project:
            saved = self._saved, adoption.followed(self._saved)
            self.history.change_all(adoption.followed, (self._project, current), saved)
            self._saved = adoption.plain(self._saved)
            self._show(current)
        return adoption.followed

    def _show(self, project: Project) -> None:
        self._project = project
        for listener in self.listeners:
            listener()
