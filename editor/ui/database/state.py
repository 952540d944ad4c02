"""Which category and record the Database window shows."""

from editor.analysis.finding.search import folded
from editor.document.edits.subjects import InTable, Subject
from editor.session.callbacks import Callbacks
from editor.session.notices import Change
from editor.session.session import FeatureState, Session
from editor.ui.database.categories import CATEGORIES, Category, category_of
from engine.model.frozen import Record
from engine.model.project import Project


class DatabaseState(FeatureState):
    """While the window is shown, every edit is announced under this class too."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.category = CATEGORIES[0]
        self.query = ""
        self.name_wanted = Callbacks[()]()  # the keyboard should go to the name of the chosen record
        self._chosen: dict[Category, Subject] = {}
        self._row = 0
        session.notices.subscribe(self._chosen.clear, Change.DOCUMENT)
        self._edits = session.notices.subscribe(self.changed, Change.PROJECT)
        self._edits.active = False

    @property
    def is_shown(self) -> bool:
        return self._edits.active

    @property
    def subject(self) -> Subject | None:
        """None while the window is closed, so that its parts cost nothing then."""
        return self._chosen.get(self.category) if self.is_shown else None

    @property
    def record(self) -> Record | None:
        return next(iter(self.subject.read(self.session.project)), None) if self.subject else None

    @property
    def listed(self) -> list[tuple[str, Subject]]:
        """What the search finds. The chosen record stays, even if it is renamed to something else."""
        if not self.is_shown:
            return []
        chosen, words = self._chosen.get(self.category), folded(self.query).split()
        entries = self.category.entries(self.session.project)
        return [
            (text, each)
            for text, each in entries
            if each == chosen or all(word in folded(text) for word in words)
        ]

    def set_shown(self, shown: bool) -> None:
        self._edits.active = shown
        self.changed()

    def search(self, query: str) -> None:
        """Only a record that is found stays chosen, so that no button acts on one out of sight."""
        if query == self.query:
            return
        self.query = query
        self._row = 0
        chosen = self._chosen.pop(self.category, None)
        if chosen and any(each == chosen for _, each in self.listed):
            self._chosen[self.category] = chosen
        self.changed()

    def turn_to(self, category: Category) -> None:
        """To the record that was last chosen there."""
        if category is not self.category:
            self.query = ""
        self.category = category
        self._row = 0
        if (last := self._chosen.get(category)) and not category.lists(self.session.project, last):
            del self._chosen[category]
        self.changed()

    def show(self, subject: Subject) -> None:
        """A search that would hide it is ended."""
        if category := category_of(self.session.project, subject):
            if all(each != subject for _, each in self.listed):
                self.query = ""
            self._chosen[category] = subject
            self.turn_to(category)

    def follow_change(self, before: Project) -> None:
        """After undo or redo: turn to what it changed, so that nothing happens out of sight."""
        project = self.session.project
        subjects = (subject for category in CATEGORIES for _, subject in category.entries(project))
        changed = [each for each in subjects if list(each.read(project)) != list(each.read(before))]
        if changed and self.subject not in changed:
            # A part of the settings says more than the whole, which comes before it.
            self.show(next((each for each in changed if isinstance(each, InTable)), changed[-1]))

    def changed(self) -> None:
        """A record that changes its kind is followed. When one goes, its neighbour takes its place."""
        if self.is_shown:
            subject = self._chosen.pop(self.category, None)
            if subject and (category := category_of(self.session.project, subject)):
                self.category = category
                self._chosen[category] = subject
            if listed := [each for _, each in self.listed]:
                self._row = listed.index(subject) if subject in listed else min(self._row, len(listed) - 1)
                self._chosen[self.category] = listed[self._row]
        super().changed()
