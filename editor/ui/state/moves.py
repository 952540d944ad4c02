"""The latest moves of a selection, so that it floats, and so that undo takes it along."""

from collections.abc import Callable
from typing import NamedTuple

from editor.painting.moving import Lifted
from editor.painting.regions import Region
from engine.model.project import Project

_REMEMBERED = 20


class Move(NamedTuple):
    lifted: Lifted
    before: Project
    old: Region
    after: Project
    new: Region


class Moves:
    def __init__(self) -> None:
        self._moves: list[Move] = []

    def add(self, move: Move) -> None:
        self._moves = [*self._moves, move][-_REMEMBERED:]

    def first_lifted(self, fresh: Lifted) -> Lifted:
        """The cells as they were first lifted, if nothing has happened since they were moved."""
        just_moved = self.floating(fresh.project, fresh.source)
        return next((lifted for lifted in just_moved if lifted.home == fresh.home), fresh)

    def floating(self, project: Project, region: Region) -> list[Lifted]:
        """The latest first."""
        return [m.lifted for m in reversed(self._moves) if m.after is project and m.new is region]

    def selection_after(self, left: Project, reached: Project) -> Region | None:
        """For a way through the history that a move was part of; else the selection is the designer's own."""
        ends = [end for m in reversed(self._moves) for end in ((m.after, m.new), (m.before, m.old))]
        if not any(project is left for project, _ in ends):
            return None
        return next((region for project, region in ends if project is reached), None)

    def follow(self, became: Callable[[Project], Project]) -> None:
        """When every version of the project has been replaced."""
        self._moves = [
            Move(lifted._replace(project=became(lifted.project)), became(before), old, became(after), new)
            for lifted, before, old, after, new in self._moves
        ]
