"""The open project. `commit` is the only way to change it."""

from collections.abc import Callable, Mapping
from pathlib import Path

from editor.document.art_changes import Adoption
from editor.document.history import History, Step
from engine.model.project import Project
from engine.storage.folder import load_folder, project_root, require_vacant, save_folder
from engine.storage.progress import Progress, no_progress


class Document:
    """Listeners are told that something happened, and find out what by comparing identity."""

    def __init__(self, project: Project, folder: Path | None = None) -> None:
        """`folder` already holds `project`. With none, the first save has to choose one."""
        self._project = self._saved = project
        self.folder = folder
        self.history = History()
        self.listeners: list[Callable[[], None]] = []

    @staticmethod
    def open(path: Path, progress: Progress = no_progress) -> "Document":
        root = project_root(path)
        return Document(load_folder(root, progress), root.absolute())

    @property
    def project(self) -> Project:
        return self._project

    @property
    def saved(self) -> Project:
        return self._saved

    @property
    def modified(self) -> bool:
        return self._project is not self._saved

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

    def write(self, folder: Path | None = None, progress: Progress = no_progress) -> tuple[Path, Project]:
        """The part of saving that may run on another thread. Pass its result to `note_saved`."""
        folder, project = folder.absolute() if folder else self.folder, self._project
        if folder is None:
            raise ValueError("the project has no folder yet")
        if folder != self.folder:
            require_vacant(folder)
        save_folder(project, folder, self._saved if folder == self.folder else None, progress)
        return folder, project

    def note_saved(self, folder: Path, project: Project) -> None:
        self.folder, self._saved = folder, project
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
