"""A category's records as rows. Cells read and write as those of an exported table do."""

from collections.abc import Sequence
from typing import Any

from PyQt6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt

from editor.analysis.finding.search import folded
from editor.formats.tables.cells import Cells
from editor.formats.tables.clipboard import with_cells
from editor.formats.tables.columns import ID, NAME, Column, columns_of
from editor.session.session import Session
from editor.ui.widgets.controls import tooltip
from editor.ui.widgets.pyqt import untyped
from editor.ui.widgets.theme import colour
from engine.model.fields import Kind
from engine.model.ids import Named
from engine.player.qt.signals import Signal

_Role = Qt.ItemDataRole


class TableModel(QAbstractTableModel):
    """Rows keep their places while cells change, so that none slips away under the keyboard.

    Their headings name them however far the table is scrolled, so the name's own column comes last.
    """

    refused = Signal(str)  # empty once an edit is taken

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(untyped(parent))
        self._session = session
        self._cells = Cells(session.project)
        self.records: list[Named] = []
        self.columns: list[Column] = []
        self._sorting: tuple[Column, Qt.SortOrder] | None = None

    def show_records(self, kind: Kind | None, records: Sequence[Named]) -> None:
        """With the columns that any of them has a use for, numbers first."""
        every = columns_of(kind) if kind else ()
        columns = [c for c in every if c.path != ID and any(map(c.applies_to, records))]
        columns.sort(key=lambda column: (column.path == NAME, not column.is_number))
        self._cells = Cells(self._session.project)
        places = {record.id: number for number, record in enumerate(self.records)}
        same_rows = places.keys() == {record.id for record in records}
        ordered = sorted(records, key=lambda r: places[r.id]) if same_rows else self._sorted(records, columns)
        if columns == self.columns and same_rows:
            self.records = ordered
            if records and columns:
                self.dataChanged.emit(self.index(0, 0), self.index(len(records) - 1, len(columns) - 1))
            if records:
                self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, len(records) - 1)
        else:
            self.beginResetModel()
            self.records, self.columns = ordered, columns
            self.endResetModel()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorting = (self.columns[column], order) if 0 <= column < len(self.columns) else None
        self.beginResetModel()
        self.records = self._sorted(self.records, self.columns)
        self.endResetModel()

    def _sorted(self, records: Sequence[Named], columns: Sequence[Column]) -> list[Named]:
        """Those that have no use for the column come last."""
        if not self._sorting or self._sorting[0] not in columns:
            return list(records)
        by, order = self._sorting

        def key(record: Named) -> Any:
            return by.value_in(record) if by.is_number else folded(self._cells.shown(by, record))

        ranked = sorted(records, key=key, reverse=order is Qt.SortOrder.DescendingOrder)
        return sorted(ranked, key=lambda record: not by.applies_to(record))

    def enter(self, label: str, texts: Sequence[tuple[int, int, str]]) -> bool:
        """By row and column, as one undo step."""
        entries = [(self.records[row], self.columns[column], text) for row, column, text in texts]
        try:
            project = with_cells(self._session.project, entries)
        except ValueError as error:
            self.refused.emit(str(error))
            return False
        self.refused.emit("")
        self._session.document.commit(label, project)
        return True

    def rowCount(self, parent: QModelIndex | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self.records)

    def columnCount(self, parent: QModelIndex | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if role != _Role.DisplayRole:
            return None
        if orientation is Qt.Orientation.Vertical:
            return self.records[section].label
        title = self.columns[section].title
        return title.replace(": ", "\n") if ": " in title else title.replace(" ", "\n", 1)

    def flags(self, index: QModelIndex) -> Qt.ItemFlag:
        usable = index.isValid() and self.columns[index.column()].applies_to(self.records[index.row()])
        return super().flags(index) | (Qt.ItemFlag.ItemIsEditable if usable else Qt.ItemFlag.NoItemFlags)

    def data(self, index: QModelIndex, role: int = _Role.DisplayRole) -> Any:
        record, column = self.records[index.row()], self.columns[index.column()]
        if role in (_Role.DisplayRole, _Role.EditRole):
            return self._cells.shown(column, record)
        if role == _Role.ToolTipRole:
            return tooltip(f"{record.label}, {column.title}: {self._cells.shown(column, record) or 'none'}")
        if role == _Role.TextAlignmentRole and column.is_number:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return colour("window") if role == _Role.BackgroundRole and not column.applies_to(record) else None

    def setData(self, index: QModelIndex, value: Any, role: int = _Role.EditRole) -> bool:
        title = self.columns[index.column()].title
        return self.enter(f"Change {title.lower()}", [(index.row(), index.column(), str(value))])
