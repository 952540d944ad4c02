"""Undo without inverses: a step is the project before it and the project after it."""

from collections.abc import Callable

from editor.document.caches import by_identity
from engine.model.project import Project

Change = Callable[[Project], Project]


class _Version:
    """A project that takes in the changes made to all versions only once it is asked for."""

    def __init__(self, project: Project, changes: list[Change]) -> None:
        self._project, self._changes, self._taken = project, changes, len(changes)

    def get(self) -> Project:
        while self._taken < len(self._changes):
            self._project = self._changes[self._taken](self._project)
            self._taken += 1
        return self._project


class Step:
    def __init__(self, label: str, before: _Version, after: _Version) -> None:
        self.label, self.versions = label, (before, after)

    @property
    def before(self) -> Project:
        return self.versions[0].get()

    @property
    def after(self) -> Project:
        return self.versions[1].get()


class History:
    def __init__(self) -> None:
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self._gesture: object = None
        self._changes: list[Change] = []

    def record(self, label: str, before: Project, after: Project, gesture: object) -> None:
        """Steps of one gesture that follow each other become one step."""
        if gesture is not None and gesture == self._gesture:
            first = self.done.pop()
            label, start = first.label, first.versions[0]
        else:
            start = self.done[-1].versions[1] if self.done else _Version(before, self._changes)
        self.done.append(Step(label, start, _Version(after, self._changes)))
        self.undone.clear()
        self._gesture = gesture

    def is_at(self, gesture: object) -> bool:
        """Whether a commit with this gesture would join the last step."""
        return self._gesture == gesture

    def end_gesture(self) -> None:
        """The next commit begins a new step, whatever its gesture."""
        self._gesture = None

    def go_to(self, steps_done: int) -> Project:
        """Undo or redo as often as it takes. There must be at least one step."""
        self.end_gesture()
        while len(self.done) > steps_done:
            self.undone.append(self.done.pop())
        while len(self.done) < steps_done:
            self.done.append(self.undone.pop())
        return self.done[-1].after if self.done else self.undone[-1].before

    def told_since(self, done_before: int) -> str:
        """What undoing or redoing has changed since so many steps were done."""
        verb, steps = "Redone", self.done[done_before:]
        if done_before > len(self.done):
            verb, steps = "Undone", self.undone[len(self.done) - done_before :]
        if len(steps) > 1:
            return f"{verb}: {len(steps)} steps"
        return f"{verb}: {steps[0].label}" if steps else ""

    def change_all(self, change: Change, *known: tuple[Project, Project]) -> None:
        """For what is no edit of the designer's, and so is in every version and cannot be undone.

        `known` pairs versions with what they have already become.
        """

        def changed(version: Project) -> Project:
            return next((new for old, new in known if old is version), None) or change(version)

        if self.done or self.undone:
            self._changes.append(by_identity(changed))
