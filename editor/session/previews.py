"""Works out previews. One that may take long is worked out on another thread, and shown when it is ready."""

from collections.abc import Callable
from contextlib import suppress
from typing import Generic, NamedTuple, TypeVar

from editor.painting.regions import Region
from editor.painting.strokes import Stroke
from editor.session.asserts import not_none
from editor.session.session import Session
from editor.session.worker import Worker
from engine.model.project import Project

T = TypeVar("T")
MOST_CELLS_AT_ONCE = 300_000
GRACE_SECONDS = 0.04  # that a slow preview is waited for


class Preview(NamedTuple, Generic[T]):
    region: Region | None
    result: T


class PreviewTask(NamedTuple, Generic[T]):
    project: Project
    settings: object  # with the project and the stroke, all that the preview depends on
    stroke: Stroke | Region  # or all that it has covered
    work: Callable[[], Preview[T]]
    cells: int  # about how many it looks at
    anywhere: bool = False  # it is the same from every cell of its region, as a fill's is

    @property
    def is_slow(self) -> bool:
        return self.cells > MOST_CELLS_AT_ONCE


class PreviewCache(Generic[T]):
    """It keeps the latest preview, so that a click commits the very value that was shown.

    When a slow one is ready, that is announced under this class.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        self._known: tuple[PreviewTask[T], Preview[T]] | None = None
        self._pending: tuple[PreviewTask[T], Worker[Preview[T]]] | None = None

    def peek(self, task: PreviewTask[T]) -> Preview[T] | None:
        """While it is not ready: for a drag the one before, else None. May raise what the work does."""
        if preview := self._recall(task):
            return preview
        if not task.is_slow:
            self._known = task, task.work()
            return self._known[1]
        if self._pending is None:
            self._pending = task, self._session.background.start(lambda _: task.work(), self._ended)
            self._pending[1].join(GRACE_SECONDS)
            self._collect()
        return self._recall(task, stale=not task.anywhere)

    def wait_for(self, task: PreviewTask[T]) -> Preview[T] | None:
        """None if the designer would not wait for it."""
        if not task.is_slow or self._recall(task):
            return self.peek(task)
        if self._pending:
            worker = self._pending[1]
            self._session.prompts.run("Working", lambda _: worker.join())
            if not worker.done:
                return None
            with suppress(ValueError):
                self._collect()
        return self._recall(task) or self._session.prompts.run("Working", lambda _: task.work())

    def forget(self) -> None:
        self._known = None

    def _recall(self, task: PreviewTask[T], stale: bool = False) -> Preview[T] | None:
        if self._known is None:
            return None
        done, preview = self._known
        if done.project is not task.project or done.settings != task.settings:
            return None
        pointer = task.stroke.current if task.anywhere and isinstance(task.stroke, Stroke) else None
        inside = pointer and preview.region and pointer in preview.region
        return preview if stale or inside or done.stroke == task.stroke else None

    def _collect(self) -> None:
        if self._pending and self._pending[1].done:
            task, worker = self._pending
            self._pending = None
            self._known = task, not_none(worker.outcome())

    def _ended(self, worker: Worker[Preview[T]]) -> None:
        if self._pending and self._pending[1] is worker:
            with suppress(ValueError):  # the click will say why
                self._collect()
                self._session.notices.announce(PreviewCache)
