"""Undo without inverses: a step is the project before it and the project after it."""

from collections.abc import Callable
from typing import NamedTuple

from engine.model.project import Project


class Step(NamedTuple):
    label: str
    before: Project
    after: Project


class History:
    def __init__(self) -> None:
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self._gesture: object = None

    def record(self, step: Step, gesture: object) -> None:
        """Steps of one gesture that follow each other become one step."""
        if gesture is not None and gesture == self._gesture:
            first = self.done.pop()
            step = first._replace(after=step.after)
        self.done.append(step)
        self.undone.clear()
        self._gesture = gesture

    def is_at(self, gesture: object) -> bool:
        return self._gesture == gesture

    def end_gesture(self) -> None:
        self._gesture = None

    def undo(self) -> Project:
        self.end_gesture()
        self.undone.append(self.done.pop())
        return self.undone[-1].before

    def redo(self) -> Project:
        self.done.append(self.undone.pop())
        return self.done[-1].after

    def told_since(self, done_before: int) -> str:
        """What undoing or redoing has changed since so many steps were done."""
        back = done_before - len(self.done)
        steps = self.undone[-back:] if back > 0 else self.done[done_before:]
        what = steps[0].label if len(steps) == 1 else f"{len(steps)} steps"
        return f"{'Undone' if back > 0 else 'Redone'}: {what}" if steps else ""

    def mapped(self, change: Callable[[Project], Project]) -> "History":
        """The same steps, between changed projects."""
        history = History()
        history.done, history.undone = (
            [Step(label, change(before), change(after)) for label, before, after in steps]
            for steps in (self.done, self.undone)
        )
        history._gesture = self._gesture
        return history
