"""Which category and record the window shows."""

from editor.analysis.finding.search import folded
from editor.document.edits.subjects import InTable, Subject
from editor.ui.database.categories import CATEGORIES, Category, category_of
from editor.ui.state.workspace import Workspace
from engine.model.frozen import Record
from engine.model.project import Project


class Focus:
    """Its changes are announced by the workspace, so the window's parts `watch` it like the rest."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.category = CATEGORIES[0]
        self._chosen: dict[Category, Subject] = {}
        self.query = ""
        self._row = 0
        self._in_sight = False
        workspace.watch(lambda: workspace.document, self._chosen.clear)
        workspace.changed.connect(self._settle)

    @property
    def subject(self) -> Subject | None:
        """None while the window is closed, so that its parts cost nothing then."""
        return self._chosen.get(self.category) if self._in_sight else None

    @property
    def listed(self) -> list[tuple[str, Subject]]:
        """What the search finds. The chosen record stays, even if it is renamed to something else."""
        chosen, words = self._chosen.get(self.category), folded(self.query).split()
        return [
            (text, each)
            for text, each in (self.category.entries(self.project) if self.project else ())
            if each == chosen or all(word in folded(text) for word in words)
        ]

    @property
    def record(self) -> Record | None:
        return next(iter(self.subject.read(self.workspace.project)), None) if self.subject else None

    @property
    def project(self) -> Project | None:
        return self.workspace.project if self._in_sight else None

    def set_in_sight(self, in_sight: bool) -> None:
        self._in_sight = in_sight
        self.workspace.set()

    def search(self, query: str) -> None:
        """Only a record that is found stays chosen, so that no button acts on one out of sight."""
        if query == self.query:
            return
        self.query, self._row = query, 0
        chosen = self._chosen.pop(self.category, None)
        if chosen and any(each == chosen for _, each in self.listed):
            self._chosen[self.category] = chosen
        self.workspace.set()

    def turn_to(self, category: Category) -> None:
        if category is not self.category:
            self.query = ""
        self.category, self._row = category, 0
        if (last := self._chosen.get(category)) and not category.lists(self.workspace.project, last):
            del self._chosen[category]
        self.workspace.set()

    def show(self, subject: Subject) -> None:
        if category := category_of(self.workspace.project, subject):
            if all(each != subject for _, each in self.listed):
                self.query = ""
            self._chosen[category] = subject
            self.turn_to(category)

    def follow_change(self, before: Project) -> None:
        """After undo or redo: turn to what it changed, so that nothing happens out of sight."""
        project = self.workspace.project
        changed = [
            subject
            for category in CATEGORIES
            for _, subject in category.entries(project)
            if list(subject.read(project)) != list(subject.read(before))
        ]
        if changed and self.subject not in changed:
            # A part of the settings says more than the whole, which comes before it.
            self.show(next((each for each in changed if isinstance(each, InTable)), changed[-1]))

    def _settle(self) -> None:
        """A record that changes its kind is followed. When one goes, its neighbour takes its place."""
        if not self._in_sight:
            return
        subject = self._chosen.pop(self.category, None)
        if subject and (category := category_of(self.workspace.project, subject)):
            self.category, self._chosen[category] = category, subject
        if listed := [each for _, each in self.listed]:
            self._row = listed.index(subject) if subject in listed else min(self._row, len(listed) - 1)
            self._chosen[self.category] = listed[self._row]
