"""Keeps the overlay's grades and the measured path up to date, on another thread."""

import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from PyQt6.QtCore import QObject

from editor.analysis.reach.doubts import maps_in_doubt
from editor.analysis.reach.grading import Graded, Grader
from editor.analysis.reach.paths import Path, find_path
from editor.render.overlays.reach import Key
from editor.session.notices import Change
from editor.session.session import Session
from editor.session.state import PathQuery
from editor.session.worker import Worker
from editor.ui.widgets.pyqt import single_shot, untyped
from engine.model.project import Project
from engine.scene.draw import Rect

# In a stroke, work waits until the brush rests, unless it is too little to hold the brush up.
_REST_MS, _QUICK_SECONDS = 40, 0.008


class ReachMap(NamedTuple):
    project: Project
    map_id: str
    graded: Graded
    key: Key
    started: bool  # the game has a start
    changed: Rect | None  # the cells that differ from the one before
    seconds: float  # that it took
    in_doubt: bool = False  # a script may bring the party further than is shown


class MeasuredPath(NamedTuple):
    project: Project
    query: PathQuery
    path: Path | None


def _graded(grader: Grader, project: Project, map_id: str, before: ReachMap | None) -> ReachMap:
    began = time.thread_time()
    grading = grader.grading(project)
    graded = grader.grades(grading, map_id)
    obtainable = tuple(filter(grading.is_obtainable, grading.ways))
    key = Key(tuple(grading.ways), obtainable, project.settings.levels)
    cells = graded.cells
    changed: Rect | None = Rect(0, 0, cells.shape[1], cells.shape[0])
    if before and (before.map_id, before.key, before.graded.cells.shape) == (map_id, key, cells.shape):
        differ = cells != before.graded.cells
        x, y = (np.flatnonzero(differ.any(axis)).tolist() for axis in (0, 1))
        changed = Rect(x[0], y[0], x[-1] - x[0] + 1, y[-1] - y[0] + 1) if x else None
    started = bool(grading.reached.nodes.any())
    in_doubt = map_id in maps_in_doubt(grading.reached)
    return ReachMap(project, map_id, graded, key, started, changed, time.thread_time() - began, in_doubt)


def _measured(grader: Grader, project: Project, query: PathQuery) -> MeasuredPath:
    start, end = query.ends
    return MeasuredPath(project, query, find_path(grader.grading(project), start, end, query.way))


class ReachAnalysis(QObject):
    """One job runs at a time. Edits made meanwhile are caught up with in one go.

    New grades are announced under `ReachMap`, and a new path under `MeasuredPath`.
    """

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(untyped(parent))
        self.session = session
        self.grades: ReachMap | None = None
        self.measure: MeasuredPath | None = None
        self._grader = Grader()
        self._worker: Worker[ReachMap | MeasuredPath] | None = None
        self._mid_stroke = False
        self._rest = single_shot(self, self._start)
        session.notices.subscribe(self._forget, Change.DOCUMENT)
        self._edits = session.notices.subscribe(self._follow, Change.PROJECT, Change.VIEW, Change.DRAG)
        self._strokes = session.notices.subscribe(self._follow_stroke, Change.STROKE)
        session.watch(self._follow, Change.OVERLAYS, Change.PATH)

    @property
    def busy(self) -> bool:
        """Whether what shows is yet to be brought up to date."""
        return self._worker is not None or self._next_job() is not None

    def _forget(self) -> None:
        self.grades = self.measure = self._worker = None
        self._grader = Grader()

    def _follow(self) -> None:
        overlay, path = self.session.overlays.reach, self.session.path
        self._mid_stroke = False
        self._edits.active = overlay or bool(path.ends)
        self._strokes.active = self._edits.active
        if not overlay:
            self.grades = None
        if self.measure and self.measure.query != path:
            self.measure = None
        self._start()

    def _follow_stroke(self) -> None:
        self._mid_stroke = True
        quick = self.grades and self.grades.seconds < _QUICK_SECONDS
        if self.session.overlays.reach and not (quick and self._rest.isActive()):
            self._rest.start(_REST_MS)

    def _next_job(self) -> Callable[[], ReachMap | MeasuredPath] | None:
        session, known = self.session, self.grades
        project, map_id = session.project, session.view.map_id
        if session.view.world or not map_id:
            return None
        if session.overlays.reach and not (known and known.project is project and known.map_id == map_id):
            return partial(_graded, self._grader, project, map_id, known)
        measured = self.measure and self.measure.project is project
        if len(session.path.ends) == 2 and not measured and not self._mid_stroke:
            return partial(_measured, self._grader, project, session.path)
        return None

    def _start(self) -> None:
        if self._worker is None and (job := self._next_job()):
            self._worker = self.session.background.start(lambda _: job(), self._ended)

    def _ended(self, worker: Worker[ReachMap | MeasuredPath]) -> None:
        if worker is not self._worker:
            return
        self._worker = None
        found = worker.outcome()
        if isinstance(found, ReachMap) and self.session.overlays.reach:
            if self.grades is None:
                found = found._replace(changed=Rect(0, 0, *found.graded.cells.shape[::-1]))
            self.grades = found
            self.session.notices.announce(ReachMap)
        elif isinstance(found, MeasuredPath) and found.query == self.session.path:
            self.measure = found
            self.session.notices.announce(MeasuredPath)
        if not self._rest.isActive() or not self._mid_stroke:
            self._start()
