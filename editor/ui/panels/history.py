"""Every undo step. A click goes back, or forward, to just after it."""

from PyQt6.QtCore import QAbstractListModel, QModelIndex, QSize, Qt
from PyQt6.QtGui import QResizeEvent
from PyQt6.QtWidgets import QListView

from editor.document.history import Step
from editor.ui.common.binding import present
from editor.ui.common.theme import colour, icon
from editor.ui.state.workspace import Workspace

_Role = Qt.ItemDataRole


def _described(step: Step) -> str:
    """With the map that it changed, if that is just one."""
    changed = [m.label for key, m in step.after.maps.items() if step.before.maps.get(key) is not m]
    return (
        f"{step.label}  ·  {changed[0]}" if len(changed) == 1 and changed[0] not in step.label else step.label
    )


class _Steps(QAbstractListModel):
    """Row 0 is the project as it was opened."""

    def __init__(self, parent: QListView, workspace: Workspace) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._count = 1

    def follow(self) -> None:
        history = self._workspace.document.history
        count = 1 + len(history.done) + len(history.undone)
        if count != self._count:
            self.beginResetModel()
            self._count = count
            self.endResetModel()

    def rowCount(self, parent: QModelIndex | None = None) -> int:
        return self._count

    def data(self, index: QModelIndex, role: int = _Role.DisplayRole) -> object:
        document, number = self._workspace.document, index.row()
        done, undone = document.history.done, document.history.undone
        if number > len(done) + len(undone):
            return None
        step = None if not number else done[number - 1] if number <= len(done) else undone[len(done) - number]
        if role == _Role.DisplayRole:
            return _described(step) if step else "As opened"
        if role == _Role.DecorationRole:
            first = done[0].before if done else document.project
            if document.folder and (step.after if step else first) is document.saved:
                return icon("mdi6.content-save-outline")
            return icon("mdi6.undo" if number > len(done) else "mdi6.circle-small", "muted")
        return colour("muted") if role == _Role.ForegroundRole and number > len(done) else None


class HistoryList(QListView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._steps = _Steps(self, workspace)
        self._showing = False
        self.setModel(self._steps)
        self.setAccessibleName("History")
        self.setUniformItemSizes(True)
        self.setMinimumHeight(60)
        self.setIconSize(QSize(16, 16))
        present(self.selectionModel()).currentChanged.connect(self._go)
        workspace.watch(self._inputs, self._refresh)

    def _inputs(self) -> object:
        document = self._workspace.document
        return document, len(document.history.done), len(document.history.undone), document.modified

    def _refresh(self) -> None:
        self._showing = True
        self._steps.follow()
        self.setCurrentIndex(self._steps.index(len(self._workspace.document.history.done)))
        self._showing = False
        self.scrollTo(self.currentIndex())
        present(self.viewport()).update()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def _go(self, index: QModelIndex) -> None:
        if index.isValid() and not self._showing:
            self._workspace.travel(lambda: self._workspace.document.go_to(index.row()))
