"""Keeps the project's problems up to date, in pauses and off the window's thread."""

import gc
from collections import deque
from contextlib import nullcontext

from PyQt6.QtCore import QObject

from editor.analysis.checks import examine
from editor.analysis.checks.dismissing import Findings
from editor.analysis.foreground import foreground
from editor.session.asserts import not_none
from editor.session.notices import Change
from editor.session.session import Session
from editor.session.worker import Worker
from editor.ui.problems.state import Problems
from editor.ui.widgets.pyqt import single_shot, untyped
from engine.model.project import Project
from engine.storage.collector import collector_paused

PAUSE_MS = 400
_REMEMBERED = 4  # versions of the project that undo or redo can return to without a new check


def _examined(project: Project, keeps_much: bool) -> Findings:
    """What the checks keep has no cycles, and walking much of it for them would stall the window."""
    with foreground.yielding(), collector_paused() if keeps_much else nullcontext():
        findings = examine(project)
        if keeps_much:
            gc.freeze()
    return findings


class Checker(QObject):
    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(untyped(parent))
        self._session, self._problems = session, Problems.of(session)
        self._worker: Worker[Findings] | None = None
        self._checked = session.project
        self._recent = deque[tuple[Project, Findings]](maxlen=_REMEMBERED)
        self._dismissals = session.project.dismissals
        self.pause = single_shot(self, self._begin)
        session.notices.subscribe(self._forget, Change.DOCUMENT)
        session.notices.subscribe(self._follow_edit, Change.PROJECT, Change.DRAG)
        # Strokes matter only while a check is under way.
        self._strokes = session.notices.subscribe(foreground.claim, Change.STROKE)

    @property
    def is_current(self) -> bool:
        is_idle = self._problems.findings is not None and not self._worker
        return is_idle and self._checked is self._session.project

    def _forget(self) -> None:
        self._worker = None
        self._recent.clear()
        self._problems.take(None)

    def _follow_edit(self) -> None:
        """A dismissal shows at once."""
        foreground.claim()
        self.pause.start(PAUSE_MS)
        if self._dismissals is not self._session.project.dismissals:
            self._dismissals = self._session.project.dismissals
            self._problems.take(self._problems.findings)

    def _begin(self) -> None:
        """Never during a drag, whose end starts the pause anew."""
        if self._worker:
            self.pause.start(PAUSE_MS)
        elif self._session.is_open and not (self.is_current or self._session.drag):
            project = self._checked = self._session.project
            if known := [findings for checked, findings in self._recent if checked is project]:
                self._show(known[0])
                return
            is_much = self._problems.findings is None and self._session.document.is_large
            self._worker = self._session.background.start(lambda _: _examined(project, is_much), self._ended)
            self._strokes.active = True

    def _ended(self, worker: Worker[Findings]) -> None:
        if worker is self._worker:
            self._worker = None
            self._strokes.active = False
            findings = not_none(worker.outcome())
            self._recent.append((self._checked, findings))
            self._show(findings)

    def _show(self, findings: Findings) -> None:
        """Most edits change no problem, and then nobody is woken."""
        if findings != self._problems.findings:
            self._problems.take(findings)
