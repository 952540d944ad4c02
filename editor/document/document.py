"""The open project. `commit` is the only way to change it."""

import os
from collections.abc import Callable, Container, Mapping
from contextlib import suppress
from pathlib import Path

from editor.document.disk import News, Stamps, news_in, stamps_of
from editor.document.edits.art_changes import Adoption
from editor.document.history import History, Step
from editor.document.merging.parts import merge_into
from engine.model.frozen import same
from engine.model.project import Project
from engine.storage.errors import FileError
from engine.storage.folder import load_folder, project_root, read_file, require_vacant, save_folder
from engine.storage.layout import SETTINGS_FILE, changes_between, is_asset, parts_of, with_parts
from engine.storage.progress import Progress, no_progress

_MANY_CELLS = 50_000


class Document:
    """Listeners are told that something happened, and find out what by comparing identity."""

    def __init__(self, project: Project, folder: Path | None = None, stamps: Stamps | None = None) -> None:
        """`folder` already holds `project`. With none, the first save has to choose one."""
        self._project = self._saved = project
        self.folder = folder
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
            self.history.record(Step(label, self._project, project), gesture)
            self._show(project)

    def undo(self) -> None:
        if self.history.done:
            self._show(self.history.undo())

    def redo(self) -> None:
        if self.history.undone:
            self._show(self.history.redo())

    def go_to(self, steps_done: int) -> None:
        """Undo or redo as often as it takes."""
        project = self._project
        while len(self.history.done) != steps_done:
            project = self.history.undo() if len(self.history.done) > steps_done else self.history.redo()
        self._show(project)

    def save(self, folder: Path | None = None) -> None:
        """Save in place, or into another, vacant folder. On FileError nothing has changed."""
        self.note_saved(*self.write(folder))

    def write(
        self, folder: Path | None = None, progress: Progress = no_progress
    ) -> tuple[Path, Project, Stamps]:
        """The part of saving that may run on another thread. Pass its result to `note_saved`."""
        folder, project = folder.absolute() if folder else self.folder, self._project
        if folder is None:
            raise ValueError("the project has no folder yet")
        changes = changes_between(parts_of(self._saved), parts_of(project))
        if folder != self.folder:
            require_vacant(folder)
            save_folder(project, folder, None, progress, self._damaged_contents(changes))
            return folder, project, stamps_of(folder)
        whole_anew = not os.path.exists(folder / SETTINGS_FILE)
        for path, stamp in stamps_of(folder, changes).items():
            if path in self.damaged:
                raise FileError(
                    folder / path, "it is damaged, and saving would overwrite it; mend it or move it away"
                )
            if stamp != self.stamps.get(path) and not is_asset(path):
                raise FileError(folder / path, "something else has changed it since it was read")
        save_folder(project, folder, self._saved, progress)
        kept = {path: stamp for path, stamp in self.stamps.items() if path not in changes}
        return folder, project, stamps_of(folder) if whole_anew else kept | stamps_of(folder, changes)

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
        if self.folder is None or (now := stamps_of(self.folder)) == self.stamps or SETTINGS_FILE not in now:
            return None  # with its folder gone, what is open may be the only copy
        return news_in(self.folder, self.stamps, now, self._saved.assets)

    def take_in(self, news: News) -> list[str]:
        """Unsaved edits are merged with it, in one undo step. Returns the paths that were really new."""
        before = parts_of(self._saved)
        fresh = {path: part for path, part in news.parts.items() if not same(before.get(path), part)}
        saved = with_parts(self._saved, fresh)
        project = merge_into(self._project, before, fresh) if self.modified else saved
        self.damaged = {p: error for p, error in self.damaged.items() if p not in news.parts} | news.damaged
        if not changes_between(parts_of(saved), parts_of(project)):
            saved = project
        self._saved, self.stamps = saved, news.stamps
        self.commit("Take in changes from disk", project)
        self._show(self._project)
        return list(fresh)

    def note_saved(self, folder: Path, project: Project, stamps: Stamps) -> None:
        if folder != self.folder:
            stamps |= dict.fromkeys(self.damaged, ())  # so that they are looked at again
        self.folder, self._saved, self.stamps = folder, project, stamps
        # What was saved must stay a place that undo can return to.
        self.history.end_gesture()
        self._show(self._project)

    def adopt_assets(self, on_disk: Mapping[str, bytes | None]) -> Callable[[Project], Project]:
        """Take in files that something else changed or deleted.

        This is no edit: each version that had the saved file gets the new one, so undo keeps the new art.
        Whatever has to follow from new art is not on disk yet, and so leaves the project modified.
        Returns what became of each version, for those who hold on to one.
        """
        adoption = Adoption(self._saved.assets, on_disk)
        if (current := adoption.followed(self._project)) is not self._project:
            self._saved, self.history = adoption.plain(self._saved), self.history.mapped(adoption.followed)
            self._show(current)
        return adoption.followed

    def _show(self, project: Project) -> None:
        self._project = project
        for listener in self.listeners:
            listener()
