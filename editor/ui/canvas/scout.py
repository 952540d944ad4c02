"""Keeps the overlay's grades and the measured path up to date, on another thread."""

import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from PyQt6.QtCore import QObject, Qt, QTimer

from editor.analysis.reach.grading import Graded, Grader
from editor.analysis.reach.paths import Path, find_path
from editor.analysis.reach.ways import Way
from editor.document.edits.doors import End
from editor.render.overlays.reach import Key
from editor.ui.common.background import Worker
from editor.ui.common.binding import loose
from editor.ui.state.workspace import Workspace
from engine.model.project import Project
from engine.player.qt.signals import Signal
from engine.scene.draw import Rect

# In a stroke, work waits until the brush rests, unless it is too little to hold the brush up.
_REST_MS, _QUICK_SECONDS = 40, 0.008
_LOOK_MS = 2


class Chart(NamedTuple):
    project: Project
    map_id: str
    graded: Graded
    key: Key
    started: bool  # the game has a start
    changed: Rect | None  # the cells that differ from the chart before
    seconds: float  # that it took


class Measured(NamedTuple):
    project: Project
    ends: tuple[End, ...]
    way: Way | None
    path: Path | None


def _charted(grader: Grader, project: Project, map_id: str, before: Chart | None) -> Chart:
    began, grading = time.thread_time(), grader.grading(project)
    graded, obtainable = grader.grades(grading, map_id), tuple(filter(grading.is_obtainable, grading.ways))
    key = Key(tuple(grading.ways), obtainable, project.settings.levels)
    cells = graded.cells
    changed: Rect | None = Rect(0, 0, cells.shape[1], cells.shape[0])
    if before and (before.map_id, before.key, before.graded.cells.shape) == (map_id, key, cells.shape):
        differ = cells != before.graded.cells
        x, y = (np.flatnonzero(differ.any(axis)).tolist() for axis in (0, 1))
        changed = Rect(x[0], y[0], x[-1] - x[0] + 1, y[-1] - y[0] + 1) if x else None
    return Chart(
        project, map_id, graded, key, bool(grading.reached.nodes.any()), changed, time.thread_time() - began
    )


def _measured(grader: Grader, project: Project, ends: tuple[End, ...], way: Way | None) -> Measured:
    return Measured(project, ends, way, find_path(grader.grading(project), ends[0], ends[1], way))


class Scout(QObject):
    """One job runs at a time. Edits made meanwhile are caught up with in one go."""

    charted = Signal()
    measured = Signal()

    def __init__(self, parent: QObject, workspace: Workspace) -> None:
        super().__init__(loose(parent))
        self._workspace = workspace
        self.chart: Chart | None = None
        self.measure: Measured | None = None
        self._grader = Grader()
        self._worker: Worker[Chart | Measured] | None = None
        self._mid_stroke = False
        self._rest, self._looking = QTimer(self), QTimer(self)
        self._rest.setSingleShot(True)
        self._rest.timeout.connect(self._start)
        self._looking.setTimerType(Qt.TimerType.PreciseTimer)
        self._looking.timeout.connect(self._look)
        workspace.watch(lambda: workspace.document, self._forget)
        workspace.changed.connect(self._changed)
        workspace.painted.connect(self._painted)

    @property
    def busy(self) -> bool:
        return self._worker is not None or self._next_job() is not None

    def _forget(self) -> None:
        self.chart, self.measure, self._grader, self._worker = None, None, Grader(), None
        self._looking.stop()

    def _changed(self) -> None:
        self._mid_stroke = False
        view = self._workspace.view
        if self.chart and not view.reach:
            self.chart = None
        if self.measure and (self.measure.ends, self.measure.way) != (view.path_ends, view.path_way):
            self.measure = None
            self.measured.emit()
        self._start()

    def _painted(self) -> None:
        self._mid_stroke = True
        quick = self.chart and self.chart.seconds < _QUICK_SECONDS
        if self._workspace.view.reach and not (quick and self._rest.isActive()):
            self._rest.start(_REST_MS)

    def _next_job(self) -> Callable[[], Chart | Measured] | None:
        project, view, chart = self._workspace.project, self._workspace.view, self.chart
        if view.world or not view.map_id:
            return None
        if view.reach and not (chart and chart.project is project and chart.map_id == view.map_id):
            return partial(_charted, self._grader, project, view.map_id, chart)
        measured = self.measure and self.measure.project is project
        if len(view.path_ends) == 2 and not measured and not self._mid_stroke:
            return partial(_measured, self._grader, project, view.path_ends, view.path_way)
        return None

    def _start(self) -> None:
        if self._worker is None and (job := self._next_job()):
            self._worker = Worker("", lambda _: job())
            self._looking.start(_LOOK_MS)

    def _look(self) -> None:
        if self._worker is None or self._worker.is_alive():
            return
        worker, self._worker, view = self._worker, None, self._workspace.view
        self._looking.stop()
        found = worker.outcome()
        if isinstance(found, Chart) and view.reach:
            whole = Rect(0, 0, *found.graded.cells.shape[::-1])
            self.chart = found if self.chart else found._replace(changed=whole)
            self.charted.emit()
        elif isinstance(found, Measured) and (found.ends, found.way) == (view.path_ends, view.path_way):
            self.measure = found
            self.measured.emit()
        if not self._rest.isActive() or not self._mid_stroke:
            self._start()
