"""The latest moves of a selection, so that it floats, and so that undo takes it along."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from editor.painting.moving import FloatingCells
from editor.painting.regions import Region
from editor.painting.surfaces import Surface, left_behind
from editor.session.asserts import not_none
from editor.session.notices import Change
from editor.session.scenery import raised_in, remark_on_move
from editor.session.session import FeatureState, Session
from editor.session.surfaces import layer_choice_at, surface_at
from engine.model.project import Project

_REMEMBERED = 20


class _Move(NamedTuple):
    lifted: FloatingCells
    before: Project
    old: Region
    after: Project
    new: Region


class SelectionMoves(FeatureState):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._moves: deque[_Move] = deque(maxlen=_REMEMBERED)  # the latest first
        session.notices.subscribe(self._moves.clear, Change.DOCUMENT)

    def surface(self) -> Surface:
        """The layers that the selected cells are on. What floats stays what it was, whatever it lies on."""
        region = self.session.selection.region
        if region and (raised := raised_in(self.session, region)):
            floating = self._floating(region)
            if not floating or floating[0].surface == raised:
                return raised
        return surface_at(self.session)

    def lifted(self) -> FloatingCells:
        """The selected cells, ready to move. If they have only just been moved, as they were first lifted."""
        session = self.session
        region = not_none(session.selection.region)
        fresh = FloatingCells(
            session.project, session.current_map.id, self.surface(), layer_choice_at(session), region
        )
        return next((lifted for lifted in self._floating(region) if lifted.home == fresh.home), fresh)

    def commit(self, label: str, lifted: FloatingCells, project: Project, region: Region) -> None:
        """`project` is the result of putting `lifted` down on `region`."""
        session = self.session
        old = not_none(session.selection.region)
        self._moves.appendleft(_Move(lifted, session.project, old, project, region))
        session.document.commit(label, project)
        session.select_cells(region)
        closed = left_behind(lifted.project.maps[lifted.map_id], lifted.surface, lifted.source)
        if remark := closed or remark_on_move(session.selection, lifted):
            session.notify(remark)

    def follow_history(self, left: Project) -> None:
        """After an undo or redo from `left` that a move was part of, the selection goes along."""
        ends = [end for move in self._moves for end in ((move.after, move.new), (move.before, move.old))]
        reached = [region for project, region in ends if project is self.session.project]
        if reached and any(project is left for project, _ in ends):
            self.session.select_cells(reached[0])

    def follow_versions(self, became: Callable[[Project], Project]) -> None:
        """When every version of the project has been replaced, a floating selection floats on."""
        for number, (lifted, before, old, after, new) in enumerate(tuple(self._moves)):
            lifted = lifted._replace(project=became(lifted.project))
            self._moves[number] = _Move(lifted, became(before), old, became(after), new)

    def _floating(self, region: Region) -> list[FloatingCells]:
        return [m.lifted for m in self._moves if m.after is self.session.project and m.new is region]
