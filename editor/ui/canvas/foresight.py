"""Works out previews. One that may take long is worked out on another thread, and shown when it is ready."""

from collections.abc import Callable
from contextlib import suppress
from typing import Generic, NamedTuple, TypeVar

from PyQt6.QtCore import QTimer

from editor.painting.regions import Region
from editor.painting.strokes import Stroke
from editor.ui.canvas.map_view import MapView
from editor.ui.common.background import Worker, run_with_progress
from editor.ui.common.binding import present
from engine.model.project import Project

T = TypeVar("T")
MOST_AT_ONCE = 300_000  # cells
_GRACE_SECONDS = 0.04


class Question(NamedTuple):
    project: Project
    settings: object
    stroke: Stroke
    anywhere: bool = False  # the answer is the same from every cell of its region, as a fill's is


class Answer(NamedTuple, Generic[T]):
    region: Region | None
    result: T


class Foresight(Generic[T]):
    """It keeps its latest answer, so that a click commits the very value that was shown."""

    def __init__(self, canvas: MapView) -> None:
        self._canvas = canvas
        self._known: tuple[Question, Answer[T]] | None = None
        self._pending: tuple[Question, Worker[Answer[T]]] | None = None
        self._looking = QTimer(canvas)
        self._looking.timeout.connect(self._look)

    def peek(self, question: Question, work: Callable[[], Answer[T]], slow: bool) -> Answer[T] | None:
        """While it is not ready: for a drag the answer before, else None. May raise what `work` does."""
        if answer := self._recall(question):
            return answer
        if not slow:
            self._known = question, work()
            return self._known[1]
        if self._pending is None:
            self._pending = question, Worker("", lambda _: work())
            self._pending[1].join(_GRACE_SECONDS)
            self._collect()
        if self._pending:
            self._looking.start(20)
        stale = self._known and not question.anywhere and self._fits(self._known[0], question)
        return self._recall(question) or (self._known[1] if self._known and stale else None)

    def settle(self, question: Question, work: Callable[[], Answer[T]], slow: bool) -> Answer[T] | None:
        """None if the designer would not wait for it."""
        if not slow or self._recall(question):
            return self.peek(question, work, slow)
        if self._pending:
            worker = self._pending[1]
            run_with_progress(self._canvas, "Working", lambda _: worker.join())
            if worker.is_alive():
                return None
            with suppress(ValueError):
                self._collect()
        return self._recall(question) or run_with_progress(self._canvas, "Working", lambda _: work())

    def forget(self) -> None:
        self._known = None

    @staticmethod
    def _fits(old: Question, new: Question) -> bool:
        return old.project is new.project and old.settings == new.settings

    def _recall(self, question: Question) -> Answer[T] | None:
        if self._known is None or not self._fits(self._known[0], question):
            return None
        asked, answer = self._known
        inside = question.anywhere and answer.region and question.stroke.current in answer.region
        return answer if inside or asked.stroke == question.stroke else None

    def _collect(self) -> None:
        if self._pending and not self._pending[1].is_alive():
            (question, worker), self._pending = self._pending, None
            self._looking.stop()
            self._known = question, present(worker.outcome())

    def _look(self) -> None:
        with suppress(ValueError):  # the click will say why
            self._collect()
            if self._pending is None:
                self._canvas.modified.emit()
