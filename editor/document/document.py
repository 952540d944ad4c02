"""The open project. `commit` is the only way to change it."""

from collections.abc import Callable
from pathlib import Path

from editor.document.history import History, Step
from engine.model.project import Project
from engine.storage.folder import load_folder, project_root, require_vacant, save_folder


class Document:
    """Listeners are told that something happened, and find out what by comparing identity."""

    def __init__(self, project: Project, folder: Path | None = None) -> None:
        """`folder` already holds `project`. With none, the first save has to choose one."""
        self._project = self._saved = project
        self.folder = folder
        self.history = History()
        self.listeners: list[Callable[[], None]] = []

    @staticmethod
    def open(path: Path) -> "Document":
        root = project_root(path)
        return Document(load_folder(root), root.absolute())

    @property
    def project(self) -> Project:
        return self._project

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

    def save(self, folder: Path | None = None) -> None:
        """Save in place, or into another, vacant folder. On FileError nothing has changed."""
        folder = folder.absolute() if folder else self.folder
        if folder is None:
            raise ValueError("the project has no folder yet")
        if folder != self.folder:
            require_vacant(folder)
        save_folder(self._project, folder, self._saved if folder == self.folder else None)
        self.folder, self._saved = folder, self._project
        # What was saved must stay a place that undo can return to.
        self.history.end_gesture()
        self._show(self._project)

    def _show(self, project: Project) -> None:
        self._project = project
        for listener in self.listeners:
            listener()
