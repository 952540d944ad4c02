"""The table for balancing: sorted by a click, edited in place, copied and pasted by the block."""

from PyQt6.QtCore import QModelIndex, Qt
from PyQt6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QPaintEvent
from PyQt6.QtWidgets import QAbstractItemDelegate, QTableView, QWidget

from editor.document.edits.record_edits import kind_of
from editor.document.edits.subjects import InTable
from editor.formats.tables.clipboard import block_text, pasted_rows
from editor.session.asserts import not_none
from editor.session.wording import as_sentence
from editor.ui.database.categories import Category
from editor.ui.database.lists import advice_for
from editor.ui.database.state import DatabaseState
from editor.ui.database.table_model import TableModel
from editor.ui.widgets.controls import label, paint_placeholder, show_or_hide
from editor.ui.widgets.layouts import column
from editor.ui.widgets.watching import watch_while_shown
from engine.model.ids import Named

_WIDEST_COLUMN = 260
_ADVICE = (
    "Type over a cell. Click a heading to sort. Ctrl+C and Ctrl+V take blocks to and from a spreadsheet."
)


class _Table(QTableView):
    def __init__(self, rows: TableModel) -> None:
        super().__init__()
        self.rows = rows
        self.placeholder = ""
        self.setModel(rows)
        self.setAccessibleName("Table")
        self.setWordWrap(False)
        self.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        not_none(self.verticalHeader()).setMaximumWidth(_WIDEST_COLUMN)
        self._refused = False
        rows.refused.connect(self._note_refusal)
        self.sortByColumn(-1, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)
        rows.modelReset.connect(self._fit_columns)

    def _fit_columns(self) -> None:
        self.resizeColumnsToContents()
        for number in range(len(self.rows.columns)):
            self.setColumnWidth(number, min(_WIDEST_COLUMN, self.columnWidth(number)))

    def _note_refusal(self, cause: str) -> None:
        self._refused = bool(cause)

    def closeEditor(self, editor: QWidget | None, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """After a refusal the cursor stays, so that the next try goes into the same cell."""
        hints = QAbstractItemDelegate.EndEditHint
        super().closeEditor(editor, hints.NoHint if self._refused else hint)
        if hint is hints.SubmitModelCache and not self._refused:
            self._step_down()

    def _step_down(self) -> None:
        if (below := self.currentIndex().siblingAtRow(self.currentIndex().row() + 1)).isValid():
            self.setCurrentIndex(below)

    def _selected(self) -> tuple[list[int], list[int]]:
        cells = self.selectedIndexes()
        return sorted({cell.row() for cell in cells}), sorted({cell.column() for cell in cells})

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        assert event
        clipboard, (rows, columns) = not_none(QGuiApplication.clipboard()), self._selected()
        if rows and event.matches(QKeySequence.StandardKey.Copy):
            texts = ([self.rows.index(r, c).data() for c in columns] for r in rows)
            clipboard.setText(block_text([self.rows.columns[c] for c in columns], texts))
        elif rows and event.matches(QKeySequence.StandardKey.Paste):
            try:
                self._paste(pasted_rows(clipboard.text()), rows, columns)
            except ValueError as error:
                self.rows.refused.emit(str(error))
        elif rows and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self.state() is not QTableView.State.EditingState:
                self._step_down()
        else:
            super().keyPressEvent(event)

    def _paste(self, block: list[list[str]], rows: list[int], columns: list[int]) -> None:
        """A single value fills the selection."""
        if not block:
            raise ValueError("the clipboard holds no text")
        if [len(line) for line in block] == [1]:
            block = [block[0] * len(columns)] * len(rows)
        height, width = len(block), max(map(len, block))
        top, left = rows[0], columns[0]
        below, beside = self.rows.rowCount() - top, self.rows.columnCount() - left
        if height > below or width > beside:
            size = f"{width} cells wide and {height} high"
            raise ValueError(f"the block is {size}, and from here there is room for {beside} by {below}")
        texts = [(r, c, text) for r, line in enumerate(block, top) for c, text in enumerate(line, left)]
        self.rows.enter("Paste into the table", texts)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        super().paintEvent(event)
        if not self.rows.records:
            paint_placeholder(not_none(self.viewport()), self.placeholder)


class TablePage(QWidget):
    def __init__(self, state: DatabaseState) -> None:
        super().__init__()
        self._state = state
        self.rows = TableModel(self, state.session)
        self.table = _Table(self.rows)
        self.refusal = label(role="error", wrap=True)
        self.setLayout(column(self.table, self.refusal, label(_ADVICE, "muted", wrap=True)))
        self.rows.refused.connect(self._refuse)
        not_none(self.table.selectionModel()).currentRowChanged.connect(self._choose)
        not_none(self.table.horizontalHeader()).sortIndicatorChanged.connect(self._refresh)
        self._category: Category | None = None
        watch_while_shown(self, state.session, self._refresh, DatabaseState)

    def edit_name(self) -> None:
        name = self.rows.index(self.table.currentIndex().row(), self.rows.columnCount() - 1)
        self.table.setCurrentIndex(name)
        if name.isValid():
            self.table.edit(name)

    def _refresh(self) -> None:
        state = self._state
        if state.category is not self._category:
            self._category = state.category
            self.table.sortByColumn(-1, Qt.SortOrder.AscendingOrder)
            self._refuse("")
        project = state.session.project
        records = [r for _, each in state.listed for r in each.read(project) if isinstance(r, Named)]
        self.table.placeholder = advice_for(state.category, state.query)
        self.rows.show_records(state.category.kind, records)
        current = self.table.currentIndex()
        row = next((n for n, record in enumerate(self.rows.records) if record is state.record), current.row())
        if row != current.row():
            self.table.setCurrentIndex(self.rows.index(row, max(0, current.column())))

    def _choose(self, current: QModelIndex) -> None:
        if current.isValid() and (record := self.rows.records[current.row()]) is not self._state.record:
            self._state.show(InTable(kind_of(record), record.id))

    def _refuse(self, cause: str) -> None:
        show_or_hide(self.refusal, cause and f"Nothing was changed. {as_sentence(cause)}")
