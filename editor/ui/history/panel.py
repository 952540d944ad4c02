"""Every undo step. A click goes back, or forward, to just after it."""

from PyQt6.QtCore import QAbstractListModel, QModelIndex, QSize, Qt
from PyQt6.QtGui import QResizeEvent
from PyQt6.QtWidgets import QListView

from editor.document.history import Step
from editor.session.asserts import not_none
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.history.actions import go_to_step
from editor.ui.widgets.theme import colour, icon

_Role = Qt.ItemDataRole


def _described(step: Step) -> str:
    """With the map that it changed, if that is just one."""
    changed = [m.label for key, m in step.after.maps.items() if step.before.maps.get(key) is not m]
    if len(changed) == 1 and changed[0] not in step.label:
        return f"{step.label}  ·  {changed[0]}"
    return step.label


class _Steps(QAbstractListModel):
    """Row 0 is the project as it was opened."""

    def __init__(self, parent: QListView, session: Session) -> None:
        super().__init__(parent)
        self._session = session
        self._count = 1

    def follow(self) -> None:
        history = self._session.document.history
        count = 1 + len(history.done) + len(history.undone)
        if count != self._count:
            self.beginResetModel()
            self._count = count
            self.endResetModel()

    def rowCount(self, parent: QModelIndex | None = None) -> int:
        return self._count

    def data(self, index: QModelIndex, role: int = _Role.DisplayRole) -> object:
        document, number = self._session.document, index.row()
        done, undone = document.history.done, document.history.undone
        if number > len(done) + len(undone):
            return None
        step, is_undone = None, number > len(done)
        if is_undone:
            step = undone[len(done) - number]
        elif number:
            step = done[number - 1]
        if role == _Role.DisplayRole:
            return _described(step) if step else "As opened"
        if role == _Role.DecorationRole:
            first = done[0].before if done else document.project
            if document.folder and (step.after if step else first) is document.saved:
                return icon("mdi6.content-save-outline")
            return icon("mdi6.undo" if is_undone else "mdi6.circle-small", "muted")
        return colour("muted") if role == _Role.ForegroundRole and is_undone else None


class HistoryList(QListView):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._steps = _Steps(self, session)
        self._showing = False
        self.setModel(self._steps)
        self.setAccessibleName("History")
        self.setUniformItemSizes(True)
        self.setMinimumHeight(60)
        self.setIconSize(QSize(16, 16))
        not_none(self.selectionModel()).currentChanged.connect(self._go)
        session.watch(self._refresh, Change.HISTORY, Change.SAVED)

    def _refresh(self) -> None:
        self._showing = True
        self._steps.follow()
        self.setCurrentIndex(self._steps.index(len(self._session.document.history.done)))
        self._showing = False
        self.scrollTo(self.currentIndex())
        not_none(self.viewport()).update()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def _go(self, index: QModelIndex) -> None:
        if index.isValid() and not self._showing:
            go_to_step(self._session, index.row())
