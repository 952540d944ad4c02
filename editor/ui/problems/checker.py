"""Keeps the project's problems up to date, in pauses and off the window's thread."""

import gc
from contextlib import nullcontext

from PyQt6.QtCore import QObject, QTimer

from editor.analysis.checks import examine
from editor.analysis.checks.dismissing import Findings, sift
from editor.analysis.giving_way import road
from editor.ui.common.background import Worker
from editor.ui.common.binding import loose
from editor.ui.state.workspace import Workspace
from engine.model.project import Project
from engine.player.qt.signals import Signal
from engine.storage.collector import collector_paused

_PAUSE_MS, _POLL_MS = 400, 15


def _examined(project: Project, keeps_much: bool) -> Findings:
    """What the checks keep has no cycles, and walking much of it for them would stall the window."""
    with road.politely(), collector_paused() if keeps_much else nullcontext():
        findings = examine(project)
        if keeps_much:
            gc.freeze()
    return findings


class Checker(QObject):
    found = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(loose(parent))
        self._workspace = workspace
        self.findings: Findings | None = None  # until the first check of a project has ended
        self._worker: Worker[Findings] | None = None
        self._checked = workspace.project
        self._pause, self._poll = QTimer(self), QTimer(self)
        self._pause.setSingleShot(True)
        self._pause.timeout.connect(self._begin)
        self._poll.timeout.connect(self._collect)
        workspace.painted.connect(self._pause.stop)
        for edited in (workspace.painted, workspace.changed):
            edited.connect(road.claim)
        workspace.changed.connect(self._wait_for_a_pause)
        workspace.watch(lambda: workspace.document, self._forget)
        workspace.watch(lambda: workspace.project.dismissals, self._sift)
        workspace.watch(lambda: workspace.project, lambda: self._pause.start(_PAUSE_MS))

    @property
    def is_current(self) -> bool:
        return self.findings is not None and not self._worker and self._checked is self._workspace.project

    def _wait_for_a_pause(self) -> None:
        """Also after a stroke that was given up, which changes nothing but has stopped the timer."""
        if not self.is_current and not self._pause.isActive():
            self._pause.start(_PAUSE_MS)

    def _forget(self) -> None:
        self._worker = self.findings = None
        self._poll.stop()
        self.found.emit()

    def _sift(self) -> None:
        """A dismissal shows at once."""
        if self.findings:
            self._show(self.findings)

    def _show(self, findings: Findings) -> None:
        self.findings = sift(self._workspace.project, (*findings.problems, *findings.dismissed))
        self.found.emit()

    def _begin(self) -> None:
        if self._worker:
            self._pause.start(_PAUSE_MS)
        elif self._workspace.is_open and not self.is_current:
            project = self._checked = self._workspace.project
            keeps_much = self.findings is None and self._workspace.document.is_large
            self._worker = Worker("Checking", lambda _: _examined(project, keeps_much))
            self._poll.start(_POLL_MS)

    def _collect(self) -> None:
        if (worker := self._worker) and not worker.is_alive():
            self._worker = None
            self._poll.stop()
            if findings := worker.outcome():
                self._show(findings)
